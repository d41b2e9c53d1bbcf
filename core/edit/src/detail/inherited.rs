//! Finds the text that says what an item has, which may be that of another template.

use toscope_base::ItemPath;
use toscope_model::topology::{Entity, Relationship};
use toscope_syntax::grammar::{Assignment, Template};
use toscope_yaml::Node;
use toscope_yaml::patch::Path;

use super::finder::ValueFinder;
use super::route::{self, YamlCursor};
use super::value_path::Member;
use crate::sections::{NODES, RELATIONSHIPS};
use crate::topology_parts::{find, parent_defining};

impl<'a> ValueFinder<'a> {
    /// The text in which `member` is to be looked for. For a copy, that may be its original's.
    pub(super) fn body(
        self,
        owner: &ItemPath,
        this: Option<Entity<'a>>,
        member: Member,
    ) -> YamlCursor {
        let Some(root) = &self.types.graph().entry().document.root else {
            return YamlCursor::new(Path::default(), None);
        };
        if let Some(imported) = self.imported_body(owner, this) {
            return imported;
        }
        let inherited = match this {
            Some(Entity::Node(node)) => self.text_of(root, node, &|it| overrides(it, member)),
            Some(Entity::Relationship(it)) => return self.relationship_body(root, it),
            _ => None,
        };
        inherited.unwrap_or_else(|| route::body(self.topology, self.root_of(owner, root), owner))
    }

    /// Of what a blueprint imports, which under a namespace has another name there.
    fn imported_body(self, owner: &ItemPath, this: Option<Entity<'a>>) -> Option<YamlCursor> {
        self.topology.dialect.blueprint.then_some(())?;
        let root = parent_defining(self.types, self.topology, owner)?.document.root.as_ref()?;
        if let Some(Entity::Relationship(relationship)) = this {
            return Some(self.relationship_body(root, relationship));
        }
        let place = find(&self.topology.template, owner.top_level()?)?.span();
        let entries = root.get(route::section_of(owner)?.0)?.entries()?;
        let entry = entries.iter().find(|it| it.key.span() == place)?;
        Some(YamlCursor::new(Path::default(), Some(&entry.value)))
    }

    /// The tree that the top-level `item` stands in: a parent's, or else `own`, the entry file's.
    fn root_of<'n>(self, item: &ItemPath, own: &'n Node) -> &'n Node
    where
        'a: 'n,
    {
        let parent = parent_defining(self.types, self.topology, item);
        parent.and_then(|it| it.document.root.as_ref()).unwrap_or(own)
    }

    /// The text of the first that `is_source` holds for: a node template, its original, and so on.
    fn text_of(
        self,
        root: &Node,
        node: usize,
        is_source: &dyn Fn(&Template) -> bool,
    ) -> Option<YamlCursor> {
        let templates = &self.topology.template.nodes;
        let original = |&node: &usize| self.topology.node_named(templates[node].copy.as_ref()?);
        let chain = std::iter::successors(Some(node), original).take(templates.len());
        let source = chain.map(|node| &templates[node]).find(|template| is_source(template))?;
        let source = ItemPath::node(&source.name);
        Some(route::body(self.topology, self.root_of(&source, root), &source))
    }

    /// Only that of a relationship template comes with its path.
    pub(super) fn relationship_body(
        self,
        root: &'a Node,
        relationship: &Relationship,
    ) -> YamlCursor {
        if self.topology.dialect.blueprint {
            let place = self.topology.assignment(relationship).span;
            let nodes = root.get(NODES).and_then(Node::entries).unwrap_or_default();
            let lists = nodes.iter().filter_map(|it| it.value.get("relationships")?.items());
            return YamlCursor::new(Path::default(), lists.flatten().find(|it| it.span() == place));
        }
        if let Some(template) = relationship.template {
            let name = &self.topology.relationship_templates[template].name;
            let root = self.root_of(&ItemPath::relationship_template(name), root);
            return route::section(self.topology, root, RELATIONSHIPS).member(name);
        }
        let start = self.topology.assignment(relationship).span.start;
        let written = |body: YamlCursor| {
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
        let assigns = |it: &Template| it.requirements.iter().any(|own| own.span.start == start);
        let body = self.text_of(root, relationship.source, &assigns).and_then(written);
        YamlCursor::new(Path::default(), body.as_ref())
    }
}

/// Whether `template` does not take this member from the one that it copies.
pub(super) fn overrides(template: &Template, member: Member) -> bool {
    match member {
        Member::Keyname("type") => template.type_name.is_some(),
        Member::Keyname("description") => template.description.is_some(),
        Member::Keyname(_) => true,
        Member::Property { name, .. } => Assignment::find(&template.properties, name).is_some(),
        Member::Artifact { name, .. } => {
            template.artifacts.iter().any(|it| it.name.as_str() == name)
        }
        Member::Implementation { interface, .. } | Member::Inputs { interface, .. } => {
            interface.is_empty() || template.interfaces.iter().any(|it| *it.name == *interface)
        }
    }
}
