//! Finds a requirement assignment in the text, and expands it to take properties.

use toscope_model::topology::Relationship;
use toscope_syntax::keynames::DefinitionKind;
use toscope_yaml::patch::{Draft, PatchError, Path, Value};
use toscope_yaml::{Entry, Node};

use crate::editor::Editor;
use crate::refusal::Refusal;
use crate::sections::{NODES, keyname};

/// A requirement assignment in the text of a draft.
pub(super) struct WrittenAssignment {
    /// Of the value under the requirement's name.
    path: Path,
    /// Of its list item, if keynames stand there beside the name, as the drafts have it.
    item: Option<Path>,
    /// The properties of the relationship may stand beside `relationship`.
    has_properties_keyname: bool,
    /// `path` is that of an item of a blueprint's `relationships`, which has all keynames itself.
    is_relationship: bool,
}

impl Editor<'_> {
    /// Whether the assignment stands in its source's own text, and does not come by `copy`.
    pub(super) fn is_own(self, relationship: &Relationship) -> bool {
        relationship.position < self.topology.template.nodes[relationship.source].requirements.len()
    }

    /// The assignment of `relationship`, which is written out first if it comes by `copy`.
    pub(super) fn own_assignment(
        self,
        draft: &mut Draft,
        relationship: &Relationship,
    ) -> Result<WrittenAssignment, Refusal> {
        let source = &self.topology.nodes[relationship.source];
        let section = keyname(&self.template_path(NODES, source.name()), "requirements");
        let is_relationship = self.topology.dialect.blueprint;
        let (path, item) = if is_relationship {
            (self.relationship_item(relationship)?, None)
        } else if self.is_own(relationship) {
            let found = self.find_assignment(relationship.source, relationship);
            found.map(|(path, item, _)| (path, item)).ok_or(PatchError::ReadBack)?
        } else {
            self.copy_assignments(draft, &section, relationship)?
        };
        let item = item.filter(|item| {
            let entries = draft.get(item).and_then(Node::entries).unwrap_or_default();
            matches!(entries, [first, _, ..] if first.key.text() == path.last().and_then(|it| it.name()))
        });
        Ok(WrittenAssignment {
            path,
            item,
            is_relationship,
            has_properties_keyname: self
                .topology
                .dialect
                .has_keyname(DefinitionKind::RequirementAssignment, "properties"),
        })
    }

    /// The path of its item, in a blueprint.
    fn relationship_item(self, relationship: &Relationship) -> Result<Path, Refusal> {
        let source = &self.topology.nodes[relationship.source].template;
        let place = self.topology.assignment(relationship).span;
        if let Some(file) = self.analysis.file(place.file).filter(|it| it.id() != self.file.id()) {
            let (name, path) = (&source.name, file.path());
            let message = format!("this relationship of `{name}` comes from the import `{path}`");
            return Err(Refusal::new(message).hint(format!("edit it in `{path}`")));
        }
        let list = self.template_path(NODES, &source.name).key("relationships");
        let items = list.find(self.root).and_then(Node::items).unwrap_or_default();
        let index = items.iter().position(|it| it.span() == place).ok_or(PatchError::ReadBack)?;
        Ok(list.index(index))
    }

    /// One assignment hides all the copied ones of its name, so all of those are written.
    fn copy_assignments(
        self,
        draft: &mut Draft,
        section: &Path,
        relationship: &Relationship,
    ) -> Result<(Path, Option<Path>), PatchError> {
        let name = &self.topology.assignment(relationship).name;
        let templates = &self.topology.template.nodes;
        let originals = std::iter::successors(Some(relationship.source), |&node| {
            self.topology.node_named(templates[node].copy.as_ref()?)
        });
        let assigns =
            |&node: &usize| templates[node].requirements.iter().any(|it| it.name == *name);
        let original = originals.take(templates.len()).find(assigns).ok_or(PatchError::ReadBack)?;
        let mut wanted = None;
        let all = self.topology.relationships_of(original).iter();
        for copied in all.filter(|it| self.topology.assignment(it).name == *name) {
            let (_, item, entry) =
                self.find_assignment(original, copied).ok_or(PatchError::ReadBack)?;
            let key = entry.key.text().unwrap_or_default();
            let value = Value::of(self.file, &entry.value);
            let written = draft.get(section);
            let place = if written.is_some_and(|written| written.entries().is_some()) {
                draft.set(&section.key(key), value)?;
                (section.key(key), None)
            } else {
                let new = section.index(written.and_then(Node::items).map_or(0, <[_]>::len));
                let whole = item.and_then(|item| item.find(self.root));
                draft.set(
                    &new,
                    whole.map_or(Value::map([(key, value)]), |it| Value::of(self.file, it)),
                )?;
                (new.key(key), Some(new))
            };
            if copied.index == relationship.index {
                wanted = Some(place);
            }
        }
        wanted.ok_or(PatchError::ReadBack)
    }

    /// The path of the value, that of its list item, and the entry, in the text of `node`.
    fn find_assignment(
        &self,
        node: usize,
        relationship: &Relationship,
    ) -> Option<(Path, Option<Path>, &Entry)> {
        let template = &self.topology.template.nodes[node];
        let path = self.template_path(NODES, &template.name).key("requirements");
        let section = path.find(self.root)?;
        let start = template.requirements.get(relationship.position)?.span.start;
        // Aliases of one item all have the same place.
        let earlier = template.requirements[..relationship.position].iter();
        let earlier = earlier.filter(|it| it.span.start == start).count();
        let maps = section.items().unwrap_or(std::slice::from_ref(section)).iter().enumerate();
        let mut found = maps.filter_map(|(index, map)| {
            Some((index, map.entries()?.iter().find(|entry| entry.key.span().start == start)?))
        });
        let (index, entry) = found.nth(earlier)?;
        let item = section.items().map(|_| path.index(index));
        Some((item.as_ref().unwrap_or(&path).key(entry.key.text()?), item, entry))
    }
}

