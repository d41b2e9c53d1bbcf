//! Reads groups, policies and triggers (1.3, sections 3.6.21, 3.6.22, 3.8.5 and 3.8.6).

use toscope_base::TypeKind;
use toscope_yaml::{Entry, Name};

use super::named_entry::NamedEntry;
use super::reader::Reader;
use crate::dialect::Tolerance;
use crate::grammar::ast::{Assignment, Group, InterfaceOwner, Policy, Trigger};
use crate::keynames::DefinitionKind;

impl Reader<'_> {
    pub fn groups(&mut self, section: Option<&Entry>) -> Vec<Group> {
        self.map(section).into_iter().map(|named| self.group(named)).collect()
    }

    fn group(&mut self, named: NamedEntry) -> Group {
        let fields = self.fields(named.entry, DefinitionKind::Group);
        self.description(&fields);
        let type_name = if self.dialect.tolerates(Tolerance::UntypedDefinitions) {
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
        let named = match is_map {
            true if self.dialect.policy_map => self.map(section),
            true if self.dialect.forgives_policy_map() => self.unenforced(|it| it.list(section)),
            _ => self.list(section),
        };
        named.into_iter().map(|named| self.policy(named)).collect()
    }

    fn policy(&mut self, named: NamedEntry) -> Policy {
        let fields = match named.siblings {
            [] => self.fields(named.entry, DefinitionKind::Policy),
            _ => self.fields_among(named.name.span(), named.body(), DefinitionKind::Policy),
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
        let fields = self.fields(entry, DefinitionKind::Trigger);
        self.description(&fields);
        let mut trigger = Trigger {
            name,
            event: None,
            node: None,
            requirement: None,
            capability: None,
            condition: None,
            assertions: Vec::new(),
            period: None,
            schedule: fields
                .get("schedule")
                .filter(|_| !self.dialect.tolerates(Tolerance::FreeFormTriggers))
                .and_then(Assignment::of),
            actions: Vec::new(),
        };
        if let Some(filter) = fields.get("target_filter") {
            let filter = self.fields(filter, DefinitionKind::TargetFilter);
            let node = self.required(&filter, "node");
            trigger.node = self.name(node);
            trigger.node.iter().for_each(|node| self.refer(node, TypeKind::Node, false));
            trigger.requirement = self.name(filter.get("requirement"));
            trigger.capability = self.name(filter.get("capability"));
        }
        if !self.dialect.has_trigger_grammar() {
            return trigger;
        }
        let event = fields.get("event_type").or_else(|| self.required(&fields, "event"));
        self.text(event);
        trigger.event = event.and_then(|it| Name::of(&it.value));
        let mut condition = fields.get("condition");
        if self.dialect.is_2_0() {
            trigger.condition = condition.take().map(|entry| entry.value.clone());
        }
        let is_long = |entry: &&Entry| {
            let keys = entry.value.entries().unwrap_or_default().iter();
            keys.filter_map(|entry| entry.key.text())
                .any(|key| self.keynames(DefinitionKind::TriggerCondition).has(key))
        };
        if let Some(long) = condition.filter(is_long) {
            let long = self.fields(long, DefinitionKind::TriggerCondition);
            self.integer(long.get("evaluations"));
            self.text(long.get("method"));
            trigger.period = long.get("period").and_then(Assignment::of);
            condition = long.get("constraint");
        }
        trigger.assertions = self.condition(condition);
        let action = self.required(&fields, "action");
        trigger.actions = self.activities(action);
        trigger
    }
}
