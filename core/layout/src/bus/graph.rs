//! What a layout of buses is asked to place. All lengths are whole pixels.

use serde::{Deserialize, Serialize};

use crate::geometry::{Point, Size};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct BusGraph {
    /// The room at the top of the frame. With `None` no frame is drawn, and none is padded.
    pub header: Option<Size>,
    pub devices: Vec<Device>,
    pub buses: Vec<Bus>,
    /// The width of the label of each exit. At most one pin or bus leads to an exit.
    pub exits: Vec<f64>,
    /// The width of the viewport for a height of 100; that of a slide for `None`.
    pub aspect: Option<u16>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Device {
    pub body: Body,
    pub pins: Vec<Pin>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Body {
    /// Its box holds this much, and grows for the labels of its pins.
    Card(Size),
    /// A frame that is already laid out. Its exits are its pins.
    Frame {
        size: Size,
        /// How far labels reach out on the left and on the right.
        overhang: [f64; 2],
        /// Where each pin is, from the top left corner.
        pins: Vec<(Side, Point)>,
    },
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Pin {
    /// The width of its label.
    pub label: f64,
    pub buses: Vec<usize>,
    pub exit: Option<usize>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Bus {
    /// The width of its label, which has a line above the bar and one below.
    pub label: f64,
    pub exits: Vec<usize>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Side {
    #[default]
    Left,
    Right,
    Top,
    Bottom,
}

impl Device {
    /// Once for each wire.
    pub(super) fn buses(&self) -> impl Iterator<Item = usize> {
        self.pins.iter().flat_map(|pin| pin.buses.iter().copied())
    }

    pub(super) fn exit_count(&self) -> usize {
        self.pins.iter().filter(|pin| pin.exit.is_some()).count()
    }
}
