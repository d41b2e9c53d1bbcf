//! The keynames of one kind of definition in one dialect: the standard's, with a vendor's changes.

use toscope_base::TypeKind;
use toscope_base::diagnostic::closest;

use toscope_yaml::Node;

use super::call::Call;
use crate::dialect::{Dialect, Extension};
use crate::keynames::{
    Availability, DefinitionKind, IN_EVERY_DEFINITION, Keyname, KeynameChange, Shape, V2Status,
};

#[derive(Clone, Copy)]
pub struct Keynames<'d> {
    kind: DefinitionKind,
    dialect: &'d Dialect,
    /// Of other dialects. Their keynames are errors here, but are not taken for typos or for names.
    recognized: &'static [&'static Extension],
}

/// What stands at the top level of a file with a bare topology.
const BARE_SECTIONS: [&str; 3] = ["inputs", "node_templates", "outputs"];

impl Dialect {
    /// Whether a new text of this dialect may use the keyname without a message.
    pub fn has_keyname(&self, kind: DefinitionKind, name: &str) -> bool {
        Keynames::new(kind, self, &[]).offered().contains(&name)
    }

    /// The keynames of a vendor that are read as this one of the standard.
    pub fn synonyms(&self, kind: DefinitionKind, name: &str) -> Vec<&'static str> {
        added_by(self.extensions, kind)
            .filter(|it| it.read_as == Some(name))
            .map(|it| it.name)
            .collect()
    }
}

/// For an editor.
impl Keynames<'_> {
    /// With its article: "a node template".
    pub fn what(self) -> &'static str {
        if let Some(own) = self.vendors_name() {
            return own;
        }
        let table = self.kind.table();
        table.what_in_2_0.filter(|_| self.dialect.is_2_0()).unwrap_or(table.what)
    }

    /// Those that a new text should use, in the order in which they are usually written.
    pub fn offered(self) -> Vec<&'static str> {
        let mut names: Vec<_> = self.listed().collect();
        if self.kind == DefinitionKind::File && self.dialect.bare_topology && !self.is_replaced() {
            names.retain(|name| *name != self.dialect.topology_keyname());
            names.extend(BARE_SECTIONS);
        }
        let unlisted = self.readable().filter(|it| it.availability == Availability::Unlisted);
        names.extend(unlisted.map(|it| it.name));
        // The other kinds are parts of a definition, and not definitions.
        let is_definition =
            names.contains(&"description") || self.kind == DefinitionKind::RequirementDefinition;
        if self.dialect.is_2_0() && is_definition {
            for row in &IN_EVERY_DEFINITION {
                if !names.contains(&row.name) {
                    names.push(row.name);
                }
            }
        }
        names
    }

    /// Whether it is a keyname here at all, if only one that gets a message.
    pub fn is_keyname(self, name: &str) -> bool {
        self.has(name) || self.offered().contains(&name)
    }

    /// What stands under it. `in_type` tells a definition from an assignment where one kind serves
    /// both.
    pub fn shape(self, name: &str, in_type: bool) -> Shape {
        let row = self.describing(name).or_else(|| usual_row(name, in_type));
        let Some(row) = row else { return Shape::TEXT };
        let in_2_0 = row.shape_in_2_0.filter(|_| self.dialect.is_2_0());
        in_2_0.or(row.shape_in_types.filter(|_| in_type)).unwrap_or(row.shape)
    }

    /// One line on it.
    pub fn documentation(self, name: &str) -> Option<&'static str> {
        Some(self.describing(name)?.documentation)
    }

    /// Also for a keyname that is wrong in this dialect, since the text under it is still edited.
    fn describing(self, name: &str) -> Option<&'static Keyname> {
        let of_topology = match self.kind {
            DefinitionKind::File => DefinitionKind::Topology.table().rows,
            _ => &[],
        };
        let own = self.added().chain(self.kind.table().rows);
        let others =
            added_by(self.recognized, self.kind).chain(of_topology).chain(&IN_EVERY_DEFINITION);
        own.chain(others).find(|it| it.name == name)
    }
}

/// For an upgrade.
impl Keynames<'_> {
    /// Which dialects before 2.0 have a keyname, and what 2.0 makes of it.
    pub fn history(self, name: &str) -> Option<(Availability, V2Status)> {
        self.get(name).map(|it| (it.availability, it.v2_status))
    }

    /// The keyname of the standard that a vendor's keyname is read as.
    pub fn read_as(self, name: &str) -> Option<&'static str> {
        self.get(name)?.read_as.filter(|it| *it != name)
    }

    /// Whether the key of an interface is the name of an operation.
    pub fn is_operation(self, key: &str) -> bool {
        !is_tool_extension(key) && self.meant_by(key).is_none()
    }

    /// A refinement or a parameter may be a bare value, and that value may be a map.
    pub fn is_definition(self, node: &Node) -> bool {
        let Some(entries) = node.entries().filter(|_| Call::of(node, self.dialect).is_none())
        else {
            return false;
        };
        let keys = || entries.iter().filter_map(|entry| entry.key.text());
        if keys().all(|key| self.has(key)) {
            return true;
        }
        // ONAP gives its inputs more keys of its own than they have of the standard's.
        if self.kind == DefinitionKind::Parameter
            && node.get("type").is_some_and(Node::is_string)
            && node.get("description").or(node.get("default")).is_some()
        {
            return true;
        }
        let near = keys().filter(|key| self.meant_by(key).is_some()).count();
        near * 2 > entries.len() || near * 2 == entries.len() && node.get("type").is_some()
    }
}

