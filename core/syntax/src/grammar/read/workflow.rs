//! Reads workflows, their steps and activities (1.3, sections 3.6.23, 3.6.26, 3.6.27 and 3.8.7).

use toscope_base::diagnostic::{Diagnostic, Rule};
use toscope_yaml::{Entry, Name, Node};

use super::fields::Fields;
use super::named_entry::NamedEntry;
use super::reader::Reader;
use crate::dialect::Tolerance;
use crate::grammar::ast::{Activity, Assignment, InterfaceOwner, Workflow, WorkflowStep};
use crate::keynames::DefinitionKind;

impl Reader<'_> {
    pub fn workflows(&mut self, section: Option<&Entry>) -> Vec<Workflow> {
        self.map(section).into_iter().map(|named| self.workflow(named)).collect()
    }

    fn workflow(&mut self, named: NamedEntry) -> Workflow {
        let fields = self.fields(named.entry, DefinitionKind::Workflow);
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
                .map(|it| self.step(it, it, DefinitionKind::Precondition))
                .collect(),
            steps: steps
                .map(|it| {
                    (it.name, self.step(&it.entry.key, &it.entry.value, DefinitionKind::Step))
                })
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

    fn step(&mut self, owner: &Node, body: &Node, definition_kind: DefinitionKind) -> WorkflowStep {
        let fields = self.fields_of(owner.span(), body, definition_kind);
        let activities = self.required(&fields, "activities");
        let activities = self.activities(activities);
        let mut target = fields.get("target");
        let inlines = |activity: &Activity| matches!(activity, Activity::Inline { .. });
        // The standard's own examples give no target to a step that only inlines a workflow.
        if target.is_none() && (activities.is_empty() || !activities.iter().all(inlines)) {
            target = self.required(&fields, "target");
        }
        let (mut filter, mut conditions) =
            (fields.get("filter").or(fields.get("condition")), Vec::new());
        if self.dialect.has_expressions() {
            conditions = self.items(filter.take()).to_vec();
        }
        WorkflowStep {
            conditions,
            target: self.name(target),
            target_relationship: self.name(fields.get("target_relationship")),
            operation_host: self.name(fields.get("operation_host")),
            assertions: self.condition(filter),
            activities,
            on_success: self.next_steps(fields.get("on_success")),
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
        let fields = self.fields_of(item.span(), item, DefinitionKind::Activity);
        if !fields.has_errors && !self.dialect.tolerates(Tolerance::LooseCollections) {
            self.unenforced(|reader| reader.one_kind_of_activity(item, &fields));
        }
        if let Some(entry) = fields.get("call_operation") {
            let (operation, inputs) =
                self.call(entry, "operation", DefinitionKind::OperationCall)?;
            Some(Activity::CallOperation { operation, inputs })
        } else if let Some(entry) = fields.get("inline") {
            let (workflow, inputs) = self.call(entry, "workflow", DefinitionKind::WorkflowCall)?;
            Some(Activity::Inline { workflow, inputs })
        } else if let Some(entry) = fields.get("delegate") {
            let (workflow, inputs) = self.call(entry, "workflow", DefinitionKind::WorkflowCall)?;
            Some(Activity::Delegate { workflow, inputs })
        } else {
            Some(Activity::SetState { state: self.name(fields.get("set_state"))? })
        }
    }

    fn one_kind_of_activity(&mut self, item: &Node, fields: &Fields) {
        let mut kinds = fields.keynames.readable().filter(|key| fields.written(key.name).is_some());
        if let (Some(only), None) = (kinds.next(), kinds.next()) {
            self.required(fields, only.name);
        } else {
            let message = "an activity is exactly one of `delegate`, `set_state`, `call_operation` and `inline`";
            self.report(Diagnostic::error(Rule::WrongShape, item.span(), message));
        }
    }

    fn call(
        &mut self,
        entry: &Entry,
        callee: &str,
        definition_kind: DefinitionKind,
    ) -> Option<(Name, Vec<Assignment>)> {
        if let Some(name) = Name::of(&entry.value) {
            return Some((name, Vec::new()));
        }
        let fields = self.fields(entry, definition_kind);
        let name = self.required(&fields, callee);
        Some((self.name(name)?, self.assignments(fields.get("inputs"))))
    }
}
