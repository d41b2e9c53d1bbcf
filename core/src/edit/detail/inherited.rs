//! Finds the text that says what a holder has, which may be that of another template.

use super::route::{self, Cursor};
use super::{Finder, Holder, Slot};
use crate::edit::sections::RELATIONSHIPS;
use crate::topology::{Entity, Relationship};
use crate::yaml::Node;
use crate::yaml::patch::Path;

impl<'a> Finder<'a> {
    /// The text in which `slot` is to be looked for. For a copy, that may be its original's.
    pub(super) fn body(self, holder: &Holder, this: Option<Entity<'a>>, slot: &Slot) -> Cursor {
        let Some(root) = &self.types.graph().entry().document.root else {
            return Cursor::new(Path::default(), None);
        };
        let has_slot = |body: &Cursor| match (route::copied_part(slot), slot) {
            (Some(part), _) => route::part(body, part).node.is_some(),
            (None, Slot::Keyname(name)) => name == "metadata" || body.key(name).node.is_some(),
            _ => true,
        };
        let inherited = match this {
            Some(Entity::Node(node)) => self.copy_chain(root, node).find(has_slot),
            Some(Entity::Relationship(it)) => return self.relationship_body(root, it),
            _ => None,
        };
        inherited.unwrap_or_else(|| route::body(self.topology, root, holder))
    }

    /// The text of a node template, then that of its original, and so on.
    fn copy_chain(self, root: &'a Node, node: usize) -> impl Iterator<Item = Cursor> {
        let templates = &self.topology.template.nodes;
        let original =
            move |&node: &usize| self.topology.node_named(templates[node].copy.as_ref()?);
        std::iter::successors(Some(node), original).take(templates.len()).map(move |node| {
            route::body(self.topology, root, &Holder::Node(templates[node].name.as_str().into()))
        })
    }

    /// Only that of a relationship template comes with its path.
    pub(super) fn relationship_body(self, root: &'a Node, relationship: &Relationship) -> Cursor {
        if let Some(template) = relationship.template {
            let name = &self.topology.relationship_templates[template].name;
            return route::section(self.topology, root, RELATIONSHIPS).member(name);
        }
        let start = self.topology.assignment(relationship).span.start;
        let written = |body: Cursor| {
            let section = body.key("requirements").node?;
            section.items().unwrap_or(std::slice::from_ref(&section)).iter().find_map(|item| {
                let entry = item.entries()?.iter().find(|it| it.key.span().start == start)?;
                let beside = Some(item).filter(|_| section.items().is_some());
                let mut places = [&entry.value].into_iter().chain(beside);
                places
                    .find_map(|it| it.get("relationship").or(it.get("relationship_type")))
                    .cloned()
            })
        };
        let body = self.copy_chain(root, relationship.source).find_map(written);
        Cursor::new(Path::default(), body.as_ref())
    }
}