impl WrittenAssignment {
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// The `properties` that it has.
    pub fn properties(&self, draft: &Draft) -> Option<Path> {
        let nested = self.relationship(draft).map(|relationship| relationship.key("properties"));
        nested.filter(|path| draft.get(path).is_some()).or_else(|| self.find(draft, "properties"))
    }

    /// The place for its `properties`. Short forms are expanded to make a place for it.
    pub fn expand_for_properties(&self, draft: &mut Draft) -> Result<Path, PatchError> {
        if let Some(path) = self.properties(draft) {
            return Ok(path);
        }
        let relationship = self.relationship(draft);
        let is_map = |path: &Path| draft.get(path).is_some_and(|it| it.entries().is_some());
        // The tools that read the drafts look for them beside `relationship`.
        let beside = self.has_properties_keyname && !relationship.as_ref().is_some_and(is_map);
        let parent = match (relationship, &self.item) {
            (_, Some(item)) if beside && !is_map(&self.path) => return Ok(item.key("properties")),
            (Some(relationship), _) if !beside => {
                draft.expand(&relationship, "type")?;
                relationship
            }
            _ => {
                draft.expand(&self.path, "node")?;
                if beside { self.path.clone() } else { keyname(&self.path, "relationship") }
            }
        };
        Ok(keyname(&parent, "properties"))
    }

    /// The place of its `relationship`, for which the short form is expanded.
    pub fn expand_for_relationship(&self, draft: &mut Draft) -> Result<Path, PatchError> {
        if let Some(path) = self.relationship(draft) {
            return Ok(path);
        }
        draft.expand(&self.path, "node")?;
        Ok(keyname(&self.path, "relationship"))
    }

    /// Takes back the long forms, where they have come to say no more than the short ones.
    pub fn collapse(&self, draft: &mut Draft) -> Result<(), PatchError> {
        match self.relationship(draft) {
            Some(relationship) => draft.collapse(&relationship, "type"),
            None => draft.collapse(&self.path, "node"),
        }
    }

    fn relationship(&self, draft: &Draft) -> Option<Path> {
        if self.is_relationship {
            return Some(self.path.clone());
        }
        self.find(draft, "relationship").or_else(|| self.find(draft, "relationship_type"))
    }

    fn find(&self, draft: &Draft, name: &str) -> Option<Path> {
        let mut places = [&self.path].into_iter().chain(&self.item).map(|parent| parent.key(name));
        places.find(|path| draft.get(path).is_some())
    }
}
