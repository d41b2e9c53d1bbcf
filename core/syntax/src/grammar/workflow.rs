//! Workflows, their steps, activities and conditions (1.3, 3.6.23 to 3.6.27 and 3.8.7).

use std::sync::Arc;

use toscope_base::diagnostic::{Diagnostic, Rule};
use toscope_yaml::{Entry, Name, Node};

use super::artifact::ArtifactDefinition;
use super::constraint::Constraint;
use super::interface::InterfaceOwner;
use super::keynames::{Keynames, draft, key, keynames, since};
use super::property::{Assignment, PropertyDefinition};
use super::reader::{NamedEntry, Reader};
use crate::dialect::StandardVersion::{V1_2, V1_3, V2_0};

#[derive(Debug)]
pub struct Workflow {
    pub name: Name,
    pub inputs: Vec<Arc<PropertyDefinition>>,
    /// Each is a step with no more than a target and a filter.
    pub preconditions: Vec<WorkflowStep>,
    /// In 2.0, an expression.
    pub precondition: Option<Node>,
    pub steps: Vec<(Name, WorkflowStep)>,
    pub implementation: Vec<ArtifactDefinition>,
    /// Attribute mappings.
    pub outputs: Vec<Assignment>,
    /// In 2.0, the outputs are parameters, and those with a mapping are above too.
    pub output_definitions: Vec<Arc<PropertyDefinition>>,
}

#[derive(Debug)]
pub struct WorkflowStep {
    /// A node template or a group.
    pub target: Option<Name>,
    /// A requirement of the target.
    pub target_relationship: Option<Name>,
    /// Every assertion of its filter, however they are combined.
    pub assertions: Vec<Assertion>,
    /// In 2.0, its filter is expressions.
    pub conditions: Vec<Node>,
    pub activities: Vec<Activity>,
    pub on_success: Vec<Name>,
    pub on_failure: Vec<Name>,
}

#[derive(Debug)]
pub struct Assertion {
    pub attribute: Name,
    pub constraints: Vec<Constraint>,
}

#[derive(Debug)]
pub enum Activity {
    Delegate { workflow: Name, inputs: Vec<Assignment> },
    SetState { state: Name },
    CallOperation { operation: Name, inputs: Vec<Assignment> },
    Inline { workflow: Name, inputs: Vec<Assignment> },
}

impl Activity {
    pub fn inputs(&self) -> &[Assignment] {
        match self {
            Self::Delegate { inputs, .. }
            | Self::CallOperation { inputs, .. }
            | Self::Inline { inputs, .. } => inputs,
            Self::SetState { .. } => &[],
        }
    }
}

/// Section 3.4.1, and the two that its workflow examples add.
pub const STATES: [&str; 12] = [
    "initial",
    "creating",
    "created",
    "configuring",
    "configured",
    "starting",
    "started",
    "stopping",
    "stopped",
    "deleting",
    "deleted",
    "error",
];

pub(super) const WORKFLOW: Keynames = keynames(
    "a workflow",
    &[
        key("description"),
        key("metadata"),
        key("inputs"),
        key("preconditions").gone("write one condition under `precondition`, such as `{ $equal: [{ $get_attribute: [db, state] }, started] }`"), since(V2_0, "precondition"),
        key("steps"),
        since(V1_2, "implementation"),
        since(V1_3, "outputs"),
    ],
);

pub(super) const PRECONDITION: Keynames =
    keynames("a precondition", &[key("target"), key("target_relationship"), key("condition")]);

pub(super) const STEP: Keynames = keynames(
    "a workflow step",
    &[
        key("target"),
        key("target_relationship"),
        key("operation_host").gone("where an artifact runs is left to its type"),
        key("filter"),
        key("activities"),
        key("on_success"),
        key("on_failure"),
        draft("node"),
        draft("activity"),
        draft("on-success"),
    ],
);

pub(super) const ACTIVITY: Keynames = keynames(
    "an activity",
    &[key("delegate"), key("set_state"), key("call_operation"), key("inline")],
);
pub(super) const OPERATION_CALL: Keynames =
    keynames("a call of an operation", &[key("operation"), key("inputs")]);
pub(super) const WORKFLOW_CALL: Keynames =
    keynames("a call of a workflow", &[key("workflow"), key("inputs")]);

