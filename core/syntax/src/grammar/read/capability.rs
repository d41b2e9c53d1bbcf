//! Reads capability definitions and assignments (1.3, sections 3.7.2 and 3.8.1).

use std::sync::Arc;

use toscope_base::TypeKind;
use toscope_yaml::Entry;

use super::named_entry::NamedEntry;
use super::reader::Reader;
use crate::grammar::ast::{CapabilityAssignment, CapabilityDefinition};
use crate::keynames::DefinitionKind;

impl Reader<'_> {
    pub fn capability_definitions(
        &mut self,
        section: Option<&Entry>,
    ) -> Vec<Arc<CapabilityDefinition>> {
        self.map(section)
            .into_iter()
            .map(|named| self.capability_definition(named).into())
            .collect()
    }

    fn capability_definition(&mut self, named: NamedEntry) -> CapabilityDefinition {
        let short =
            Some(named.entry).filter(|it| it.value.entries().is_none() && !it.value.is_null());
        let fields = self.fields_among(
            named.name.span(),
            named.body(),
            DefinitionKind::CapabilityDefinition,
        );
        self.description(&fields);
        let type_entry = short.or(fields.get("type"));
        let type_name = self.type_name(type_entry, TypeKind::Capability);
        CapabilityDefinition {
            name: named.name,
            has_errors: fields.has_errors || type_entry.is_some() && type_name.is_none(),
            type_name,
            properties: self.properties(fields.get("properties")),
            attributes: self.attributes(fields.get("attributes")),
            valid_source_types: self.type_names(
                fields.get("valid_source_node_types").or(fields.get("valid_source_types")),
                TypeKind::Node,
            ),
            valid_relationship_types: self
                .type_names(fields.get("valid_relationship_types"), TypeKind::Relationship),
            occurrences: self.occurrences(&fields),
        }
    }

    pub fn capability_assignments(&mut self, section: Option<&Entry>) -> Vec<CapabilityAssignment> {
        let sections = self.map(section);
        let assignment = |named: NamedEntry| {
            let fields = self.fields(named.entry, DefinitionKind::CapabilityAssignment);
            CapabilityAssignment {
                directives: self.scope_directives(&fields),
                name: named.name,
                properties: self.assignments(fields.get("properties")),
                attributes: self.attribute_assignments(fields.get("attributes")),
                occurrences: self.occurrences(&fields),
                has_errors: fields.has_errors || !fields.is_map("properties"),
            }
        };
        sections.into_iter().map(assignment).collect()
    }
}
