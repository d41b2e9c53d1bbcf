//! The way through the text to a top-level item, and from there to one of its members.

use toscope_base::source::Span;
use toscope_base::{ItemKind, ItemPath, Segment};
use toscope_model::topology::Topology;
use toscope_syntax::dialect::Dialect;
use toscope_syntax::keynames::DefinitionKind;
use toscope_yaml::Node;
use toscope_yaml::patch::Path;

use super::value_path::Member;
use crate::sections::{self, INPUTS, NODES};

// Keynames, in the order in which people write them.
const FILE: &[&str] = &["tosca_definitions_version", "namespace", "description", "metadata"];
const SECTIONS: &[&str] = &[
    "tosca_definitions_version",
    "imports",
    "description",
    "metadata",
    "inputs",
    "node_templates",
    "relationship_templates",
    "groups",
    "policies",
    "outputs",
    "substitution_mappings",
];
const TEMPLATE: &[&str] = &[
    "type",
    "copy",
    "description",
    "metadata",
    "directives",
    "members",
    "target",
    "targets",
    "properties",
    "attributes",
    "capabilities",
    "requirements",
    "artifacts",
    "interfaces",
];
const PARAMETER: &[&str] =
    &["type", "key_schema", "entry_schema", "description", "required", "default", "value"];
const ARTIFACT: &[&str] = &["type", "description", "file", "repository", "deploy_path"];
const OPERATION: &[&str] = &["type", "description", "implementation", "inputs"];

/// A place, and what stands there.
#[derive(Clone)]
pub(super) struct YamlCursor {
    pub path: Path,
    pub node: Option<Node>,
    pub key: Option<Span>,
}

pub(super) struct Route {
    pub end: YamlCursor,
    /// The places on the way that have a short form, each with the keyname that it stands for.
    pub short_forms: Vec<(Path, &'static str)>,
}

impl YamlCursor {
    pub fn new(path: Path, node: Option<&Node>) -> Self {
        Self { path, node: node.cloned(), key: None }
    }

    pub fn step(&self, key: &Segment) -> Self {
        match key {
            Segment::Index(index) => {
                let item = self.node.as_ref().and_then(|list| list.items()?.get(*index));
                Self::new(self.path.index(*index), item)
            }
            key => self.key(key.name().unwrap_or_default()),
        }
    }

    pub fn key(&self, name: &str) -> Self {
        self.entry(name, self.path.key(name))
    }

    /// A new one takes its place in `order`, or comes last if it has none there.
    pub fn keyname(&self, name: &str, order: &[&str]) -> Self {
        match order.iter().position(|known| *known == name) {
            Some(place) => self.entry(name, self.path.key_after(name, &order[..place])),
            None => self.key(name),
        }
    }

    /// Of a section, which may be a list of maps with one name each.
    pub fn member(&self, name: &str) -> Self {
        let path = sections::member(&self.path, self.node.as_ref(), name);
        let items = self.node.as_ref().and_then(Node::items).unwrap_or_default();
        match items.iter().find(|item| item.get(name).is_some()) {
            Some(item) => Self::new(Path::default(), Some(item)).entry(name, path),
            None => self.entry(name, path),
        }
    }

    fn entry(&self, name: &str, path: Path) -> Self {
        let entry = self.node.as_ref().and_then(|map| map.entry(name));
        Self { path, node: entry.map(|it| it.value.clone()), key: entry.map(|it| it.key.span()) }
    }

    fn has(&self, name: &str) -> bool {
        self.node.as_ref().is_some_and(|map| map.get(name).is_some())
    }

    pub fn is_map(&self) -> bool {
        self.node.as_ref().is_some_and(|node| node.entries().is_some())
    }

