//! Lays out devices whose pins are wired to buses, or to exits on the frame around them.
//!
//! 1. `sequence` orders the devices so that those on one bus are near each other.
//! 2. `tier` cuts that order into *tiers*: a row of devices, the buses that they use, and a second
//!    row under those. A bus that several tiers use has a *bar* in each, as a net has on each
//!    sheet of a circuit diagram. `slot` puts the pins on one device.
//! 3. `frame` stacks the tiers, for the width of row that suits the viewport best.
//! 4. `wiring` gives everything its coordinates, and draws the wires.
//!
//! Wires to buses run toward the middle of a tier, and wires to exits away from it, so the two
//! hardly cross. No wire crosses a device or a label.

mod frame;
mod graph;
mod placement;
mod sequence;
mod slot;
mod tier;
mod wiring;

pub use graph::{Body, Bus, BusGraph, Device, Pin, Side};
pub use placement::{Bar, BusPlacement, PlacedDevice, PlacedExit, PlacedPin, Wire};
pub use wiring::place;
