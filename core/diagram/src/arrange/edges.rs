//! Takes the edges, their labels and their placeholders along with the nodes that have moved.

use toscope_layout::route::{label_along, label_on, segments};
use toscope_layout::{Point, Rect, reroute};

use super::host_frame::HEADER;
use super::obstacle_routing::ObstacleRouter;
use super::overlap_removal::Occupancy;
use crate::scene::{Scene, SceneEdge, SceneNode};
use crate::text::Font;

/// Among more boxes and arrows than this, an edge avoids only its own two ends.
const MAX_SHAPES: usize = 600;

impl Scene {
    /// `frames` has the new frame of each node of `laid_out`, and how far it moved before it grew.
    pub(super) fn follow_nodes(&mut self, laid_out: &Scene, frames: &[(Rect, Point)]) {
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
        if self.nodes.len() + self.edges.len() <= MAX_SHAPES {
            self.avoid_boxes();
            self.slide_covered_labels();
        }
    }

    fn avoid_boxes(&mut self) {
        let mut router = ObstacleRouter::new();
        for at in 0..self.edges.len() {
            let (edge, obstacles) = (&self.edges[at], self.obstacles(at));
            if let Some(route) = router.around(&edge.points, &obstacles) {
                let label = label_on(&route, edge.label_box.size(), 0.5);
                self.edges[at].set_route(route, label);
            }
        }
    }

    /// What the edge at `at` must not cross: of a host that it runs in, only the header.
    fn obstacles(&self, at: usize) -> Vec<Rect> {
        let (source, target) = self.edges[at].ends;
        let ends = [source].into_iter().chain(target);
        let open: Vec<_> = ends.flat_map(|end| self.with_hosts(end).skip(1)).collect();
        let nodes = self.nodes.iter().enumerate();
        let nodes = nodes.filter(|(_, node)| node.host.is_none_or(|host| open.contains(&host)));
        let nodes =
            nodes.map(|(at, node)| if open.contains(&at) { header(node) } else { node.frame });
        nodes.chain(self.placeholders()).collect()
    }

    /// A label that lies on a box or on an earlier label slides along its edge, if there is room.
    fn slide_covered_labels(&mut self) {
        let nodes = self.nodes.iter().map(|it| if it.is_host { header(it) } else { it.frame });
        let mut taken: Vec<_> = nodes.chain(self.placeholders()).collect();
        for edge in self.edges.iter_mut().filter(|edge| edge.label_box.width > 0.0) {
            let size = edge.label_box.size();
            let is_free =
                |corner: &Point| !taken.iter().any(|it| it.overlaps(Rect::new(*corner, size)));
            if !is_free(&edge.label_box.corner()) {
                let spots = [0.5, 0.25, 0.75, 0.0, 1.0].into_iter().flat_map(|share| {
                    segments(&edge.points).map(move |it| label_along(it, size, share))
                });
                let free = { spots }.find(is_free);
                if let Some(corner) = free {
                    edge.set_route(edge.points.clone(), corner);
                }
            }
            taken.push(edge.label_box);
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

/// The icon and the text of a host.
fn header(host: &SceneNode) -> Rect {
    let widths = [Font::TITLE.fit(&host.title.text), Font::SUBTITLE.fit(&host.subtitle.text)];
    let right = host.title.at.x + widths[0].width.max(widths[1].width);
    let inset = host.tile.y - host.frame.y;
    Rect { width: right - host.tile.x, height: HEADER - 2.0 * inset, ..host.tile }
}
