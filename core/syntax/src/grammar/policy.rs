//! Groups, policies and triggers (1.3, sections 3.6.21, 3.6.22, 3.8.5 and 3.8.6).

use std::sync::Arc;

use toscope_base::TypeKind;
use toscope_yaml::{Entry, Name, Node};

use super::interface::{InterfaceDefinition, InterfaceOwner};
use super::keynames::{Keynames, deprecated_in, draft, habit, habit_before, key, keynames};
use super::property::Assignment;
use super::reader::{NamedEntry, Reader};
use super::workflow::Activity;
use crate::dialect::StandardVersion::{V1_1, V1_3};

#[derive(Debug)]
pub struct Group {
    pub name: Name,
    pub type_name: Option<Name>,
    pub properties: Vec<Assignment>,
    pub attributes: Vec<Assignment>,
    pub members: Vec<Name>,
    pub interfaces: Vec<Arc<InterfaceDefinition>>,
    pub has_errors: bool,
}

#[derive(Debug)]
pub struct Policy {
    pub name: Name,
    pub type_name: Option<Name>,
    pub properties: Vec<Assignment>,
    pub targets: Vec<Name>,
    pub triggers: Vec<Trigger>,
    pub has_errors: bool,
}

#[derive(Debug)]
pub struct Trigger {
    pub name: Name,
    /// Of its target filter: a node template or a node type, and then a requirement and a capability.
    pub node: Option<Name>,
    pub requirement: Option<Name>,
    pub capability: Option<Name>,
    /// In 2.0, an expression.
    pub condition: Option<Node>,
    pub actions: Vec<Activity>,
}

pub(super) const GROUP: Keynames = keynames(
    "a group",
    &[
        key("type"),
        key("description"),
        key("metadata"),
        key("properties"),
        key("attributes"),
        key("members"),
        deprecated_in(V1_3, "interfaces"),
        draft("policies"),
    ],
);

pub(super) const POLICY: Keynames = keynames(
    "a policy",
    &[
        key("type"),
        key("description"),
        key("metadata"),
        key("properties"),
        key("targets"),
        habit_before(V1_1, "triggers"),
    ],
);

pub(super) const TRIGGER: Keynames = keynames(
    "a trigger",
    &[
        key("description"),
        key("event"),
        deprecated_in(V1_3, "event_type").renamed("event"),
        key("schedule").gone("its `condition` says when it acts"),
        key("target_filter").gone("the policy's `targets` and its `condition` say what it acts on"),
        key("condition"),
        key("action"),
        deprecated_in(V1_3, "period"),
        deprecated_in(V1_3, "evaluations"),
        deprecated_in(V1_3, "method"),
        habit("metadata"),
    ],
);

pub(super) const EVENT_FILTER: Keynames =
    keynames("a target filter", &[key("node"), key("requirement"), key("capability")]);

pub(super) const CONDITION: Keynames = keynames(
    "a trigger's condition",
    &[key("constraint"), key("period"), key("evaluations"), key("method")],
);

impl Reader<'_> {
    pub fn groups(&mut self, section: Option<&Entry>) -> Vec<Group> {
        self.map(section).into_iter().map(|named| self.group(named)).collect()
    }

    fn group(&mut self, named: NamedEntry) -> Group {
        let fields = self.fields(named.entry, &GROUP);
        self.description(&fields);
        let type_name = if self.dialect.draft_forms {
            fields.get("type")
        } else {
            self.required(&fields, "type")
        };
        Group {
            name: named.name,
            type_name: self.type_name(type_name, TypeKind::Group),
            properties: self.assignments(fields.get("properties")),
            attributes: self.attribute_assignments(fields.get("attributes")),
            members: self.names(fields.get("members")),
            interfaces: self.interfaces(fields.get("interfaces"), InterfaceOwner::Template),
            has_errors: fields.has_errors || !fields.is_map("properties"),
        }
    }

    pub fn policies(&mut self, section: Option<&Entry>) -> Vec<Policy> {
        let is_map = section.is_some_and(|section| section.value.entries().is_some());
        let named =
            if is_map && self.dialect.policy_map { self.map(section) } else { self.list(section) };
        named.into_iter().map(|named| self.policy(named)).collect()
    }

    fn policy(&mut self, named: NamedEntry) -> Policy {
        let fields = match named.siblings {
            [] => self.fields(named.entry, &POLICY),
            _ => self.fields_among(named.name.span(), named.body(), &POLICY),
        };
        self.description(&fields);
        let type_name = self.required(&fields, "type");
        Policy {
            name: named.name,
            type_name: self.type_name(type_name, TypeKind::Policy),
            properties: self.assignments(fields.get("properties")),
            targets: self.names(fields.get("targets")),
            triggers: self.triggers(fields.get("triggers")),
            has_errors: fields.has_errors || !fields.is_map("properties"),
        }
    }

    pub fn triggers(&mut self, section: Option<&Entry>) -> Vec<Trigger> {
        self.map(section).into_iter().map(|named| self.trigger(named)).collect()
    }

    fn trigger(&mut self, NamedEntry { name, entry, .. }: NamedEntry) -> Trigger {
        let fields = self.fields(entry, &TRIGGER);
        self.description(&fields);
        let mut trigger = Trigger {
            name,
            node: None,
            requirement: None,
            capability: None,
            condition: None,
            actions: Vec::new(),
        };
        if let Some(filter) = fields.get("target_filter") {
            let filter = self.fields(filter, &EVENT_FILTER);
            let node = self.required(&filter, "node");
            trigger.node = self.name(node);
            trigger.node.iter().for_each(|node| self.refer(node, TypeKind::Node, false));
            trigger.requirement = self.name(filter.get("requirement"));
            trigger.capability = self.name(filter.get("capability"));
        }
        // Before 1.3 the standard leaves the form of events, conditions and actions open.
        if self.dialect.standard < V1_3 || self.dialect.draft_forms {
            return trigger;
        }
        let event = fields.get("event_type").or_else(|| self.required(&fields, "event"));
        self.text(event);
        let mut condition = fields.get("condition");
        if self.dialect.is_2_0() {
            trigger.condition = condition.take().map(|entry| entry.value.clone());
        }
        let is_long = |entry: &&Entry| {
            let keys = entry.value.entries().unwrap_or_default().iter();
            keys.filter_map(|entry| entry.key.text()).any(|key| CONDITION.has(key, self.dialect))
        };
        if let Some(long) = condition.filter(is_long) {
            let long = self.fields(long, &CONDITION);
            self.integer(long.get("evaluations"));
            self.text(long.get("method"));
            condition = long.get("constraint");
        }
        self.condition(condition);
        let action = self.required(&fields, "action");
        trigger.actions = self.activities(action);
        trigger
    }
}
