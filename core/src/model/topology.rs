//! The topology of one file, as a whole.

use toscope_base::{ItemKind, ItemPath, TypeKind};
use toscope_check::{Analysis, NamedTopology};

use super::description::{description_in, description_of};
use super::groups::{Group, Policy};
use super::mappings::{Mapping, mappings};
use super::nodes::{NodeTemplate, Relationship};
use super::place::Place;
use super::types::{PropertyDefinition, Type, TypeName};
use super::value::{Owner, Value};
use super::workflows::Workflow;

/// The `topology_template` or `service_template` of the entry file. Its lists are in the file's
/// order, and are empty for a file that has none.
#[derive(Clone, Copy)]
pub struct Topology<'a> {
    place: Place<'a>,
    named: NamedTopology<'a>,
}

impl<'a> Topology<'a> {
    pub(crate) fn new(analysis: &'a Analysis, named: NamedTopology<'a>) -> Self {
        let file = Some(named.file).filter(|it| *it != analysis.entry().path());
        Self { place: Place { analysis, topology: named.topology, file }, named }
    }

    /// The path of its file in the workspace.
    pub(crate) fn file(self) -> &'a str {
        self.named.file
    }

    /// The id of the deployment flavour that it describes, if it is ETSI's.
    pub(crate) fn flavour_id(self) -> Option<&'a str> {
        self.named.flavour
    }

    /// Its own, or else that of a file other than the entry file.
    pub(crate) fn description(self) -> Option<&'a str> {
        let own = self.place.topology.template.path.last();
        let root = self.named.unit.document.root.as_ref().filter(|_| !self.is_of_entry());
        own.and_then(|it| description_of(self.place.analysis, it)).or_else(|| description_in(root?))
    }

    /// Its node templates.
    pub fn nodes(self) -> impl Iterator<Item = NodeTemplate<'a>> {
        (0..self.place.topology.nodes.len()).map(move |index| NodeTemplate::new(self.place, index))
    }

    /// The node template of this name.
    pub fn node(self, name: &str) -> Option<NodeTemplate<'a>> {
        Some(NodeTemplate::new(self.place, self.place.topology.node_named(name)?))
    }

    /// One for each requirement assignment, by source.
    pub fn relationships(self) -> impl Iterator<Item = Relationship<'a>> {
        self.place.topology.relationships.iter().map(move |it| Relationship::new(self.place, it))
    }

    /// Its groups.
    pub fn groups(self) -> impl Iterator<Item = Group<'a>> {
        self.place.topology.template.groups.iter().map(move |it| Group::new(self.place, it))
    }

    /// Its policies.
    pub fn policies(self) -> impl Iterator<Item = Policy<'a>> {
        self.place.topology.template.policies.iter().map(move |it| Policy::new(self.place, it))
    }

    /// Its imperative workflows.
    pub fn workflows(self) -> impl Iterator<Item = Workflow<'a>> {
        self.place.topology.template.workflows.iter().map(move |it| Workflow::new(self.place, it))
    }

    /// The definitions of its inputs.
    pub fn inputs(self) -> impl Iterator<Item = PropertyDefinition<'a>> {
        let inputs = &self.place.topology.inputs;
        PropertyDefinition::all(
            self.place.analysis,
            inputs,
            self.place.path(ItemPath::entry_file()),
            ItemKind::Input,
        )
    }

    /// The definitions of its outputs.
    pub fn outputs(self) -> impl Iterator<Item = PropertyDefinition<'a>> {
        let outputs = &self.place.topology.outputs;
        PropertyDefinition::all(
            self.place.analysis,
            outputs,
            self.place.path(ItemPath::entry_file()),
            ItemKind::Output,
        )
    }

    /// The values that the workspace was given for inputs, then the defaults of the others.
    pub fn input_values(self) -> impl Iterator<Item = Value<'a>> {
        let topology = self.place.topology;
        let names = topology.inputs.iter().map(|input| input.name());
        let overrides = names.filter_map(|name| Some((name, topology.bound.get(name)?)));
        Value::all(self.place, Owner::Inputs, &topology.inputs, overrides)
    }

    /// The values of the outputs that have one.
    pub fn output_values(self) -> impl Iterator<Item = Value<'a>> {
        Value::all(self.place, Owner::Outputs, &self.place.topology.outputs, std::iter::empty())
    }

    /// The order of deployment: each wave needs only the waves before it. Nodes that need each
    /// other share a wave.
    pub fn waves(self) -> Vec<Vec<NodeTemplate<'a>>> {
        let node = |index| NodeTemplate::new(self.place, index);
        let waves = self.place.topology.waves().into_iter();
        waves.map(|wave| wave.into_iter().map(node).collect()).collect()
    }

    /// The node type that its `substitution_mappings` let it stand in for, if that is known.
    pub fn substituted_type(self) -> Option<Type<'a>> {
        let mappings = self.place.topology.template.substitution_mappings.as_ref()?;
        Type::named(self.place.analysis, TypeKind::Node, mappings.node_type.as_ref()?)
    }

    pub(crate) fn substituted_type_name(self) -> Option<TypeName<'a>> {
        let mappings = self.place.topology.template.substitution_mappings.as_ref()?;
        TypeName::new(self.substituted_type(), mappings.node_type.as_deref())
    }

    pub(crate) fn mappings(self) -> Vec<Mapping<'a>> {
        let all = self.place.topology.template.substitution_mappings.as_ref();
        all.map(|it| mappings(&self.place.analysis.types, it)).unwrap_or_default()
    }

    pub(crate) fn is_of_entry(self) -> bool {
        self.place.file.is_none()
    }

    pub(crate) fn is_empty(self) -> bool {
        let it = &self.place.topology.template;
        let lists = [
            it.nodes.len(),
            it.inputs.len(),
            it.outputs.len(),
            it.groups.len(),
            it.policies.len(),
            it.workflows.len(),
        ];
        lists == [0; 6] && it.substitution_mappings.is_none()
    }

    pub(crate) fn is_secret_input(self, name: &str) -> bool {
        self.place.topology.secret_inputs(&self.place.analysis.types).contains(name)
    }
}
