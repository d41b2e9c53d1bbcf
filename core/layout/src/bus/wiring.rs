//! Gives the tiers of a frame their coordinates, and draws their wires.

use super::frame::Frame;
use super::graph::{BusGraph, Side};
use super::placement::{Bar, BusPlacement, PlacedDevice, PlacedExit, PlacedPin, Wire};
use super::slot::{GRID, PITCH};
use super::tier::{EXIT_PITCH, Row, Tier};
use crate::geometry::Point;
use crate::route::corners;

/// Its work grows with the size of the graph, times a logarithm.
pub fn place(graph: &BusGraph) -> BusPlacement {
    let Frame { tiers, spare_exits, size, overhang } = Frame::best(graph);
    let placed = BusPlacement {
        size,
        overhang,
        devices: vec![PlacedDevice::default(); graph.devices.len()],
        bars: Vec::new(),
        exits: vec![PlacedExit::default(); graph.exits.len()],
    };
    let mut wiring = Wiring { graph, placed, latest_bar: vec![0; graph.buses.len()] };
    for (tier, corner, width) in &tiers {
        wiring.add_bars(tier, *corner, *width);
        for (at, row) in tier.rows.iter().enumerate() {
            let corner = corner.moved(Point::new(tier.start_of(at, *width), row.top));
            wiring.add_row(row, corner, at == 1, !tier.tracks.is_empty());
        }
    }
    for (exit, side, y) in spare_exits {
        wiring.add_exit(exit, side, y);
    }
    wiring.placed
}

struct Wiring<'a> {
    graph: &'a BusGraph,
    placed: BusPlacement,
    /// For each bus of the tier at hand, its bar there.
    latest_bar: Vec<usize>,
}

impl Wiring<'_> {
    fn add_bars(&mut self, tier: &Tier, corner: Point, length: f64) {
        for track in &tier.tracks {
            let (bar, start) = (self.placed.bars.len(), corner.moved(Point::new(0.0, track.y)));
            self.latest_bar[track.bus] = bar;
            self.placed.bars.push(Bar { bus: track.bus, start, length });
            let exits = self.graph.buses[track.bus].exits.iter().filter(|_| track.is_first);
            // The first goes on from the end of the bar, and the others branch off before that.
            for (number, &exit) in exits.enumerate() {
                let tap = start.moved(Point::new(length - GRID * number as f64, 0.0));
                let exit = self.add_exit(exit, Side::Right, tap.y + EXIT_PITCH * number as f64);
                exit.route = corners([exit.at, Point::new(tap.x, exit.at.y), tap]);
                exit.bar = Some(bar);
            }
        }
    }

    fn add_row(&mut self, row: &Row, corner: Point, is_under_buses: bool, has_buses: bool) {
        for (x, slot) in &row.slots {
            let is_standing = has_buses && !is_under_buses;
            let y = if is_standing { row.height - slot.frame.height } else { 0.0 };
            let by = corner.moved(Point::new(*x, y));
            let mut pins = Vec::with_capacity(slot.pins.len());
            for (pin, wanted) in slot.pins.iter().zip(&self.graph.devices[slot.device].pins) {
                let at = pin.at.moved(by);
                let x = pin.drop.map_or(at.x, |x| x + by.x);
                let wires = wanted.buses.iter().map(|&bus| {
                    let bar = self.latest_bar[bus];
                    let tap = Point::new(x, self.placed.bars[bar].start.y);
                    Wire { bar, route: corners([at, Point::new(x, at.y), tap]) }
                });
                pins.push(PlacedPin { at, side: pin.side, wires: wires.collect() });
                if let Some(exit) = wanted.exit.filter(|_| pin.riser.is_none()) {
                    let exit = self.add_exit(exit, pin.side, at.y);
                    exit.route = vec![at, exit.at];
                }
            }
            self.placed.devices[slot.device] =
                PlacedDevice { frame: slot.frame.moved(by), body: slot.body.moved(by), pins };
        }
        for (risers, side) in row.risers.iter().zip([Side::Left, Side::Right]) {
            for (lane, &(slot, pin)) in risers.iter().enumerate() {
                let (x, slot) = &row.slots[slot];
                let wanted = self.graph.devices[slot.device].pins[pin].exit;
                let (Some(exit), Some(riser)) = (wanted, slot.pins[pin].riser) else { continue };
                let (from, x) =
                    (self.placed.devices[slot.device].pins[pin].at, corner.x + x + riser);
                let away = PITCH * (lane + 1) as f64 - 4.0;
                let y = corner.y + if is_under_buses { row.height + away } else { -away };
                let exit = self.add_exit(exit, side, y);
                exit.route = vec![from, Point::new(x, from.y), Point::new(x, y), exit.at];
            }
        }
    }

    fn add_exit(&mut self, exit: usize, side: Side, y: f64) -> &mut PlacedExit {
        let x = if side == Side::Left { 0.0 } else { self.placed.size.width };
        let placed = &mut self.placed.exits[exit];
        (placed.at, placed.side) = (Point::new(x, y), side);
        placed
    }
}
