//! Puts the levels into one another, and joins the sections of each edge.

use crate::geometry::{Point, Rect, Size};
use crate::hierarchy::{Hierarchy, SplitEdge};
use crate::level::LevelLayouts;
use crate::options::Options;
use crate::output::{PlacedEdge, PlacedNode, Placement};
use crate::route::{corners, label_on};
use crate::self_loops;

pub(crate) fn assemble(
    hierarchy: &Hierarchy,
    options: Options,
    levels: &LevelLayouts,
) -> Placement {
    let Options { sizes, orientation, .. } = options;
    let mut origins = vec![Point::default(); hierarchy.canvas + 1];
    for &node in &hierarchy.nodes {
        origins[node] = origins[hierarchy.level_of[node]].moved(levels.corners[node]);
    }
    let join = |edge: &SplitEdge| {
        let (mut route, mut label) = (Vec::new(), None);
        for &section in &edge.sections {
            let (part, origin) =
                (&levels.sections[section], origins[hierarchy.sections[section].level]);
            route.extend(part.points.iter().map(|point| point.moved(origin)));
            label = label.or(part.label.map(|corner| corner.moved(origin)));
        }
        if edge.is_reversed {
            route.reverse();
        }
        let route = corners(route);
        let label = label.unwrap_or_else(|| label_on(&route, Size::default(), 0.5));
        PlacedEdge { route, label }
    };
    let mut edges: Vec<_> = hierarchy.edges.iter().map(join).collect();
    let mut nodes = Vec::with_capacity(hierarchy.nodes.len());
    for &node in &hierarchy.nodes {
        let frame = Rect::new(origins[node], levels.sizes[node]);
        let loops = &hierarchy.loops[node];
        for (&edge, drawn) in loops.iter().zip(self_loops::draw(frame, loops, sizes, orientation)) {
            edges[edge] = drawn;
        }
        let parent = Some(hierarchy.level_of[node]).filter(|&level| level != hierarchy.canvas);
        nodes.push(PlacedNode {
            node,
            parent,
            is_cluster: hierarchy.is_cluster(node),
            frame: orientation.rect(frame),
        });
    }
    for edge in &mut edges {
        edge.route.iter_mut().chain([&mut edge.label]).for_each(|at| *at = orientation.point(*at));
    }
    Placement { size: orientation.size(levels.sizes[hierarchy.canvas]), nodes, edges }
}
