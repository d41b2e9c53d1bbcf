//! Cloudify's DSL, and Dell NativeEdge's, which continues it.
//!
//! A blueprint shares little more than its version line with the standard, so it has a reader of
//! its own, which lowers it to the same definitions as any template.

mod base_types;
mod catalog;
mod definitions;
mod dialects;
mod file;
mod imports;
mod keynames;
mod nodes;
mod operations;
mod policies;
mod releases;
mod settings;
mod values;
mod yaml;

pub use base_types::{BASE_TYPES, base_types_release, base_types_text};
pub use catalog::{CatalogImport, plugin_dialect, plugin_packages};
pub use dialects::{NATIVE_EDGE, V1_0, V1_1, V1_2, V1_3, V1_4, V1_5};
pub use file::BlueprintForms;
pub use imports::{is_later, single_sections};