    /// The keyname `name`, or this very place if it is written in the short form.
    fn or_short(self, name: &str, order: &[&str]) -> Self {
        if self.is_map() { self.keyname(name, order) } else { self }
    }
}

/// A section of the topology: where it stands, or else where it belongs.
pub(super) fn section(topology: &Topology, root: &Node, name: &str) -> YamlCursor {
    let top = YamlCursor::new(Path::default(), Some(root));
    let mut keys: Vec<_> = topology.template.path.iter().map(|key| key.as_str()).collect();
    let is_bare = topology.dialect.bare_topology || top.has(NODES);
    if keys.is_empty() && !is_bare {
        keys.push(topology.dialect.topology_keyname());
    }
    let inside = keys.iter().fold(top.clone(), |at, key| at.key(key)).keyname(name, SECTIONS);
    // A section that stands at the top level by mistake is read there.
    if inside.node.is_none() && top.has(name) { top.key(name) } else { inside }
}

/// The section that an item stands in, and its name there.
pub(super) fn section_of(owner: &ItemPath) -> Option<(&'static str, &str)> {
    let (kind, name) = owner.as_top_level()?;
    let section = match kind {
        ItemKind::Node => NODES,
        ItemKind::Group => "groups",
        ItemKind::Policy => "policies",
        ItemKind::Input => INPUTS,
        ItemKind::Output => "outputs",
        _ => return None,
    };
    Some((section, name))
}

/// The map of an item's keynames. That of a relationship is for others to find.
pub(super) fn body(topology: &Topology, root: &Node, owner: &ItemPath) -> YamlCursor {
    let Some((keyname, name)) = section_of(owner) else {
        return YamlCursor::new(Path::default(), Some(root));
    };
    let named = section(topology, root, keyname).member(name);
    let above = named.path.parent();
    let is_item = above.last().is_some_and(|step| step.name().is_none());
    let item = YamlCursor::new(above.clone(), above.find(root));
    // The drafts put the keynames beside the name.
    if is_item && !named.is_map() && item.has("type") { item } else { named }
}

/// The section and the member of it that `copy` brings as a whole.
pub(super) fn copied_part(member: Member<'_>) -> Option<(&'static str, &str)> {
    match member {
        Member::Artifact { name, .. } => Some(("artifacts", name)),
        Member::Implementation { interface, .. } | Member::Inputs { interface, .. } => {
            Some(("interfaces", interface))
        }
        Member::Property { .. } | Member::Keyname(_) => None,
    }
}

pub(super) fn part(body: &YamlCursor, (section, name): (&str, &str)) -> YamlCursor {
    let section = body.keyname(section, TEMPLATE);
    if name.is_empty() { section } else { section.member(name) }
}

pub(super) fn route(
    body: &YamlCursor,
    owner: &ItemPath,
    member: Member,
    dialect: &Dialect,
) -> Route {
    let mut short_forms = Vec::new();
    let end = match member {
        Member::Property { capability: None, name } => part(body, ("properties", "")).member(name),
        Member::Property { capability: Some(capability), name } => {
            let capability = part(body, ("capabilities", capability));
            part(&capability, ("properties", "")).member(name)
        }
        Member::Keyname(name) => keyname(body, owner, name, dialect),
        Member::Artifact { name, keyname } => {
            let artifact = part(body, ("artifacts", name));
            if keyname == "file" {
                artifact.or_short("file", ARTIFACT)
            } else {
                short_forms.push((artifact.path.clone(), "file"));
                artifact.keyname(keyname, ARTIFACT)
            }
        }
        Member::Implementation { interface, operation: name } => {
            let operation = operation(body, interface, name, dialect);
            let implementation = operation.or_short("implementation", OPERATION);
            if implementation.has("file") {
                implementation.key("file")
            } else {
                artifact_file(implementation.or_short("primary", &["primary"]))
            }
        }
        Member::Inputs { interface, operation: None } => {
            part(body, ("interfaces", interface)).keyname("inputs", OPERATION)
        }
        Member::Inputs { interface, operation: Some(name) } => {
            let operation = operation(body, interface, name, dialect);
            short_forms.push((operation.path.clone(), "implementation"));
            let mut synonyms = dialect.synonyms(DefinitionKind::Operation, "inputs").into_iter();
            let written = synonyms.find(|it| operation.has(it));
            operation.keyname(written.unwrap_or("inputs"), OPERATION)
        }
    };
    Route { end, short_forms }
}

fn keyname(body: &YamlCursor, owner: &ItemPath, name: &str, dialect: &Dialect) -> YamlCursor {
    match owner.kind() {
        Some(ItemKind::Input) if name == "item_type" => {
            body.entry(name, body.path.key_after(name, &["type"]))
        }
        _ if owner.segments().is_empty() => {
            let topology = body.key(dialect.topology_keyname());
            if topology.has(name) && !body.has(name) {
                topology.key(name)
            } else {
                body.keyname(name, FILE)
            }
        }
        Some(ItemKind::Input | ItemKind::Output) if name == "entry_schema" => {
            body.keyname(name, PARAMETER).or_short("type", PARAMETER)
        }
        Some(ItemKind::Input | ItemKind::Output) => body.keyname(name, PARAMETER),
        _ => body.keyname(name, TEMPLATE),
    }
}

/// Some tools give the definition of an implementation's artifact a name.
fn artifact_file(artifact: YamlCursor) -> YamlCursor {
    let named = artifact.node.as_ref().and_then(Node::only_entry);
    match named.filter(|entry| entry.value.get("file").is_some()).and_then(|it| it.key.text()) {
        Some(name) => artifact.key(name).key("file"),
        None => artifact.or_short("file", ARTIFACT),
    }
}

/// A new operation stands where the others of its interface do, or else as the dialect has it.
fn operation(body: &YamlCursor, interface: &str, name: &str, dialect: &Dialect) -> YamlCursor {
    const KEYNAMES: [&str; 6] =
        ["type", "description", "metadata", "inputs", "operations", "notifications"];
    let is_anonymous = interface.is_empty();
    if dialect.blueprint {
        let (section, interface) = match interface.split_once(':') {
            Some(("source", name)) => ("source_interfaces", name),
            Some(("target", name)) => ("target_interfaces", name),
            _ => ("interfaces", interface),
        };
        return part(body, (section, interface)).key(name);
    }
    let interface = part(body, ("interfaces", interface));
    let sections = ["operations", "notifications"].map(|it| interface.key(it).member(name));
    if let Some(found) = sections.into_iter().find(|it| it.node.is_some()) {
        return found;
    }
    let entries = interface.node.as_ref().and_then(Node::entries).unwrap_or_default();
    let has_direct =
        entries.iter().filter_map(|it| it.key.text()).any(|it| !KEYNAMES.contains(&it));
    let is_usual = dialect.nests_operations();
    let is_nested = interface.has("operations") || is_usual && !has_direct;
    if is_nested && !is_anonymous && !interface.has(name) {
        interface.key("operations").member(name)
    } else {
        interface.member(name)
    }
}
