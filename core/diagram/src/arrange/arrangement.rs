//! Applies an arrangement to a scene.

use toscope_base::ItemPath;
use toscope_layout::{Point, Rect};

use super::host_frame::grow_around;
use crate::options::View;
use crate::scene::{Magnification, Scene};

/// Start from the default, and set what is wanted.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Arrangement {
    /// How far each of [`Scene::nodes`] is from where the layout put it in its host. The nodes
    /// inside it go along. Empty while nothing is arranged.
    pub moves: Vec<Point>,
    /// The nodes that are being dragged. Their hosts do not grow around them yet.
    pub dragged: Vec<usize>,
    pub groups: bool,
    pub policies: bool,
    /// A group or policy that is shown whatever those two say.
    pub overlay: Option<ItemPath>,
    /// In a bundled picture, the node or the edge whose edges are traced. Edges count on from the nodes.
    pub selected: Option<usize>,
    /// For a bundled picture that is seen from afar. What it hides is for the view to leave out.
    pub magnification: Option<Magnification>,
}

impl Scene {
    pub fn arranged(&self, arrangement: &Arrangement) -> Scene {
        let mut scene = self.clone();
        // A port cannot leave its machine, nor a machine its row.
        if !arrangement.moves.is_empty() && self.view != View::Network {
            let frames = self.frames(arrangement);
            for (node, &(frame, _)) in scene.nodes.iter_mut().zip(&frames) {
                node.set_frame(frame);
            }
            scene.follow_nodes(self, &frames, !arrangement.dragged.is_empty());
            scene.is_arranged = true;
        }
        if self.is_bundled {
            arrangement.selected.inspect(|&at| scene.trace(at));
            arrangement.magnification.inspect(|&it| scene.fold(it, arrangement.selected));
        }
        scene.show_overlays(arrangement.groups, arrangement.policies, arrangement.overlay.as_ref());
        scene
    }

    /// The node at `at`, and then its hosts from the inside out.
    pub fn with_hosts(&self, at: usize) -> impl Iterator<Item = usize> + Clone {
        std::iter::successors(Some(at), |&at| self.nodes[at].host)
    }

    /// The new frame of each node, and how far the node has moved before it grew.
    fn frames(&self, Arrangement { moves, dragged, .. }: &Arrangement) -> Vec<(Rect, Point)> {
        let mut frames: Vec<(Rect, Point)> = Vec::with_capacity(self.nodes.len());
        for (at, node) in self.nodes.iter().enumerate() {
            let of_host = node.host.map(|host| frames[host].1).unwrap_or_default();
            let by = of_host.moved(moves.get(at).copied().unwrap_or_default());
            frames.push((node.frame.moved(by), by));
        }
        for (at, node) in self.nodes.iter().enumerate().rev() {
            if let Some(host) = node.host.filter(|_| !dragged.contains(&at)) {
                frames[host].0 = grow_around(frames[host].0, frames[at].0);
            }
        }
        frames
    }
}
