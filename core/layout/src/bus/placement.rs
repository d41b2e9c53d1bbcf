//! Where a layout of buses has put everything, from the top left corner of the frame.

use super::graph::Side;
use crate::geometry::{Point, Rect, Size};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct BusPlacement {
    /// Of the frame.
    pub size: Size,
    /// How far the labels of exits reach out on the left and on the right.
    pub overhang: [f64; 2],
    pub devices: Vec<PlacedDevice>,
    /// At least one for each bus.
    pub bars: Vec<Bar>,
    pub exits: Vec<PlacedExit>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct PlacedDevice {
    pub frame: Rect,
    /// The top left corner of what its box holds.
    pub body: Point,
    pub pins: Vec<PlacedPin>,
}

/// On the border of its device. Its label has room beside it, on the inside.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct PlacedPin {
    pub at: Point,
    pub side: Side,
    /// One to each of its buses.
    pub wires: Vec<Wire>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Wire {
    /// The index of the bar that it ends on.
    pub bar: usize,
    pub route: Vec<Point>,
}

/// A level stretch of a bus. Its label has room at its start.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Bar {
    pub bus: usize,
    pub start: Point,
    pub length: f64,
}

/// On the left or the right of the frame. Its label has room on the outside.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct PlacedExit {
    pub at: Point,
    pub side: Side,
    /// From its pin to it, or from it to its bus; empty if it has neither.
    pub route: Vec<Point>,
    /// The index of the bar of its bus.
    pub bar: Option<usize>,
}
