//! Works out which types the user's files use, however indirectly, and which parts of their text.

use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};
use toscope_base::TypeKind;
use toscope_base::source::{FileId, Span};
use toscope_model::topology::{Topology, named_type};
use toscope_model::types::{Capability, Interface, Members, Property, Schema, TypeId, Types};
use toscope_model::workspace::Unit;
use toscope_syntax::grammar::{ArtifactDefinition, Call, PropertyDefinition, TypeDefinition};
use toscope_yaml::{Entry, Name, Node};

use super::instances::{Given, Instances};
use super::mentions::Mentions;

pub(super) struct Usage<'a> {
    types: &'a Types,
    pub mentions: Mentions<'a>,
    /// Those that define a type in use.
    pub files: FxHashSet<FileId>,
    /// Those in which a definition in use was not understood.
    pub misread: FxHashSet<FileId>,
    /// Whether a part is in use, by the place of its name or its value. An inner part overrules.
    marks: FxHashMap<Span, bool>,
    named: FxHashSet<TypeId>,
    /// The data types that may have any value.
    unbounded: FxHashSet<TypeId>,
    /// The addresses of the properties whose defaults have been followed into their types.
    followed: FxHashSet<usize>,
    /// With their values, if these are known. A list, since a chain of data types may be long.
    pending: Vec<(&'a Schema, Option<Vec<&'a Node>>)>,
}

/// The values of some owners of properties; `None` if they may be any.
type Owners<'o, 'a> = Option<(usize, &'o Given<'a>)>;

