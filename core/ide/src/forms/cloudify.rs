//! Which fields the forms of a Cloudify blueprint offer.

use toscope_base::{ItemKind, ItemPath};
use toscope_syntax::dialect::Dialect;
use toscope_syntax::keynames::DefinitionKind;

/// The properties of a node's `scalable`, and of a scaling policy.
pub(super) const SCALING: [&str; 3] = ["default_instances", "min_instances", "max_instances"];

pub(super) fn has_keyname(dialect: &Dialect, item: &ItemPath, name: &str) -> bool {
    let kind = match item.kind() {
        _ if item.as_relationship().is_some() => DefinitionKind::RequirementAssignment,
        Some(ItemKind::Output) => return matches!(name, "value" | "description"),
        Some(ItemKind::Input) => DefinitionKind::Parameter,
        Some(ItemKind::Node) => DefinitionKind::Node,
        Some(ItemKind::Group) => DefinitionKind::Group,
        Some(ItemKind::Policy) => DefinitionKind::Policy,
        _ => DefinitionKind::File,
    };
    dialect.has_keyname(kind, name)
}
