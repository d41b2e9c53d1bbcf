//! Requirement definitions and assignments (1.3, sections 3.7.3 and 3.8.2).

use std::fmt;
use std::sync::Arc;

use super::filter::NodeFilter;
use super::interface::{InterfaceDefinition, Site};
use super::keynames::{Fields, Keynames, draft, habit, habit_before, key, keynames};
use super::property::Assignment;
use super::reader::{Named, Reader};
use super::types::TypeKind;
use crate::diagnostic::{Diagnostic, Rule};
use crate::dialect::Level::V1_3;
use crate::source::Span;
use crate::yaml::{Entry, Name, Node};

#[derive(Debug)]
pub(crate) struct RequirementDefinition {
    pub name: Name,
    pub capability: Option<Name>,
    pub node: Option<Name>,
    /// The drafts name a node type or a capability type without saying which it is.
    pub node_or_capability: Option<Name>,
    pub relationship: Option<Name>,
    pub interfaces: Vec<Arc<InterfaceDefinition>>,
    pub occurrences: Option<Occurrences>,
    pub garbled: bool,
}

#[derive(Clone, Debug)]
pub(crate) struct RequirementAssignment {
    pub name: Name,
    /// From its name to the end of its value.
    pub span: Span,
    /// A node template or a node type.
    pub node: Option<Name>,
    /// A capability of the target, or a capability type.
    pub capability: Option<Name>,
    /// A relationship template or a relationship type.
    pub relationship: Option<Name>,
    /// Of the relationship, as are the interfaces.
    pub properties: Vec<Assignment>,
    pub interfaces: Vec<Arc<InterfaceDefinition>>,
    pub node_filter: Option<Arc<NodeFilter>>,
    pub occurrences: Option<Occurrences>,
    pub garbled: bool,
}

/// How many relationships there may be.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Occurrences {
    pub least: u64,
    /// `None` is unbounded.
    pub most: Option<u64>,
    pub span: Span,
}

impl Occurrences {
    pub fn is_within(&self, outer: &Occurrences) -> bool {
        self.least >= outer.least && self.most.unwrap_or(u64::MAX) <= outer.most.unwrap_or(u64::MAX)
    }
}

impl fmt::Display for Occurrences {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.most {
            Some(most) => write!(f, "[{}, {most}]", self.least),
            None => write!(f, "[{}, UNBOUNDED]", self.least),
        }
    }
}

const DEFINITION: Keynames = keynames(
    "a requirement definition",
    &[
        key("capability"),
        key("node"),
        key("relationship"),
        key("occurrences"),
        habit("description"),
        habit("node_filter"),
        draft("type"),
        draft("relationship_type"),
        draft("capability_name"),
        draft("lower_bound"),
        draft("upper_bound"),
        draft("constraints"),
        draft("interfaces"),
    ],
);

const DEFINED_RELATIONSHIP: Keynames = keynames(
    "a requirement's relationship",
    &[key("type"), key("interfaces"), habit("description")],
);

const ASSIGNMENT: Keynames = keynames(
    "a requirement assignment",
    &[
        key("node"),
        key("capability"),
        key("relationship"),
        key("node_filter"),
        habit_before(V1_3, "occurrences"),
        draft("type_requirement"),
        draft("relationship_type"),
        draft("properties"),
        draft("interfaces"),
        draft("constraints"),
    ],
);

