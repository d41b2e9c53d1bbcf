//! Takes the edges of the selection out of their bundles.

use std::ops::Range;

use toscope_layout::Point;

use crate::scene::{Bundled, Scene, SceneEdge};

/// From the middle of a channel to the lanes of the edges that leave and that arrive.
const LANE: f64 = 6.0;

impl Scene {
    /// How many relationships leave the node at `at` or those inside it, and how many arrive.
    pub fn relationship_counts(&self, at: usize) -> (usize, usize) {
        let inside = self.subtree(at);
        let count = |role| {
            let edges = self.edges.iter().filter(|it| it.role(&inside) == role);
            edges.map(|it| it.relationships.len()).sum()
        };
        (count(Bundled::Outgoing), count(Bundled::Incoming))
    }

    /// `selected` counts the nodes and then the edges.
    pub(crate) fn trace(&mut self, selected: usize) {
        let (inside, first_edge) = (self.subtree(selected), self.nodes.len());
        for (at, edge) in (first_edge..).zip(&mut self.edges) {
            let role = if at == selected { Bundled::Outgoing } else { edge.role(&inside) };
            edge.bundled = Some(role);
            if role.is_traced() {
                // Only the routes of the layout are sure to have a lane beside them.
                if !self.is_arranged {
                    edge.change_lane(if role == Bundled::Outgoing { -LANE } else { LANE });
                }
                let ends = [edge.ends.0].into_iter().chain(edge.ends.1);
                self.lit.extend(ends.filter(|it| !inside.contains(it)));
            }
        }
        if !self.edges.iter().any(SceneEdge::is_traced) {
            self.edges.iter_mut().for_each(|edge| edge.bundled = Some(Bundled::Plain));
        }
    }
}

impl SceneEdge {
    /// What it is to a node, which is the first of `inside`. The edges that cross the border of a
    /// host count as the host's.
    fn role(&self, inside: &Range<usize>) -> Bundled {
        let (source, target) = self.ends;
        match (inside.contains(&source), target.filter(|it| inside.contains(it))) {
            (true, None) => Bundled::Outgoing,
            (true, _) if source == inside.start => Bundled::Outgoing,
            (false, Some(_)) => Bundled::Incoming,
            (true, Some(target)) if target == inside.start => Bundled::Incoming,
            _ => Bundled::Faded,
        }
    }

    /// Its ends stay on their borders, which are level.
    fn change_lane(&mut self, by: f64) {
        let last = self.points.len().saturating_sub(1);
        let points = self.points.iter().enumerate().map(|(at, point)| {
            point.moved(Point::new(by, if at == 0 || at == last { 0.0 } else { by }))
        });
        self.set_route(points.collect(), self.label_box.corner().moved(Point::new(by, by)));
    }
}
