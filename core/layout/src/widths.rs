//! What hosts and neighbours ask of a box's width as it is seen, before anything is laid out.

use toscope_base::sort::LeanSort;

use crate::options::Brief;
use crate::plan::Plan;

/// Between a host's border and its guests.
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
    /// For a node that edges come to from outside its host: how far the titles above it would
    /// reach over it, were it the leftmost guest. An edge beyond that can come straight down.
    pub clearance: Vec<f64>,
}

impl Widths {
    pub fn of(plan: &Plan, Brief { sizes, flow, .. }: Brief) -> Self {
        let own =
            |width: f64| MIN_WIDTH + ((width + 8.0 - MIN_WIDTH).max(0.0) / STEP).ceil() * STEP;
        let mut least: Vec<_> = sizes.headers.iter().map(|header| own(header.width)).collect();
        let mut clearance = vec![0.0f64; plan.canvas];

        for nodes in alike(plan) {
            let mut plain: Vec<_> = nodes.into_iter().filter(|&node| !plan.is_host(node)).collect();
            plain.lean_sort_by(|&a, &b| least[a].total_cmp(&least[b]));
            let usual =
                plain.get(plain.len().saturating_sub(1) / 2).map_or(0.0, |&node| least[node]);
            plain.retain(|&node| least[node] <= MAX_SHARED_WIDTH.max(MAX_WIDENING * usual));
            let widest = plain.iter().map(|&node| least[node]).fold(0.0, f64::max);
            plain.into_iter().for_each(|node| least[node] = widest);
        }
        for &node in plan.nodes.iter().filter(|&&node| plan.level_of[node] != plan.canvas) {
            let host = plan.level_of[node];
            let is_entered = plan.arriving[node].iter().any(|&leg| plan.legs[leg].from.is_none());
            if is_entered && flow.is_down() {
                clearance[node] =
                    clearance[host].max(sizes.headers[host].width - OVERLAP) - PADDING;
            }
            // An only guest fills its host.
            if matches!(&plan.clusters[host][..], [only] if only.nodes.len() == 1) {
                least[node] = least[node].max(least[host] - 2.0 * PADDING);
            }
        }
        Self { least, clearance }
    }
}

/// The sets of nodes that get one width, and so form a grid: those that are packed together, and
/// those at the ends of one trunk.
fn alike(plan: &Plan) -> Vec<Vec<usize>> {
    let packed = plan.clusters.iter().map(|clusters| {
        let alone = clusters.iter().filter(|cluster| cluster.legs.is_empty());
        alone.map(|cluster| cluster.nodes[0]).collect()
    });
    let branches = plan.legs.iter().filter_map(|leg| {
        let bundle = leg.bundle?;
        Some(((bundle.id, leg.level), if bundle.hub_is_above { leg.to? } else { leg.from? }))
    });
    let mut branches: Vec<_> = branches.collect();
    branches.lean_sort();
    let trunks = branches.chunk_by(|a, b| a.0 == b.0);
    packed.chain(trunks.map(|ends| ends.iter().map(|&(_, node)| node).collect())).collect()
}
