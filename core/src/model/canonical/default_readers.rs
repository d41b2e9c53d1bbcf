//! Finds the nodes whose values come from given defaults, directly or through calls.

use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};
use toscope_base::limits::COMPARED_VALUES;
use toscope_base::source::FileId;
use toscope_model::topology::{Entity, Lookup, PathEnd, Scope, Topology};
use toscope_model::types::{Interface, Members, Property, Schema, TypeId};
use toscope_syntax::grammar::{
    Assignment, Call, Function, InterfaceDefinition, PropertyDefinition,
};
use toscope_yaml::Node;

use super::root::Root;

/// Of values within values, and of calls that read calls. A cycle of calls ends here too.
const DEPTH: usize = 64;

/// The key of a default's file, and where the default ends.
pub(crate) type DefaultKey<'a> = (&'a str, u32);

/// For each of `defaults`, the names of those nodes. `None` if that is too much work.
pub(crate) fn readers_of<'a>(
    roots: &'a [Root<'a>],
    defaults: impl Iterator<Item = DefaultKey<'a>>,
) -> Option<FxHashMap<DefaultKey<'a>, Vec<&'a str>>> {
    let mut readers: FxHashMap<_, Vec<_>> = defaults.map(|it| (it, Vec::new())).collect();
    let (mut seen, mut steps) = (FxHashSet::default(), 0);
    let ends: FxHashSet<_> = readers.keys().map(|it| it.1).collect();
    for root in roots.iter().filter(|_| !ends.is_empty()) {
        let topologies = root.analysis.topologies();
        for named in topologies.filter(|it| seen.insert(root.file_key(it.unit.source.id()))) {
            let topology = named.topology;
            let mut search = Search {
                root,
                topology,
                ends: &ends,
                steps,
                found: Vec::new(),
                followed: FxHashSet::default(),
            };
            for (index, node) in topology.nodes.iter().enumerate() {
                search.node(index);
                search.found.sort_unstable();
                search.found.dedup();
                for (file, end) in search.found.drain(..) {
                    readers
                        .entry((root.file_key(file), end))
                        .and_modify(|it| it.push(node.name().as_str()));
                }
                if search.steps > COMPARED_VALUES {
                    return None;
                }
            }
            steps = search.steps;
        }
    }
    Some(readers)
}

struct Search<'s, 'a> {
    root: &'a Root<'a>,
    topology: &'a Topology,
    ends: &'s FxHashSet<u32>,
    steps: usize,
    found: Vec<(FileId, u32)>,
    /// For the present node: each value that a call has led to, with the node that has it.
    followed: FxHashSet<(usize, Option<usize>)>,
}

