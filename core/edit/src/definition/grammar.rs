//! What the edits of types know of the grammar beyond its rows: sections, short forms and order.

use toscope_base::{ItemKind, ItemPath};
use toscope_syntax::keynames::DefinitionKind;
use toscope_yaml::patch::Path;

/// The keynames of all definitions, in the order in which people write them.
const ORDER: [&str; 34] = [
    "derived_from",
    "type",
    "capability",
    "node",
    "relationship",
    "key_schema",
    "entry_schema",
    "version",
    "description",
    "metadata",
    "mime_type",
    "file_ext",
    "file",
    "repository",
    "deploy_path",
    "required",
    "default",
    "value",
    "status",
    "constraints",
    "validation",
    "occurrences",
    "count_range",
    "properties",
    "attributes",
    "capabilities",
    "requirements",
    "artifacts",
    "implementation",
    "primary",
    "inputs",
    "interfaces",
    "operations",
    "notifications",
];

/// Whether `path` is that of a type, or of anything in one.
pub fn is_in_type(path: &ItemPath) -> bool {
    matches!(path.top_level(), Some((ItemKind::Type(_), _)))
}

/// A new keyname takes its place in [`ORDER`], or comes last if it has none there.
pub(super) fn keyname_path(owner: &Path, name: &str) -> Path {
    match ORDER.iter().position(|known| *known == name) {
        Some(place) => owner.key_after(name, &ORDER[..place]),
        None => owner.key(name),
    }
}

/// The keyname under which members of this kind stand, and what each is.
pub(super) fn member_section(kind: ItemKind) -> Option<(&'static str, DefinitionKind)> {
    Some(match kind {
        ItemKind::Property => ("properties", DefinitionKind::Property),
        ItemKind::Attribute => ("attributes", DefinitionKind::Attribute),
        ItemKind::Capability => ("capabilities", DefinitionKind::CapabilityDefinition),
        ItemKind::Requirement => ("requirements", DefinitionKind::RequirementDefinition),
        ItemKind::Artifact => ("artifacts", DefinitionKind::Artifact),
        ItemKind::Interface => ("interfaces", DefinitionKind::Interface),
        ItemKind::Operation => ("operations", DefinitionKind::Operation),
        ItemKind::Input => ("inputs", DefinitionKind::Parameter),
        _ => return None,
    })
}

/// The definition without a name that stands under this keyname, if one does.
pub(crate) fn part_kind(keyname: &str) -> Option<DefinitionKind> {
    match keyname {
        "key_schema" | "entry_schema" => Some(DefinitionKind::Schema),
        "relationship" => Some(DefinitionKind::DefinedRelationship),
        "implementation" => Some(DefinitionKind::Implementation),
        _ => None,
    }
}

/// The keyname that the short form of a definition stands for.
pub(super) fn short_keyname(kind: DefinitionKind) -> Option<&'static str> {
    match kind {
        DefinitionKind::Property | DefinitionKind::Attribute | DefinitionKind::Parameter => {
            Some("value")
        }
        DefinitionKind::Type(_) | DefinitionKind::Interface => None,
        kind => Some(head_keyname(kind)),
    }
}

/// The keyname that says most of a definition.
pub(crate) fn head_keyname(kind: DefinitionKind) -> &'static str {
    match kind {
        DefinitionKind::Type(_) => "derived_from",
        DefinitionKind::RequirementDefinition => "capability",
        DefinitionKind::Operation | DefinitionKind::Notification => "implementation",
        DefinitionKind::Implementation => "primary",
        DefinitionKind::Artifact => "file",
        _ => "type",
    }
}
