//! Cuts the sequence of devices into tiers, and measures each.

use std::collections::BTreeMap;

use toscope_base::sort::LeanSort;

use super::graph::{Body, BusGraph, Side};
use super::slot::{GRID, PITCH, Slot, Stance, on_grid};

const DEVICE_GAP: f64 = 36.0;
/// From a row to the nearest bar.
const BAR_CLEARANCE: f64 = 54.0;
const BAR_PITCH: f64 = 58.0;
/// How far a label reaches above and below its bar.
const BAR_LABEL: f64 = 24.0;
const MIN_BAR: f64 = 80.0;
/// From one exit with a label of two lines to the next.
pub(super) const EXIT_PITCH: f64 = 38.0;
/// A card that is taller does not make its neighbours as tall.
const MAX_STRETCH: f64 = 170.0;
/// A graph with more buses than `MANY_BUSES` has no more than `MAX_BARS` to a tier, unless one
/// device needs them. Each bar is as long as its tier, so a tier of many would be mostly empty.
const MANY_BUSES: usize = 24;
const MAX_BARS: usize = 10;

/// Heights are from its top.
pub(super) struct Tier {
    /// The one above the bars, and the one below.
    pub rows: [Row; 2],
    pub tracks: Vec<Track>,
    /// What the wires from bars to exits take on the right.
    pub fan: f64,
    /// The least that it can do with.
    pub width: f64,
    pub height: f64,
}

#[derive(Default)]
pub(super) struct Row {
    /// Each with its distance from the start of the row.
    pub slots: Vec<(f64, Slot)>,
    pub width: f64,
    /// What must stay free before it, for its wires to pass the labels of the bars.
    pub indent: f64,
    pub top: f64,
    pub height: f64,
    /// The wires to exits that leave the row, by slot and pin: for the left side of the frame and
    /// for the right, each with the one nearest to that side first.
    pub risers: [Vec<(usize, usize)>; 2],
}

pub(super) struct Track {
    pub bus: usize,
    pub y: f64,
    /// Only the first bar of a bus leads to its exits.
    pub is_first: bool,
}

/// What a tier is to hold.
#[derive(Default)]
struct Members {
    rows: [Vec<usize>; 2],
    widths: [f64; 2],
    /// For each bus, its wires from below less those from above.
    buses: BTreeMap<usize, i64>,
}

/// The room that each device takes in a row.
pub(super) fn widths(graph: &BusGraph) -> Vec<f64> {
    let devices = graph.devices.iter().enumerate();
    devices
        .map(|(at, device)| Slot::new(at, device, Stance::default()).width + DEVICE_GAP)
        .collect()
}

/// No row is wider than `limit`, unless one device is.
pub(super) fn tiers(graph: &BusGraph, order: &[usize], widths: &[f64], limit: f64) -> Vec<Tier> {
    let max_bars = if graph.buses.len() > MANY_BUSES { MAX_BARS } else { usize::MAX };
    let mut all = Vec::new();
    let mut tier = Members::default();
    let mut is_used = vec![false; graph.buses.len()];
    for &at in order {
        let device = &graph.devices[at];
        let new = device.buses().filter(|bus| !tier.buses.contains_key(bus)).count();
        let fits =
            |row: &usize| tier.rows[*row].is_empty() || tier.widths[*row] + widths[at] <= limit;
        let rows = usize::from(!tier.rows[1].is_empty())..=usize::from(!tier.buses.is_empty());
        let is_crowded = new > 0 && !tier.buses.is_empty() && tier.buses.len() + new > max_bars;
        let row = { rows }.find(fits).filter(|_| !is_crowded).unwrap_or_else(|| {
            all.push(std::mem::take(&mut tier));
            0
        });
        tier.rows[row].push(at);
        tier.widths[row] += widths[at];
        for bus in device.buses() {
            *tier.buses.entry(bus).or_default() += if row == 0 { -1 } else { 1 };
            is_used[bus] = true;
        }
    }
    for bus in (0..graph.buses.len()).filter(|&bus| !is_used[bus]) {
        if tier.buses.len() >= max_bars {
            all.push(std::mem::take(&mut tier));
        }
        tier.buses.insert(bus, 0);
    }
    all.extend(Some(tier).filter(|it| !it.rows[0].is_empty() || !it.buses.is_empty()));
    let mut has_bar = vec![false; graph.buses.len()];
    all.into_iter().map(|members| Tier::new(graph, members, &mut has_bar)).collect()
}

