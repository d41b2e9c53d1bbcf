//! Lists the files whose topologies can be drawn inside a node.

use std::collections::HashSet;

use toscope_check::Analysis;

use crate::protocol::SubstituteFile;

/// Those of the entry file's nodes, then those of their nodes, and so on.
pub(super) fn of(analysis: &Analysis) -> Vec<SubstituteFile> {
    let entry = analysis.entry_topology();
    let mut unseen: HashSet<_> = analysis.topologies().skip(1).map(|it| it.file).collect();
    let (mut found, mut next) = (vec![entry], 0);
    while let Some(&outer) = found.get(next).filter(|_| !unseen.is_empty()) {
        for node in 0..outer.topology.nodes.len() {
            let candidates = analysis.substitutes(outer.topology, node).candidates;
            found.extend(candidates.into_iter().filter(|it| unseen.remove(it.file)));
        }
        next += 1;
    }
    let inner = found.iter().skip(1);
    inner.map(|it| SubstituteFile { path: it.file.into(), name: it.name.into() }).collect()
}