impl<'a> Search<'_, 'a> {
    fn node(&mut self, index: usize) {
        let (node, this) = (&self.topology.nodes[index], Entity::Node(index));
        let (ty, template) = (&self.root.types()[node.ty], &node.template);
        let takes_defaults = !template.is_selectable();
        self.followed.clear();
        self.values(this, &ty.properties, takes_defaults, pairs(&template.properties));
        self.values(this, &ty.attributes, takes_defaults, pairs(&template.attributes));
        for capability in ty.capabilities.iter() {
            let own = template.capability(&capability.name);
            let assigned = own.into_iter().flat_map(|it| pairs(&it.properties));
            self.values(this, &capability.properties, takes_defaults, assigned);
        }
        let none = &self.root.types()[TypeId::UNKNOWN].properties;
        let unknown =
            template.capabilities.iter().filter(|it| ty.capabilities.get(&it.name).is_none());
        let of_artifacts = template.artifacts.iter().flat_map(|it| pairs(&it.properties));
        self.values(
            this,
            none,
            false,
            unknown.flat_map(|it| pairs(&it.properties)).chain(of_artifacts),
        );
        template.count.iter().for_each(|it| self.value(this, it, None, 0));
        self.interfaces(this, &ty.interfaces, &template.interfaces);
        for relationship in self.topology.relationships_of(index) {
            let (this, members) = (Entity::Relationship(relationship), &relationship.members);
            let assigned = self.topology.relationship_properties(relationship);
            self.values(
                this,
                &members.properties,
                true,
                assigned.map(|it| (it.name.as_str(), &it.value)),
            );
            self.interfaces(
                this,
                &members.interfaces,
                &self.topology.assignment(relationship).interfaces,
            );
        }
    }

    fn interfaces(
        &mut self,
        this: Entity<'a>,
        defined: &'a Members<Interface>,
        assigned: &'a [Arc<InterfaceDefinition>],
    ) {
        let types = self.root.types();
        let none = &types[TypeId::UNKNOWN].properties;
        for own in assigned {
            let of_operations = own.operations.iter().flat_map(|it| inputs(&it.inputs));
            self.values(this, none, false, inputs(&own.inputs).chain(of_operations));
        }
        for interface in defined.iter() {
            let is_it = |it: &&Arc<InterfaceDefinition>| {
                types.find_interface(defined, &it.name).is_some_and(|it| it.name == interface.name)
            };
            let own = assigned.iter().find(is_it);
            let shared = || own.into_iter().flat_map(|it| inputs(&it.inputs));
            self.values(this, &interface.inputs, true, shared());
            for (name, operation) in interface.operations.names().zip(interface.operations.iter()) {
                if !operation.inputs.is_empty() {
                    let own = own.and_then(|it| it.operations.iter().find(|it| *it.name == *name));
                    let assigned = own.into_iter().flat_map(|it| inputs(&it.inputs));
                    self.values(this, &operation.inputs, true, assigned.chain(shared()));
                }
                self.steps += 1;
            }
        }
    }

    fn values(
        &mut self,
        this: Entity<'a>,
        definitions: &'a Members<Property>,
        takes_defaults: bool,
        assigned: impl Iterator<Item = (&'a str, &'a Node)>,
    ) {
        self.fields(this, definitions, takes_defaults, assigned, 0);
    }

    fn fields(
        &mut self,
        this: Entity<'a>,
        definitions: &'a Members<Property>,
        takes_defaults: bool,
        assigned: impl Iterator<Item = (&'a str, &'a Node)>,
        depth: usize,
    ) {
        let mut given = FxHashSet::default();
        for (name, value) in assigned.filter(|it| !it.1.is_null()) {
            let definition = definitions.get(name);
            given.extend(definition.filter(|it| it.preset.is_some()).map(|_| name));
            self.value(this, value, definition.map(|it| &it.schema), depth);
        }
        for property in definitions.iter() {
            self.steps += 1;
            if let Some(preset) =
                property.preset.as_ref().filter(|_| takes_defaults || property.fixed)
                && !given.contains(property.name().as_str())
            {
                self.value(this, preset, Some(&property.schema), depth);
            }
        }
    }

    fn value(
        &mut self,
        this: Entity<'a>,
        node: &'a Node,
        schema: Option<&'a Schema>,
        depth: usize,
    ) {
        self.steps += 1;
        if self.ends.contains(&node.span().end) {
            self.found.push((node.span().file, node.span().end));
        }
        if node.scalar().is_some() || depth > DEPTH || self.steps > COMPARED_VALUES {
            return;
        }
        let types = self.root.types();
        if let Some(call) = Call::of(node, types.graph().dialect_at(node)) {
            call.arguments().iter().for_each(|it| self.value(this, it, None, depth + 1));
            return self.follow(this, call, depth + 1);
        }
        let entries = node.entries().unwrap_or_default().iter();
        let entries = entries.map(|it| (it.key.text().unwrap_or_default(), &it.value));
        match schema.and_then(|it| it.ty).map(|it| &types[it].properties) {
            Some(fields) if !fields.is_empty() => {
                self.fields(this, fields, true, entries, depth + 1)
            }
            _ => {
                let entry = schema.and_then(|it| types.entry_schema(it));
                for part in node.items().unwrap_or_default().iter().chain(entries.map(|it| it.1)) {
                    self.value(this, part, entry, depth + 1);
                }
            }
        }
    }

    fn follow(&mut self, this: Entity<'a>, call: Call<'a>, depth: usize) {
        let scope =
            Scope { types: self.root.types(), topology: Some(self.topology), this: Some(this) };
        let led_to = || match call.function {
            Function::GetInput => {
                let input = self.topology.inputs.get(call.arguments().first()?.text()?)?;
                Some((this, input.preset.as_ref()?, &input.schema))
            }
            Function::GetProperty | Function::GetAttribute => {
                let lookup =
                    scope.follow(&self.root.paths, call.arguments(), PathEnd::Attribute)?;
                let Lookup::Found { property, holder, assigned, .. } = lookup else { return None };
                Some((holder, scope.value_of(holder, property, assigned)?, &property.schema))
            }
            _ => None,
        };
        let Some((holder, value, schema)) = led_to() else { return };
        let node = if let Entity::Node(index) = holder { Some(index) } else { None };
        if self.followed.insert((value.identity(), node)) {
            self.value(holder, value, Some(schema), depth);
        }
    }
}

fn pairs(assignments: &[Assignment]) -> impl Iterator<Item = (&str, &Node)> {
    assignments.iter().map(|it| (it.name.as_str(), &it.value))
}

fn inputs(all: &[Arc<PropertyDefinition>]) -> impl Iterator<Item = (&str, &Node)> {
    all.iter().filter_map(|it| Some((it.name.as_str(), it.value.as_ref()?)))
}
