//! Where templates and their sections stand in the text, or belong when they are new.

use toscope_yaml::Node;
use toscope_yaml::patch::Path;

use crate::editor::Editor;

/// The keynames of a node template that come before its interfaces and artifacts, in the order in
/// which people write them.
pub(super) const NODE_ORDER: [&str; 9] = [
    "type",
    "copy",
    "description",
    "metadata",
    "directives",
    "properties",
    "attributes",
    "capabilities",
    "requirements",
];
/// Those of a requirement assignment that come before all of these.
const ASSIGNMENT_ORDER: [&str; 6] =
    ["type_requirement", "node", "target", "capability", "relationship", "relationship_type"];

pub(super) const INPUTS: &str = "inputs";
pub(super) const NODES: &str = "node_templates";
pub(super) const RELATIONSHIPS: &str = "relationship_templates";

impl Editor<'_> {
    /// Where the node templates stand, or belong.
    pub(super) fn nodes_path(self) -> Path {
        let (keys, dialect) = (&self.topology.template.path, self.topology.dialect);
        let top = Path::default();
        let topology = match &keys[..] {
            [] if dialect.bare_topology => return top.key(NODES),
            [] => top.key(dialect.topology_keyname()),
            keys => keys.iter().fold(top.clone(), |path, key| path.key(key)),
        };
        let inside = topology.key_after(NODES, &["description", "inputs"]);
        // A section that stands at the top level by mistake is read there.
        let is_at_top = inside.find(self.root).is_none() && self.root.get(NODES).is_some();
        if is_at_top { top.key(NODES) } else { inside }
    }

    /// The template `name` in the topology's section `section`.
    pub(super) fn template_path(self, section: &str, name: &str) -> Path {
        let keys = self.topology.template.path.iter();
        let inside = keys.fold(Path::default(), |path, key| path.key(key)).key(section);
        // A section that stands at the top level by mistake is read there.
        let path =
            if inside.find(self.root).is_some() { inside } else { Path::default().key(section) };
        member(&path, path.find(self.root), name)
    }
}

/// The keyname `name` of the template or assignment at `parent`.
pub(super) fn keyname(parent: &Path, name: &str) -> Path {
    let order = [&ASSIGNMENT_ORDER[..], &NODE_ORDER, &["interfaces"]].concat();
    let earlier = order.iter().take_while(|earlier| **earlier != name).count();
    parent.key_after(name, &order[..earlier])
}

/// The value of `name` in a section, which the drafts write as a list of maps with one name each.
pub(super) fn member(path: &Path, section: Option<&Node>, name: &str) -> Path {
    let all_maps = |items: &&[Node]| items.iter().all(|item| item.entries().is_some());
    let Some(items) = section.and_then(Node::items).filter(all_maps) else { return path.key(name) };
    let index = items.iter().position(|item| item.get(name).is_some());
    path.index(index.unwrap_or(items.len())).key(name)
}
