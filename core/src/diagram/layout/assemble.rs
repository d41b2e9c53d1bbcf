//! Puts the levels into one another, and joins the legs of each edge.

use super::level::Levels;
use super::plan::{Course, Plan};
use super::{PlacedEdge, PlacedNode, Placement, Sizes, loops};
use crate::diagram::geometry::{Point, Rect};

pub(super) fn assemble(plan: &Plan, sizes: &Sizes, levels: &Levels) -> Placement {
    let mut origins = vec![Point::default(); plan.canvas + 1];
    for &node in &plan.nodes {
        origins[node] = origins[plan.level_of[node]].moved(levels.corners[node]);
    }
    let join = |course: &Course| {
        let mut edge = PlacedEdge::default();
        for leg in course.legs.clone() {
            let (trace, origin) = (&levels.legs[leg], origins[plan.legs[leg].level]);
            edge.route.extend(trace.points.iter().map(|point| point.moved(origin)));
            edge.label = trace.label.map_or(edge.label, |corner| corner.moved(origin));
        }
        if course.points_up {
            edge.route.reverse();
        }
        edge
    };
    let mut edges: Vec<_> = plan.edges.iter().map(join).collect();
    let mut nodes = Vec::with_capacity(plan.nodes.len());
    for &node in &plan.nodes {
        let frame = Rect::new(origins[node], levels.sizes[node]);
        for (index, &edge) in plan.loops[node].iter().enumerate() {
            edges[edge] = loops::draw(frame, index, sizes.labels[edge]);
        }
        let host = Some(plan.level_of[node]).filter(|&level| level != plan.canvas);
        nodes.push(PlacedNode { node, host, is_host: plan.is_host(node), frame });
    }
    Placement { size: levels.sizes[plan.canvas], nodes, edges }
}
