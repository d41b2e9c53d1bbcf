//! Puts diagnostics in the order of the text, and ties each to the part that it lies in.

use rustc_hash::FxHashSet;
use toscope_base::diagnostic::{Diagnostic, complete_property};
use toscope_base::sort::LeanSort;
use toscope_model::outline::{OutlineItem, outline};
use toscope_model::topology::Topology;
use toscope_model::workspace::{ImportGraph, Unit};

/// Puts the diagnostics in the order of the text, each once, and gives each its subject.
pub(crate) fn sort_diagnostics(
    mut diagnostics: Vec<Diagnostic>,
    graph: &ImportGraph,
    topology: &Topology,
) -> Vec<Diagnostic> {
    // Aliases, copies and shared templates bring one piece of text to several places.
    let mut seen = FxHashSet::default();
    diagnostics.retain(|problem| seen.insert((problem.span, problem.message.clone())));
    // What is wrong with an archive comes before its files, and given values come after them.
    let of_archive =
        |file| graph.package.iter().flat_map(|it| &it.sources).any(|it| it.id() == file);
    diagnostics.lean_sort_by_key(|Diagnostic { span, severity, .. }| {
        (!of_archive(span.file), graph.index_of(span.file).ok_or(span.file), span.start, *severity)
    });
    find_subjects(&mut diagnostics, graph.entry(), topology);
    diagnostics.iter_mut().for_each(complete_property);
    diagnostics
}

/// Gives those without a subject the innermost part that they lie in. They are in the text's order.
fn find_subjects(diagnostics: &mut [Diagnostic], entry: &Unit, topology: &Topology) {
    let mut without_subject: Vec<_> =
        diagnostics.iter_mut().filter(|it| it.subject.is_none()).collect();
    without_subject.iter_mut().for_each(|problem| problem.property = None);
    without_subject.retain(|problem| problem.span.file == entry.source.id());
    if without_subject.is_empty() {
        return;
    }
    // An inner part comes after the one around it.
    for OutlineItem { path, span } in outline(entry, topology) {
        let first = without_subject.partition_point(|problem| problem.span.start < span.start);
        let near = without_subject[first..]
            .iter_mut()
            .take_while(|problem| problem.span.start <= span.end);
        for problem in near.filter(|problem| span.contains(problem.span)) {
            problem.subject = Some(path.clone());
        }
    }
}
