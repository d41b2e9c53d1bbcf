//! A layout for graphs that are too dense for layers: boxes in a grid, and edges bundled in the
//! channels between them. Its size depends on the boxes alone.
//!
//! Boxes keep the graph's order, so a new edge moves nothing. All edges enter a box at one point of
//! its top, and leave it at one point of its bottom.

mod level;

use crate::error::LayoutError;
use crate::geometry::{Point, Rect, Size};
use crate::hierarchy::Hierarchy;
use crate::input::CompoundGraph;
use crate::options::Options;
use crate::output::{PlacedEdge, PlacedNode, Placement};
use crate::route::{corners, label_on};
use level::{Cell, Level};

/// The width of a channel on the canvas, and inside a cluster. Clusters are seen from farther away,
/// and need more between them.
const CHANNEL_AMONG_CLUSTERS: f64 = 88.0;
const OUTER_CHANNEL: f64 = 56.0;
const INNER_CHANNEL: f64 = 36.0;
const CLUSTER_ASPECT: f64 = 1.5;

/// Labels get no room, and the direction does not count.
pub fn place(graph: &CompoundGraph) -> Result<Placement, LayoutError> {
    let grid = Grid::new(graph)?;
    let nodes = grid.hierarchy.nodes.iter().map(|&node| PlacedNode {
        node,
        parent: grid.parent(node),
        is_cluster: grid.is_cluster(node),
        frame: grid.frames[node],
    });
    let edges = graph.edges.iter().map(|&(source, target)| {
        let route = grid.route(source, target);
        PlacedEdge { label: label_on(&route, Size::default(), 0.5), route }
    });
    let size = grid.frames[grid.hierarchy.canvas].size();
    Ok(Placement { size, nodes: nodes.collect(), edges: edges.collect() })
}

struct Grid {
    hierarchy: Hierarchy,
    /// These three are by node, and the first two have the canvas too.
    levels: Vec<Level>,
    frames: Vec<Rect>,
    rows: Vec<usize>,
}

impl Grid {
    fn new(graph: &CompoundGraph) -> Result<Self, LayoutError> {
        let hierarchy = Hierarchy::without_edges(graph)?;
        let canvas = hierarchy.canvas;
        let mut children = vec![Vec::new(); canvas + 1];
        (0..canvas).for_each(|node| children[hierarchy.level_of[node]].push(node));
        let mut levels = vec![Level::default(); canvas + 1];
        let mut sizes = graph.sizes.headers.clone();
        let (mut frames, mut rows) = (vec![Rect::default(); canvas + 1], vec![0; canvas]);
        let inside_out = hierarchy.nodes.iter().rev().copied().chain([canvas]);
        for at in inside_out.filter(|&at| at == canvas || !children[at].is_empty()) {
            let cell = |&it: &usize| Cell { size: sizes[it], is_cluster: !children[it].is_empty() };
            let cells: Vec<_> = children[at].iter().map(cell).collect();
            let (header, channel, aspect) = match sizes.get(at) {
                Some(&header) => (header, INNER_CHANNEL, CLUSTER_ASPECT),
                None => {
                    let has_clusters = cells.iter().any(|it| it.is_cluster);
                    let channel = if has_clusters { CHANNEL_AMONG_CLUSTERS } else { OUTER_CHANNEL };
                    (Size::default(), channel, Options::of(graph).aspect(&hierarchy, canvas))
                }
            };
            let (level, places) = Level::pack(&cells, header, channel, aspect);
            for (&child, (row, frame)) in children[at].iter().zip(places) {
                (rows[child], frames[child]) = (row, frame);
            }
            match sizes.get_mut(at) {
                Some(size) => *size = level.size,
                None => frames[canvas] = Rect::new(Point::default(), level.size),
            }
            levels[at] = level;
        }
        for &node in &hierarchy.nodes {
            frames[node] = frames[node].moved(frames[hierarchy.level_of[node]].corner());
        }
        Ok(Self { hierarchy, levels, frames, rows })
    }

    fn parent(&self, node: usize) -> Option<usize> {
        Some(self.hierarchy.level_of[node]).filter(|&it| it != self.hierarchy.canvas)
    }

    fn is_cluster(&self, node: usize) -> bool {
        self.levels[node].row_count() > 0
    }

    /// That of a cluster is beside its header.
    fn inlet(&self, node: usize) -> Point {
        let frame = self.frames[node];
        let across = self.levels[node].entrance().unwrap_or(frame.width / 2.0);
        Point::new(frame.x + across, frame.y)
    }

    fn outlet(&self, node: usize) -> Point {
        let frame = self.frames[node];
        let across = self.levels[node].exit().unwrap_or(frame.width / 2.0);
        Point::new(frame.x + across, frame.bottom())
    }

    /// Out of the clusters around `source`, across the level that has both, and into those around
    /// `target`.
    fn route(&self, source: usize, target: usize) -> Vec<Point> {
        let ancestry =
            |node| Vec::from_iter(std::iter::successors(Some(node), |&it| self.parent(it)));
        let (mut out, mut into) = (ancestry(source), ancestry(target));
        while source != target && out.last().is_some() && out.last() == into.last() {
            _ = (out.pop(), into.pop());
        }
        if source == target {
            (out, into) = (vec![source], vec![target]);
        }
        let mut points = Vec::new();
        for pair in out.windows(2) {
            self.cross(&mut points, pair[1], Some(pair[0]), None);
        }
        let (from, to) = (out.last().copied(), into.last().copied());
        if let Some(outermost) = from.or(to) {
            self.cross(&mut points, self.hierarchy.level_of[outermost], from, to);
        }
        for pair in into.windows(2).rev() {
            self.cross(&mut points, pair[1], None, Some(pair[0]));
        }
        corners(points)
    }

    /// Adds the way between two nodes of a level. `None` is the border of the level.
    fn cross(&self, points: &mut Vec<Point>, at: usize, from: Option<usize>, to: Option<usize>) {
        let (level, origin) = (&self.levels[at], self.frames[at].corner());
        let start =
            from.map_or_else(|| (0, self.inlet(at)), |it| (self.rows[it] + 1, self.outlet(it)));
        let end = to.map_or_else(
            || (level.row_count(), self.outlet(at)),
            |it| (self.rows[it], self.inlet(it)),
        );
        let turns = level.turns((start.0, start.1.x - origin.x), (end.0, end.1.x - origin.x));
        points.push(start.1);
        points.extend(turns.into_iter().map(|it| it.moved(origin)));
        points.push(end.1);
    }
}
