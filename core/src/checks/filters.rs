//! Node filters (1.3, sections 3.6.4 and 3.6.5).

use super::Context;
use crate::diagnostic::Rule;
use crate::grammar::{NodeFilter, PropertyFilter, TypeKind};
use crate::topology::Entity;
use crate::types::{Members, Property, TypeId};
use crate::yaml::Name;

impl<'a> Context<'a> {
    /// `wanted` is the type of the nodes that it chooses among, if that is known.
    pub(super) fn node_filter(
        &mut self,
        this: Option<Entity<'a>>,
        wanted: Option<TypeId>,
        filter: &'a NodeFilter,
    ) {
        let id = wanted.unwrap_or(TypeId::UNKNOWN);
        let ty = &self.types[id];
        self.property_filters(this, id, &ty.properties, &filter.properties);
        for (name, filters) in &filter.capabilities {
            let (capability, properties) =
                match (ty.capabilities.get(name), self.types.lookup(TypeKind::Capability, name)) {
                    (Some(capability), _) => (capability.ty, &capability.properties),
                    (None, Some(capability)) => (capability, &self.types[capability].properties),
                    (None, None) => {
                        if name.contains(['.', ':']) {
                            self.type_reference(&[TypeKind::Capability], name);
                        } else {
                            self.slip(
                                Rule::UnknownCapability,
                                "capability",
                                id,
                                name,
                                ty.capabilities.names(),
                            );
                        }
                        (TypeId::UNKNOWN, &self.types[TypeId::UNKNOWN].properties)
                    }
                };
            self.property_filters(this, capability, properties, filters);
        }
    }

    fn property_filters(
        &mut self,
        this: Option<Entity<'a>>,
        ty: TypeId,
        known: &Members<Property>,
        filters: &'a [PropertyFilter],
    ) {
        for PropertyFilter { name, constraints } in filters {
            match known.get(name).or_else(|| self.types[ty].attributes.get(name)) {
                Some(property) => self.values().constraints(constraints, property.schema.ty),
                None => self.slip(Rule::UnknownProperty, "property", ty, name, known.names()),
            }
            constraints.iter().for_each(|constraint| self.calls(this, &constraint.operand));
        }
    }

    /// A node of a derived type may have what this type lacks, so only a likely slip is reported.
    fn slip<'n>(
        &mut self,
        rule: Rule,
        what: &str,
        ty: TypeId,
        name: &Name,
        known: impl Iterator<Item = &'n str> + Clone,
    ) {
        if self.closest(name, known.clone()).is_some() {
            self.unknown_member(rule, what, ty, name, known);
        }
    }
}
