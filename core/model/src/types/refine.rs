//! Lays the members that a type defines over those that it inherits (1.3, section 3.6.10.6).
//!
//! Nothing is refused here. Whether a refinement is allowed is for the checks to say.

use std::sync::Arc;

use toscope_base::{TypeKind, limits};
use toscope_syntax::grammar::{
    CapabilityDefinition, InterfaceDefinition, PropertyDefinition, RequirementDefinition,
    Restriction, SchemaDefinition,
};
use toscope_yaml::{Name, Node};

use super::{
    Capability, Interface, Members, Operation, Property, RelationshipMembers, Requirement, Schema,
    TypeId, Types, short_name,
};

impl Types {
    pub fn properties(
        &self,
        inherited: &Members<Property>,
        own: &[Arc<PropertyDefinition>],
        owner: Option<TypeId>,
    ) -> Members<Property> {
        let property = |definition: &Arc<PropertyDefinition>| {
            let base = inherited.get(&definition.name).map(|base| &**base);
            (definition.name.clone(), self.property(base, definition, owner))
        };
        inherited.with(own.iter().map(property))
    }

    fn property(
        &self,
        base: Option<&Property>,
        definition: &Arc<PropertyDefinition>,
        owner: Option<TypeId>,
    ) -> Property {
        if self.graph().dialect_at(definition.name.node()).blueprint {
            return self.blueprint_property(base, definition, owner);
        }
        let schema = self.schema(base.map(|base| &base.schema), &definition.schema);
        let same_type = base.filter(|base| self.keeps_type(&base.schema, schema.ty));
        let own_preset = definition.value.clone().or_else(|| definition.default.clone());
        // Before 1.3 a value in a definition is a convention of tools, which take it as a default.
        let fixes = self.refines(definition.name.node());
        Property {
            definition: definition.clone(),
            owner: base.map_or(owner, |base| base.owner),
            schema,
            description: definition.description.clone().or_else(|| base?.description.clone()),
            required: match (&definition.required, base) {
                (Some((required, _)), _) => *required,
                (None, Some(base)) => base.required,
                (None, None) => !definition.has_errors,
            },
            fixed: fixes && definition.value.is_some()
                || own_preset.is_none() && same_type.is_some_and(|it| it.fixed),
            mapped: definition.mapping.is_some() || base.is_some_and(|base| base.mapped),
            preset: own_preset.or_else(|| same_type?.preset.clone()),
        }
    }

    pub fn schema(&self, base: Option<&Schema>, own: &SchemaDefinition) -> Schema {
        let ty = own.type_name.as_ref().map(|name| self.resolve(TypeKind::Data, name));
        let ty = ty.or_else(|| base?.ty);
        let base = base.filter(|base| self.keeps_type(base, ty));
        let inner = |base: Option<&Arc<Schema>>, own: &Option<Box<SchemaDefinition>>| match own {
            Some(own) => Some(Arc::new(self.schema(base.map(|base| &**base), own))),
            None => base.cloned(),
        };
        let kept =
            base.filter(|_| own.constraints.first().is_none_or(|it| self.refines(&it.operand)));
        Schema {
            ty,
            key: inner(base.and_then(|base| base.key.as_ref()), &own.key_schema),
            entry: inner(base.and_then(|base| base.entry.as_ref()), &own.entry_schema),
            ..Schema::constrained(kept, &own.constraints)
        }
    }

    /// Whether the file that holds `place` refines what it defines again, or replaces it.
    fn refines(&self, place: &Node) -> bool {
        self.graph().unit(place.span().file).is_some_and(|unit| unit.template.dialect.refines)
    }

    /// What was said of the old type makes no sense for an unrelated new one.
    fn keeps_type(&self, base: &Schema, ty: Option<TypeId>) -> bool {
        base.ty.zip(ty).is_none_or(|(old, new)| old == new || self.derives(new, old))
    }

    pub(super) fn capabilities(
        &self,
        inherited: &Members<Capability>,
        own: &[Arc<CapabilityDefinition>],
        owner: TypeId,
    ) -> Members<Capability> {
        inherited.with(own.iter().map(|definition| {
            let base = inherited.get(&definition.name).map(|base| &**base);
            let ty =
                definition.type_name.as_ref().map(|name| self.resolve(TypeKind::Capability, name));
            let ty = ty.or(base.map(|base| base.ty)).unwrap_or(TypeId::UNKNOWN);
            let (properties, attributes) = self.capability_members(base, ty);
            let sources =
                self.type_list(&[TypeKind::Node], definition.valid_source_types.as_deref());
            let inherited_sources = base
                .filter(|base| self.derives(ty, base.ty))
                .and_then(|it| it.valid_source_types.clone());
            let relationships = self
                .type_list(
                    &[TypeKind::Relationship],
                    definition.valid_relationship_types.as_deref(),
                )
                .or_else(|| base.filter(|base| base.ty == ty)?.valid_relationship_types.clone())
                .or_else(|| self[ty].restriction(Restriction::Relationships).map(Into::into));
            let capability = Capability {
                name: definition.name.clone(),
                valid_relationship_types: relationships,
                ty,
                properties: self.properties(&properties, &definition.properties, Some(owner)),
                attributes: self.properties(&attributes, &definition.attributes, Some(owner)),
                valid_source_types: match &self[ty].valid_types {
                    _ if sources.is_some() => sources,
                    Some(of_type) if base.is_none_or(|base| base.ty != ty) => Some(of_type.clone()),
                    // A capability of a new type serves a new purpose, and so other sources.
                    _ => inherited_sources.filter(|_| base.is_some_and(|base| base.ty == ty)),
                },
                occurrences: definition.occurrences.or_else(|| base?.occurrences),
            };
            (definition.name.clone(), capability)
        }))
    }

