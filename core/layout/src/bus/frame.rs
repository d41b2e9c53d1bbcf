//! Stacks the tiers in their frame, for the width of row that suits the viewport best.

use super::graph::{BusGraph, Side};
use super::sequence::sequence;
use super::tier::{self, EXIT_PITCH, Tier};
use crate::geometry::{Point, Size};

/// From the frame to what it holds.
const PADDING: Size = Size { width: 32.0, height: 24.0 };
const TIER_GAP: f64 = 32.0;
/// What an exit takes outside the frame, besides its label.
const EXIT_ROOM: f64 = 14.0;
/// What shows at full size, within its margins: on a slide, and in a pane of any shape.
const SLIDE: Size = Size { width: 1232.0, height: 672.0 };
const PANE_AREA: f64 = 800.0 * 600.0;
/// A bus is cut into several bars only if that makes the picture this much larger on screen.
const CUT_COST: f64 = 1.3;
/// From one width of row that is tried to the next, and how many are tried at most.
const STEP: f64 = 1.07;
const MAX_TRIALS: usize = 32;

pub(super) struct Frame {
    /// Each with its top left corner and the width that it is given.
    pub tiers: Vec<(Tier, Point, f64)>,
    /// The exits that nothing leads to, with their sides and heights.
    pub spare_exits: Vec<(usize, Side, f64)>,
    pub size: Size,
    pub overhang: [f64; 2],
}

impl Frame {
    pub fn best(graph: &BusGraph) -> Self {
        let (order, widths) = (sequence(graph), tier::widths(graph));
        let viewport = graph.aspect.map_or(SLIDE, |aspect| {
            let aspect = f64::from(aspect.clamp(10, 1000)) / 100.0;
            Size { width: (PANE_AREA * aspect).sqrt(), height: (PANE_AREA / aspect).sqrt() }
        });
        let with_limit =
            |limit| Self::new(graph, tier::tiers(graph, &order, &widths, limit), limit);
        // With the narrowest rows it is tall, and its area says how wide a row may usefully be.
        let narrowest = widths.iter().copied().fold(1.0, f64::max);
        let column = with_limit(narrowest);
        let area = column.size.width * column.size.height;
        let useful = 2.0 * (area * viewport.width / viewport.height).sqrt().max(viewport.width);
        let in_one_row = column.tiers.iter().map(|it| it.0.width + TIER_GAP).sum::<f64>();
        let widest = useful.min(in_one_row.max(widths.iter().sum()));
        let limits = std::iter::successors(Some(widest), |limit| Some(limit / STEP));
        let limits = limits.take(MAX_TRIALS).take_while(|&limit| limit > narrowest);
        limits.map(with_limit).fold(column, |best, trial| {
            if trial.cost(graph, viewport) < best.cost(graph, viewport) { trial } else { best }
        })
    }

    /// How far it must shrink to fit. Of those that fit, the one with fewest rows is best, and of
    /// those the narrowest, whose rows are the most even.
    fn cost(&self, graph: &BusGraph, viewport: Size) -> (f64, usize, f64) {
        let width = self.size.width + self.overhang[0] + self.overhang[1];
        let shrink = (width / viewport.width).max(self.size.height / viewport.height).max(1.0);
        let tiers = || self.tiers.iter().map(|it| &it.0);
        let is_cut = tiers().map(|tier| tier.tracks.len()).sum::<usize>() > graph.buses.len();
        let rows = tiers().flat_map(|tier| &tier.rows).filter(|row| !row.slots.is_empty());
        let widest = tiers().map(|tier| tier.width).fold(0.0, f64::max);
        (if is_cut { shrink * CUT_COST } else { shrink }, rows.count(), widest)
    }

    fn new(graph: &BusGraph, tiers: Vec<Tier>, limit: f64) -> Self {
        let mut sides = vec![None; graph.exits.len()];
        // Tiers of buses stand side by side while there is room, but never between an exit and its tier.
        let mut shelves: Vec<(Vec<Tier>, f64)> = Vec::new();
        let mut is_open = false;
        for tier in tiers {
            let mut reaches = [false; 2];
            for (exit, side) in tier.exits(graph) {
                sides[exit] = Some(side);
                reaches[usize::from(side == Side::Right)] = true;
            }
            let [can_follow, can_lead] = reaches.map(|it| !it && !tier.tracks.is_empty());
            match shelves.last_mut() {
                Some((shelf, width)) if is_open && can_follow && *width + tier.width <= limit => {
                    *width += TIER_GAP + tier.width;
                    shelf.push(tier);
                }
                _ => {
                    let width = tier.width;
                    shelves.push((vec![tier], width));
                }
            }
            is_open = can_lead;
        }

        let header = graph.header.unwrap_or_default();
        let padding = if graph.header.is_some() { PADDING } else { Size::default() };
        let inner =
            shelves.iter().map(|it| it.1).fold(header.width - 2.0 * padding.width, f64::max);
        let mut bottom = header.height;
        let mut placed = Vec::new();
        for (shelf, _) in shelves {
            let y = bottom + if placed.is_empty() { padding.height } else { TIER_GAP };
            let (mut x, is_alone) = (padding.width, shelf.len() == 1);
            for tier in shelf {
                let width =
                    if is_alone && inner - tier.width < SLIDE.width { inner } else { tier.width };
                bottom = bottom.max(y + tier.height);
                placed.push((tier, Point::new(x, y), width));
                x += width + TIER_GAP;
            }
        }
        let spare: Vec<_> = (0..sides.len()).filter(|&exit| sides[exit].is_none()).collect();
        let mut spare_exits = Vec::new();
        for pair in spare.chunks(2) {
            bottom += EXIT_PITCH;
            for (&exit, side) in pair.iter().zip([Side::Left, Side::Right]) {
                sides[exit] = Some(side);
                spare_exits.push((exit, side, bottom - 8.0));
            }
        }
        let overhang = [Side::Left, Side::Right].map(|side| {
            let labels = graph.exits.iter().zip(&sides).filter(|(_, it)| **it == Some(side));
            labels.map(|(label, _)| label + EXIT_ROOM).fold(0.0, f64::max)
        });
        let size = Size { width: inner + 2.0 * padding.width, height: bottom + padding.height };
        Self { tiers: placed, spare_exits, size, overhang }
    }
}
