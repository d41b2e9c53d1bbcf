//! The nodes and relationships of a topology, and how to find them.

use std::ops::Range;
use std::sync::{Arc, OnceLock};

use petgraph::graph::DiGraph;
use rustc_hash::{FxHashMap, FxHashSet};
use toscope_base::ItemPath;
use toscope_syntax::dialect::Dialect;
use toscope_syntax::grammar::{
    Assignment, Group, RequirementAssignment, Template, TopologyTemplate,
};
use toscope_yaml::{Name, Node};

use super::ledger::Ledger;
use super::type_names::full_type_name;
use crate::types::{
    Capability, Members, Property, RelationshipMembers, Requirement, TypeId, Types,
};

/// The topology of one file, with its names resolved as far as they can be.
#[derive(Clone)]
pub struct Topology {
    pub template: Arc<TopologyTemplate>,
    pub dialect: &'static Dialect,
    pub inputs: Members<Property>,
    /// The values that inputs have been given, in the place of their defaults.
    pub bound: FxHashMap<Name, Node>,
    /// Those that a substituted node passes on; `None` for one that is not known, or is a secret.
    pub(super) passed: FxHashMap<Name, Option<Node>>,
    pub outputs: Members<Property>,
    /// In the file's order.
    pub nodes: Vec<TopologyNode>,
    /// One for each requirement assignment, by source.
    pub relationships: Vec<Relationship>,
    /// With `copy` expanded.
    pub relationship_templates: Vec<Arc<Template>>,
    /// False when it is past a limit, and so lacks some of what types and `copy` add.
    pub is_fully_expanded: bool,
    /// What the relationships take from capabilities, once requirements are matched.
    pub(super) allocated: Ledger,
    pub(super) secret_inputs: OnceLock<FxHashSet<String>>,
    pub(super) node_names: FxHashMap<Name, usize>,
    pub(super) group_names: FxHashMap<Name, usize>,
    pub(super) relationship_names: FxHashMap<Name, usize>,
    /// The nodes by their index, and an edge with its own for each relationship that has a target.
    pub(super) graph: DiGraph<(), usize>,
}

#[derive(Clone)]
pub struct TopologyNode {
    /// With `copy` expanded.
    pub template: Arc<Template>,
    pub ty: TypeId,
    /// The relationship that puts it inside another node. These never form a cycle.
    pub hosting: Option<usize>,
    /// Those that start here.
    pub relationships: Range<usize>,
}

#[derive(Clone)]
pub struct Relationship {
    pub source: usize,
    /// The index of its assignment among all those of its source.
    pub position: usize,
    /// The same among those of the same name.
    pub index: u32,
    /// For a misspelt requirement, the one that was meant.
    pub definition: Option<Arc<Requirement>>,
    pub target: Target,
    /// The target's capability that it ends at.
    pub capability: Option<Arc<Capability>>,
    /// `None` when neither the assignment nor the definition names one.
    pub ty: Option<TypeId>,
    pub members: RelationshipMembers,
    /// How many relationships the earlier assignments of its requirement stand for, if that is known.
    pub(super) preceding: Option<u64>,
    /// An index into the relationship templates.
    pub template: Option<usize>,
    pub hosts: bool,
    /// Its target is not named, but is the only node that fits.
    pub matched: bool,
    /// Says nothing unless its target is open.
    pub open_reason: OpenReason,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Target {
    Node(usize),
    /// Left to the orchestrator, perhaps with a node type to choose by.
    Open(Option<TypeId>),
    /// Its name does not resolve.
    Unknown,
}

/// Why a relationship is still open.
#[derive(Clone, Copy, PartialEq)]
pub enum OpenReason {
    NoCandidate,
    Several,
    /// A node may fit, by values that only a deployment has.
    Undecided,
    /// Its target is looked for outside the template.
    External,
    /// The budget ran out first.
    NotSearched,
}

impl Topology {
    pub fn node_named(&self, name: &str) -> Option<usize> {
        self.node_names.get(name).copied()
    }

