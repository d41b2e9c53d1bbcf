//! Changes a scene as its viewer wishes, without a new layout: moves nodes, and shows overlays.

mod arrangement;
mod box_index;
mod edges;
mod host_frame;
mod obstacle_routing;
mod overlap_removal;
mod places;
mod positions;

pub use arrangement::Arrangement;
pub use places::NodePlace;
pub use positions::Position;
