//! Requirement definitions and assignments (1.3, sections 3.7.3 and 3.8.2; 2.0, chapter 8).

use std::sync::Arc;

use toscope_base::TypeKind;
use toscope_base::diagnostic::{Diagnostic, Rule};
use toscope_base::source::Span;
use toscope_yaml::{Entry, Name, Node};

use super::filter::NodeFilter;
use super::interface::{InterfaceDefinition, InterfaceOwner};
use super::keynames::{Keynames, draft, habit, habit_before, key, keynames, since};
use super::occurrences::Occurrences;
use super::property::{Assignment, PropertyDefinition};
use super::reader::{NamedEntry, Reader};
use crate::dialect::StandardVersion::{V1_3, V2_0};

#[derive(Debug)]
pub struct RequirementDefinition {
    pub name: Name,
    /// A capability type; in 2.0 also the name of a capability of `node`.
    pub capability: Option<Name>,
    pub node: Option<Name>,
    /// The drafts name a node type or a capability type without saying which it is.
    pub node_or_capability: Option<Name>,
    pub relationship: Option<Name>,
    /// Refinements of the relationship type's, as are the attributes and the interfaces.
    pub properties: Vec<Arc<PropertyDefinition>>,
    pub attributes: Vec<Arc<PropertyDefinition>>,
    pub interfaces: Vec<Arc<InterfaceDefinition>>,
    pub node_filter: Option<Arc<NodeFilter>>,
    pub occurrences: Option<Occurrences>,
    pub has_errors: bool,
}

#[derive(Clone, Debug)]
pub struct RequirementAssignment {
    pub name: Name,
    /// From its name to the end of its value.
    pub span: Span,
    /// A node template or a node type.
    pub node: Option<Name>,
    /// Which of the nodes that are made from that template.
    pub node_index: Option<Node>,
    /// A capability of the target, or a capability type.
    pub capability: Option<Name>,
    /// A relationship template or a relationship type.
    pub relationship: Option<Name>,
    /// Of the relationship, as are the attributes and the interfaces.
    pub properties: Vec<Assignment>,
    pub attributes: Vec<Assignment>,
    pub interfaces: Vec<Arc<InterfaceDefinition>>,
    pub node_filter: Option<Arc<NodeFilter>>,
    pub occurrences: Option<Occurrences>,
    /// How many relationships it stands for, if not one.
    pub count: Option<Node>,
    pub optional: bool,
    /// How much of each property of the target's capability it takes.
    pub allocation: Vec<Assignment>,
    pub has_errors: bool,
}

/// In the filter of a requirement, `SELF` is the relationship.
const TO_TARGET: &str = "SELF, TARGET";

pub(super) const DEFINITION: Keynames = keynames(
    "a requirement definition",
    &[
        key("capability"),
        key("node"),
        key("relationship"),
        key("occurrences").renamed("count_range"),
        since(V2_0, "count_range"),
        habit("description"),
        habit("node_filter").kept(),
        draft("type"),
        draft("relationship_type"),
        draft("capability_name"),
        draft("lower_bound"),
        draft("upper_bound"),
        draft("constraints"),
        draft("interfaces"),
    ],
);

pub(super) const DEFINED_RELATIONSHIP: Keynames = keynames(
    "a requirement's relationship",
    &[
        key("type"),
        since(V2_0, "properties"),
        since(V2_0, "attributes"),
        key("interfaces"),
        habit("description"),
    ],
);

pub(super) const ASSIGNMENT: Keynames = keynames(
    "a requirement assignment",
    &[
        key("node"),
        key("capability"),
        key("relationship"),
        key("node_filter"),
        habit_before(V1_3, "occurrences").gone(
            "`count` gives the number of relationships, and `optional: true` lets them be left out",
        ),
        since(V2_0, "count"),
        since(V2_0, "optional"),
        since(V2_0, "allocation"),
        since(V2_0, "directives"),
        draft("type_requirement"),
        draft("relationship_type"),
        draft("properties"),
        draft("interfaces"),
        draft("constraints"),
    ],
);

