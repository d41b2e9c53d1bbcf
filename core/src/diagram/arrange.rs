//! Changes a scene as its viewer wishes, without a new layout: moves nodes, and shows overlays.

use super::geometry::{Point, Rect};
use super::layout::reroute;
use super::{Scene, SceneEdge};
use crate::selection::Selection;

/// What a host keeps around a guest that was dragged: its header above, a margin elsewhere.
const HEADER: f64 = 52.0;
const PADDING: f64 = 14.0;

/// Start from the default, and set what is wanted.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Arrangement {
    /// How far nodes, by name, are from where the layout put them in their hosts. Guests go along.
    pub moves: Vec<(String, Point)>,
    /// The node that is being dragged. Its host does not grow around it yet.
    pub lifted: Option<String>,
    pub groups: bool,
    pub policies: bool,
    /// A group or policy that is shown whatever those two say.
    pub overlay: Option<Selection>,
}

#[doc(hidden)]
impl Scene {
    pub fn arranged(&self, arrangement: &Arrangement) -> Scene {
        let mut scene = self.clone();
        if !arrangement.moves.is_empty() {
            let frames = self.frames(arrangement);
            for edge in &mut scene.edges {
                self.follow(edge, &frames);
            }
            scene.nodes.iter_mut().zip(frames).for_each(|(node, (frame, _))| node.reframe(frame));
        }
        scene.outline_overlays(&|id| match id {
            _ if arrangement.overlay.as_ref() == Some(id) => true,
            Selection::Group { .. } => arrangement.groups,
            _ => arrangement.policies,
        });
        scene
    }

    /// The new frame of each node, and how far the node has moved before it grew.
    fn frames(&self, Arrangement { moves, lifted, .. }: &Arrangement) -> Vec<(Rect, Point)> {
        let mut frames: Vec<(Rect, Point)> = Vec::with_capacity(self.nodes.len());
        for node in &self.nodes {
            let own = moves.iter().find(|(name, _)| *name == node.name);
            let of_host = node.host.map(|host| frames[host].1).unwrap_or_default();
            let by = of_host.moved(own.map(|(_, by)| *by).unwrap_or_default());
            frames.push((node.frame.moved(by), by));
        }
        for (index, node) in self.nodes.iter().enumerate().rev() {
            let Some(host) = node.host.filter(|_| lifted.as_ref() != Some(&node.name)) else {
                continue;
            };
            let room = frames[index].0.grown(PADDING);
            let header = Rect { y: frames[index].0.y - HEADER, height: 0.0, ..room };
            frames[host].0 = frames[host].0.union(room).union(header);
        }
        frames
    }

    fn follow(&self, edge: &mut SceneEdge, frames: &[(Rect, Point)]) {
        let (Some(&start), Some(&tip)) = (edge.points.first(), edge.points.last()) else { return };
        // As far as the route is concerned, a box has moved as far as the side that it meets.
        let end = |node: usize, at: Point| {
            let (old, (new, by)) = (self.nodes[node].frame, frames[node]);
            let along = |at, old: [f64; 2], new: [f64; 2], by| {
                (0..2).find(|&side| old[side] == at).map_or(by, |side| new[side] - at)
            };
            let x = along(at.x, [old.x, old.right()], [new.x, new.right()], by.x);
            let y = along(at.y, [old.y, old.bottom()], [new.y, new.bottom()], by.y);
            (new.moved(Point::new(-x, -y)), Point::new(x, y))
        };
        let (source, source_by) = end(edge.ends.0, start);
        let (target, target_by) = match (edge.ends.1, &edge.placeholder) {
            (Some(target), _) => end(target, tip),
            (None, placeholder) => {
                (placeholder.as_ref().map(|it| it.frame).unwrap_or_default(), Point::default())
            }
        };
        let (points, label) = match source_by {
            _ if source_by != target_by => {
                reroute(&edge.points, source, target, source_by, target_by, edge.pill.size())
            }
            by if by == Point::default() => return,
            by => {
                (edge.points.iter().map(|it| it.moved(by)).collect(), edge.pill.corner().moved(by))
            }
        };
        edge.lead_along(points, label);
    }
}
