//! Joins what is found in a fragment within each of its parents.

use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;
use toscope_base::diagnostic::{Diagnostic, list_names};
use toscope_model::workspace::{ImportGraph, location};

/// Gives each problem once. `found` has the problems for each of the graph's parents, in order.
/// One in the fragment that does not arise within all of them says within which it does.
pub(crate) fn join_parents(graph: &ImportGraph, found: Vec<Vec<Diagnostic>>) -> Vec<Diagnostic> {
    let (entry, count) = (&graph.entry().source, found.len());
    let folder = location::folder_of(entry.path());
    let mut all = IndexMap::<_, (Diagnostic, Vec<String>), FxBuildHasher>::default();
    for (index, (parent, problems)) in graph.parents().zip(found).enumerate() {
        let path = parent.source.path();
        let name = location::relative(&folder, &location::normalize(path));
        for mut problem in problems {
            // Only the first parent's nodes are among those of the analysis.
            if index > 0 && problem.span.file == parent.source.id() {
                problem.subject = problem.subject.map(|subject| subject.in_file(path));
            }
            let key = (problem.span, problem.severity, problem.message.clone());
            let (_, parents) = all.entry(key).or_insert((problem, Vec::new()));
            if parents.last() != Some(&name) {
                parents.push(name.clone());
            }
        }
    }
    let explained = all.into_values().map(|(mut problem, parents)| {
        if parents.len() < count && graph.index_of(problem.span.file).is_none_or(|it| it == 0) {
            let names = list_names(parents.iter().map(String::as_str), "and");
            problem.message += &format!(" (within {names})");
            // What mends it within these parents would break it within the others.
            problem.fixes.clear();
        }
        problem
    });
    explained.collect()
}
