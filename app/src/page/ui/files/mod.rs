//! The project's files: tabs, the tree, and the buttons that open and save.

mod buttons;
mod commands;
mod icon;
mod missing;
mod naming;
mod notes;
mod tabs;
mod transfer;
mod tree;

pub use buttons::{OpenButton, SaveButton};
pub use missing::MissingOffers;
pub use notes::{CarriedFile, StandsAlone};
pub use tabs::FileHead;
pub use transfer::TransferLayer;
