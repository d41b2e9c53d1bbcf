//! Templates to nodes and relationships.

mod candidate;
mod copy;
mod count;
mod describe;
mod expansion_budget;
mod export;
mod filter;
mod hosting;
mod input_use;
mod lifecycle;
mod matching;
mod order;
mod property_path;
mod relate;
mod resolver;
mod substitution;
mod tosca_path;
mod value_cycles;

use std::ops::Range;
use std::sync::{Arc, OnceLock};

use petgraph::graph::DiGraph;
use rustc_hash::{FxHashMap, FxHashSet};
use toscope_base::ItemPath;

pub use count::count_of;
pub use export::export;
pub use matching::{Mismatch, OpenReason};
pub use order::DeploymentStage;
pub use order::cycles;
pub use property_path::{Entity, Lookup, Scope};
pub use resolver::TopologyResolver;
pub use tosca_path::{PathEnd, PathError, PathErrorKind};
pub use value_cycles::DependentValue;

use expansion_budget::ExpansionBudget;

use crate::types::{
    Capability, Members, Primitive, Property, RelationshipMembers, Requirement, TypeId, Types,
};
use crate::workspace::InputValue;
use toscope_base::TypeKind;
use toscope_base::diagnostic::Report;
use toscope_syntax::dialect::Dialect;
use toscope_syntax::grammar::Assignment;
use toscope_syntax::grammar::Group;
use toscope_syntax::grammar::RequirementAssignment;
use toscope_syntax::grammar::Template;
use toscope_syntax::grammar::TopologyTemplate;
use toscope_yaml::Name;
use toscope_yaml::Node;

/// The topology of one file, with its names resolved as far as they can be.
pub struct Topology {
    pub template: Arc<TopologyTemplate>,
    pub dialect: &'static Dialect,
    pub inputs: Members<Property>,
    /// The values that inputs have been given, in the place of their defaults.
    pub bound: FxHashMap<Name, Node>,
    pub outputs: Members<Property>,
    /// In the file's order.
    pub nodes: Vec<TopologyNode>,
    /// One for each requirement assignment, by source.
    pub relationships: Vec<Relationship>,
    /// With what `copy` brings.
    pub relationship_templates: Vec<Arc<Template>>,
    /// False when it is past a limit, and so lacks some of what types and `copy` bring.
    pub is_fully_expanded: bool,
    secret_inputs: OnceLock<FxHashSet<String>>,
    node_names: FxHashMap<Name, usize>,
    group_names: FxHashMap<Name, usize>,
    relationship_names: FxHashMap<Name, usize>,
    /// The nodes by their index, and an edge with its own for each relationship that has a target.
    graph: DiGraph<(), usize>,
}

pub struct TopologyNode {
    /// With what `copy` brings.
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
    preceding: Option<u64>,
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
    /// Its name leads nowhere.
    Unknown,
}

impl Topology {
    pub fn new(
        template: Arc<TopologyTemplate>,
        dialect: &'static Dialect,
        types: &Types,
        report: &mut Report,
    ) -> Self {
        let index = |all: &[Arc<Template>]| {
            all.iter().enumerate().map(|(at, it)| (it.name.clone(), at)).collect()
        };
        let (node_names, relationship_names) =
            (index(&template.nodes), index(&template.relationships));
        let expansion = &mut ExpansionBudget::default();
        let nodes = copy::expand(&template.nodes, &node_names, "node", dialect, expansion, report);
        let node = |template: Arc<Template>| {
            let ty = template_type(types, TypeKind::Node, &template);
            let fits = expansion.admits(types[ty].weight(), template.name.span());
            let ty = if fits { ty } else { TypeId::UNKNOWN };
            TopologyNode { ty, template, hosting: None, relationships: 0..0 }
        };
        let groups = template.groups.iter().enumerate().rev();
        let mut topology = Topology {
            dialect,
            inputs: types.properties(&Members::default(), &template.inputs, None),
            outputs: types.properties(&Members::default(), &template.outputs, None),
            nodes: nodes.into_iter().map(node).collect(),
            bound: FxHashMap::default(),
            secret_inputs: OnceLock::new(),
            relationships: Vec::new(),
            relationship_templates: copy::expand(
                &template.relationships,
                &relationship_names,
                "relationship",
                dialect,
                expansion,
                report,
            ),
            is_fully_expanded: true,
            node_names,
            group_names: groups.map(|(at, it)| (it.name.clone(), at)).collect(),
            relationship_names,
            graph: DiGraph::default(),
            template,
        };
        topology.relate(types, expansion);
        topology.is_fully_expanded = expansion.error().map(|error| report.push(error)).is_none();
        topology.assign_hosts(report);
        topology
    }

    /// Later values win over earlier ones.
    pub fn bind(&mut self, types: &Types, given: &[InputValue]) {
        for given in given {
            let Some(input) = self.inputs.get(&given.name) else { continue };
            let holds_text = types.primitive(&input.schema) == Some(Primitive::String);
            match if holds_text { Some(&given.as_text) } else { given.as_yaml.as_ref().ok() }
                .filter(|it| !it.is_null())
            {
                Some(value) => self.bound.insert(input.name().clone(), value.clone()),
                None => self.bound.remove(input.name()),
            };
        }
    }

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

impl Target {
    pub fn node(self) -> Option<usize> {
        if let Self::Node(node) = self { Some(node) } else { None }
    }
}

pub fn template_type(types: &Types, kind: TypeKind, template: &Template) -> TypeId {
    named_type(types, kind, template.type_name.as_ref())
}

pub fn named_type(types: &Types, kind: TypeKind, name: Option<&Name>) -> TypeId {
    name.map_or(TypeId::UNKNOWN, |name| types.resolve(kind, name))
}

fn full_type_name<'a>(types: &'a Types, ty: TypeId, written: Option<&'a Name>) -> &'a str {
    if ty == TypeId::UNKNOWN { written.map_or("", Name::as_str) } else { types[ty].name() }
}
