//! The components. They show the session's signals and call its commands; none knows TOSCA.
//!
//! Only [`App`] and the top bar touch `window` or `document`, so the panes work in a shadow root.

mod app;
mod change_list;
mod combobox;
mod comparison;
mod diagram;
mod diagram_editor;
mod dialog;
mod file_button;
mod files;
mod fix_all;
mod icon;
mod id;
mod inspector;
mod keys;
mod menu;
mod message_text;
mod notice;
mod overview;
mod pane_layout;
mod panes;
mod problem;
mod problem_list;
mod projects;
mod scroll;
mod search;
mod shortcuts;
mod templates;
mod text_pane;
mod theme;
mod top_bar;
mod upgrade;
mod viewer;

pub use app::App;
pub use diagram::EmbeddedDiagram;
pub use diagram_editor::DiagramEditor;
pub use problem::{ImportOffers, QuickFixes};
pub use viewer::{SourcePane, ViewerFrame, ViewerImportActions};
