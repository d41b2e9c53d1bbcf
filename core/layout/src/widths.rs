//! What clusters and neighbours ask of a box's width as it is seen, before anything is laid out.

use toscope_base::sort::LeanSort;

use crate::hierarchy::Hierarchy;
use crate::options::Options;

/// Between a cluster's border and its children.
pub(crate) const PADDING: f64 = 14.0;
const MIN_WIDTH: f64 = 168.0;
/// One very long name is not to widen all its neighbours beyond this, or to this many times the
/// usual width among them.
const MAX_SHARED_WIDTH: f64 = 264.0;
const MAX_WIDENING: f64 = 1.35;
/// The first edge keeps a distance from where edges may start, so that place may be in the title.
const OVERLAP: f64 = 8.0;
/// Widths come in steps, so that boxes with names of about the same length match.
const STEP: f64 = 16.0;

pub(crate) struct Widths {
    pub least: Vec<f64>,
    /// For a node that edges come to from outside its cluster: how far the titles above it would
    /// reach over it, were it the leftmost child. An edge beyond that can come straight down.
    pub clearance: Vec<f64>,
}

impl Widths {
    pub fn of(hierarchy: &Hierarchy, Options { sizes, orientation, .. }: Options) -> Self {
        let own =
            |width: f64| MIN_WIDTH + ((width + 8.0 - MIN_WIDTH).max(0.0) / STEP).ceil() * STEP;
        let mut least: Vec<_> = sizes.headers.iter().map(|header| own(header.width)).collect();
        let mut clearance = vec![0.0f64; hierarchy.canvas];

        for nodes in equal_width_groups(hierarchy) {
            let mut leaves: Vec<_> =
                nodes.into_iter().filter(|&node| !hierarchy.is_cluster(node)).collect();
            leaves.lean_sort_by(|&a, &b| least[a].total_cmp(&least[b]));
            let median =
                leaves.get(leaves.len().saturating_sub(1) / 2).map_or(0.0, |&node| least[node]);
            leaves.retain(|&node| least[node] <= MAX_SHARED_WIDTH.max(MAX_WIDENING * median));
            let widest = leaves.iter().map(|&node| least[node]).fold(0.0, f64::max);
            leaves.into_iter().for_each(|node| least[node] = widest);
        }
        for &node in
            hierarchy.nodes.iter().filter(|&&node| hierarchy.level_of[node] != hierarchy.canvas)
        {
            let parent = hierarchy.level_of[node];
            let is_entered = hierarchy.incoming[node]
                .iter()
                .any(|&section| hierarchy.sections[section].from.is_none());
            if is_entered && orientation.is_down() {
                clearance[node] =
                    clearance[parent].max(sizes.headers[parent].width - OVERLAP) - PADDING;
            }
            // An only child fills its cluster.
            if matches!(&hierarchy.components[parent][..], [only] if only.nodes.len() == 1) {
                least[node] = least[node].max(least[parent] - 2.0 * PADDING);
            }
        }
        Self { least, clearance }
    }
}

/// The sets of nodes that get one width, and so form a grid: those that are packed together, and
/// those at the ends of one trunk.
fn equal_width_groups(hierarchy: &Hierarchy) -> Vec<Vec<usize>> {
    let packed = hierarchy.components.iter().map(|components| {
        let alone = components.iter().filter(|component| component.sections.is_empty());
        alone.map(|component| component.nodes[0]).collect()
    });
    let branches = hierarchy.sections.iter().filter_map(|section| {
        let bundle = section.bundle?;
        Some((
            (bundle.id, section.level),
            if bundle.hub_is_above { section.to? } else { section.from? },
        ))
    });
    let mut branches: Vec<_> = branches.collect();
    branches.lean_sort();
    let trunks = branches.chunk_by(|a, b| a.0 == b.0);
    packed.chain(trunks.map(|ends| ends.iter().map(|&(_, node)| node).collect())).collect()
}