impl Tier {
    fn new(graph: &BusGraph, members: Members, has_bar: &mut [bool]) -> Self {
        // A wire crosses the bars between its row and its bus. This order has fewest crossings.
        let mut buses: Vec<_> = members.buses.into_iter().collect();
        buses.lean_sort_by_key(|&(_, pull)| pull);
        let gutter =
            buses.iter().map(|&(bus, _)| graph.buses[bus].label).fold(0.0, f64::max) + GRID;
        let is_two_sided = !members.rows[1].is_empty();
        let [upper, lower] = members.rows;
        let mut upper = Row::new(graph, upper, false, is_two_sided, gutter);
        let mut lower = Row::new(graph, lower, true, is_two_sided, gutter);

        upper.top = upper.lanes();
        let mut y = upper.top + upper.height;
        let (mut tracks, mut fan) = (Vec::new(), 0.0_f64);
        for (bus, _) in buses {
            y += match tracks.is_empty() {
                true if upper.slots.is_empty() => BAR_LABEL,
                true => BAR_CLEARANCE,
                false => BAR_PITCH,
            };
            let is_first = !std::mem::replace(&mut has_bar[bus], true);
            tracks.push(Track { bus, y, is_first });
            let exits = if is_first { graph.buses[bus].exits.len() as f64 } else { 0.0 };
            y += EXIT_PITCH * (exits - 1.0).max(0.0);
            fan = fan.max(GRID * exits);
        }
        if !tracks.is_empty() {
            y += if is_two_sided { BAR_CLEARANCE } else { BAR_LABEL };
        }
        lower.top = y;
        let height = y + lower.height + lower.lanes();
        let least = if tracks.is_empty() { 0.0 } else { gutter + MIN_BAR };
        let slack = if is_two_sided { 1.5 * GRID } else { 0.0 };
        let rows = [upper, lower];
        let width = rows.iter().map(|row| row.indent + row.width + slack).fold(least, f64::max);
        Self { rows, tracks, fan, width: width + fan, height }
    }

    /// Its exits, with the side of the frame that each is on.
    pub fn exits<'a>(&'a self, graph: &'a BusGraph) -> impl Iterator<Item = (usize, Side)> + 'a {
        let exit = |slot: &Slot, pin: usize| graph.devices[slot.device].pins[pin].exit;
        let of_rows = self.rows.iter().flat_map(move |row| {
            let straight = row.slots.iter().flat_map(move |(_, slot)| {
                let pins = slot.pins.iter().enumerate().filter(|(_, pin)| pin.riser.is_none());
                pins.filter_map(move |(at, pin)| Some((exit(slot, at)?, pin.side)))
            });
            let risen =
                row.risers.iter().zip([Side::Left, Side::Right]).flat_map(move |(all, side)| {
                    all.iter().filter_map(move |&(slot, pin)| {
                        Some((exit(&row.slots[slot].1, pin)?, side))
                    })
                });
            straight.chain(risen)
        });
        let first_bars = self.tracks.iter().filter(|track| track.is_first);
        let of_bars = first_bars.flat_map(|track| &graph.buses[track.bus].exits);
        of_rows.chain(of_bars.map(|&exit| (exit, Side::Right)))
    }

