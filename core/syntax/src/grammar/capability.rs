//! Capability definitions and assignments (1.3, sections 3.7.2 and 3.8.1).

use std::sync::Arc;

use toscope_base::TypeKind;
use toscope_yaml::{Entry, Name};

use super::keynames::{Keynames, draft, key, keynames, since};
use super::occurrences::Occurrences;
use super::property::{Assignment, PropertyDefinition};
use super::reader::{NamedEntry, Reader};
use crate::dialect::StandardVersion::{V1_3, V2_0};

#[derive(Debug)]
pub struct CapabilityDefinition {
    pub name: Name,
    pub type_name: Option<Name>,
    pub properties: Vec<Arc<PropertyDefinition>>,
    pub attributes: Vec<Arc<PropertyDefinition>>,
    pub valid_source_types: Option<Vec<Name>>,
    pub valid_relationship_types: Option<Vec<Name>>,
    pub occurrences: Option<Occurrences>,
    pub has_errors: bool,
}

#[derive(Clone, Debug)]
pub struct CapabilityAssignment {
    pub name: Name,
    pub properties: Vec<Assignment>,
    pub attributes: Vec<Assignment>,
    pub occurrences: Option<Occurrences>,
    pub has_errors: bool,
}

const ALLOCATION: &str = "any number of relationships may end at a capability; `allocation` in a requirement assignment limits them";
pub(super) const DEFINITION: Keynames = keynames(
    "a capability definition",
    &[
        key("type"),
        key("description"),
        key("properties"),
        key("attributes"),
        key("valid_source_types").renamed("valid_source_node_types"),
        since(V2_0, "valid_source_node_types"),
        since(V2_0, "valid_relationship_types"),
        key("occurrences").gone(ALLOCATION),
        draft("lower_bound"),
        draft("upper_bound"),
    ],
);

pub(super) const ASSIGNMENT: Keynames = Keynames {
    what: "a capability assignment",
    what_in_2_0: None,
    keys: &[
        key("properties"),
        key("attributes"),
        since(V1_3, "occurrences").gone(ALLOCATION),
        since(V2_0, "directives"),
    ],
    stray: Some("the values of a capability go under its `properties`"),
};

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
        let fields = self.fields_among(named.name.span(), named.body(), &DEFINITION);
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
            let fields = self.fields(named.entry, &ASSIGNMENT);
            self.scope_directives(&fields);
            CapabilityAssignment {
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
