//! Puts the pins on one device, and keeps room beside it for their wires.
//!
//! A pin stands on the *face*, the side toward the buses. One that leads to an exit stands on a
//! flank, and so do all where their labels would make the face too wide.

use toscope_base::sort::LeanSort;

use super::graph::{Body, Device, Pin, Side};
use crate::geometry::{Point, Rect, Size};

/// The upright wires of a device are a multiple of this apart.
pub(super) const GRID: f64 = 20.0;
/// From one pin on a flank to the next, and from one wire to an exit to the next.
pub(super) const PITCH: f64 = 24.0;
/// The height of the labels on the face.
const STRIP: f64 = 26.0;
const MAX_FACE: f64 = 480.0;
const LABEL_GAP: f64 = 12.0;
/// From a device to the nearest wire beside it.
const CLEARANCE: f64 = 18.0;

/// Where a device stands in its tier.
#[derive(Clone, Copy, Default)]
pub(super) struct Stance {
    /// The flank for its pins.
    pub flank: Side,
    pub is_under_buses: bool,
    /// Whether nothing stands between it and the frame, on the left and on the right.
    pub is_outermost: [bool; 2],
}

/// A device with its wires, from the top left corner of all that.
pub(super) struct Slot {
    pub device: usize,
    pub width: f64,
    pub frame: Rect,
    pub body: Point,
    pub pins: Vec<SlotPin>,
}

#[derive(Clone, Copy, Default)]
pub(super) struct SlotPin {
    pub at: Point,
    pub side: Side,
    /// Where its wire to the buses runs.
    pub drop: Option<f64>,
    /// Where its wire to an exit leaves the row, if it cannot go straight there.
    pub riser: Option<f64>,
}

impl Slot {
    pub fn new(index: usize, device: &Device, stance: Stance) -> Self {
        let (mut slot, overhang) = match &device.body {
            Body::Card(body) => (Self::card(index, *body, &device.pins, stance), [0.0; 2]),
            Body::Frame { size, overhang, pins } => {
                let pins = pins.iter().map(|&(side, at)| SlotPin::new(at, side)).collect();
                (Self::plain(index, *size, Point::default(), pins), *overhang)
            }
        };
        let left = slot.add_columns(&device.pins, stance, Side::Left, overhang[0]);
        let right = slot.add_columns(&device.pins, stance, Side::Right, overhang[1]);
        slot.width = left + slot.frame.width + right;
        slot.frame.x = left;
        slot.body.x = left;
        for pin in &mut slot.pins {
            let xs = [Some(&mut pin.at.x), pin.drop.as_mut(), pin.riser.as_mut()];
            xs.into_iter().flatten().for_each(|x| *x += left);
        }
        slot
    }

    fn plain(device: usize, size: Size, body: Point, pins: Vec<SlotPin>) -> Self {
        Self { device, width: size.width, frame: Rect::new(Point::default(), size), body, pins }
    }

    fn card(index: usize, body: Size, pins: &[Pin], stance: Stance) -> Self {
        let (mut face, mut flank): (Vec<_>, Vec<_>) =
            (0..pins.len()).partition(|&at| pins[at].exit.is_none());
        let (mut centres, mut span) = side_by_side(face.iter().map(|&at| pins[at].label));
        if span > MAX_FACE.max(body.width) && face.len() > 1 {
            flank.append(&mut face);
            (centres, span) = (Vec::new(), 0.0);
        }
        // Those that are wired to buses stand nearest to them.
        flank.lean_sort_by_key(|&at| pins[at].buses.is_empty() == stance.is_under_buses);

        let labels = flank.iter().map(|&at| pins[at].label + 2.0 * LABEL_GAP);
        let width = labels.fold(body.width.max(span + 2.0 * LABEL_GAP), f64::max);
        let strip = if face.is_empty() { 0.0 } else { STRIP };
        let foot = if flank.is_empty() { 0.0 } else { 6.0 };
        let height = body.height + PITCH * flank.len() as f64 + strip + foot;
        let (top, side, y) = match stance.is_under_buses {
            true => ((strip - 4.0).max(0.0), Side::Top, 0.0),
            false => (0.0, Side::Bottom, height),
        };
        let mut placed = vec![SlotPin::default(); pins.len()];
        for (at, centre) in face.into_iter().zip(centres) {
            let x = ((width - span) / 2.0).round() + centre;
            let drop = (!pins[at].buses.is_empty()).then_some(x);
            placed[at] = SlotPin { drop, ..SlotPin::new(Point::new(x, y), side) };
        }
        for (row, at) in flank.into_iter().enumerate() {
            let x = if stance.flank == Side::Left { 0.0 } else { width };
            let y = top + body.height + PITCH * (row as f64 + 0.5);
            placed[at] = SlotPin::new(Point::new(x, y), stance.flank);
        }
        Self::plain(index, Size { width, height }, Point::new(0.0, top), placed)
    }

    /// Gives the wires of one flank their columns, nested so that they do not cross. Returns the
    /// room that they take.
    fn add_columns(&mut self, pins: &[Pin], stance: Stance, side: Side, overhang: f64) -> f64 {
        let mut flank: Vec<_> = (0..pins.len()).filter(|&at| self.pins[at].side == side).collect();
        // The one nearest to the buses first.
        flank.lean_sort_by(|&a, &b| self.pins[b].at.y.total_cmp(&self.pins[a].at.y));
        if stance.is_under_buses {
            flank.reverse();
        }
        let phase = self.first_drop().unwrap_or_default();
        let (border, outward) = if side == Side::Left { (0.0, -1.0) } else { (self.width, 1.0) };
        let nearest = border + outward * (overhang + CLEARANCE);
        let mut x = phase + outward * on_grid(outward * (nearest - phase));
        let mut room = overhang;
        let mut column = || {
            room = (x - border).abs();
            x += outward * GRID;
            Some(x - outward * GRID)
        };
        for &at in flank.iter().filter(|&&at| !pins[at].buses.is_empty()) {
            self.pins[at].drop = column();
        }
        if !stance.is_outermost[usize::from(side == Side::Right)] {
            for &at in flank.iter().rev().filter(|&&at| pins[at].exit.is_some()) {
                self.pins[at].riser = column();
            }
        }
        room
    }

    /// Where its leftmost wire to a bus runs.
    pub fn first_drop(&self) -> Option<f64> {
        self.pins.iter().filter_map(|pin| pin.drop).reduce(f64::min)
    }

    pub fn stretch(&mut self, height: f64) {
        self.frame.height = height;
        let on_bottom = self.pins.iter_mut().filter(|pin| pin.side == Side::Bottom);
        on_bottom.for_each(|pin| pin.at.y = height);
    }
}

impl SlotPin {
    fn new(at: Point, side: Side) -> Self {
        Self { at, side, drop: None, riser: None }
    }
}

/// The centres of labels in a row, and its width.
fn side_by_side(widths: impl Iterator<Item = f64>) -> (Vec<f64>, f64) {
    let (mut centres, mut end) = (Vec::<f64>::new(), 0.0);
    for half in widths.map(|width| (width / 2.0).ceil()) {
        let after = |last: &f64| last + on_grid(end - last + LABEL_GAP + half);
        let centre = centres.last().map_or(half, after);
        centres.push(centre);
        end = centre + half;
    }
    (centres, end)
}

/// The least multiple of [`GRID`] that is not less.
pub(super) fn on_grid(length: f64) -> f64 {
    (length / GRID).ceil() * GRID
}