    /// The properties and attributes that a definition of a capability of type `ty` starts from.
    pub fn capability_members(
        &self,
        base: Option<&Capability>,
        ty: TypeId,
    ) -> (Members<Property>, Members<Property>) {
        let of_type = &self[ty];
        match base {
            Some(base) if base.ty == ty => (base.properties.clone(), base.attributes.clone()),
            Some(base) if self.derives(ty, base.ty) => {
                // What the parent node type said about its capability still holds.
                let carry = |new: &Members<Property>,
                             old: &Members<Property>,
                             plain: &Members<Property>| {
                    let refined = old.iter().filter(|it| {
                        plain.get(it.name()).is_none_or(|plain| !Arc::ptr_eq(plain, it))
                    });
                    let refined: Vec<_> = refined.map(|it| it.definition.clone()).collect();
                    self.properties(new, &refined, None)
                };
                let plain = &self[base.ty];
                (
                    carry(&of_type.properties, &base.properties, &plain.properties),
                    carry(&of_type.attributes, &base.attributes, &plain.attributes),
                )
            }
            _ => (of_type.properties.clone(), of_type.attributes.clone()),
        }
    }

    pub(super) fn requirements(
        &self,
        inherited: &Members<Requirement>,
        own: &[Arc<RequirementDefinition>],
    ) -> Members<Requirement> {
        inherited.with(own.iter().map(|definition| {
            let base = inherited.get(&definition.name);
            let resolve =
                |kind, name: &Option<Name>| name.as_ref().map(|name| self.resolve(kind, name));
            let mut capability = resolve(TypeKind::Capability, &definition.capability);
            let mut node = resolve(TypeKind::Node, &definition.node);
            if let Some(name) = &definition.node_or_capability {
                match (self.lookup(TypeKind::Capability, name), self.lookup(TypeKind::Node, name)) {
                    (None, Some(ty)) => node = Some(ty),
                    (ty, _) => capability = Some(ty.unwrap_or(TypeId::UNKNOWN)),
                }
            }
            let narrows = self.graph().dialect_at(definition.name.node()).must_narrow();
            let mut capability_name = base.and_then(|base| base.capability_name.clone());
            if let Some(name) = definition
                .capability
                .as_ref()
                .filter(|_| narrows && capability == Some(TypeId::UNKNOWN))
                && let Some(ty) =
                    node.or_else(|| base?.node).and_then(|node| self.written_capability(node, name))
            {
                (capability, capability_name) = (Some(ty), Some(name.clone()));
            }
            let mut refinements = base.map(|base| base.refinements.clone()).unwrap_or_default();
            let refines = definition.properties.len()
                + definition.attributes.len()
                + definition.interfaces.len()
                > 0;
            let adds = narrows && (refines || definition.node_filter.is_some());
            let is_past_limit = adds && refinements.len() == limits::REQUIREMENT_REFINEMENTS;
            let mut filters = base.map(|base| base.filters.clone()).unwrap_or_default();
            if adds && !is_past_limit {
                refinements.push(definition.clone());
                filters.extend(definition.node_filter.clone());
            } else if let Some(own) = definition.node_filter.as_ref().filter(|_| !narrows) {
                filters = vec![own.clone()];
            }
            // A requirement for another capability may well be met by another type of node.
            let related = |base: &&Arc<Requirement>| {
                narrows
                    || capability.is_none()
                    || capability == base.capability && self.refines(definition.name.node())
            };
            let requirement = Requirement {
                name: definition.name.clone(),
                capability_name,
                refinements,
                filters,
                is_past_limit,
                capability: capability.or_else(|| base?.capability),
                node: node.or_else(|| base.filter(related)?.node),
                relationship: resolve(TypeKind::Relationship, &definition.relationship)
                    .or_else(|| base?.relationship),
                occurrences: definition.occurrences.or_else(|| base?.occurrences),
            };
            (definition.name.clone(), requirement)
        }))
    }

