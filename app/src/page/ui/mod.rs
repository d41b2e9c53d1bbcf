//! The components. They show the session's signals and call its commands; none knows TOSCA.
//!
//! Only [`App`] and the top bar touch `window` or `document`, so the panes work in a shadow root.

mod app;
mod combobox;
mod diagram;
mod dialog;
mod file_button;
mod files;
mod icon;
mod id;
mod inspector;
mod keys;
mod menu;
mod notice;
mod panes;
mod problem;
mod projects;
mod prose;
mod scroll;
mod text_pane;
mod theme;
mod top_bar;
mod viewer;

pub use app::App;
pub use diagram::Guest;
pub use notice::Notices;
pub use problem::Remedies;
pub use viewer::{Source, ViewerFrame};
