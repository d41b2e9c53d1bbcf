//! Finds each call by which a node or an output reads a value of another node, or an input.

use std::rc::Rc;
use std::sync::Arc;

use rustc_hash::FxHashMap;
use toscope_model::topology::{Entity, Lookup, PathEnd, Relationship, Scope, Topology};
use toscope_model::types::{Interface, Members, Property, TypeId, Types};
use toscope_model::value::EvalBudget;
use toscope_syntax::grammar::{
    Assignment, Call, Function, InterfaceDefinition, PathStart, PropertyDefinition, path_word,
};
use toscope_yaml::Node;

const STEPS_PER_CALL: usize = 20;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Party<'a> {
    Node(usize),
    Input(&'a str),
    Output(&'a str),
}

pub(super) struct Reading<'a> {
    pub reader: Party<'a>,
    /// The property, attribute or parameter that takes the value.
    pub into: &'a str,
    pub holder: Party<'a>,
    /// What the holder calls it.
    pub value: &'a str,
}

/// A call, and the name of what it gives a value to.
type NamedCall<'a> = (&'a str, Call<'a>);

/// What a relationship reads counts as read by its source.
pub(super) fn readings<'a>(
    types: &'a Types,
    budget: &EvalBudget,
    topology: &'a Topology,
) -> Vec<Reading<'a>> {
    let mut reader =
        Reader { types, budget, topology, presets: FxHashMap::default(), all: Vec::new() };
    (0..topology.nodes.len()).for_each(|node| reader.read_node(node));
    topology.relationships.iter().for_each(|it| reader.read_relationship(it));
    for output in topology.outputs.iter() {
        let calls = calls(types, given(&output.definition));
        reader.read(Party::Output(output.name()), None, calls);
        // 2.0 may name the attribute without a function.
        if let Some(path) = output.definition.mapping.as_ref().and_then(Node::items) {
            let scope = Scope { types, topology: Some(topology), this: None };
            let found = holders(scope.follow(budget, path, PathEnd::Attribute));
            reader.add(Party::Output(output.name()), output.name(), found);
        }
    }
    reader.all
}

struct Reader<'a, 'b> {
    types: &'a Types,
    budget: &'b EvalBudget,
    topology: &'a Topology,
    presets: FxHashMap<TypeId, Rc<Presets<'a>>>,
    all: Vec<Reading<'a>>,
}

/// The calls that the templates of one type inherit.
struct Presets<'a> {
    of_values: Vec<NamedCall<'a>>,
    of_interfaces: Vec<NamedCall<'a>>,
}

