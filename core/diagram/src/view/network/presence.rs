//! Whether a topology has a network view, and whether it opens in that.

use rustc_hash::FxHashSet;
use toscope_check::{Analysis, NamedTopology};
use toscope_model::nfv::{NetworkKind, network_kind};

pub(crate) fn has_network(analysis: &Analysis, of: NamedTopology) -> bool {
    with_substitutes(analysis, of).any(|it| network_kind(&analysis.types, it.topology).is_some())
}

/// For a descriptor of NFV, and for a topology that only wraps such descriptors. One that relates
/// them to other nodes has more to say than the network view shows.
pub(crate) fn is_default(analysis: &Analysis, of: NamedTopology) -> bool {
    let is_wrapper = of.topology.relationships.iter().all(|it| it.target.node().is_none());
    let mut all = with_substitutes(analysis, of).take(if is_wrapper { usize::MAX } else { 1 });
    all.any(|it| network_kind(&analysis.types, it.topology) == Some(NetworkKind::Nfv))
}

/// `of`, and then once each topology that may be drawn somewhere inside it.
fn with_substitutes<'a>(
    analysis: &'a Analysis,
    of: NamedTopology<'a>,
) -> impl Iterator<Item = NamedTopology<'a>> {
    let (mut pending, mut seen) = (Vec::new(), FxHashSet::from_iter([of.name]));
    let has_others = analysis.topologies().nth(1).is_some();
    std::iter::successors(Some(of), move |last| {
        for node in (0..last.topology.nodes.len()).take_while(|_| has_others) {
            let candidates = analysis.substitutes(last.topology, node).candidates;
            pending.extend(candidates.into_iter().filter(|it| seen.insert(it.name)));
        }
        pending.pop()
    })
}
