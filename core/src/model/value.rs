//! The values that properties, inputs and outputs have.

use rustc_hash::FxHashSet;
use toscope_base::ItemPath;
use toscope_base::source::Span;
use toscope_model::topology::{Entity, InputValues, Relationship, Scope, TopologyResolver};
use toscope_model::types::{Members, Property, Schema, TypeId};
use toscope_model::value::{EvalBudget, Evaluator, is_secret};
use toscope_syntax::grammar::{Assignment, Group, Policy};
use toscope_yaml::{Name, Node};

use super::files::is_own_file;
use super::parts::{CallResult, Part, parts};
use super::place::Place;

/// The value of a property, an input or an output.
#[derive(Clone, Copy)]
pub struct Value<'a> {
    place: Place<'a>,
    owner: Owner<'a>,
    name: &'a str,
    written: &'a Node,
    schema: Option<&'a Schema>,
    source: ValueSource,
}

/// Where a value comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ValueSource {
    /// A template assigns it.
    Assignment,
    /// It is the `default` or the `value` of its definition.
    Definition,
    /// The workspace was given it for an input.
    Override,
}

#[derive(Clone, Copy)]
pub(super) enum Owner<'a> {
    Node(usize),
    Capability(usize, &'a str),
    Relationship(&'a Relationship),
    Group(&'a Group, TypeId),
    Policy(&'a Policy, TypeId),
    Inputs,
    Outputs,
}

impl<'a> Value<'a> {
    /// Those that are `assigned`, then what the `definitions` have for the other names. No default
    /// applies to a node that an orchestrator selects.
    pub(super) fn all(
        place: Place<'a>,
        owner: Owner<'a>,
        definitions: &'a Members<Property>,
        assigned: impl Iterator<Item = (&'a Name, &'a Node)>,
    ) -> impl Iterator<Item = Self> {
        let source = match owner {
            Owner::Inputs => ValueSource::Override,
            _ => ValueSource::Assignment,
        };
        let null_is_value = place.topology.dialect.has_exact_types();
        let assigned = assigned
            .filter(move |(_, written)| null_is_value || !written.is_null())
            .map(move |(name, written)| (name, written, source));
        let is_selectable = matches!(owner, Owner::Node(node) | Owner::Capability(node, _)
            if place.topology.nodes[node].template.is_selectable());
        let defined = definitions
            .iter()
            .filter(move |it| it.fixed || !is_selectable)
            .filter_map(|it| Some((it.name(), it.preset.as_ref()?, ValueSource::Definition)));
        let mut seen = FxHashSet::default();
        let values = assigned.chain(defined).filter(move |(name, ..)| seen.insert(name.as_str()));
        values.map(move |(name, written, source)| {
            let schema = definitions.get(name).map(|definition| &definition.schema);
            Self { place, owner, name, written, schema, source }
        })
    }

    /// The name of the property, the input or the output.
    pub fn name(self) -> &'a str {
        self.name
    }

    /// Names what has the value, wherever the value comes from.
    pub fn path(self) -> ItemPath {
        let topology = self.place.topology;
        let node = |index: usize| ItemPath::node(topology.nodes[index].name());
        let owner = match self.owner {
            Owner::Node(index) => node(index),
            Owner::Capability(index, name) => node(index).capability(name),
            Owner::Relationship(relationship) => topology.path_of(relationship),
            Owner::Group(group, _) => ItemPath::group(&group.name),
            Owner::Policy(policy, _) => ItemPath::policy(&policy.name),
            Owner::Inputs => return self.place.path(ItemPath::topology_input(self.name)),
            Owner::Outputs => return self.place.path(ItemPath::topology_output(self.name)),
        };
        self.place.path(owner.property(self.name))
    }

    /// Where the value is written, which for a default is in its definition's file.
    pub fn span(self) -> Span {
        self.written.span()
    }

    /// Where it comes from.
    pub fn source(self) -> ValueSource {
        self.source
    }

    /// What it comes to, as `toscope graph` prints it. A call that only a deployment can answer
    /// stays as it is written, and so does one that takes too much work.
    ///
    /// Each call has the whole limit on work to itself. For many values, an
    /// [`Evaluator`](super::Evaluator) is quicker, and bounds the work of all together.
    pub fn evaluate(self) -> serde_json::Value {
        self.evaluate_with(&mut Evaluator::new(&self.place.analysis.types, &EvalBudget::default()))
    }

    /// False for a default that a library or a built-in type gives.
    pub(crate) fn is_own(self) -> bool {
        self.source != ValueSource::Definition || is_own_file(self.place.analysis, self.span().file)
    }

    pub(super) fn place(self) -> Place<'a> {
        self.place
    }

    pub(super) fn evaluate_with(self, evaluator: &mut Evaluator) -> serde_json::Value {
        evaluator.value(&self.resolver(), self.schema, self.written).to_json()
    }

    pub(super) fn parts_with(self, evaluator: &mut Evaluator) -> Vec<Part> {
        let (types, topology) = (&self.place.analysis.types, self.place.topology);
        let is_hidden = match self.owner {
            Owner::Inputs => topology.secret_inputs(types).contains(self.name),
            _ => is_secret(self.name),
        };
        parts(types, self.written, is_hidden, &mut |call| {
            let value =
                evaluator.value(&self.resolver(), None, call).to_node(call.span(), false)?;
            let is_secret = evaluator.trace.reads_secret
                || topology.reads_secret_input(types, &evaluator.trace);
            Some(CallResult { value, is_secret })
        })
    }

    fn resolver(self) -> TopologyResolver<'a> {
        let this = match self.owner {
            Owner::Node(index) | Owner::Capability(index, _) => Some(Entity::Node(index)),
            Owner::Relationship(relationship) => Some(Entity::Relationship(relationship)),
            Owner::Group(group, ty) => Some(Entity::Other(ty, &group.properties)),
            Owner::Policy(policy, ty) => Some(Entity::Other(ty, &policy.properties)),
            Owner::Inputs | Owner::Outputs => None,
        };
        let Place { analysis, topology, .. } = self.place;
        let scope = Scope { types: &analysis.types, topology: Some(topology), this };
        TopologyResolver { scope, inputs: InputValues::GivenOrDefault }
    }
}

pub(super) fn assigned<'a>(
    assignments: impl IntoIterator<Item = &'a Assignment>,
) -> impl Iterator<Item = (&'a Name, &'a Node)> {
    assignments.into_iter().map(|it| (&it.name, &it.value))
}