const ASSIGNED_RELATIONSHIP: Keynames = Keynames {
    what: "a requirement's relationship",
    keys: &[key("type"), key("properties"), key("interfaces"), habit("description")],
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

    fn requirement_definition(&mut self, named: Named) -> RequirementDefinition {
        let short = short_form(&named);
        let fields = self.fields_among(named.name.span(), named.body(), &DEFINITION);
        self.description(&fields);
        self.node_filter(fields.get("node_filter"));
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
        } else {
            capability = self.type_name(short.or(fields.get("capability")), TypeKind::Capability);
        }
        let mut relationship = fields.get("relationship").or(fields.get("relationship_type"));
        let mut interfaces = fields.get("interfaces");
        if let Some(long) = relationship.filter(|entry| entry.value.entries().is_some()) {
            let fields = self.fields(long, &DEFINED_RELATIONSHIP);
            (relationship, interfaces) = (fields.get("type"), fields.get("interfaces"));
        }
        RequirementDefinition {
            garbled: fields.garbled
                || capability.is_none() && short.or(fields.get("capability")).is_some(),
            name: named.name,
            capability,
            node: self.type_name(fields.get("node"), TypeKind::Node),
            node_or_capability,
            relationship: self.type_name(relationship, TypeKind::Relationship),
            interfaces: self.interfaces(interfaces, Site::Type),
            occurrences: self.occurrences(&fields),
        }
    }

    pub fn requirement_assignments(
        &mut self,
        section: Option<&Entry>,
    ) -> Vec<RequirementAssignment> {
        self.list(section).into_iter().map(|named| self.requirement_assignment(named)).collect()
    }

    fn requirement_assignment(&mut self, named: Named) -> RequirementAssignment {
        let fields = self.fields_among(named.name.span(), named.body(), &ASSIGNMENT);
        let mut garbled = fields.garbled;
        let mut relationship = fields.get("relationship").or(fields.get("relationship_type"));
        let (mut properties, mut interfaces) = (fields.get("properties"), fields.get("interfaces"));
        if let Some(long) = relationship.filter(|entry| entry.value.entries().is_some()) {
            let fields = self.fields(long, &ASSIGNED_RELATIONSHIP);
            relationship = fields.get("type");
            properties = fields.get("properties").or(properties);
            interfaces = fields.get("interfaces").or(interfaces);
            garbled |= fields.garbled || !fields.is_map("properties");
        }
        let node_entry = short_form(&named).or(fields.get("node"));
        let node = self.name(node_entry);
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
            garbled: garbled || node_entry.is_some() && node.is_none(),
            node,
            capability,
            relationship,
            properties: self.assignments(properties),
            interfaces: self.interfaces(interfaces, Site::Template),
            node_filter: self.node_filter(fields.get("node_filter")),
            occurrences: self.occurrences(&fields),
        }
    }

    pub fn occurrences(&mut self, fields: &Fields) -> Option<Occurrences> {
        let (least, most, span) = match fields.get("occurrences") {
            Some(entry) => match entry.value.items() {
                Some([least, most]) => (Some(least), Some(most), entry.value.span()),
                _ => {
                    self.wrong_shape(entry, "two bounds, such as `[0, UNBOUNDED]`");
                    return None;
                }
            },
            None => {
                let [least, most] =
                    ["lower_bound", "upper_bound"].map(|it| Some(&fields.get(it)?.value));
                (least, most, most.or(least)?.span())
            }
        };
        let least = least.map_or(Some(1), |node| self.bound(node, "an integer of 0 or more"))?;
        let most = match most {
            None => Some(least.max(1)),
            Some(node) if node.text().is_some_and(|it| it.eq_ignore_ascii_case("UNBOUNDED")) => {
                None
            }
            Some(node) => Some(self.bound(node, "an integer of 0 or more, or `UNBOUNDED`")?),
        };
        if most.is_some_and(|most| most < least) {
            let message = "the lower bound is greater than the upper bound";
            self.report(Diagnostic::error(Rule::InvalidOccurrences, span, message));
            return None;
        }
        Some(Occurrences { least, most, span })
    }

    fn bound(&mut self, node: &Node, expected: &str) -> Option<u64> {
        let bound = node.text().and_then(|text| text.parse().ok());
        if bound.is_none() {
            let message = format!("this bound is {expected}, but here it is {}", node.describe());
            self.report(Diagnostic::error(Rule::InvalidOccurrences, node.span(), message));
        }
        bound
    }
}

/// The entry itself, when its value stands for the most important keyname.
fn short_form<'n>(named: &Named<'n>) -> Option<&'n Entry> {
    Some(named.entry).filter(|entry| entry.value.entries().is_none() && !entry.value.is_null())
}
