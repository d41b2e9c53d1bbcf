//! Takes the edges, their labels and their placeholders along with the nodes that have moved.

use toscope_layout::route::{label_along, label_on, segments};
use toscope_layout::{Point, Rect, reroute};

use super::box_index::BoxIndex;
use super::obstacle_routing::ObstacleRouter;
use super::overlap_removal::Occupancy;
use crate::scene::{Scene, SceneEdge};

/// The work of routing around boxes: a few milliseconds for each frame of a drag, and a few
/// tenths of a second at most once the nodes are at rest.
const DRAG_WORK: usize = 3_000_000;
const REST_WORK: usize = 150_000_000;
/// What it costs to see whether one segment is clear.
const CHECK_WORK: usize = 200;
/// How far from its old route a detour is looked for, at first and then again.
const REACHES: [f64; 2] = [160.0, 1200.0];

impl Scene {
    /// `frames` has the new frame of each node of `laid_out`, and how far it moved before it grew.
    pub(super) fn follow_nodes(
        &mut self,
        laid_out: &Scene,
        frames: &[(Rect, Point)],
        is_dragging: bool,
    ) {
        let mut occupancy = Occupancy::default();
        self.nodes.iter().filter(|it| it.host.is_none()).for_each(|it| occupancy.occupy(it.frame));
        for edge in &mut self.edges {
            let of_node = |at: usize| (laid_out.nodes[at].frame, frames[at]);
            let source = of_node(edge.ends.0);
            let target = match (edge.ends.1, &mut edge.placeholder) {
                (Some(target), _) => of_node(target),
                (None, Some(placeholder)) => {
                    let (old, by) = (placeholder.frame, frames[edge.ends.0].1);
                    let by = by.moved(occupancy.place_near(old.moved(by), 0.0));
                    placeholder.set_frame(old.moved(by));
                    (old, (placeholder.frame, by))
                }
                (None, None) => continue,
            };
            follow(edge, source, target);
        }
        let extent = self.bounds();
        self.avoid_boxes(laid_out, extent, if is_dragging { DRAG_WORK } else { REST_WORK });
        self.slide_covered_labels(extent);
    }

    /// The edges that have moved come first, in case the work runs out.
    fn avoid_boxes(&mut self, laid_out: &Scene, extent: Rect, work: usize) {
        let frames: Vec<_> =
            self.nodes.iter().map(|it| it.frame).chain(self.placeholders()).collect();
        let index = BoxIndex::new(extent, frames.iter().copied());
        let headers: Vec<_> =
            self.nodes.iter().map(|it| it.is_host.then(|| it.header_area())).collect();
        let (moved, others): (Vec<_>, Vec<_>) = (0..self.edges.len())
            .partition(|&at| self.edges[at].points != laid_out.edges[at].points);
        let mut router = ObstacleRouter::new(work);
        for at in moved.into_iter().chain(others) {
            let edge = &self.edges[at];
            if router.spend(CHECK_WORK * edge.points.len()).is_none() {
                return;
            }
            let (source, target) = edge.ends;
            let ends = [source].into_iter().chain(target);
            let open: Vec<_> = ends.flat_map(|end| self.with_hosts(end).skip(1)).collect();
            // Of a host that it runs in, only the header is in its way.
            let obstacles = |area: Rect| {
                let is_outermost = |at: &usize| {
                    self.nodes
                        .get(*at)
                        .and_then(|it| it.host)
                        .is_none_or(|host| open.contains(&host))
                };
                let near = index.touching(area).into_iter().filter(is_outermost);
                let near = near.filter_map(|at| {
                    if open.contains(&at) { headers[at] } else { Some(frames[at]) }
                });
                Vec::from_iter(near.filter(|it| it.overlaps(area)))
            };
            if segments(&edge.points).all(|it| obstacles(it).is_empty()) {
                continue;
            }
            let frame = |end: usize| (!open.contains(&end)).then(|| frames[end]);
            let ends =
                [frame(source), target.map_or(edge.placeholder.as_ref().map(|it| it.frame), frame)];
            let span = ends.into_iter().flatten().fold(edge.bounds, Rect::union);
            let route = REACHES.into_iter().find_map(|reach| {
                let area = span.grown(reach);
                router.around(&edge.points, ends, area, &obstacles(area.grown(8.0)))
            });
            if let Some(route) = route {
                let label = label_on(&route, edge.label_box.size(), 0.5);
                self.edges[at].set_route(route, label);
            }
        }
    }

    /// A label that lies on a box or on an earlier label slides along its edge, if there is room.
    fn slide_covered_labels(&mut self, extent: Rect) {
        let nodes =
            self.nodes.iter().map(|it| if it.is_host { it.header_area() } else { it.frame });
        let mut taken = BoxIndex::new(extent, nodes.chain(self.placeholders()));
        for edge in self.edges.iter_mut().filter(|edge| edge.label_box.width > 0.0) {
            let size = edge.label_box.size();
            let is_free = |corner: &Point| taken.touching(Rect::new(*corner, size)).is_empty();
            if !is_free(&edge.label_box.corner()) {
                let spots = [0.5, 0.25, 0.75, 0.0, 1.0].into_iter().flat_map(|share| {
                    segments(&edge.points).map(move |it| label_along(it, size, share))
                });
                let free = { spots }.find(is_free);
                if let Some(corner) = free {
                    edge.set_route(edge.points.clone(), corner);
                }
            }
            taken.add(edge.label_box);
        }
    }

    fn placeholders(&self) -> impl Iterator<Item = Rect> {
        self.edges.iter().filter_map(|edge| Some(edge.placeholder.as_ref()?.frame))
    }
}

/// The frame of a box as it was laid out, its new frame, and how far it moved before it grew.
type Moved = (Rect, (Rect, Point));

fn follow(edge: &mut SceneEdge, source: Moved, target: Moved) {
    let (Some(&start), Some(&tip)) = (edge.points.first(), edge.points.last()) else { return };
    // As far as the route is concerned, a box has moved as far as the side that it meets.
    let end = |(old, (new, by)): Moved, at: Point| {
        let along = |at, old: [f64; 2], new: [f64; 2], by| {
            (0..2).find(|&side| old[side] == at).map_or(by, |side| new[side] - at)
        };
        let x = along(at.x, [old.x, old.right()], [new.x, new.right()], by.x);
        let y = along(at.y, [old.y, old.bottom()], [new.y, new.bottom()], by.y);
        (new.moved(Point::new(-x, -y)), Point::new(x, y))
    };
    let ((source, source_by), (target, target_by)) = (end(source, start), end(target, tip));
    let (points, label) = match source_by {
        _ if source_by != target_by => {
            reroute(&edge.points, source, target, source_by, target_by, edge.label_box.size())
        }
        by if by == Point::default() => return,
        by => {
            (edge.points.iter().map(|it| it.moved(by)).collect(), edge.label_box.corner().moved(by))
        }
    };
    edge.set_route(points, label);
}
