//! Finds the edges that share one trunk at a hub, as the lines of an organisation chart do.
//!
//! An edge is in one bundle at most. So its other end, and its label, are always its own.

use rustc_hash::{FxHashMap, FxHashSet};

/// The neighbours that make a hub. Edges with labels take a fan well until there are many.
const LABELLED: usize = 8;
const UNLABELLED: usize = 2;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Bundle {
    pub id: usize,
    pub hub_is_above: bool,
}

/// An edge, as it runs downward.
#[derive(Clone, Copy)]
pub(crate) struct DownwardEdge {
    pub upper: usize,
    pub lower: usize,
    pub is_reversed: bool,
    pub has_label: bool,
}

/// What the edges of a bundle have in common.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Fan {
    hub: usize,
    hub_is_above: bool,
    is_reversed: bool,
    has_label: bool,
}

/// The bundle of each edge. One that is `None` may be in none.
pub(crate) fn find(downward_edges: &[Option<DownwardEdge>]) -> Vec<Option<Bundle>> {
    let mut seen = FxHashSet::default();
    // The id of each fan, and its number of neighbours.
    let mut fans: FxHashMap<Fan, (usize, usize)> = FxHashMap::default();
    for (fan, neighbour) in downward_edges.iter().flatten().flat_map(|downward| downward.fans()) {
        let id = fans.len();
        let (id, count) = fans.entry(fan).or_insert((id, 0));
        *count += usize::from(seen.insert((*id, neighbour)));
    }
    let bundle = |downward: DownwardEdge| {
        let [above, below] = downward.fans().map(|(fan, _)| (fan.hub_is_above, fans[&fan]));
        let (hub_is_above, (id, count)) = if above.1.1 > below.1.1 { above } else { below };
        let least = if downward.has_label { LABELLED } else { UNLABELLED };
        (count >= least).then_some(Bundle { id, hub_is_above })
    };
    downward_edges.iter().map(|downward| downward.and_then(bundle)).collect()
}

impl DownwardEdge {
    /// The fan at each end, with the node at the other.
    fn fans(self) -> [(Fan, usize); 2] {
        let Self { upper, lower, is_reversed, has_label } = self;
        let fan = |hub, hub_is_above| Fan { hub, hub_is_above, is_reversed, has_label };
        [(fan(upper, true), lower), (fan(lower, false), upper)]
    }
}
