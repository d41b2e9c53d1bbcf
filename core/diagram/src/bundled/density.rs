//! Tells the pictures in which arrows cannot be followed.

use rustc_hash::FxHashSet;
use toscope_layout::Placement;
use toscope_layout::route::segments;

use crate::model::Diagram;

/// Fewer edges can be followed however they cross.
const MIN_EDGES: usize = 60;
/// The places at which the average edge of a tangled picture crosses others.
const MAX_CROSSINGS: usize = 6;
/// A smaller picture is soon laid out in layers, and is judged by those.
const MIN_UNTRIED: usize = 750;
/// So many edges are looked at, which keeps the work linear.
const SAMPLE: usize = 48;

/// Whether its nodes have so many neighbours that no layout need be tried: five on average.
pub(crate) fn is_clearly_dense(diagram: &Diagram) -> bool {
    let pairs: FxHashSet<_> = diagram.edges.iter().map(|it| (it.source, it.target)).collect();
    let ends: FxHashSet<_> = pairs.iter().flat_map(|&(source, target)| [source, target]).collect();
    pairs.len() >= MIN_UNTRIED && 2 * pairs.len() >= 5 * ends.len()
}

pub(crate) fn is_tangled(Placement { edges, .. }: &Placement) -> bool {
    if edges.len() < MIN_EDGES {
        return false;
    }
    let all: Vec<_> = edges.iter().flat_map(|it| segments(&it.route)).collect();
    let sample = edges.iter().step_by(edges.len().div_ceil(SAMPLE));
    let (count, mut crossings) = (sample.len(), 0);
    for edge in sample {
        // A trunk is crossed once, however many edges share it.
        let mut places = FxHashSet::default();
        for own in segments(&edge.route) {
            let crossed = all.iter().filter(|it| it.overlaps(own));
            places.extend(crossed.map(|it| (it.x.max(own.x) as i64, it.y.max(own.y) as i64)));
        }
        crossings += places.len();
    }
    crossings > MAX_CROSSINGS * count
}