impl Reader<'_> {
    pub fn workflows(&mut self, section: Option<&Entry>) -> Vec<Workflow> {
        self.map(section).into_iter().map(|named| self.workflow(named)).collect()
    }

    fn workflow(&mut self, named: NamedEntry) -> Workflow {
        let fields = self.fields(named.entry, &WORKFLOW);
        self.description(&fields);
        if let (Some(_), Some(second)) = (fields.get("steps"), fields.get("implementation")) {
            let message = "a workflow has `steps` or an `implementation`, not both";
            self.report(Diagnostic::error(Rule::MisplacedKeyname, second.key.span(), message));
        }
        let preconditions = self.items(fields.get("preconditions"));
        let steps = self.map(fields.get("steps")).into_iter();
        let (mut outputs, mut output_definitions) = (fields.get("outputs"), Vec::new());
        if self.dialect.is_2_0() {
            output_definitions = self.incoming_parameters(outputs.take());
        }
        Workflow {
            name: named.name,
            precondition: fields.value("precondition"),
            inputs: self.parameters(fields.get("inputs")),
            preconditions: preconditions
                .iter()
                .map(|it| self.step(it, it, &PRECONDITION))
                .collect(),
            steps: steps
                .map(|it| (it.name, self.step(&it.entry.key, &it.entry.value, &STEP)))
                .collect(),
            implementation: self.implementation(fields.get("implementation")),
            outputs: [
                self.assignments(outputs),
                self.mappings(&output_definitions, InterfaceOwner::Template),
            ]
            .concat(),
            output_definitions,
        }
    }

    fn step(&mut self, owner: &Node, body: &Node, keynames: &'static Keynames) -> WorkflowStep {
        let fields = self.fields_of(owner.span(), body, keynames);
        let mut activities = fields.get("activities").or(fields.get("activity"));
        if activities.is_none() && keynames.has("activities", self.dialect) {
            activities = self.required(&fields, "activities");
        }
        let activities = self.activities(activities);
        let mut target = fields.get("target").or(fields.get("node"));
        let inlines = |activity: &Activity| matches!(activity, Activity::Inline { .. });
        // The standard's own examples give no target to a step that only inlines a workflow.
        if target.is_none() && (activities.is_empty() || !activities.iter().all(inlines)) {
            target = self.required(&fields, "target");
        }
        self.name(fields.get("operation_host"));
        let (mut filter, mut conditions) =
            (fields.get("filter").or(fields.get("condition")), Vec::new());
        if self.dialect.has_expressions() {
            conditions = self.items(filter.take()).to_vec();
        }
        WorkflowStep {
            conditions,
            target: self.name(target),
            target_relationship: self.name(fields.get("target_relationship")),
            assertions: self.condition(filter),
            activities,
            on_success: self.next_steps(fields.get("on_success").or(fields.get("on-success"))),
            on_failure: self.next_steps(fields.get("on_failure")),
        }
    }

    /// The table of 2.0 has a list here, and the grammar below it one name.
    fn next_steps(&mut self, entry: Option<&Entry>) -> Vec<Name> {
        let is_one = self.dialect.is_2_0() && entry.is_some_and(|it| it.value.scalar().is_some());
        if is_one { self.name(entry).into_iter().collect() } else { self.names(entry) }
    }

    pub fn activities(&mut self, section: Option<&Entry>) -> Vec<Activity> {
        self.items(section).iter().filter_map(|item| self.activity(item)).collect()
    }

    fn activity(&mut self, item: &Node) -> Option<Activity> {
        let fields = self.fields_of(item.span(), item, &ACTIVITY);
        let kinds = ACTIVITY.keys.iter().filter(|key| fields.written(key.name).is_some()).count();
        if kinds != 1 && !fields.has_errors && self.dialect.is_2_0() {
            let message = "an activity is exactly one of `delegate`, `set_state`, `call_operation` and `inline`";
            self.report(Diagnostic::error(Rule::WrongShape, item.span(), message));
        }
        if let Some(entry) = fields.get("call_operation") {
            let (operation, inputs) = self.call(entry, "operation", &OPERATION_CALL)?;
            Some(Activity::CallOperation { operation, inputs })
        } else if let Some(entry) = fields.get("inline") {
            let (workflow, inputs) = self.call(entry, "workflow", &WORKFLOW_CALL)?;
            Some(Activity::Inline { workflow, inputs })
        } else if let Some(entry) = fields.get("delegate") {
            let (workflow, inputs) = self.call(entry, "workflow", &WORKFLOW_CALL)?;
            Some(Activity::Delegate { workflow, inputs })
        } else {
            Some(Activity::SetState { state: self.name(fields.get("set_state"))? })
        }
    }

    fn call(
        &mut self,
        entry: &Entry,
        callee: &str,
        keynames: &'static Keynames,
    ) -> Option<(Name, Vec<Assignment>)> {
        if let Some(name) = Name::of(&entry.value) {
            return Some((name, Vec::new()));
        }
        let fields = self.fields(entry, keynames);
        let name = self.required(&fields, callee);
        Some((self.name(name)?, self.assignments(fields.get("inputs"))))
    }

    pub fn condition(&mut self, section: Option<&Entry>) -> Vec<Assertion> {
        let Some(section) = section else { return Vec::new() };
        let mut assertions = Vec::new();
        for clause in section.value.items().unwrap_or(std::slice::from_ref(&section.value)) {
            let Some(entries) = clause.entries() else {
                let message = format!("a condition is a map, but this is {}", clause.describe());
                self.report(Diagnostic::error(Rule::WrongShape, clause.span(), message));
                continue;
            };
            for entry in entries {
                let Some(attribute) = self.key_name(entry) else { continue };
                if matches!(attribute.as_str(), "and" | "or" | "not" | "assert") {
                    assertions.extend(self.condition(Some(entry)));
                } else {
                    assertions
                        .push(Assertion { attribute, constraints: self.clauses(&entry.value) });
                }
            }
        }
        assertions
    }
}
