//! Node templates, their capabilities, and the relationships between them.

use toscope_base::ItemPath;
use toscope_base::source::Span;
use toscope_check::Substitutes;
use toscope_model::topology::{self, TopologyNode};
use toscope_model::types::TypeId;
use toscope_syntax::grammar::RequirementAssignment;

use super::operations::{Artifact, Operation};
use super::parts::{Part, parts};
use super::place::Place;
use super::types::Type;
use super::value::{Owner, Value, assigned};

/// A node template, with what its `copy` brings.
#[derive(Clone, Copy)]
pub struct NodeTemplate<'a> {
    place: Place<'a>,
    index: usize,
}

/// A capability of one node template.
#[derive(Clone, Copy)]
pub struct Capability<'a> {
    node: NodeTemplate<'a>,
    name: &'a str,
}

/// What one requirement assignment makes.
#[derive(Clone, Copy)]
pub struct Relationship<'a> {
    place: Place<'a>,
    relationship: &'a topology::Relationship,
}

/// How a relationship came by its target.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Resolution {
    /// The template names it.
    Explicit,
    /// It is the only node that fits.
    Matched,
    /// It has none: it is left to the orchestrator, or its name leads nowhere.
    Open,
}

impl<'a> NodeTemplate<'a> {
    pub(super) fn new(place: Place<'a>, index: usize) -> Self {
        Self { place, index }
    }

    /// Its key under `node_templates`.
    pub fn name(self) -> &'a str {
        self.node().name()
    }

    /// Names it in an edit, as the subject of a diagnostic does.
    pub fn path(self) -> ItemPath {
        self.place.path(ItemPath::node(self.name()))
    }

    /// From its name to its last value.
    pub fn span(self) -> Span {
        self.node().template.span
    }

    /// `None` when its type is unknown.
    pub fn node_type(self) -> Option<Type<'a>> {
        Type::new(self.place.analysis, self.node().ty)
    }

    /// The full name of its type, or the name as written when that is unknown.
    pub fn type_name(self) -> &'a str {
        self.node().type_name(&self.place.analysis.types)
    }

    /// Its own, not its type's.
    pub fn description(self) -> Option<&'a str> {
        self.node().template.description.as_deref()
    }

    /// Such as `substitute` and `select`.
    pub fn directives(self) -> impl Iterator<Item = &'a str> {
        self.node().template.directives.iter().map(|it| it.as_str())
    }

    /// The node that it runs on. Hosts never form a cycle.
    pub fn host(self) -> Option<NodeTemplate<'a>> {
        Some(Self::new(self.place, self.place.topology.host_of(self.index)?))
    }

    /// Those that are assigned, then those that have a default.
    pub fn properties(self) -> impl Iterator<Item = Value<'a>> {
        let definitions = &self.place.analysis.types[self.node().ty].properties;
        let assigned = assigned(&self.node().template.properties);
        Value::all(self.place, Owner::Node(self.index), definitions, assigned)
    }

    /// The one of its [`properties`](Self::properties) that has this name.
    pub fn property(self, name: &str) -> Option<Value<'a>> {
        self.properties().find(|value| value.name() == name)
    }

    /// Those of its type, then any others that it assigns to.
    pub fn capabilities(self) -> impl Iterator<Item = Capability<'a>> {
        let defined = &self.place.analysis.types[self.node().ty].capabilities;
        let assigned = self.node().template.capabilities.iter().map(|it| it.name.as_str());
        let names = defined.names().chain(assigned.filter(|name| defined.get(name).is_none()));
        names.map(move |name| Capability { node: self, name })
    }

    /// Those that start here: one for each of its requirement assignments.
    pub fn relationships(self) -> impl Iterator<Item = Relationship<'a>> {
        let all = self.place.topology.relationships_of(self.index).iter();
        all.map(move |it| Relationship::new(self.place, it))
    }

    /// Those that end here.
    pub fn incoming_relationships(self) -> impl Iterator<Item = Relationship<'a>> {
        let all = self.place.topology.relationships_to(self.index).into_iter();
        all.map(move |it| Relationship::new(self.place, it))
    }

    /// Those that the template itself defines.
    pub fn artifacts(self) -> impl Iterator<Item = Artifact<'a>> {
        Artifact::all(self.place.analysis, &self.node().template.artifacts, self.path())
    }

    /// Those that the template itself gives inputs or an implementation.
    pub fn operations(self) -> impl Iterator<Item = Operation<'a>> {
        Operation::all(self.place.analysis, &self.node().template.interfaces, self.path())
    }

    /// How many nodes are made from it, as that is written.
    pub(crate) fn count(self) -> Vec<Part> {
        let split = |it| parts(&self.place.analysis.types, it, false, &mut |_| None);
        self.node().template.count.as_ref().map(split).unwrap_or_default()
    }

    pub(crate) fn substitutes(self) -> Substitutes<'a> {
        self.place.analysis.substitutes(self.place.topology, self.index)
    }

    fn node(self) -> &'a TopologyNode {
        &self.place.topology.nodes[self.index]
    }
}