    /// The type of a capability of `node`, which may not have its members yet.
    fn written_capability(&self, node: TypeId, name: &Name) -> Option<TypeId> {
        // Nor have its cycles been broken.
        for ty in self.ancestors(node).take(self.count()).map(|ty| &self[ty]) {
            if ty.complete {
                return Some(ty.capabilities.get(name)?.ty);
            }
            let own = ty.definition.iter().flat_map(|it| &it.capabilities);
            if let Some(written) =
                own.filter(|it| it.name == *name).find_map(|it| it.type_name.as_ref())
            {
                return Some(self.resolve(TypeKind::Capability, written));
            }
        }
        None
    }

    pub fn relationship_members(
        &self,
        ty: TypeId,
        refinements: &[Arc<RequirementDefinition>],
    ) -> RelationshipMembers {
        let ty = &self[ty];
        let plain = RelationshipMembers {
            properties: ty.properties.clone(),
            attributes: ty.attributes.clone(),
            interfaces: ty.interfaces.clone(),
        };
        refinements.iter().fold(plain, |base, own| RelationshipMembers {
            properties: self.properties(&base.properties, &own.properties, None),
            attributes: self.properties(&base.attributes, &own.attributes, None),
            interfaces: self.interfaces(&base.interfaces, &own.interfaces),
        })
    }

    pub fn interfaces(
        &self,
        inherited: &Members<Interface>,
        own: &[Arc<InterfaceDefinition>],
    ) -> Members<Interface> {
        inherited.with(own.iter().filter(|definition| !definition.anonymous).map(|definition| {
            let base = self.interface_base(inherited, definition);
            let (inputs, operations) =
                self.interface_members(&base.inputs, &base.operations, definition);
            (base.name.clone(), Interface { inputs, operations, ..base })
        }))
    }

    /// The interface that `definition` refines: an inherited one, or a new one of its type.
    pub fn interface_base(
        &self,
        inherited: &Members<Interface>,
        definition: &InterfaceDefinition,
    ) -> Interface {
        let base = self.find_interface(inherited, &definition.name);
        let ty = match (&definition.type_name, base) {
            (Some(name), _) => self.resolve(TypeKind::Interface, name),
            (None, Some(base)) => base.ty,
            (None, None) => self.resolve(TypeKind::Interface, &definition.name),
        };
        let name = base.map_or(&definition.name, |base| &base.name).clone();
        let of_type = &self[ty];
        let (inputs, operations) = match base {
            Some(base) if base.ty == ty => (base.inputs.clone(), base.operations.clone()),
            Some(base) => {
                let inputs: Vec<_> =
                    base.inputs.iter().map(|input| input.definition.clone()).collect();
                let kept = base
                    .operations
                    .entries()
                    .map(|(name, it)| (name.clone(), Operation::clone(it)));
                (self.properties(&of_type.inputs, &inputs, None), of_type.operations.with(kept))
            }
            None => (of_type.inputs.clone(), of_type.operations.clone()),
        };
        Interface { name, ty, inputs, operations }
    }

    /// An interface goes by its name, and in older files by the name of its type.
    pub fn find_interface<'a>(
        &self,
        interfaces: &'a Members<Interface>,
        name: &Name,
    ) -> Option<&'a Interface> {
        let by_type = || {
            let ty = self.lookup(TypeKind::Interface, name)?;
            interfaces.iter().find(|interface| self.derives(interface.ty, ty))
        };
        interfaces.get(name).or_else(by_type).map(|interface| &**interface)
    }

    /// The one that has the operation of `call`, or may have it.
    pub fn called_interface<'i>(
        &self,
        interfaces: &'i Members<Interface>,
        call: &str,
    ) -> Option<&'i Interface> {
        let (interface, operation) = call.rsplit_once('.').unwrap_or(("", call));
        let by_type = |it: &Interface| {
            self.ancestors(it.ty)
                .any(|ty| self[ty].name() == interface || short_name(self[ty].name()) == interface)
        };
        let mut named = interfaces.iter().filter(|it| it.name.as_str() == interface || by_type(it));
        let found =
            named.find(|it| it.operations.get(operation).is_some() || !self[it.ty].complete);
        found.map(|it| &**it)
    }

    pub fn interface_members(
        &self,
        inputs: &Members<Property>,
        operations: &Members<Operation>,
        own: &InterfaceDefinition,
    ) -> (Members<Property>, Members<Operation>) {
        let refined = own.operations.iter().map(|definition| {
            let base = operations
                .get(&definition.name)
                .filter(|_| !self.graph().dialect_at(definition.name.node()).blueprint)
                .map(|base| Operation::clone(base))
                .unwrap_or_default();
            let operation = Operation {
                definition: Some(definition.clone()),
                notification: definition.notification,
                inputs: self.properties(&base.inputs, &definition.inputs, None),
                outputs: self.properties(&base.outputs, &definition.output_definitions, None),
            };
            (definition.name.clone(), operation)
        });
        (self.properties(inputs, &own.inputs, None), operations.with(refined))
    }
}