    /// Where a row starts when the tier is `width` wide. The wires of the two rows lie half a
    /// step of the grid apart, so that none runs on another.
    pub fn start_of(&self, row: usize, width: f64) -> f64 {
        let (is_two_sided, Row { indent, width: own, .. }) =
            (!self.rows[1].slots.is_empty(), &self.rows[row]);
        let centred = ((width - self.fan - own) / 2.0).round();
        match is_two_sided {
            true => on_grid((centred - GRID).max(*indent)) + row as f64 * GRID / 2.0,
            false => centred.max(*indent),
        }
    }
}

impl Row {
    fn new(
        graph: &BusGraph,
        devices: Vec<usize>,
        is_under_buses: bool,
        is_on_grid: bool,
        gutter: f64,
    ) -> Self {
        let devices = with_exits_outermost(graph, devices);
        let mut row = Self::default();
        for (place, &at) in devices.iter().enumerate() {
            let flank = if 2 * place < devices.len() { Side::Left } else { Side::Right };
            let is_outermost = [place == 0, place + 1 == devices.len()];
            let slot =
                Slot::new(at, &graph.devices[at], Stance { flank, is_under_buses, is_outermost });
            let mut x = if place == 0 { 0.0 } else { row.width + DEVICE_GAP };
            if let Some(drop) = slot.first_drop() {
                x = if is_on_grid { on_grid(x + drop) - drop } else { x };
                row.indent = row.indent.max(gutter - x - drop);
            }
            row.width = x + slot.width;
            row.height = row.height.max(slot.frame.height);
            row.slots.push((x, slot));
        }
        row.even_out(graph);
        row.share_out_risers();
        row
    }

    /// Makes its cards equally tall.
    fn even_out(&mut self, graph: &BusGraph) {
        let can_stretch = |slot: &Slot| {
            matches!(graph.devices[slot.device].body, Body::Card(_))
                && slot.frame.height <= MAX_STRETCH
        };
        let cards: Vec<_> =
            self.slots.iter_mut().map(|it| &mut it.1).filter(|it| can_stretch(it)).collect();
        let height = cards.iter().map(|slot| slot.frame.height).fold(0.0, f64::max);
        cards.into_iter().for_each(|slot| slot.stretch(height));
    }

    fn share_out_risers(&mut self) {
        let mut risers = Vec::new();
        for (at, (x, slot)) in self.slots.iter().enumerate() {
            let pins = slot.pins.iter().enumerate();
            risers.extend(pins.filter_map(|(pin, it)| Some((x + it.riser?, it.side, (at, pin)))));
        }
        risers.lean_sort_by(|a, b| a.0.total_cmp(&b.0));
        let (left, right) = risers.split_at(risers.iter().filter(|it| it.1 == Side::Left).count());
        self.risers =
            [left.iter().map(|it| it.2).collect(), right.iter().rev().map(|it| it.2).collect()];
    }

    /// The height that the wires to exits take, on the side away from the buses.
    fn lanes(&self) -> f64 {
        match self.risers[0].len().max(self.risers[1].len()) {
            0 => 0.0,
            count => PITCH * count as f64 + 4.0,
        }
    }
}

/// In the order of the graph, but for the two with most exits, which go to the ends.
fn with_exits_outermost(graph: &BusGraph, mut devices: Vec<usize>) -> Vec<usize> {
    devices.lean_sort();
    let exits = |at: &usize| graph.devices[*at].exit_count();
    let exposed = || devices.iter().copied().filter(|at| exits(at) > 0);
    let Some(one) = exposed().rev().max_by_key(exits) else { return devices };
    let (left, right) = match exposed().filter(|&at| at != one).max_by_key(exits) {
        Some(other) => (Some(one.min(other)), Some(one.max(other))),
        None if one <= devices[(devices.len() - 1) / 2] => (Some(one), None),
        None => (None, Some(one)),
    };
    devices.retain(|&at| ![left, right].contains(&Some(at)));
    left.into_iter().chain(devices).chain(right).collect()
}
