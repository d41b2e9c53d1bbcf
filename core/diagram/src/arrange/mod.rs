//! Changes a scene as its viewer wishes, without a new layout: moves nodes, and shows overlays.

mod arrangement;
mod detour;
mod edges;
mod host_frame;
mod places;
mod spacing;

pub use arrangement::Arrangement;
pub use places::NodePlace;
