//! A comparison in the app: the choice of a base, and the panel of its changes under the panes.

mod base_choice;
mod panel;
mod side_by_side;

pub use base_choice::BaseChoice;
pub use panel::ComparisonPanel;
pub use side_by_side::SideBySide;
