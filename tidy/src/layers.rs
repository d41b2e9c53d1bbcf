//! Compares the edges between crates, or between modules, with a table of those allowed.

use std::collections::BTreeSet;

use crate::imports::Import;

/// Each row names a layer and those that it may use. It may also use what they may.
pub type Layers<'a> = &'a [(&'a str, &'a [&'a str])];

pub struct Edge {
    pub from: String,
    pub to: String,
    pub place: String,
}

/// The imports between a crate's top-level modules.
pub fn module_edges(imports: &[Import]) -> Vec<Edge> {
    let edges = imports.iter().filter_map(|Import { from, line, to, .. }| {
        let place = format!("{}:{line}", from.file);
        Some(Edge { from: from.path.first()?.clone(), to: to.path.first()?.clone(), place })
    });
    edges.filter(|edge| edge.from != edge.to).collect()
}

/// A line for each edge that the table does not allow.
pub fn violations(layers: Layers, edges: &[Edge]) -> Vec<String> {
    (edges.iter())
        .filter(|edge| !below(layers, &edge.from).contains(edge.to.as_str()))
        .map(|Edge { from, to, place }| format!("{place}: `{from}` may not use `{to}`"))
        .collect()
}

fn below<'a>(layers: Layers<'a>, top: &'a str) -> BTreeSet<&'a str> {
    let mut found = BTreeSet::new();
    let mut pending = vec![top];
    while let Some(layer) = pending.pop() {
        let used = layers.iter().filter(|(name, _)| *name == layer).flat_map(|(_, used)| *used);
        pending.extend(used.filter(|used| found.insert(**used)));
    }
    found
}
