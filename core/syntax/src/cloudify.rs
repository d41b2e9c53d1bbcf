//! What a loader has to know of the imports of a Cloudify blueprint.

pub use crate::vendors::cloudify::{
    BASE_TYPES, CatalogImport, base_types_release, base_types_text, is_later, plugin_dialect,
    plugin_packages, single_sections,
};
