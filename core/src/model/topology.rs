//! The topology of the entry file, as a whole.

use toscope_base::{ItemKind, ItemPath, TypeKind};
use toscope_check::Analysis;

use super::groups::{Group, Policy};
use super::nodes::{NodeTemplate, Relationship};
use super::types::{PropertyDefinition, Type};
use super::value::{Owner, Value};
use super::workflows::Workflow;

/// The `topology_template` or `service_template` of the entry file. Its lists are in the file's
/// order, and are empty for a file that has none.
#[derive(Clone, Copy)]
pub struct Topology<'a>(pub(crate) &'a Analysis);

impl<'a> Topology<'a> {
    /// Its node templates.
    pub fn nodes(self) -> impl Iterator<Item = NodeTemplate<'a>> {
        (0..self.0.topology.nodes.len()).map(move |index| NodeTemplate::new(self.0, index))
    }

    /// The node template of this name.
    pub fn node(self, name: &str) -> Option<NodeTemplate<'a>> {
        Some(NodeTemplate::new(self.0, self.0.topology.node_named(name)?))
    }

    /// One for each requirement assignment, by source.
    pub fn relationships(self) -> impl Iterator<Item = Relationship<'a>> {
        self.0.topology.relationships.iter().map(move |it| Relationship::new(self.0, it))
    }

    /// Its groups.
    pub fn groups(self) -> impl Iterator<Item = Group<'a>> {
        self.0.topology.template.groups.iter().map(move |it| Group::new(self.0, it))
    }

    /// Its policies.
    pub fn policies(self) -> impl Iterator<Item = Policy<'a>> {
        self.0.topology.template.policies.iter().map(move |it| Policy::new(self.0, it))
    }

    /// Its imperative workflows.
    pub fn workflows(self) -> impl Iterator<Item = Workflow<'a>> {
        self.0.topology.template.workflows.iter().map(move |it| Workflow::new(self.0, it))
    }

    /// The definitions of its inputs.
    pub fn inputs(self) -> impl Iterator<Item = PropertyDefinition<'a>> {
        let inputs = &self.0.topology.inputs;
        PropertyDefinition::all(self.0, inputs, ItemPath::entry_file(), ItemKind::Input)
    }

    /// The definitions of its outputs.
    pub fn outputs(self) -> impl Iterator<Item = PropertyDefinition<'a>> {
        let outputs = &self.0.topology.outputs;
        PropertyDefinition::all(self.0, outputs, ItemPath::entry_file(), ItemKind::Output)
    }

    /// The values that the workspace was given for inputs, then the defaults of the others.
    pub fn input_values(self) -> impl Iterator<Item = Value<'a>> {
        let topology = &self.0.topology;
        let names = topology.inputs.iter().map(|input| input.name());
        let overrides = names.filter_map(|name| Some((name, topology.bound.get(name)?)));
        Value::all(self.0, Owner::Inputs, &topology.inputs, overrides)
    }

    /// The values of the outputs that have one.
    pub fn output_values(self) -> impl Iterator<Item = Value<'a>> {
        Value::all(self.0, Owner::Outputs, &self.0.topology.outputs, std::iter::empty())
    }

    /// The order of deployment: each wave needs only the waves before it. Nodes that need each
    /// other share a wave.
    pub fn waves(self) -> Vec<Vec<NodeTemplate<'a>>> {
        let node = |index| NodeTemplate::new(self.0, index);
        let waves = self.0.topology.waves().into_iter();
        waves.map(|wave| wave.into_iter().map(node).collect()).collect()
    }

    /// The node type that its `substitution_mappings` let it stand in for, if that is known.
    pub fn substituted_type(self) -> Option<Type<'a>> {
        let mappings = self.0.topology.template.substitution_mappings.as_ref()?;
        Type::named(self.0, TypeKind::Node, mappings.node_type.as_ref()?)
    }
}
