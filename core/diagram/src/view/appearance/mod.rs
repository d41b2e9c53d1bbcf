//! The names and the icons that a template gives its nodes and types in their metadata.

mod icons;
mod metadata;
mod names;

pub use icons::icon_files;
pub(super) use icons::{Icons, add_icons};
pub(super) use names::{display_name, has_display_names, name_nodes};
