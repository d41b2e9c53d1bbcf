//! Reads requirement definitions and assignments (1.3, sections 3.7.3 and 3.8.2; 2.0, chapter 8).

use std::sync::Arc;

use toscope_base::TypeKind;
use toscope_base::diagnostic::{Diagnostic, Rule};
use toscope_yaml::{Entry, Name, Node};

use super::fields::{Fields, RequirementFields};
use super::named_entry::NamedEntry;
use super::reader::Reader;
use crate::grammar::ast::{InterfaceOwner, RequirementAssignment, RequirementDefinition};
use crate::keynames::DefinitionKind;

/// In the filter of a requirement, `SELF` is the relationship.
const TO_TARGET: &str = "SELF, TARGET";

impl Reader<'_> {
    pub fn requirement_definitions(
        &mut self,
        section: Option<&Entry>,
    ) -> Vec<Arc<RequirementDefinition>> {
        self.list(section)
            .into_iter()
            .map(|named| self.requirement_definition(named).into())
            .collect()
    }

    fn requirement_definition(&mut self, named: NamedEntry) -> RequirementDefinition {
        let short = short_form(&named);
        let own = self.fields_among(
            named.name.span(),
            named.body(),
            DefinitionKind::RequirementDefinition,
        );
        self.description(&own);
        let node_filter = self.node_filter(own.get("node_filter"), TO_TARGET);
        let capability_entry = short.or(own.get("capability"));
        let special = self.special_forms().find_map(|it| it.node_or_capability(self, short, &own));
        let capability = match special {
            Some(_) => None,
            None if self.dialect.is_2_0() => self
                .name(capability_entry)
                .inspect(|it| self.refer(it, TypeKind::Capability, false)),
            None => self.type_name(capability_entry, TypeKind::Capability),
        };
        let fields = self.with_relationship(own, DefinitionKind::DefinedRelationship);
        let mut definition = RequirementDefinition {
            has_errors: fields.own.has_errors
                || self.dialect.is_2_0()
                    && fields.relationship.as_ref().is_some_and(|it| it.has_errors)
                || capability.is_none() && capability_entry.is_some(),
            name: named.name,
            capability,
            node: self.type_name(fields.own.get("node"), TypeKind::Node),
            node_or_capability: special.flatten(),
            relationship: self.type_name(fields.relationship_type(), TypeKind::Relationship),
            properties: self.properties(fields.of_relationship("properties")),
            attributes: self.attributes(fields.of_relationship("attributes")),
            interfaces: self.interfaces(fields.of_relationship("interfaces"), InterfaceOwner::Type),
            node_filter,
            occurrences: self.occurrences(&fields.own),
        };
        self.special_forms()
            .for_each(|it| it.extend_requirement_definition(self, &fields, &mut definition));
        definition
    }

    pub fn requirement_assignments(
        &mut self,
        section: Option<&Entry>,
    ) -> Vec<RequirementAssignment> {
        self.list(section).into_iter().map(|named| self.requirement_assignment(named)).collect()
    }

    pub fn requirement_assignment(&mut self, named: NamedEntry) -> RequirementAssignment {
        let own = self.fields_among(
            named.name.span(),
            named.body(),
            DefinitionKind::RequirementAssignment,
        );
        let directives = self.scope_directives(&own);
        let fields = self.with_relationship(own, DefinitionKind::AssignedRelationship);
        let own = &fields.own;
        let node_entry = short_form(&named).or(own.get("node"));
        let (node, node_index) = self.target(node_entry);
        let capability = self.name(own.get("capability"));
        let relationship = self.name(fields.relationship_type());
        let kinds = [TypeKind::Node, TypeKind::Capability, TypeKind::Relationship];
        for (name, kind) in [&node, &capability, &relationship].into_iter().zip(kinds) {
            name.iter().for_each(|name| self.refer(name, kind, false));
        }
        let has_errors = |long: &Fields| long.has_errors || !long.is_map("properties");
        let mut assignment = RequirementAssignment {
            span: named.span(),
            name: named.name,
            has_errors: own.has_errors
                || fields.relationship.as_ref().is_some_and(has_errors)
                || node_entry.is_some() && node.is_none(),
            node,
            node_index,
            capability,
            relationship,
            properties: self.assignments(fields.of_relationship("properties")),
            attributes: self.assignments(fields.of_relationship("attributes")),
            directives,
            is_conditional: false,
            count: own.value("count"),
            optional: self.boolean(own.get("optional")).unwrap_or(false),
            allocation: self.assignments(own.get("allocation")),
            interfaces: self
                .interfaces(fields.of_relationship("interfaces"), InterfaceOwner::Template),
            node_filter: self.node_filter(own.get("node_filter"), TO_TARGET),
            occurrences: self.occurrences(own),
        };
        self.special_forms()
            .for_each(|it| it.extend_requirement_assignment(self, &fields, &mut assignment));
        assignment
    }

    fn with_relationship<'n>(
        &mut self,
        own: Fields<'n>,
        kind: DefinitionKind,
    ) -> RequirementFields<'n> {
        let long = own.get("relationship").filter(|entry| entry.value.entries().is_some());
        RequirementFields { relationship: long.map(|entry| self.fields(entry, kind)), own }
    }

    fn target(&mut self, entry: Option<&Entry>) -> (Option<Name>, Option<Node>) {
        match entry
            .and_then(|it| Some((it, it.value.items()?)))
            .filter(|_| self.dialect.counts_relationships())
        {
            None => (self.name(entry), None),
            Some((_, [node, index])) => (self.item_name(node), Some(index.clone())),
            Some((entry, _)) => {
                let message = "a target in a list is the name of a node template and an index";
                self.report(Diagnostic::error(Rule::WrongShape, entry.error_span(), message));
                (None, None)
            }
        }
    }
}

/// The entry itself, when its value stands for the most important keyname.
fn short_form<'n>(named: &NamedEntry<'n>) -> Option<&'n Entry> {
    Some(named.entry).filter(|entry| entry.value.entries().is_none() && !entry.value.is_null())
}