pub(super) const ASSIGNED_RELATIONSHIP: Keynames = Keynames {
    what: "a requirement's relationship",
    what_in_2_0: None,
    keys: &[
        key("type"),
        key("properties"),
        since(V2_0, "attributes"),
        key("interfaces"),
        habit("description"),
    ],
    stray: Some("the values of a relationship go under its `properties`"),
};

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
        let fields = self.fields_among(named.name.span(), named.body(), &DEFINITION);
        self.description(&fields);
        let node_filter = self.node_filter(fields.get("node_filter"), TO_TARGET);
        let (mut capability, mut node_or_capability) = (None, None);
        if self.dialect.draft_forms {
            // Beside a short form, `capability` is the name of the target's capability.
            node_or_capability =
                self.name(short.or(fields.get("type")).or(fields.get("capability")));
            for (name, kind) in node_or_capability
                .iter()
                .flat_map(|it| [(it, TypeKind::Capability), (it, TypeKind::Node)])
            {
                self.refer(name, kind, false);
            }
        } else if self.dialect.is_2_0() {
            capability = self.name(short.or(fields.get("capability")));
            capability.iter().for_each(|name| self.refer(name, TypeKind::Capability, false));
        } else {
            capability = self.type_name(short.or(fields.get("capability")), TypeKind::Capability);
        }
        let mut relationship = fields.get("relationship").or(fields.get("relationship_type"));
        let (mut interfaces, mut properties, mut attributes) =
            (fields.get("interfaces"), None, None);
        let mut has_errors = fields.has_errors;
        if let Some(long) = relationship.filter(|entry| entry.value.entries().is_some()) {
            let fields = self.fields(long, &DEFINED_RELATIONSHIP);
            (relationship, interfaces) = (fields.get("type"), fields.get("interfaces"));
            (properties, attributes) = (fields.get("properties"), fields.get("attributes"));
            has_errors |= fields.has_errors && self.dialect.is_2_0();
        }
        RequirementDefinition {
            has_errors: has_errors
                || capability.is_none() && short.or(fields.get("capability")).is_some(),
            name: named.name,
            capability,
            node: self.type_name(fields.get("node"), TypeKind::Node),
            node_or_capability,
            relationship: self.type_name(relationship, TypeKind::Relationship),
            properties: self.properties(properties),
            attributes: self.attributes(attributes),
            interfaces: self.interfaces(interfaces, InterfaceOwner::Type),
            node_filter,
            occurrences: self.occurrences(&fields),
        }
    }

    pub fn requirement_assignments(
        &mut self,
        section: Option<&Entry>,
    ) -> Vec<RequirementAssignment> {
        self.list(section).into_iter().map(|named| self.requirement_assignment(named)).collect()
    }

    fn requirement_assignment(&mut self, named: NamedEntry) -> RequirementAssignment {
        let fields = self.fields_among(named.name.span(), named.body(), &ASSIGNMENT);
        let (mut has_errors, mut attributes) = (fields.has_errors, None);
        self.scope_directives(&fields);
        let mut relationship = fields.get("relationship").or(fields.get("relationship_type"));
        let (mut properties, mut interfaces) = (fields.get("properties"), fields.get("interfaces"));
        if let Some(long) = relationship.filter(|entry| entry.value.entries().is_some()) {
            let fields = self.fields(long, &ASSIGNED_RELATIONSHIP);
            relationship = fields.get("type");
            properties = fields.get("properties").or(properties);
            attributes = fields.get("attributes");
            interfaces = fields.get("interfaces").or(interfaces);
            has_errors |= fields.has_errors || !fields.is_map("properties");
        }
        let node_entry = short_form(&named).or(fields.get("node"));
        let (node, node_index) = self.target(node_entry);
        let capability = self.name(fields.get("capability"));
        let relationship = self.name(relationship);
        let kinds = [TypeKind::Node, TypeKind::Capability, TypeKind::Relationship];
        for (name, kind) in [&node, &capability, &relationship].into_iter().zip(kinds) {
            name.iter().for_each(|name| self.refer(name, kind, false));
        }
        RequirementAssignment {
            span: named.span(),
            // Alien4Cloud names the relationship, and the requirement inside it.
            name: self.name(fields.get("type_requirement")).unwrap_or(named.name),
            has_errors: has_errors || node_entry.is_some() && node.is_none(),
            node,
            node_index,
            capability,
            relationship,
            properties: self.assignments(properties),
            attributes: self.assignments(attributes),
            count: fields.value("count"),
            optional: self.boolean(fields.get("optional")).unwrap_or(false),
            allocation: self.assignments(fields.get("allocation")),
            interfaces: self.interfaces(interfaces, InterfaceOwner::Template),
            node_filter: self.node_filter(fields.get("node_filter"), TO_TARGET),
            occurrences: self.occurrences(&fields),
        }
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
                self.report(Diagnostic::error(Rule::WrongShape, entry.place(), message));
                (None, None)
            }
        }
    }
}

/// The entry itself, when its value stands for the most important keyname.
fn short_form<'n>(named: &NamedEntry<'n>) -> Option<&'n Entry> {
    Some(named.entry).filter(|entry| entry.value.entries().is_none() && !entry.value.is_null())
}
