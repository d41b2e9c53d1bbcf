//! Finds the node, capability or relationship that an intent names.

use toscope_base::Segment::{self, Named};
use toscope_base::diagnostic::{excerpt, list_names};
use toscope_base::{ItemKind, ItemPath};
use toscope_model::topology::Relationship;
use toscope_model::types::{Members, Property, TypeId};
use toscope_syntax::grammar::{Assignment, Template};

use crate::editor::Editor;
use crate::entry_file::must_be_in_entry_file;
use crate::refusal::Refusal;

pub(super) struct Owner<'a> {
    /// The node itself, the one with the capability, or the relationship's source.
    pub node: usize,
    pub part: Part<'a>,
    pub ty: TypeId,
    pub definitions: &'a Members<Property>,
}

#[derive(Clone, Copy)]
pub(super) enum Part<'a> {
    Whole,
    Capability(&'a str),
    Relationship(&'a Relationship),
}

impl<'a> Editor<'a> {
    /// `path` is that of a node, a capability or a relationship.
    pub(super) fn owner(self, path: &'a ItemPath) -> Result<Owner<'a>, Refusal> {
        match path.segments() {
            [Named(ItemKind::Node, _), Named(ItemKind::Capability, capability)] => {
                self.owner_in(&path.truncated(1), Some(capability))
            }
            _ => self.owner_in(path, None),
        }
    }

    /// The node or the relationship at `path`, or else that capability of the node.
    pub(super) fn owner_in(
        self,
        path: &ItemPath,
        capability: Option<&'a str>,
    ) -> Result<Owner<'a>, Refusal> {
        must_be_in_entry_file(self.types, path)?;
        let no_owner = || Refusal::new(format!("{path} has no properties that can be set"));
        let name = path.enclosing_node().ok_or_else(no_owner)?;
        let node = self.topology.node_named(name).ok_or_else(|| {
            Refusal::unknown("there is no node template", name, self.topology.node_names())
        })?;
        let relationship = match (&path.segments()[1..], capability) {
            ([], Some(capability)) => return self.capability(node, capability),
            ([], None) => {
                let (part, ty) = (Part::Whole, self.topology.nodes[node].ty);
                return Ok(Owner { node, part, ty, definitions: &self.types[ty].properties });
            }
            ([Named(ItemKind::Requirement, requirement), which @ ..], None)
                if matches!(which, [] | [Segment::Assignment(_) | Segment::AssignmentTo(_)]) =>
            {
                self.relationship(node, requirement, which.first())?
            }
            _ => return Err(no_owner()),
        };
        let (part, ty) =
            (Part::Relationship(relationship), relationship.ty.unwrap_or(TypeId::UNKNOWN));
        Ok(Owner { node, part, ty, definitions: &relationship.members.properties })
    }

    fn capability(self, node: usize, name: &'a str) -> Result<Owner<'a>, Refusal> {
        let (found, part) = (&self.topology.nodes[node], Part::Capability(name));
        let node_type = &self.types[found.ty];
        if let Some(capability) = node_type.capabilities.get(name) {
            return Ok(Owner {
                node,
                part,
                ty: capability.ty,
                definitions: &capability.properties,
            });
        }
        let is_scalable = self.topology.dialect.blueprint && name == "scalable";
        if node_type.complete && found.template.capability(name).is_none() && !is_scalable {
            let lack = format!("`{}` has no capability", found.name());
            return Err(Refusal::unknown(&lack, name, node_type.capabilities.names()));
        }
        let ty = TypeId::UNKNOWN;
        Ok(Owner { node, part, ty, definitions: &self.types[ty].properties })
    }

    /// Without `which`, the requirement must have just one assignment.
    fn relationship(
        self,
        node: usize,
        requirement: &str,
        which: Option<&Segment>,
    ) -> Result<&'a Relationship, Refusal> {
        let (topology, source) = (self.topology, &self.topology.nodes[node]);
        let name_of = |it: &Relationship| topology.assignment(it).name.as_str();
        let target_of = |it: &&Relationship| topology.assignment(it).node.as_deref();
        let all = topology.relationships_of(node);
        let named: Vec<_> = all.iter().filter(|it| name_of(it) == requirement).collect();
        let (source_name, shown) = (source.name(), excerpt(requirement, 120));
        if named.is_empty() && self.types[source.ty].requirements.get(requirement).is_some() {
            let message = format!("`{source_name}` does not assign its requirement `{shown}`");
            let hint = "give it a target under `requirements`, so that there is a relationship";
            return Err(Refusal::new(message).hint(hint));
        } else if named.is_empty() {
            let firsts = all.iter().filter(|it| it.index == 0).map(name_of);
            let noun = if topology.dialect.blueprint { "relationship" } else { "requirement" };
            let lack = format!("`{source_name}` has no {noun}");
            return Err(Refusal::unknown(&lack, requirement, firsts));
        }
        let is_meant = |it: &&Relationship| match which {
            Some(Segment::AssignmentTo(target)) => target_of(it) == Some(target),
            Some(Segment::Assignment(index)) => it.index == *index,
            _ => true,
        };
        let meant: Vec<_> = named.iter().copied().filter(is_meant).collect();
        let targets = named.iter().filter_map(target_of);
        let count = |count| format!("`{source_name}` has {count} assignments of `{shown}`");
        match (&meant[..], which) {
            ([only], _) => Ok(only),
            ([], Some(Segment::AssignmentTo(target))) => {
                let lack = format!("`{source_name}` has no `{shown}` with the target");
                Err(Refusal::unknown(&lack, target, targets))
            }
            ([], _) => {
                Err(Refusal::new(format!("`{source_name}` has no such assignment of `{shown}`")))
            }
            (_, Some(Segment::AssignmentTo(target))) => {
                let target = excerpt(target, 120);
                Err(Refusal::new(format!("{} with the target `{target}`", count(meant.len())))
                    .hint("make this edit in the text, or select the relationship in the diagram"))
            }
            _ if targets.clone().next().is_none() => Err(Refusal::new(count(meant.len()))),
            _ => Err(Refusal::new(count(meant.len()))
                .hint(format!("say which by its target: {}", list_names(targets, "or")))),
        }
    }

    /// The value that `property` has, whether from the owner's own text or from elsewhere.
    pub(super) fn assigned(self, owner: &Owner<'a>, property: &str) -> Option<&'a Assignment> {
        match owner.part {
            Part::Relationship(relationship) => {
                let mut all = self.topology.relationship_properties(relationship);
                all.find(|assignment| assignment.name.as_str() == property)
            }
            part => part.assigned_in(&self.topology.nodes[owner.node].template, property),
        }
    }
}

impl Part<'_> {
    /// What `template` gives to this part's `property`; nothing, for a relationship.
    pub fn assigned_in<'t>(self, template: &'t Template, property: &str) -> Option<&'t Assignment> {
        match self {
            Part::Whole => Assignment::find(&template.properties, property),
            Part::Capability(name) => {
                Assignment::find(&template.capability(name)?.properties, property)
            }
            Part::Relationship(_) => None,
        }
    }
}
