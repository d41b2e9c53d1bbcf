//! The menu and the dialogs of the user's projects.

mod banner;
mod confirm_delete;
mod dialogs;
mod embed_snippets;
mod kept_libraries;
mod list;
mod menus;
mod share;
mod versions;

pub use banner::Banners;
pub use dialogs::{OpenDialog, ProjectDialog, ProjectDialogs};
pub use menus::{ExamplesMenu, ProjectMenu};
