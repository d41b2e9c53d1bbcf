//! Shows a bundled picture from afar: hosts hide their nodes, and names are written larger.

use std::ops::Range;

use rustc_hash::FxHashSet;
use toscope_layout::route::segments;
use toscope_layout::{Point, Rect};

use crate::scene::{Bundled, Distance, Magnification, Scene, SceneEdge};

/// From this zoom on, text can be read as it is.
const READABLE: f64 = 0.7;
/// Hosts fold from this magnification on, if they are no larger on screen than this many pixels.
const FOLDS: f64 = 2.0;
const MAX_FOLDED: f64 = 420.0;

impl Magnification {
    /// `None` if text can be read at this zoom. It goes in steps, so that most of a zoom changes nothing.
    pub fn at(scale: f64) -> Option<Self> {
        let steps = (2.0 * (READABLE / scale).log2()).ceil().min(16.0);
        (steps > 0.0).then(|| Self((steps / 2.0).exp2()))
    }
}

impl Scene {
    /// The node at `at` and those inside it. Empty if there is no such node.
    pub(crate) fn subtree(&self, at: usize) -> Range<usize> {
        let Some(node) = self.nodes.get(at) else { return 0..0 };
        at..at + 1 + self.nodes[at + 1..].iter().take_while(|it| it.depth > node.depth).count()
    }

    /// The node at `at`, or the folded host that hides it.
    pub fn shown_node(&self, at: usize) -> usize {
        self.with_hosts(at).find(|&it| !self.nodes[it].is_hidden()).unwrap_or(at)
    }

    /// `selected` counts the nodes and then the edges. It is unfolded, as are the ends of its edges
    /// unless it is a host, which has too many.
    pub(crate) fn fold(&mut self, magnification: Magnification, selected: Option<usize>) {
        let node = selected.filter(|&at| at < self.nodes.len());
        let mut open: FxHashSet<_> = node.into_iter().flat_map(|at| self.with_hosts(at)).collect();
        if !node.is_some_and(|at| self.nodes[at].is_host) {
            open.extend(self.lit.iter().flat_map(|&at| self.with_hosts(at).skip(1)));
        }
        // What a comparison marks stays in sight.
        let changed = (0..self.nodes.len()).filter(|&at| self.nodes[at].change.is_some());
        let ends = self.edges.iter().filter(|it| it.change.is_some()).map(|it| it.ends);
        let changed =
            changed.chain(ends.flat_map(|(source, target)| [source].into_iter().chain(target)));
        open.extend(changed.flat_map(|at| self.with_hosts(at).skip(1)));
        let Magnification(factor) = magnification;
        let mut at = 0;
        while at < self.nodes.len() {
            let (node, inside) = (&self.nodes[at], self.subtree(at));
            let is_small = node.frame.width.max(node.frame.height) <= MAX_FOLDED * factor
                && 3 * inside.len() <= self.nodes.len();
            let folds = factor >= FOLDS && node.is_host && is_small && !open.contains(&at);
            let hidden = at + 1..if folds { inside.end } else { at + 1 };
            let count = hidden.clone().map(|it| 1 + self.nodes[it].hidden_nodes.len()).sum();
            self.nodes[at].distance = Distance::Far { magnification, folded: count };
            at = hidden.end;
            hidden.for_each(|it| self.nodes[it].distance = Distance::Hidden);
        }
        self.fold_edges(magnification);
    }

    /// Edges end at the folded hosts, and one stands for all between the same two boxes.
    fn fold_edges(&mut self, magnification: Magnification) {
        let shown: Vec<_> = (0..self.nodes.len()).map(|at| self.shown_node(at)).collect();
        let mut seen = FxHashSet::default();
        for edge in &mut self.edges {
            let far = Distance::Far { magnification, folded: 0 };
            edge.placeholder.iter_mut().for_each(|it| it.distance = far);
            let ends = (shown[edge.ends.0], edge.ends.1.map(|it| shown[it]));
            let is_inside = Some(ends.0) == ends.1 && ends != edge.ends;
            if ends != edge.ends
                && ends.1.is_some()
                && (is_inside || !seen.insert((ends, edge.bundled)))
            {
                edge.bundled = Some(Bundled::Hidden);
                continue;
            }
            let cover = |shown: usize, end: usize| (shown != end).then(|| self.nodes[shown].frame);
            let target = ends.1.zip(edge.ends.1).and_then(|(shown, end)| cover(shown, end));
            edge.cut(cover(ends.0, edge.ends.0), target);
            if edge.is_traced() {
                edge.arrow = edge.family.scaled_head(&edge.points, magnification.0.min(3.0));
            }
        }
    }
}

impl SceneEdge {
    /// Takes off what lies inside the boxes around its start and its tip.
    fn cut(&mut self, start: Option<Rect>, tip: Option<Rect>) {
        let mut points = std::mem::take(&mut self.points);
        for frame in [start, tip] {
            let leaving = frame.and_then(|it| segments(&points).position(|part| !it.holds(part)));
            if let Some((frame, at)) = frame.zip(leaving) {
                let Point { x, y } = points[at + 1];
                points[at] =
                    Point::new(x.clamp(frame.x, frame.right()), y.clamp(frame.y, frame.bottom()));
                points.drain(..at);
            }
            points.reverse();
        }
        self.set_route(points, self.label_box.corner());
    }
}
