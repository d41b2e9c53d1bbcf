//! Sets up requirement assignments that are not in the text, to see which targets they could have.

use std::ops::Range;
use std::sync::Arc;

use toscope_base::sort::LeanSort;
use toscope_check::Analysis;
use toscope_model::topology::{Relationship, Topology, count_of};
use toscope_model::types::{Capability, TypeId, Types};
use toscope_model::value::EvalBudget;
use toscope_syntax::grammar::{RequirementAssignment, Template};
use toscope_yaml::{Name, Node};

use super::lookup::{assigned, named_target};

/// What is offered for a node whose type is not known: the usual requirements.
const USUAL: [&str; 2] = ["host", "dependency"];

/// The topology with further assignments, which name no target.
pub(super) struct DryRun<'a> {
    types: &'a Types,
    pub topology: Topology,
    /// Their places among its relationships.
    added: Range<usize>,
}

impl<'a> DryRun<'a> {
    /// New assignments of the node `source`, which comes without those at the positions `instead`.
    pub fn of_node(
        analysis: &'a Analysis,
        source: usize,
        assignments: Vec<RequirementAssignment>,
        instead: Option<usize>,
    ) -> Self {
        let (mut nodes, count) = (templates(analysis), assignments.len());
        let template = Arc::make_mut(&mut nodes[source]);
        instead.map(|position| template.requirements.remove(position));
        template.requirements.extend(assignments);
        template.copy = None;
        let topology = analysis.topology.with_nodes(&analysis.types, nodes);
        let end = topology.nodes[source].relationships.end;
        Self { types: &analysis.types, topology, added: end - count..end }
    }

    /// A new node for each type, in their order after the real ones, with all its requirements.
    pub fn of_types(analysis: &'a Analysis, types: &[(TypeId, String)]) -> Self {
        let mut nodes = templates(analysis);
        for (ty, type_name) in types {
            let requirements = requirement_names(analysis, *ty).into_iter();
            nodes.push(Arc::new(Template {
                weight: 1,
                name: synthetic_name(analysis, &format!("new {type_name}")),
                span: analysis.entry().span(0..0),
                type_name: Some(synthetic_name(analysis, type_name)),
                copy: None,
                description: None,
                directives: Vec::new(),
                properties: Vec::new(),
                attributes: Vec::new(),
                capabilities: Vec::new(),
                requirements: requirements.map(|name| assignment(analysis, name)).collect(),
                interfaces: Vec::new(),
                artifacts: Vec::new(),
                node_filter: None,
                count: None,
                occurrences: None,
                is_conditional: false,
                has_errors: false,
            }));
        }
        let topology = analysis.topology.with_nodes(&analysis.types, nodes);
        let added = analysis.topology.relationships.len()..topology.relationships.len();
        Self { types: &analysis.types, topology, added }
    }

    /// `relationship` without its target: first as it is, then also without the capability that
    /// it names, which another target may call otherwise.
    pub fn of_relationship(analysis: &'a Analysis, relationship: &Relationship) -> Self {
        let written = analysis.topology.assignment(relationship);
        let open = RequirementAssignment { node: None, node_index: None, ..written.clone() };
        let looser = RequirementAssignment { capability: None, ..open.clone() };
        Self::of_node(
            analysis,
            relationship.source,
            vec![open, looser],
            Some(relationship.position),
        )
    }

    pub fn all(&self) -> &[Relationship] {
        &self.topology.relationships[self.added.clone()]
    }

    pub fn hosting(&self) -> impl Iterator<Item = &Relationship> {
        self.all().iter().filter(|proposed| proposed.hosts)
    }

    pub fn name(&self, proposed: &Relationship) -> &Name {
        &self.topology.assignment(proposed).name
    }

    /// The capability of `target` that `proposed` would end at, or a sentence on why it cannot.
    pub fn check_target(
        &self,
        budget: &EvalBudget,
        proposed: &Relationship,
        target: usize,
    ) -> Result<Option<Arc<Capability>>, String> {
        self.topology.check_target(self.types, budget, proposed, target).map_err(|reason| {
            let (target, requirement) = (self.topology.nodes[target].name(), self.name(proposed));
            format!("`{target}` will not do for `{requirement}`: it {reason}")
        })
    }
}

fn templates(analysis: &Analysis) -> Vec<Arc<Template>> {
    analysis.topology.nodes.iter().map(|node| node.template.clone()).collect()
}

/// A name as if it stood in the entry file.
pub(super) fn synthetic_name(analysis: &Analysis, text: &str) -> Name {
    Name::of(&Node::string(analysis.entry().span(0..0), text)).expect("a string is a name")
}

/// An assignment that says nothing but its name.
pub(super) fn assignment(analysis: &Analysis, name: &str) -> RequirementAssignment {
    RequirementAssignment {
        name: synthetic_name(analysis, name),
        span: analysis.entry().span(0..0),
        node: None,
        node_index: None,
        capability: None,
        relationship: None,
        properties: Vec::new(),
        attributes: Vec::new(),
        interfaces: Vec::new(),
        node_filter: None,
        occurrences: None,
        count: None,
        optional: false,
        allocation: Vec::new(),
        directives: Vec::new(),
        is_conditional: false,
        has_errors: false,
    }
}

/// The requirements that a node of this type can assign, the most special first.
pub(super) fn requirement_names(analysis: &Analysis, ty: TypeId) -> Vec<&str> {
    let ty = &analysis.types[ty];
    let defined = ty.requirements.iter();
    let allowed = defined.filter(|it| it.occurrences.is_none_or(|it| it.max != Some(0)));
    let mut names: Vec<_> = allowed.map(|it| it.name.as_str()).collect();
    if !ty.complete && !analysis.topology.dialect.blueprint {
        names.extend(USUAL.iter().filter(|name| ty.requirements.get(name).is_none()));
    }
    names.lean_sort_by_key(|name| *name == "dependency");
    names
}

/// Whether a requirement of a node can take one more target.
pub(super) enum Capacity<'a> {
    Free,
    /// It has as many assignments as it may, and this one of them names no node template.
    Open(&'a Relationship),
    Full(Vec<&'a Relationship>),
}

pub(super) fn capacity<'a>(
    analysis: &'a Analysis,
    source: usize,
    requirement: &str,
) -> Capacity<'a> {
    let (types, topology) = (&analysis.types, &analysis.topology);
    let most = match types[topology.nodes[source].ty].requirements.get(requirement) {
        Some(definition) => {
            let implied =
                (!types.graph().dialect_at(definition.name.node()).counts_relationships())
                    .then_some(1);
            definition.occurrences.map_or(implied, |it| it.max)
        }
        None => (requirement == "host").then_some(1),
    };
    let all = assigned(topology, source, requirement);
    let counts = all.iter().map(|it| count_of(topology.assignment(it).count.as_ref()));
    let count = counts.flatten().fold(0, u64::saturating_add);
    match all.iter().find(|it| named_target(it).is_none()) {
        _ if most.is_none_or(|most| count < most) => Capacity::Free,
        Some(open) => Capacity::Open(open),
        None => Capacity::Full(all),
    }
}
