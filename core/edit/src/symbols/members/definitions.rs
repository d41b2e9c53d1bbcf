//! The members that types define, and the operations that templates add or assign.

use std::sync::Arc;

use toscope_base::{ItemKind, ItemPath, TypeKind};
use toscope_model::topology::Entity;
use toscope_model::types::{Interface, Members, Operation, Property, Schema, Type, TypeId};
use toscope_syntax::grammar::{
    ArtifactDefinition, CapabilityDefinition, InterfaceDefinition, PropertyDefinition,
    RequirementDefinition, TypeDefinition,
};
use toscope_yaml::Name;

use super::finder::{Finder, Values};

/// The inputs and the operations of an interface.
type InterfaceMembers<'i> = (&'i Members<Property>, &'i Members<Operation>);

impl<'a> Finder<'a> {
    pub fn type_definition(&mut self, id: TypeId, definition: &'a TypeDefinition) {
        let types = self.types;
        let (ty, this) = (&types[id], &[Entity::AnyOf(id)]);
        let path = &ItemPath::type_definition(definition.kind, &definition.name);
        // Copies of a type in several files are one type.
        let original = types.first_of_same_name(id).filter(|&it| it != id);
        let bases: Vec<_> = ty.parent.into_iter().chain(original).map(|it| &types[it]).collect();
        let inherited: Vec<_> = bases.iter().map(|it| [&it.properties, &it.attributes]).collect();
        let written = [&definition.properties[..], &definition.attributes];
        self.value_definitions(path, this, written, [&ty.properties, &ty.attributes], &inherited);
        let whole = Schema { ty: Some(id), ..Schema::default() };
        self.schema_definition(this, &definition.schema, &whole);
        definition.capabilities.iter().for_each(|it| self.capability(path, id, &bases, it));
        definition.requirements.iter().for_each(|it| self.requirement(path, id, &bases, it));
        let interfaces: Vec<_> = bases.iter().map(|it| &it.interfaces).collect();
        self.interfaces(path, this, &interfaces, &definition.interfaces);
        if let Some(body) = &definition.interface {
            let inherited: Vec<_> = bases.iter().map(|it| (&it.inputs, &it.operations)).collect();
            self.operations(path, this, body, (&ty.inputs, &ty.operations), &inherited);
        }
        self.artifacts(path, this, &bases, &definition.artifacts);
        let valid = ty.valid_types.as_deref().unwrap_or_default();
        let targets: Vec<_> = valid.iter().map(|&it| Entity::AnyOf(it)).collect();
        definition.triggers.iter().for_each(|it| self.trigger(this[0], &targets, it));
    }