impl<'a> Reader<'a, '_> {
    fn read_node(&mut self, index: usize) {
        let node = &self.topology.nodes[index];
        let template = &node.template;
        let of_capabilities = template.capabilities.iter();
        let of_capabilities =
            of_capabilities.flat_map(|it| it.properties.iter().chain(&it.attributes));
        let others =
            of_capabilities.map(assigned).chain(template.count.iter().map(|it| ("count", it)));
        let this = (Party::Node(index), Entity::Node(index));
        self.read(this.0, Some(this.1), calls(self.types, others));
        let own = template.properties.iter().chain(&template.attributes);
        self.read_template(this, node.ty, own.collect(), template.interfaces.iter().collect());
    }

    fn read_relationship(&mut self, relationship: &'a Relationship) {
        let topology = self.topology;
        let assignment = topology.assignment(relationship);
        let template = relationship.template.map(|it| &topology.relationship_templates[it]);
        let own = topology.relationship_properties(relationship).chain(&assignment.attributes);
        let own = own.chain(template.into_iter().flat_map(|it| &it.attributes));
        let interfaces =
            template.into_iter().flat_map(|it| &it.interfaces).chain(&assignment.interfaces);
        let this = (Party::Node(relationship.source), Entity::Relationship(relationship));
        let ty = relationship.ty.unwrap_or(TypeId::UNKNOWN);
        self.read_template(this, ty, own.collect(), interfaces.collect());
    }

    /// What it gives a value itself takes the place of what its type does.
    fn read_template(
        &mut self,
        (reader, this): (Party<'a>, Entity<'a>),
        ty: TypeId,
        own: Vec<&'a Assignment>,
        interfaces: Vec<&'a Arc<InterfaceDefinition>>,
    ) {
        let types = self.types;
        let presets =
            self.presets.entry(ty).or_insert_with(|| Rc::new(Presets::of(types, ty))).clone();
        let inputs = interfaces.into_iter().flat_map(|it| {
            it.inputs.iter().chain(it.operations.iter().flat_map(|operation| &operation.inputs))
        });
        let values: Vec<_> = own.into_iter().map(assigned).collect();
        let inputs: Vec<_> = inputs.flat_map(|it| given(it)).collect();
        for (own, inherited) in [(values, &presets.of_values), (inputs, &presets.of_interfaces)] {
            if !self.budget.spend(inherited.len().saturating_mul(1 + own.len())) {
                return;
            }
            let inherited = inherited.iter().filter(|(name, _)| own.iter().all(|it| it.0 != *name));
            let all = calls(types, own.iter().copied()).into_iter().chain(inherited.copied());
            self.read(reader, Some(this), all.collect());
        }
    }

    fn read(&mut self, reader: Party<'a>, this: Option<Entity<'a>>, calls: Vec<NamedCall<'a>>) {
        let scope = Scope { types: self.types, topology: Some(self.topology), this };
        for (into, call) in calls {
            if self.budget.spend(STEPS_PER_CALL) {
                self.add(reader, into, self.sources(scope, call));
            }
        }
    }

    fn add(&mut self, reader: Party<'a>, into: &'a str, sources: Vec<(Party<'a>, &'a str)>) {
        let others = sources.into_iter().filter(|(holder, _)| *holder != reader);
        self.all.extend(others.map(|(holder, value)| Reading { reader, into, holder, value }));
    }

    fn sources(&self, scope: Scope<'a>, call: Call<'a>) -> Vec<(Party<'a>, &'a str)> {
        let (arguments, budget) = (call.arguments(), self.budget);
        let lookup = match call.function {
            Function::GetInput => {
                let input = arguments.first().and_then(|it| self.topology.inputs.get(it.text()?));
                let name = input.map(|it| it.name().as_str());
                return Vec::from_iter(name.map(|it| (Party::Input(it), it)));
            }
            Function::GetProperty => scope.follow(budget, arguments, PathEnd::Property),
            Function::GetAttribute => scope.follow(budget, arguments, PathEnd::Attribute),
            Function::GetOperationOutput | Function::GetArtifact => None,
            _ if call.name() == "get_ref_property" => {
                return holders(scope.follow_requirement(budget, arguments));
            }
            _ => return Vec::new(),
        };
        match lookup {
            Some(Lookup::Found { .. } | Lookup::Each(_)) => holders(lookup),
            _ => Vec::from_iter(self.as_written(scope, call)),
        }
    }

    /// Where the walk finds no definition, as for a type that is missing, the path still names a node.
    fn as_written(&self, scope: Scope<'a>, call: Call<'a>) -> Option<(Party<'a>, &'a str)> {
        let (first, rest) = call.arguments().split_first()?;
        let dialect = self.types.graph().dialect_at(first);
        let start = PathStart::of(first, dialect);
        let node = match (start, scope.start(start)?) {
            (PathStart::Named(_), Entity::Node(node)) => node,
            (PathStart::Source, Entity::Relationship(it)) => it.source,
            (PathStart::Target, Entity::Relationship(it)) => it.target.node()?,
            _ => return None,
        };
        let name = if call.function == Function::GetArtifact { rest.first() } else { rest.last() };
        Some((Party::Node(node), path_word(name?, dialect)?))
    }
}

impl<'a> Presets<'a> {
    fn of(types: &'a Types, ty: TypeId) -> Self {
        let presets = |all: &'a Members<Property>| {
            all.iter().filter_map(|it| Some((it.name().as_str(), it.preset.as_ref()?)))
        };
        let inputs = |it: &'a Arc<Interface>| {
            [&it.inputs].into_iter().chain(it.operations.iter().map(|operation| &operation.inputs))
        };
        let ty = &types[ty];
        Self {
            of_values: calls(types, presets(&ty.properties).chain(presets(&ty.attributes))),
            of_interfaces: calls(types, ty.interfaces.iter().flat_map(inputs).flat_map(presets)),
        }
    }
}

fn holders(lookup: Option<Lookup<'_>>) -> Vec<(Party<'_>, &str)> {
    let (node, property) = match lookup {
        Some(Lookup::Found { property, holder: Entity::Node(node), .. }) => (node, property),
        Some(Lookup::Found { property, holder: Entity::Relationship(it), .. }) => {
            (it.source, property)
        }
        Some(Lookup::Each(all)) => {
            return all.into_iter().flat_map(|it| holders(Some(it.0))).collect();
        }
        _ => return Vec::new(),
    };
    vec![(Party::Node(node), property.name().as_str())]
}

fn calls<'a>(
    types: &Types,
    values: impl IntoIterator<Item = (&'a str, &'a Node)>,
) -> Vec<NamedCall<'a>> {
    let within = |(name, value): (&'a str, &'a Node)| {
        Call::all_within(value, types.graph().dialect_at(value))
            .into_iter()
            .map(move |it| (name, it))
    };
    values.into_iter().flat_map(within).collect()
}

fn assigned(assignment: &Assignment) -> (&str, &Node) {
    (assignment.name.as_str(), &assignment.value)
}

fn given(parameter: &PropertyDefinition) -> Option<(&str, &Node)> {
    Some((parameter.name.as_str(), parameter.value.as_ref().or(parameter.default.as_ref())?))
}