    pub fn node_names(&self) -> impl Iterator<Item = &str> + Clone {
        self.nodes.iter().map(|node| node.name().as_str())
    }

    pub fn group_named(&self, name: &str) -> Option<&Group> {
        self.template.groups.get(*self.group_names.get(name)?)
    }

    pub fn relationship_template_named(&self, name: &str) -> Option<usize> {
        self.relationship_names.get(name).copied()
    }

    pub fn relationships_of(&self, node: usize) -> &[Relationship] {
        &self.relationships[self.nodes[node].relationships.clone()]
    }

    /// The relationships that end at `node`, in the file's order.
    pub fn relationships_to(&self, node: usize) -> Vec<&Relationship> {
        let edges = self.graph.edges_directed((node as u32).into(), petgraph::Incoming);
        let mut found: Vec<_> = edges.map(|edge| &self.relationships[*edge.weight()]).collect();
        found.reverse();
        found
    }

    pub fn host_of(&self, node: usize) -> Option<usize> {
        self.relationships[self.nodes[node].hosting?].target.node()
    }

    pub fn assignment(&self, relationship: &Relationship) -> &RequirementAssignment {
        &self.nodes[relationship.source].template.requirements[relationship.position]
    }

    /// Its own assignments, then those of its template that they leave standing.
    pub fn relationship_properties<'a>(
        &'a self,
        relationship: &Relationship,
    ) -> impl Iterator<Item = &'a Assignment> + Clone + use<'a> {
        let own = &self.assignment(relationship).properties;
        let shared =
            relationship.template.map_or(&[][..], |it| &self.relationship_templates[it].properties);
        own.iter().chain(shared.iter().filter(|it| Assignment::find(own, &it.name).is_none()))
    }

    /// The full name of its type, or the name as written when that is unknown.
    pub fn relationship_type_name<'a>(
        &'a self,
        types: &'a Types,
        relationship: &Relationship,
    ) -> &'a str {
        let template = relationship.template.map(|it| &self.relationship_templates[it].type_name);
        let written = template.unwrap_or(&self.assignment(relationship).relationship);
        match relationship.ty {
            Some(TypeId::UNKNOWN) => written.as_deref().unwrap_or_default(),
            Some(ty) => types[ty].name(),
            None if self.dialect.profile.is_empty() => "",
            None if relationship.hosts => "tosca.relationships.HostedOn",
            None => "tosca.relationships.Root",
        }
    }

    pub fn path_of(&self, relationship: &Relationship) -> ItemPath {
        let source = self.nodes[relationship.source].name();
        ItemPath::relationship(source, &self.assignment(relationship).name, relationship.index)
    }

    /// The reverse of [`path_of`](Self::path_of), whichever file `path` names.
    pub fn relationship_at(&self, path: &ItemPath) -> Option<&Relationship> {
        let (source, requirement, index) = path.as_relationship()?;
        let mut all = self.relationships_of(self.node_named(source)?).iter();
        all.find(|it| it.index == index && self.assignment(it).name.as_str() == requirement)
    }
}

impl TopologyNode {
    pub fn name(&self) -> &Name {
        &self.template.name
    }

    /// The full name of its type, or the name as written when that is unknown.
    pub fn type_name<'a>(&'a self, types: &'a Types) -> &'a str {
        full_type_name(types, self.ty, self.template.type_name.as_ref())
    }

    pub fn path(&self) -> ItemPath {
        ItemPath::node(self.name())
    }
}

impl Relationship {
    /// Whether its target is left to matching, with or without success.
    pub fn names_no_target(&self) -> bool {
        self.matched || matches!(self.target, Target::Open(_))
    }
}

impl Target {
    pub fn node(self) -> Option<usize> {
        if let Self::Node(node) = self { Some(node) } else { None }
    }
}
