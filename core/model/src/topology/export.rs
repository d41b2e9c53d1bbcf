//! The topology as the JSON that `toscope graph` prints.

use super::type_names::full_type_name;
use serde_json::{Map, Value, json};
use toscope_base::TypeKind;
use toscope_syntax::grammar::Assignment;
use toscope_yaml::Name;

use super::{Entity, Scope, Topology, TopologyResolver, named_type};
use crate::types::{Members, Property, Types};
use crate::value::{EvalBudget, Evaluator};

pub fn export(dialect: &str, types: &Types, topology: &Topology) -> Value {
    let budget = EvalBudget::default();
    let mut export = Export { types, topology, evaluator: Evaluator::for_result(types, &budget) };
    let given = |name: &Name| {
        Some(Assignment { name: name.clone(), value: topology.bound.get(name)?.clone() })
    };
    let bound: Vec<_> = topology.inputs.iter().filter_map(|input| given(input.name())).collect();
    let names = |names: &[Name]| names.iter().map(Name::as_str).collect::<Value>();
    let type_name =
        |kind, name: Option<_>| full_type_name(types, named_type(types, kind, name), name);
    let groups = topology.template.groups.iter().map(|it| {
        json!({"name": *it.name, "type": type_name(TypeKind::Group, it.type_name.as_ref()), "members": names(&it.members)})
    });
    let policies = topology.template.policies.iter().map(|it| {
        json!({"name": *it.name, "type": type_name(TypeKind::Policy, it.type_name.as_ref()), "targets": names(&it.targets)})
    });
    let wave = |wave: Vec<usize>| {
        wave.into_iter().map(|node| export_name(topology, node)).collect::<Value>()
    };
    Value::from_iter([
        ("dialect", dialect.into()),
        ("nodes", (0..topology.nodes.len()).map(|node| export.node(node)).collect::<Value>()),
        ("edges", topology.relationships.iter().map(|it| export.edge(it)).collect()),
        ("groups", groups.collect()),
        ("policies", policies.collect()),
        ("inputs", export.values(None, &topology.inputs, bound.iter())),
        ("outputs", export.values(None, &topology.outputs, [].iter())),
        ("order", topology.waves().into_iter().map(wave).collect()),
    ])
}

fn export_name(topology: &Topology, node: usize) -> &str {
    topology.nodes[node].name()
}

struct Export<'a> {
    types: &'a Types,
    topology: &'a Topology,
    evaluator: Evaluator<'a>,
}

impl<'a> Export<'a> {
    fn node(&mut self, index: usize) -> Value {
        let (types, topology) = (self.types, self.topology);
        let (node, this) = (&topology.nodes[index], Some(Entity::Node(index)));
        let ty = &types[node.ty];
        let mut capabilities = Map::new();
        let assigned = node.template.capabilities.iter().map(|it| it.name.as_str());
        for name in ty
            .capabilities
            .names()
            .chain(assigned.filter(|name| ty.capabilities.get(name).is_none()))
        {
            let definitions = ty
                .capabilities
                .get(name)
                .map_or(&types[crate::types::TypeId::UNKNOWN].properties, |it| &it.properties);
            let assigned = node.template.capability(name).map_or(&[][..], |it| &it.properties);
            capabilities.insert(
                name.into(),
                Value::from_iter([("properties", self.values(this, definitions, assigned.iter()))]),
            );
        }
        Value::from_iter([
            ("name", export_name(topology, index).into()),
            ("type", node.type_name(types).into()),
            ("host", topology.host_of(index).map(|host| export_name(topology, host)).into()),
            ("properties", self.values(this, &ty.properties, node.template.properties.iter())),
            ("capabilities", capabilities.into()),
        ])
    }

    fn edge(&mut self, relationship: &'a super::Relationship) -> Value {
        let (types, topology) = (self.types, self.topology);
        let assignment = topology.assignment(relationship);
        let target = relationship.target.node().map(|node| export_name(topology, node));
        let capability =
            relationship.capability.as_ref().map(|it| &it.name).or(assignment.capability.as_ref());
        let definitions = &relationship.members.properties;
        let this = Some(Entity::Relationship(relationship));
        Value::from_iter([
            ("source", export_name(topology, relationship.source).into()),
            ("requirement", assignment.name.as_str().into()),
            ("target", target.into()),
            ("capability", capability.map(Name::as_str).into()),
            ("relationship", topology.relationship_type_name(types, relationship).into()),
            (
                "properties",
                self.values(this, definitions, topology.relationship_properties(relationship)),
            ),
            (
                "resolution",
                Value::from(match target {
                    None => "open",
                    Some(_) if relationship.matched => "matched",
                    Some(_) => "explicit",
                }),
            ),
        ])
    }

    /// Those that are assigned, then those that have a default.
    fn values(
        &mut self,
        this: Option<Entity<'a>>,
        definitions: &'a Members<Property>,
        assigned: impl Iterator<Item = &'a Assignment>,
    ) -> Value {
        let scope = Scope { types: self.types, topology: Some(self.topology), this };
        let at = TopologyResolver { scope, use_defaults: true };
        let exact = self.topology.dialect.has_exact_types();
        let assigned =
            assigned.filter(|it| exact || !it.value.is_null()).map(|it| (&it.name, &it.value));
        let presets = definitions.iter().filter_map(|it| Some((it.name(), it.preset.as_ref()?)));
        let mut values = Map::new();
        for (name, node) in assigned.chain(presets) {
            let schema = definitions.get(name).map(|definition| &definition.schema);
            values
                .entry(name.as_str())
                .or_insert_with(|| self.evaluator.value(&at, schema, node).to_json());
        }
        values.into()
    }
}