impl<'a> Usage<'a> {
    pub fn of(types: &'a Types, topologies: &'a [(&'a Unit, Topology)]) -> Self {
        let (mentions, files, misread, marks, named, unbounded, followed, pending) =
            Default::default();
        let mut usage =
            Self { types, mentions, files, misread, marks, named, unbounded, followed, pending };
        let graph = types.graph();
        let is_own = |unit: &&Unit| !graph.is_library(unit.source.id()) && !unit.is_from_profile();
        let own = || graph.units.iter().filter(is_own);
        own().flat_map(|unit| &unit.document.root).for_each(|root| usage.mentions.add_file(root));

        let mut instances = FxHashMap::default();
        for (unit, topology) in topologies {
            if is_own(unit) || is_substitute(types, topology, topologies) {
                topology.template.path.iter().for_each(|key| usage.mark(key.span(), true));
                Instances::gather(types, topology, &mut instances);
                let parameters = topology.inputs.iter().chain(topology.outputs.iter());
                usage.pending.extend(parameters.map(|it| (&it.schema, None)));
            }
        }
        instances.iter().for_each(|(&ty, instances)| usage.members(ty, instances));
        for template in own().map(|unit| &unit.template) {
            for reference in &template.references {
                usage.name(types.resolve(reference.kind, &reference.name));
            }
            for definition in &template.types {
                let ty = types.resolve(definition.kind, &definition.name);
                usage.members(ty, &Instances::refinements(definition));
            }
        }
        while let Some((schema, values)) = usage.pending.pop() {
            usage.values(schema, values);
        }
        usage
    }

    /// Whether the part whose name or value stands at `place` is in use, if anything is known of it.
    pub fn of_text(&self, place: Span) -> Option<bool> {
        self.marks.get(&place).copied()
    }

    fn mark(&mut self, place: Span, is_in_use: bool) {
        *self.marks.entry(place).or_default() |= is_in_use;
    }

    /// `ty` and its ancestors, with their definitions.
    fn lineage(&self, ty: TypeId) -> impl Iterator<Item = &'a TypeDefinition> + Clone + use<'a> {
        let types = self.types;
        types.ancestors(ty).filter_map(move |it| types[it].definition.as_deref())
    }

    /// Takes a type and its ancestors for used, but none of their members yet.
    fn name(&mut self, ty: TypeId) {
        let types = self.types;
        for id in types.ancestors(ty) {
            if !self.named.insert(id) {
                break;
            }
            let Some(it) = &types[id].definition else { continue };
            let file = it.name.span().file;
            if !types.graph().is_library(file) {
                continue;
            }
            self.files.insert(file);
            self.misread.extend(it.has_errors.then_some(file));
            self.mark(it.name.span(), true);
            let capabilities = it.capabilities.iter();
            let refined = capabilities.flat_map(|it| it.properties.iter().chain(&it.attributes));
            let members = (it.properties.iter().chain(&it.attributes).chain(refined))
                .map(|it| &it.name)
                .chain(it.capabilities.iter().map(|it| &it.name))
                .chain(it.requirements.iter().map(|it| &it.name))
                .chain(it.interfaces.iter().map(|it| &it.name))
                .chain(it.artifacts.iter().map(|it| &it.name));
            members.for_each(|name| self.mark(name.span(), false));
            self.borrowed(&it.body);
        }
    }

    /// What a definition takes from elsewhere in its file: anchored text, and functions.
    fn borrowed(&mut self, node: &'a Node) {
        let written = node.alias_target().inspect(|it| self.mark(it.span(), true)).unwrap_or(node);
        written
            .text()
            .into_iter()
            .filter(|it| it.starts_with('$'))
            .for_each(|it| self.mentions.add(it));
        written.items().unwrap_or_default().iter().for_each(|item| self.borrowed(item));
        for Entry { key, value } in written.written_entries().unwrap_or_default() {
            self.borrowed(key);
            self.borrowed(value);
        }
    }

    fn members(&mut self, id: TypeId, instances: &Instances<'a>) {
        self.name(id);
        let (ty, lineage) = (&self.types[id], self.lineage(id));
        let (count, owners) = (instances.count, Some((instances.count, &instances.values)));
        self.properties(&mut lineage.clone().flat_map(|it| &it.properties), &ty.properties, owners);
        self.properties(&mut lineage.clone().flat_map(|it| &it.attributes), &ty.attributes, owners);
        ty.capabilities.iter().for_each(|capability| self.capability(id, capability, instances));
        for own in lineage.clone().flat_map(|it| &it.requirements) {
            if instances.requirements.contains(own.name.as_str()) || self.mentions.has(&own.name) {
                self.mark(own.name.span(), true);
                let resolved = ty.requirements.get(&own.name);
                let named =
                    resolved.iter().flat_map(|it| [it.capability, it.node, it.relationship]);
                named.flatten().for_each(|it| self.name(it));
            }
        }
        // A deployment runs all operations of a type, and ships all its artifacts.
        let refined: FxHashSet<_> = instances.interfaces.iter().map(|it| &it.name).collect();
        let is_run = |name: &Name| count > 0 || refined.contains(name);
        let interfaces = lineage.flat_map(|it| &it.interfaces);
        interfaces.filter(|it| is_run(&it.name)).for_each(|it| self.mark(it.name.span(), true));
        ty.interfaces.iter().filter(|it| is_run(&it.name)).for_each(|it| self.interface(it));
        for artifact in ty.artifacts.iter() {
            if instances.artifacts.iter().filter(|it| it.name == artifact.name).count() < count {
                self.artifact(artifact);
            }
        }
        instances.artifacts.iter().for_each(|artifact| self.artifact(artifact));
    }

    fn capability(&mut self, owner: TypeId, capability: &'a Capability, instances: &Instances<'a>) {
        let Capability { name, ty, properties, attributes, .. } = capability;
        let given = instances.capabilities.get(name.as_str());
        // Any requirement fits a capability whose type is not known.
        let may_be_the_end = instances.has_unknown_end && !self.types[*ty].complete;
        let definitions = self.lineage(owner).flat_map(|it| &it.capabilities);
        let definitions = definitions.filter(|it| it.name == *name);
        if given.is_some() || may_be_the_end || self.mentions.has(name) {
            self.name(*ty);
            definitions.clone().for_each(|it| self.mark(it.name.span(), true));
        }
        let (none, lineage) = (Given::default(), self.lineage(*ty));
        let owners = Some((instances.count, given.unwrap_or(&none)));
        let refined = definitions.clone().flat_map(|it| &it.properties);
        let mut all = refined.chain(lineage.clone().flat_map(|it| &it.properties));
        self.properties(&mut all, properties, owners);
        let refined = definitions.flat_map(|it| &it.attributes);
        self.properties(
            &mut refined.chain(lineage.flat_map(|it| &it.attributes)),
            attributes,
            owners,
        );
    }

    fn interface(&mut self, interface: &'a Interface) {
        self.name(interface.ty);
        let operations = interface.operations.iter();
        let parameters = operations.flat_map(|it| it.inputs.iter().chain(it.outputs.iter()));
        self.pending.extend(interface.inputs.iter().chain(parameters).map(|it| (&it.schema, None)));
    }

    fn artifact(&mut self, artifact: &'a ArtifactDefinition) {
        self.mark(artifact.name.span(), true);
        let mut instances = Instances::default();
        instances.add(&artifact.properties, &[]);
        let ty = named_type(self.types, TypeKind::Artifact, artifact.type_name.as_ref());
        self.members(ty, &instances);
    }

    /// `definitions` are all that `members` are made of, those that they refine too.
    fn properties(
        &mut self,
        definitions: &mut dyn Iterator<Item = &'a Arc<PropertyDefinition>>,
        members: &'a Members<Property>,
        owners: Owners<'_, 'a>,
    ) {
        for definition in definitions {
            let Some(property) = members.get(&definition.name) else { continue };
            let given = owners.and_then(|(_, given)| given.get(definition.name.as_str()));
            let is_left = owners.is_none_or(|(count, _)| given.map_or(0, Vec::len) < count);
            let taken = property.preset.as_ref().filter(|_| is_left);
            let is_touched =
                given.is_some() || owners.is_none() || self.mentions.has(&definition.name);
            // Of a definition that was not understood, nothing says whether it needs a value.
            let is_in_use = is_touched || taken.is_some() || definition.has_errors && is_left;
            self.mark(definition.name.span(), is_in_use);
            if !is_in_use {
                continue;
            }
            self.misread.extend(definition.has_errors.then_some(definition.name.span().file));
            for preset in definition.default.iter().chain(&definition.value) {
                self.mark(preset.span(), taken.is_some_and(|it| it.span() == preset.span()));
            }
            let mut values: Vec<_> = given.into_iter().flatten().copied().chain(taken).collect();
            let is_known = owners.is_some() && !(is_touched && values.is_empty());
            let is_empty = |it: &&Node| {
                it.items().is_some_and(<[_]>::is_empty) || it.entries().is_some_and(<[_]>::is_empty)
            };
            let has_entries = !is_known || !values.iter().all(is_empty);
            let entry_type = definition.schema.entry_schema.iter().flat_map(|it| &it.type_name);
            entry_type.for_each(|name| self.mark(name.span(), has_entries));
            // The default of a type that holds itself would be followed for ever.
            if Arc::ptr_eq(definition, &property.definition) {
                if taken.is_some() && !self.followed.insert(Arc::as_ptr(property).addr()) {
                    values.pop();
                }
                self.pending.push((&property.schema, is_known.then_some(values)));
            }
        }
    }

    /// Follows `values` into the data types of `schema`. A call may give any value.
    fn values(&mut self, schema: &'a Schema, values: Option<Vec<&'a Node>>) {
        let (types, Some(id)) = (self.types, schema.ty) else { return };
        let is_call = |it: &&Node| Call::of(it, types.graph().dialect_at(it)).is_some();
        let values = values.filter(|all| !all.iter().any(is_call));
        if values.as_ref().is_some_and(Vec::is_empty) {
            return;
        }
        self.name(id);
        let is_new = values.is_some() || self.unbounded.insert(id);
        let entries = |value: &'a Node| value.entries().unwrap_or_default();
        if is_new || schema.entry.is_some() {
            let inner = |value: &&'a Node| {
                entries(value).iter().map(|it| &it.value).chain(value.items().unwrap_or_default())
            };
            let inner = values.as_ref().map(|all| all.iter().flat_map(inner).collect());
            self.pending.extend(types.entry_schema(schema).map(|it| (it, inner)));
        }
        if is_new || schema.key.is_some() {
            self.pending.extend(types.key_schema(schema).map(|it| (it, None)));
        }
        if is_new {
            let mut given = Given::default();
            for Entry { key, value } in values.iter().flatten().flat_map(|it| entries(it)) {
                given.entry(key.text().unwrap_or_default()).or_default().push(value);
            }
            let mut definitions = self.lineage(id).flat_map(|it| &it.properties);
            let owners = values.map(|all| (all.len(), &given));
            self.properties(&mut definitions, &types[id].properties, owners);
        }
    }
}

/// Whether `topology` may stand in for a node of any of `all`.
fn is_substitute(types: &Types, topology: &Topology, all: &[(&Unit, Topology)]) -> bool {
    let Some(mappings) = &topology.template.substitution_mappings else { return false };
    let offered = named_type(types, TypeKind::Node, mappings.node_type.as_ref());
    let mut nodes = all.iter().flat_map(|(_, it)| &it.nodes);
    nodes
        .any(|it| it.ty == offered || it.template.is_substituted() && types.derives(offered, it.ty))
}