/// For the reader.
impl<'d> Keynames<'d> {
    pub(crate) fn new(
        kind: DefinitionKind,
        dialect: &'d Dialect,
        recognized: &'static [&'static Extension],
    ) -> Self {
        Self { kind, dialect, recognized }
    }

    pub(crate) fn kind(self) -> DefinitionKind {
        self.kind
    }

    /// The row of a keyname that the dialect reads, with or without a message.
    pub(crate) fn get(self, name: &str) -> Option<&'static Keyname> {
        let is_it = |row: &&Keyname| row.name == name && self.is_of_generation(row);
        let standard = self.kind.table().rows.iter().find(is_it);
        // This runs for every key of every file, and most dialects change nothing.
        if self.dialect.extensions.is_empty() {
            return standard;
        }
        self.added().find(is_it).or(standard.filter(|_| !self.is_changed(name)))
    }

    /// Whether it is read, or recognized as another dialect's.
    pub(crate) fn has(self, name: &str) -> bool {
        self.get(name).is_some() || self.recognized(name).is_some()
    }

    /// The extension of another dialect that has this keyname, and its row there.
    pub(crate) fn recognized(self, name: &str) -> Option<(&'static Extension, &'static Keyname)> {
        self.recognized.iter().find_map(|extension| {
            let mut rows = added_by(std::slice::from_ref(extension), self.kind);
            Some((*extension, rows.find(|it| it.name == name)?))
        })
    }

    /// The keyname that `name` is, or is a typo of.
    pub(crate) fn meant_by(self, name: &str) -> Option<&'static str> {
        let exact = self.get(name).or_else(|| Some(self.recognized(name)?.1));
        exact.map(|it| it.name).or_else(|| closest(name, self.readable().map(|it| it.name)))
    }

    pub(crate) fn readable(self) -> impl Iterator<Item = &'static Keyname> {
        let standard = self.kind.table().rows.iter().filter(move |it| !self.is_changed(it.name));
        standard.chain(self.added()).filter(move |it| self.is_of_generation(it))
    }

    /// Those that a message lists: the ones that are neither too new nor outdated.
    pub(crate) fn listed(self) -> impl Iterator<Item = &'static str> {
        let standard = self.dialect.standard;
        let is_listed = move |row: &&Keyname| match row.availability {
            Availability::Unlisted => false,
            _ if self.dialect.is_2_0() => row.v2_status == V2Status::Kept,
            Availability::Since(first) | Availability::NonstandardBefore(first) => {
                first <= standard
            }
            Availability::DeprecatedIn(version) => standard < version,
            Availability::SinceRelease(first) => first.number <= self.dialect.release,
            Availability::Nonstandard => false,
        };
        self.readable().filter(is_listed).map(|it| it.name)
    }

    /// Whether the dialect's row of this name is a vendor's.
    pub(crate) fn is_added(self, name: &str) -> bool {
        !self.dialect.extensions.is_empty() && self.added().any(|it| it.name == name)
    }

    /// Whether all its keynames are a vendor's, so that nothing of the standard's table holds.
    pub(crate) fn is_replaced(self) -> bool {
        self.vendors_name().is_some()
    }

    fn vendors_name(self) -> Option<&'static str> {
        match self.kind {
            DefinitionKind::Vendor(what) => Some(what),
            kind => changes(self.dialect.extensions, kind).find_map(|it| it.replacing),
        }
    }

    fn added(self) -> impl Iterator<Item = &'static Keyname> {
        added_by(self.dialect.extensions, self.kind)
    }

    /// Whether a vendor has removed or replaced the standard's row of this name.
    fn is_changed(self, name: &str) -> bool {
        changes(self.dialect.extensions, self.kind).any(|it| {
            it.replacing.is_some()
                || it.removed.contains(&name)
                || it.added.iter().any(|it| it.name == name)
        })
    }

    fn is_of_generation(self, row: &Keyname) -> bool {
        if self.dialect.is_2_0() { row.v2_status != V2Status::Absent } else { !row.is_new_in_2_0() }
    }
}

/// What a keyname most likely means where it is misplaced, or where the standard leaves the keys
/// open, as in a trigger's action before 1.3. `type` and `copy` mean something else in each kind.
fn usual_row(name: &str, in_type: bool) -> Option<&'static Keyname> {
    use DefinitionKind::{Implementation, Interface, Node, Operation, Parameter, Type};
    let owner = if in_type { Type(TypeKind::Node) } else { Node };
    let kinds = [owner, Parameter, Interface, Operation, Implementation];
    let mut rows = kinds.into_iter().flat_map(|kind| kind.table().rows);
    rows.find(|it| it.name == name && !matches!(name, "type" | "copy"))
}

fn changes(
    extensions: &'static [&'static Extension],
    kind: DefinitionKind,
) -> impl Iterator<Item = &'static KeynameChange> {
    extensions.iter().flat_map(|it| it.keynames).filter(move |it| it.kinds.contains(&kind))
}

fn added_by(
    extensions: &'static [&'static Extension],
    kind: DefinitionKind,
) -> impl Iterator<Item = &'static Keyname> {
    changes(extensions, kind).flat_map(|it| it.added)
}

/// Whether a key is spelled as tools spell those that they add for themselves.
pub fn is_tool_extension(key: &str) -> bool {
    key.starts_with('_') || key.starts_with("x-")
}
