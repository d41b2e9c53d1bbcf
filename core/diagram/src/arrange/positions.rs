//! The positions that a named view keeps: whole pixels, and no word of hosts.

use rustc_hash::FxHashMap;
use toscope_layout::Point;

use super::places::NodePlace;
use crate::scene::Scene;

/// The key of a box, and its top left corner from that of its host.
pub type Position = (String, [i32; 2]);

impl Scene {
    /// Where `moves` put the nodes.
    pub fn positions(&self, moves: &[Point]) -> Vec<Position> {
        let rounded = |it: NodePlace| (it.node, [it.x, it.y].map(|it| it.round() as i32));
        self.places(moves).into_iter().map(rounded).collect()
    }

    /// As [`moves_to`](Self::moves_to). What is within a pixel of its position stays where it is.
    pub fn moves_to_positions(&self, positions: &[Position]) -> Vec<Point> {
        if positions.is_empty() {
            return Vec::new();
        }
        let laid_out = self.places(&vec![Point::default(); self.nodes.len()]);
        let laid_out: FxHashMap<_, _> = laid_out.iter().map(|it| (&it.node, it)).collect();
        let place = |(node, at): &Position| {
            let (own, [x, y]) = (*laid_out.get(node)?, at.map(f64::from));
            let is_there = (own.x - x).abs() < 1.0 && (own.y - y).abs() < 1.0;
            Some(if is_there { own.clone() } else { NodePlace { x, y, ..own.clone() } })
        };
        self.moves_to(&Vec::from_iter(positions.iter().filter_map(place)))
    }
}
