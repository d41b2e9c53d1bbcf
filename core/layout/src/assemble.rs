//! Puts the levels into one another, and joins the legs of each edge.

use crate::geometry::{Point, Rect, Size};
use crate::level::Levels;
use crate::loops;
use crate::options::Brief;
use crate::output::{PlacedEdge, PlacedNode, Placement};
use crate::plan::{Course, Plan};
use crate::route::{corners, label_on};

pub(crate) fn assemble(plan: &Plan, brief: Brief, levels: &Levels) -> Placement {
    let Brief { sizes, flow, .. } = brief;
    let mut origins = vec![Point::default(); plan.canvas + 1];
    for &node in &plan.nodes {
        origins[node] = origins[plan.level_of[node]].moved(levels.corners[node]);
    }
    let join = |course: &Course| {
        let (mut route, mut label) = (Vec::new(), None);
        for &leg in &course.legs {
            let (trace, origin) = (&levels.legs[leg], origins[plan.legs[leg].level]);
            route.extend(trace.points.iter().map(|point| point.moved(origin)));
            label = label.or(trace.label.map(|corner| corner.moved(origin)));
        }
        if course.points_up {
            route.reverse();
        }
        let route = corners(route);
        let label = label.unwrap_or_else(|| label_on(&route, Size::default(), 0.5));
        PlacedEdge { route, label }
    };
    let mut edges: Vec<_> = plan.edges.iter().map(join).collect();
    let mut nodes = Vec::with_capacity(plan.nodes.len());
    for &node in &plan.nodes {
        let frame = Rect::new(origins[node], levels.sizes[node]);
        let loops = &plan.loops[node];
        for (&edge, drawn) in loops.iter().zip(loops::draw(frame, loops, sizes, flow)) {
            edges[edge] = drawn;
        }
        let host = Some(plan.level_of[node]).filter(|&level| level != plan.canvas);
        nodes.push(PlacedNode { node, host, is_host: plan.is_host(node), frame: flow.rect(frame) });
    }
    for edge in &mut edges {
        edge.route.iter_mut().chain([&mut edge.label]).for_each(|at| *at = flow.point(*at));
    }
    Placement { size: flow.size(levels.sizes[plan.canvas]), nodes, edges }
}
