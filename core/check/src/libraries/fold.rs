//! Takes the problems of libraries that do not matter out of a report, and counts them in notes.

use std::collections::BTreeMap;

use rustc_hash::FxHashSet;
use toscope_base::diagnostic::{Diagnostic, Report, Rule, UnresolvedName};
use toscope_base::source::{FileId, Span};
use toscope_model::topology::Topology;
use toscope_model::types::Types;
use toscope_model::workspace::Unit;

use super::generated;
use super::relevance::Relevance;
use crate::settings::Settings;

/// `topologies` are all that were checked, and `unresolved` the names that a missing file kept
/// from being checked. It adds one note for each library that has problems which are left out.
pub(crate) fn fold_libraries(
    types: &Types,
    topologies: &[(&Unit, Topology)],
    unresolved: &[UnresolvedName],
    settings: &mut Settings,
    report: Report,
) -> Report {
    let graph = types.graph();
    if graph.libraries.is_empty() {
        return report;
    }
    let relevance = Relevance::new(types, topologies, unresolved);
    let (mut folded, mut seen) = (BTreeMap::<FileId, [usize; 3]>::new(), FxHashSet::default());
    let mut listed = Report::default();
    for mut problem in report.into_uncut() {
        let is_library = graph.is_library(problem.span.file);
        let mut may_matter = true;
        if let Some(unit) =
            graph.unit(problem.span.file).filter(|it| is_library && it.is_generated())
        {
            problem = generated::soften(unit, problem);
            may_matter = generated::may_matter(&problem);
        }
        if !is_library || may_matter && relevance.matters(&problem) {
            listed.push(problem);
        } else if let Some(problem) = settings.adjust(problem)
            && seen.insert((problem.span, problem.message))
        {
            folded.entry(problem.span.file).or_default()[problem.severity as usize] += 1;
        }
    }
    listed.extend(folded.into_iter().map(|(file, counts)| note(file, counts)));
    listed
}

/// `counts` are by severity.
fn note(file: FileId, counts: [usize; 3]) -> Diagnostic {
    let named =
        counts.into_iter().zip(["error", "warning", "note"]).filter(|(count, _)| *count > 0);
    let mut parts: Vec<_> = named
        .map(|(count, kind)| format!("{count} {kind}{}", if count == 1 { "" } else { "s" }))
        .collect();
    let last = parts.pop().unwrap_or_default();
    let all = if parts.is_empty() { last } else { format!("{} and {last}", parts.join(", ")) };
    let verb = if counts.iter().sum::<usize>() == 1 { "does" } else { "do" };
    let message = format!("this library has {all} that {verb} not affect the template");
    Diagnostic::info(Rule::LibraryProblems, Span::new(file, 0..0), message)
        .hint("to see all its problems, check this file itself")
}
