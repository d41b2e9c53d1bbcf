//! Which values need which others, and the cycles among them.

use petgraph::graph::{DiGraph, NodeIndex};
use rustc_hash::FxHashMap;
use toscope_syntax::grammar::{Assignment, Call, Function};
use toscope_yaml::{Name, Node};

use super::order::cycles;
use super::resolver::narrow;
use super::{Entity, Lookup, PathEnd, Scope, Topology};
use crate::types::{Members, Property, Types};
use crate::value::{EvalBudget, HolderId};

/// A value, or a part of one, that has a call in it.
#[derive(Clone, Copy)]
pub struct DependentValue<'a> {
    /// `None` for an input.
    pub holder: Option<Entity<'a>>,
    pub name: &'a Name,
    pub value: &'a Node,
}

impl Topology {
    /// Each cycle as its values, and for each of those the call that leads on to the next.
    pub fn value_cycles<'a>(
        &'a self,
        types: &'a Types,
        budget: &'a EvalBudget,
    ) -> Vec<Vec<(DependentValue<'a>, &'a Node)>> {
        let mut values = ValueGraph {
            types,
            budget,
            topology: self,
            graph: DiGraph::new(),
            known: FxHashMap::default(),
        };
        values.add_all(None, &self.inputs, [].iter());
        for (index, node) in self.nodes.iter().enumerate() {
            let (ty, holder) = (&types[node.ty], Some(Entity::Node(index)));
            values.add_all(holder, &ty.properties, node.template.properties.iter());
            for capability in &node.template.capabilities {
                capability.properties.iter().for_each(|it| {
                    _ = values.add(DependentValue { holder, name: &it.name, value: &it.value })
                });
            }
        }
        for relationship in &self.relationships {
            values.add_all(
                Some(Entity::Relationship(relationship)),
                &relationship.members.properties,
                self.relationship_properties(relationship),
            );
        }
        for (_, ty, assigned) in self.groups_and_policies(types) {
            values.add_all(
                Some(Entity::Other(ty, assigned)),
                &types[ty].properties,
                assigned.iter(),
            );
        }
        let mut next = 0;
        while next < values.graph.node_count() {
            let from = NodeIndex::new(next);
            values.follow_calls(from, values.graph[from].value);
            next += 1;
        }
        let steps = |cycle: Vec<(NodeIndex, &&'a Node)>| {
            cycle.into_iter().map(|(at, call)| (values.graph[at], *call)).collect()
        };
        cycles(&values.graph).into_iter().map(steps).collect()
    }
}

struct ValueGraph<'a> {
    types: &'a Types,
    budget: &'a EvalBudget,
    topology: &'a Topology,
    graph: DiGraph<DependentValue<'a>, &'a Node>,
    known: FxHashMap<(Option<HolderId>, usize), NodeIndex>,
}

impl<'a> ValueGraph<'a> {
    fn add_all(
        &mut self,
        holder: Option<Entity<'a>>,
        defined: &'a Members<Property>,
        assigned: impl Iterator<Item = &'a Assignment> + Clone,
    ) {
        let unset = defined
            .iter()
            .filter(|it| it.preset.is_some() && assigned.clone().all(|own| own.name != *it.name()));
        let presets = unset.filter_map(|it| Some((it.name(), it.preset.as_ref()?)));
        for (name, value) in assigned.clone().map(|it| (&it.name, &it.value)).chain(presets) {
            self.add(DependentValue { holder, name, value });
        }
    }

    fn add(&mut self, dependent: DependentValue<'a>) -> Option<NodeIndex> {
        let has_call =
            Call::is_within(dependent.value, self.types.graph().dialect_at(dependent.value));
        let key = (dependent.holder.map(Entity::id), dependent.value.identity());
        has_call.then(|| *self.known.entry(key).or_insert_with(|| self.graph.add_node(dependent)))
    }

    fn follow_calls(&mut self, from: NodeIndex, node: &'a Node) {
        let scope = Scope {
            types: self.types,
            topology: Some(self.topology),
            this: self.graph[from].holder,
        };
        match Call::of(node, self.types.graph().dialect_at(node))
            .map(|call| (call.function, call.arguments()))
        {
            Some((Function::GetProperty, arguments)) => {
                scope
                    .follow(self.budget, arguments, PathEnd::Property)
                    .into_iter()
                    .for_each(|found| self.link(from, node, found));
            }
            Some((Function::GetInput, [name, steps @ ..])) => {
                let input = name
                    .text()
                    .filter(|it| !self.topology.bound.contains_key(*it))
                    .and_then(|it| self.topology.inputs.get(it));
                input
                    .into_iter()
                    .for_each(|input| self.lead_to(from, node, None, input, None, steps));
            }
            _ => {}
        }
        let values = node.entries().unwrap_or_default().iter().map(|entry| &entry.value);
        node.items()
            .unwrap_or_default()
            .iter()
            .chain(values)
            .for_each(|inner| self.follow_calls(from, inner));
    }

    fn link(&mut self, from: NodeIndex, call: &'a Node, lookup: Lookup<'a>) {
        match lookup {
            Lookup::Found {
                property,
                holder: holder @ (Entity::Node(_) | Entity::Relationship(_) | Entity::Other(..)),
                assigned,
                rest,
            } => {
                self.lead_to(from, call, Some(holder), property, assigned, rest);
            }
            Lookup::Each(all) => all.into_iter().for_each(|(it, _)| self.link(from, call, it)),
            _ => {}
        }
    }

    fn lead_to(
        &mut self,
        from: NodeIndex,
        call: &'a Node,
        holder: Option<Entity<'a>>,
        property: &'a Property,
        assigned: Option<&'a Node>,
        steps: &'a [Node],
    ) {
        let scope = Scope { types: self.types, topology: Some(self.topology), this: holder };
        let whole =
            holder.map_or(property.preset.as_ref(), |it| scope.value_of(it, property, assigned));
        let Some(whole) = whole else {
            return;
        };
        let (value, _, left) = narrow(self.types, whole, &property.schema, steps);
        // Steps that a function gives may lead to a part that has nothing to do with this one.
        let is_certain =
            left.is_empty() || Call::of(value, self.types.graph().dialect_at(value)).is_some();
        if let Some(to) =
            self.add(DependentValue { holder, name: property.name(), value }).filter(|_| is_certain)
        {
            self.graph.add_edge(from, to, call);
        }
    }
}
