//! Removes node templates, and the requirements, group members and policy targets that name them.

use rustc_hash::FxHashSet;
use toscope_syntax::dialect::Tolerance;
use toscope_syntax::grammar::Policy;
use toscope_yaml::Node;
use toscope_yaml::patch::{Draft, Path, Removal};

use super::lookup::{named, named_target};
use super::{dangling_references, disconnect};
use crate::edit::Edit;
use crate::editor::Editor;
use crate::refusal::Refusal;
use crate::{caution, cloudify};

/// The sections whose entries list nodes, and the keyname of that list.
const LISTS: [(&str, &str); 2] = [("groups", "members"), ("policies", "targets")];

pub(super) fn remove(editor: Editor, names: &[String]) -> Result<Edit, Refusal> {
    let topology = editor.topology;
    let nodes = names.iter().map(|name| named(topology, name));
    let nodes: FxHashSet<_> = nodes.collect::<Result<_, _>>()?;
    let removed = NodeRemoval { editor, names: names.iter().map(String::as_str).collect() };
    let mut draft = Draft::new(editor.file, editor.root);
    let emptied = cloudify::remove_emptied(
        editor,
        &mut draft,
        &Vec::from_iter(names.iter().map(String::as_str)),
    )?;
    draft.remove_all(&|root| removed.templates(root))?;
    draft.remove_all(&|root| {
        [removed.assignments(root), removed.listed(root)].into_iter().flatten().collect()
    })?;
    // Whoever shares a list that names them loses the same, as is meant.
    let is_list = |key: &str| {
        matches!(key, "requirements" | "relationships")
            || LISTS.iter().any(|(_, list)| key == *list)
    };
    draft.accept_side_effects(&|path| path.iter().filter_map(|step| step.name()).any(is_list));

    let cut = topology.relationships.iter().filter(|it| {
        !nodes.contains(&it.source) && named_target(it).is_some_and(|it| nodes.contains(&it))
    });
    let nodes: Vec<_> = nodes.iter().copied().collect();
    Ok(caution::with_notes(
        draft,
        emptied.into_iter().chain(dangling_references::note(
            editor,
            &nodes,
            &cut.collect::<Vec<_>>(),
        )),
    ))
}

struct NodeRemoval<'a> {
    editor: Editor<'a>,
    names: FxHashSet<&'a str>,
}

/// One of the named things in a section.
struct SectionEntry<'n> {
    name: &'n str,
    value: &'n Node,
    /// Of its value.
    path: Path,
    /// The list item that holds it, in which the drafts have its keynames beside its name.
    item: Option<&'n Node>,
}

impl NodeRemoval<'_> {
    fn templates(&self, root: &Node) -> Vec<Removal> {
        let section = self.editor.nodes_path();
        // A topology with no nodes and nothing else says nothing.
        let is_alone = section.parent().find(root).and_then(Node::only_entry).is_some();
        let kept = if is_alone { Path::default() } else { section.clone() };
        let removed =
            self.members(root, &section).into_iter().filter(|it| self.names.contains(it.name));
        removed.map(|it| Removal::new(it.whole(), &kept)).collect()
    }

    fn assignments(&self, root: &Node) -> Vec<Removal> {
        let mut found = Vec::new();
        for node in self.members(root, &self.editor.nodes_path()) {
            if self.editor.topology.dialect.blueprint {
                found.extend(self.relationships(&node));
                continue;
            }
            let Some((section, written)) = node.keyname("requirements") else { continue };
            let removed = self.members_of(written, &section).into_iter();
            let removed =
                removed.filter(|it| it.target().is_some_and(|it| self.names.contains(it)));
            found
                .extend(removed.map(|it| disconnect::removal(self.editor, it.whole(), &node.path)));
        }
        found
    }

    /// Of a blueprint's node.
    fn relationships(&self, node: &SectionEntry) -> Vec<Removal> {
        let Some((list, written)) = node.keyname("relationships") else { return Vec::new() };
        let items = written.items().unwrap_or_default().iter().enumerate();
        let cut = items.filter(|(_, it)| it.get("target").is_some_and(|it| self.is_named_by(it)));
        cut.map(|(at, _)| disconnect::removal(self.editor, list.index(at), &node.path)).collect()
    }

    fn listed(&self, root: &Node) -> Vec<Removal> {
        let topology = self.editor.nodes_path().parent();
        let mut found = Vec::new();
        for (section, keyname) in LISTS {
            for owner in self.members(root, &topology.key(section)) {
                let Some((list, written)) = owner.keyname(keyname) else { continue };
                if self.is_named_by(written) {
                    found.push(Removal::new(list.clone(), &owner.path));
                }
                found.extend(self.items(&list, written));
            }
        }
        for policy in self.members(root, &topology.key("policies")) {
            let Some((section, properties)) = policy.keyname("properties") else { continue };
            for name in Policy::LISTING_PROPERTIES {
                found.extend(
                    properties.get(name).iter().flat_map(|it| self.items(&section.key(name), it)),
                );
            }
        }
        found
    }

    fn items(&self, list: &Path, written: &Node) -> Vec<Removal> {
        let items = written.items().unwrap_or_default().iter().enumerate();
        let items = items.filter(|(_, item)| self.is_named_by(item));
        items.map(|(at, _)| Removal::new(list.index(at), list)).collect()
    }

    fn is_named_by(&self, node: &Node) -> bool {
        node.text().is_some_and(|name| self.names.contains(name))
    }

    fn members<'n>(&self, root: &'n Node, section: &Path) -> Vec<SectionEntry<'n>> {
        section.find(root).map(|node| self.members_of(node, section)).unwrap_or_default()
    }

    /// Of a section that is a map, or a list of maps.
    fn members_of<'n>(&self, section: &'n Node, path: &Path) -> Vec<SectionEntry<'n>> {
        let drafts = self.editor.topology.dialect.tolerates(Tolerance::LooseCollections);
        let mut members = Vec::new();
        let maps = section.items().unwrap_or(std::slice::from_ref(section));
        for (index, map) in maps.iter().enumerate() {
            let entries = map.entries().unwrap_or_default();
            let is_item = section.items().is_some();
            let item = Some(map).filter(|_| is_item && (drafts || entries.len() == 1));
            let path = if is_item { path.index(index) } else { path.clone() };
            for entry in entries.iter().take(if item.is_some() { 1 } else { usize::MAX }) {
                let Some(name) = entry.key.text() else { continue };
                members.push(SectionEntry {
                    name,
                    value: &entry.value,
                    path: path.key(name),
                    item,
                });
            }
        }
        members
    }
}

impl<'n> SectionEntry<'n> {
    /// The path of all its text.
    fn whole(&self) -> Path {
        if self.item.is_some() { self.path.parent() } else { self.path.clone() }
    }

    fn keyname(&self, name: &str) -> Option<(Path, &'n Node)> {
        let inside = self.value.get(name).map(|value| (self.path.key(name), value));
        let beside = self.item.filter(|_| name != self.name).and_then(|item| item.get(name));
        inside.or(beside.map(|value| (self.path.parent().key(name), value)))
    }

    /// What it names as a requirement assignment. 2.0 may add an index, in a list.
    fn target(&self) -> Option<&'n str> {
        let is_short = self.value.entries().is_none() && !self.value.is_null();
        let node = if is_short { self.value } else { self.keyname("node")?.1 };
        node.items().and_then(<[_]>::first).unwrap_or(node).text()
    }
}
