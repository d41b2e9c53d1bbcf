//! The project's files: tabs, the tree, and the buttons that open and save.

mod buttons;
mod commands;
mod document;
mod icon;
mod missing_import;
mod notes;
mod path_dialog;
mod tabs;
mod transfer;
mod tree;

pub use buttons::{OpenButton, SaveButton};
pub use document::DocumentItems;
pub use missing_import::MissingImportActions;
pub use notes::{CarriedFile, FileNote};
pub use tabs::FileHead;
pub use transfer::TransferLayer;