    /// `written` makes `resolved` of what it `inherited`.
    fn value_definitions(
        &mut self,
        owner: &ItemPath,
        this: &[Entity<'a>],
        written: [&[Arc<PropertyDefinition>]; 2],
        resolved: Values,
        inherited: &[Values],
    ) {
        for (at, kind) in [ItemKind::Property, ItemKind::Attribute].into_iter().enumerate() {
            for name in written[at].iter().map(|it| &it.name) {
                let reflected = (kind == ItemKind::Attribute).then_some(resolved[0]);
                let all = inherited.iter().flatten().copied().chain(reflected);
                let refined: Vec<_> = all.map(|it| Some(it.get(name)?.name())).collect();
                self.define(owner, kind, name, &refined);
            }
            self.parameters(this, written[at], resolved[at]);
        }
    }

    fn capability(
        &mut self,
        owner: &ItemPath,
        id: TypeId,
        bases: &[&Type],
        definition: &CapabilityDefinition,
    ) {
        let (types, name) = (self.types, &definition.name);
        let bases = || bases.iter().filter_map(|it| it.capabilities.get(name));
        let refined: Vec<_> = bases().map(|it| Some(&it.name)).collect();
        self.define(owner, ItemKind::Capability, name, &refined);
        let Some(own) = types[id].capabilities.get(name) else { return };
        let of_type = [&types[own.ty].properties, &types[own.ty].attributes];
        let related = bases().filter(|it| types.derives(own.ty, it.ty));
        let inherited: Vec<_> =
            related.map(|it| [&it.properties, &it.attributes]).chain([of_type]).collect();
        self.value_definitions(
            &owner.capability(name),
            &[Entity::AnyOf(id)],
            [&definition.properties, &definition.attributes],
            [&own.properties, &own.attributes],
            &inherited,
        );
    }

    fn requirement(
        &mut self,
        owner: &ItemPath,
        id: TypeId,
        bases: &[&Type],
        definition: &RequirementDefinition,
    ) {
        let (types, name) = (self.types, &definition.name);
        let refined: Vec<_> =
            bases.iter().map(|it| Some(&it.requirements.get(name)?.name)).collect();
        self.define(owner, ItemKind::Requirement, name, &refined);
        let Some(own) = types[id].requirements.get(name) else { return };
        if let (Some(name), Some(node)) = (&definition.capability, own.node)
            && own.capability_name.as_ref() == Some(name)
        {
            self.refer(name, types[node].capabilities.get(name).map(|it| &it.name));
        }
        let (path, this) = (&owner.requirement(name), &[Entity::Requirement(id, own)]);
        let earlier = own.refinements.iter().take_while(|it| it.name.span() != name.span());
        let ty = own.relationship.unwrap_or(TypeId::UNKNOWN);
        let base = types.relationship_members(ty, &own.refinements[..earlier.count()]);
        let properties = types.properties(&base.properties, &definition.properties, None);
        let attributes = types.properties(&base.attributes, &definition.attributes, None);
        self.value_definitions(
            path,
            this,
            [&definition.properties, &definition.attributes],
            [&properties, &attributes],
            &[[&base.properties, &base.attributes]],
        );
        self.interfaces(path, this, &[&base.interfaces], &definition.interfaces);
        if let Some(filter) = &definition.node_filter {
            let wanted: Vec<_> = own.node.into_iter().chain(own.capability).collect();
            self.filter(&[this[0], Entity::AnyOf(id)], &wanted, filter);
        }
    }

    /// The first of `inherited` is what the interfaces are laid over.
    pub fn interfaces(
        &mut self,
        owner: &ItemPath,
        this: &[Entity<'a>],
        inherited: &[&Members<Interface>],
        written: &[Arc<InterfaceDefinition>],
    ) {
        let (types, none) = (self.types, Members::default());
        for definition in written {
            let name = &definition.name;
            let refined: Vec<_> = inherited.iter().map(|it| Some(&it.get(name)?.name)).collect();
            // Older files call an interface by its type.
            let is_of_type = refined.iter().all(Option::is_none)
                && definition.type_name.is_none()
                && types.lookup(TypeKind::Interface, name).is_some();
            if !is_of_type && !definition.anonymous {
                self.define(owner, ItemKind::Interface, name, &refined);
            }
            let base = types.interface_base(inherited.first().unwrap_or(&&none), definition);
            let (inputs, operations) =
                types.interface_members(&base.inputs, &base.operations, definition);
            let of_type = &types[base.ty];
            let bases = inherited.iter().filter_map(|it| types.find_interface(it, name));
            let inherited: Vec<_> = (bases.map(|it| (&it.inputs, &it.operations)))
                .chain([(&base.inputs, &base.operations), (&of_type.inputs, &of_type.operations)])
                .collect();
            let path = owner.interface(name);
            self.operations(&path, this, definition, (&inputs, &operations), &inherited);
        }
    }

    fn operations(
        &mut self,
        owner: &ItemPath,
        this: &[Entity<'a>],
        written: &InterfaceDefinition,
        (inputs, operations): InterfaceMembers,
        inherited: &[InterfaceMembers],
    ) {
        for name in written.inputs.iter().map(|it| &it.name) {
            let refined: Vec<_> = inherited.iter().map(|it| Some(it.0.get(name)?.name())).collect();
            self.define(owner, ItemKind::Input, name, &refined);
        }
        self.parameters(this, &written.inputs, inputs);
        for definition in &written.operations {
            let name = &definition.name;
            let refined: Vec<_> = inherited.iter().map(|it| operation_name(it.1, name)).collect();
            self.define(owner, ItemKind::Operation, name, &refined);
            let Some(operation) = operations.get(name) else { continue };
            for input in &definition.inputs {
                let bases = inherited.iter().filter_map(|it| Some(&it.1.get(name)?.inputs));
                let refined = bases.chain([inputs]).map(|it| Some(it.get(&input.name)?.name()));
                self.define(
                    &owner.operation(name),
                    ItemKind::Input,
                    &input.name,
                    &Vec::from_iter(refined),
                );
                let own = operation.inputs.get(&input.name).filter(|it| it.schema.ty.is_some());
                self.parameter(this, input, own.or(inputs.get(&input.name)).map(|it| &**it));
            }
            self.parameters(this, &definition.output_definitions, &operation.outputs);
            self.attribute_mappings(this, &definition.outputs);
            definition.implementation.iter().for_each(|it| self.implementation(this, it));
        }
    }

    pub fn artifacts(
        &mut self,
        owner: &ItemPath,
        this: &[Entity<'a>],
        bases: &[&Type],
        written: &[Arc<ArtifactDefinition>],
    ) {
        for artifact in written {
            let refined = bases.iter().map(|it| Some(&it.artifacts.get(&artifact.name)?.name));
            self.define(owner, ItemKind::Artifact, &artifact.name, &Vec::from_iter(refined));
            self.artifact_properties(this, artifact);
        }
    }

    /// It is a file, unless an artifact has its name.
    fn implementation(&mut self, this: &[Entity<'a>], artifact: &ArtifactDefinition) {
        let named = this.first().and_then(|&it| self.scope(None).artifact_of(it, &artifact.name));
        if let (Some(named), None) = (named, &artifact.type_name) {
            self.refer(&artifact.name, Some(&named.name));
        }
        self.artifact_properties(this, artifact);
    }
}

/// The key of its latest definition.
pub(super) fn operation_name<'o>(all: &'o Members<Operation>, name: &str) -> Option<&'o Name> {
    Some(&all.get(name)?.definition.as_ref()?.name)
}