impl<'a> Capability<'a> {
    /// Its key under `capabilities`.
    pub fn name(self) -> &'a str {
        self.name
    }

    /// Names it in an edit.
    pub fn path(self) -> ItemPath {
        self.node.path().capability(self.name)
    }

    /// Of its assignment; `None` when the node template says nothing of it.
    pub fn span(self) -> Option<Span> {
        let assignment = self.node.node().template.capability(self.name)?;
        Some(self.node.place.analysis.types.graph().definition_span(&assignment.name))
    }

    /// `None` when its type is unknown.
    pub fn capability_type(self) -> Option<Type<'a>> {
        Type::new(self.node.place.analysis, self.node.node_type()?.capability(self.name)?.ty)
    }

    /// Those that are assigned, then those that have a default.
    pub fn properties(self) -> impl Iterator<Item = Value<'a>> {
        let NodeTemplate { place, index } = self.node;
        let definition = place.analysis.types[self.node.node().ty].capabilities.get(self.name);
        let none = &place.analysis.types[TypeId::UNKNOWN].properties;
        let assignment = self.node.node().template.capability(self.name);
        Value::all(
            place,
            Owner::Capability(index, self.name),
            definition.map_or(none, |it| &it.properties),
            assigned(assignment.into_iter().flat_map(|it| &it.properties)),
        )
    }
}

impl<'a> Relationship<'a> {
    pub(super) fn new(place: Place<'a>, relationship: &'a topology::Relationship) -> Self {
        Self { place, relationship }
    }

    /// The node template that has the requirement.
    pub fn source(self) -> NodeTemplate<'a> {
        NodeTemplate::new(self.place, self.relationship.source)
    }

    /// The name of the requirement.
    pub fn requirement(self) -> &'a str {
        &self.assignment().name
    }

    /// Names it in an edit, as the subject of a diagnostic does.
    pub fn path(self) -> ItemPath {
        self.place.path(self.place.topology.path_of(self.relationship))
    }

    /// Of its requirement assignment.
    pub fn span(self) -> Span {
        self.assignment().span
    }

    /// `None` when it is [open](Resolution::Open).
    pub fn target(self) -> Option<NodeTemplate<'a>> {
        Some(NodeTemplate::new(self.place, self.relationship.target.node()?))
    }

    /// How it came by its target.
    pub fn resolution(self) -> Resolution {
        match self.target() {
            None => Resolution::Open,
            Some(_) if self.relationship.matched => Resolution::Matched,
            Some(_) => Resolution::Explicit,
        }
    }

    /// The name of the target's capability that it ends at, or else what the assignment asks for.
    pub fn capability(self) -> Option<&'a str> {
        let found = self.relationship.capability.as_ref().map(|it| &it.name);
        Some(found.or(self.assignment().capability.as_ref())?)
    }

    /// `None` when no type is named, or the name is unknown.
    pub fn relationship_type(self) -> Option<Type<'a>> {
        Type::new(self.place.analysis, self.relationship.ty?)
    }

    /// The full name of its type, or the name as written when that is unknown. Where none is
    /// named it is the one that the dialect implies, and empty in TOSCA 2.0.
    pub fn type_name(self) -> &'a str {
        self.place.topology.relationship_type_name(&self.place.analysis.types, self.relationship)
    }

    /// Whether its source runs on its target.
    pub fn is_hosting(self) -> bool {
        self.relationship.hosts
    }

    /// Its own, then those of its relationship template, then those that have a default.
    pub fn properties(self) -> impl Iterator<Item = Value<'a>> {
        let Self { place, relationship } = self;
        let assigned = assigned(place.topology.relationship_properties(relationship));
        let definitions = &relationship.members.properties;
        Value::all(place, Owner::Relationship(relationship), definitions, assigned)
    }

    /// Those that the requirement assignment itself gives inputs or an implementation.
    pub fn operations(self) -> impl Iterator<Item = Operation<'a>> {
        Operation::all(self.place.analysis, &self.assignment().interfaces, self.path())
    }

    /// The node template or the node type that its assignment names.
    pub(crate) fn written_target(self) -> Option<&'a str> {
        self.assignment().node.as_deref()
    }

    fn assignment(self) -> &'a RequirementAssignment {
        self.place.topology.assignment(self.relationship)
    }
}
