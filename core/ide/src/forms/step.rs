//! What there is to say of a workflow's step and of a link, as rows.

use toscope_base::ItemPath;
use toscope_edit::StepLink;
use toscope_model::value::describe_constraint;
use toscope_syntax::grammar::{Activity, Workflow};
use toscope_yaml::{Name, Node};

use crate::data::{NameLink, Row};
use crate::inspector::Inspector;

pub(super) struct StepRows {
    pub target: Option<Row>,
    /// Where the operations of a relationship run.
    pub host: Option<Row>,
    pub filter: Vec<Row>,
    pub activities: Vec<Row>,
    /// On success, and on failure.
    pub next: [Vec<Row>; 2],
    pub earlier: Vec<Row>,
}

impl<'a> Inspector<'a> {
    pub(super) fn step_rows(self, workflow: &str, name: &str) -> Option<StepRows> {
        let owner = self.workflow_named(workflow)?;
        let (_, step) = owner.steps.iter().find(|(step, _)| **step == *name)?;
        let through =
            step.target_relationship.as_ref().map(|it| format!("Its relationship `{it}`"));
        let host = step.operation_host.as_ref().filter(|_| through.is_some());
        let leads_here = |names: &[Name]| names.iter().any(|next| **next == *name);
        let earlier = owner.steps.iter().filter_map(|(other, step)| {
            let note = leads_here(&step.on_failure).then(|| "If that fails".to_owned());
            (note.is_some() || leads_here(&step.on_success))
                .then(|| self.step_row(owner, other).with_note(note))
        });
        let conditions = step.conditions.iter().map(|it| it.flow_text(200));
        let assertions = step.assertions.iter().flat_map(|assertion| {
            let described = assertion.constraints.iter().map(describe_constraint);
            described
                .map(|it| Row::new(NameLink::plain(&assertion.attribute), None).with_note(Some(it)))
        });
        let filter = conditions.map(|it| Row::new(NameLink::plain(&it), None)).chain(assertions);
        let rows = |names: &Vec<Name>| names.iter().map(|it| self.step_row(owner, it)).collect();
        Some(StepRows {
            target: step.target.as_deref().map(|name| self.target_row(name).with_note(through)),
            host: host.map(|it| Row::new(NameLink::plain(it), None)),
            filter: filter.collect(),
            activities: step.activities.iter().map(activity_row).collect(),
            next: [&step.on_success, &step.on_failure].map(rows),
            earlier: earlier.collect(),
        })
    }

    /// Its title, and its two ends.
    pub(super) fn link_rows(self, link: &StepLink) -> Option<(&'static str, [Row; 2])> {
        let (workflow, name) = link.step.as_step()?;
        let owner = self.workflow_named(workflow)?;
        let (_, step) = owner.steps.iter().find(|(step, _)| **step == *name)?;
        let (title, all) = match link.on_failure {
            true => ("On failure", &step.on_failure),
            false => ("On success", &step.on_success),
        };
        let next = all.iter().find(|it| Some(it.as_str()) == link.next)?;
        Some((title, [self.step_row(owner, name), self.step_row(owner, next)]))
    }

    pub(super) fn step_row(self, workflow: &Workflow, name: &str) -> Row {
        match workflow.steps.iter().find(|(other, _)| **other == *name) {
            Some((_, step)) => {
                let target = step.target.as_deref().map(|target| self.target_row(target).name);
                Row::new(NameLink::of(name, ItemPath::workflow(&workflow.name).step(name)), target)
            }
            None => Row::new(NameLink::plain(name), Some(NameLink::plain("not found"))),
        }
    }

    pub(super) fn workflow_named(self, name: &str) -> Option<&'a Workflow> {
        self.topology.template.workflows.iter().find(|it| *it.name == *name)
    }

    pub(super) fn written_workflow(self, name: &str) -> Option<&'a Node> {
        let name = &self.workflow_named(name)?.name;
        self.types.graph().unit(name.span().file)?.definition(name)
    }

    pub(super) fn written_activities(self, workflow: &str, step: &str) -> &'a [Node] {
        let keys = ["steps", step, "activities"].into_iter();
        let list = keys.fold(self.written_workflow(workflow), |node, key| node?.get(key));
        list.and_then(Node::items).unwrap_or_default()
    }
}

pub(super) fn activity(activity: &Activity) -> (&'static str, Option<&Name>) {
    match activity {
        Activity::Delegate { .. } => ("delegate", None),
        Activity::SetState { state } => ("set_state", Some(state)),
        Activity::CallOperation { operation, .. } => ("call_operation", Some(operation)),
        Activity::Inline { workflow, .. } => ("inline", Some(workflow)),
    }
}

fn activity_row(read: &Activity) -> Row {
    let (verb, object) = match (read, activity(read)) {
        (Activity::Delegate { workflow, .. }, (verb, _)) => (verb, Some(workflow)),
        (_, parts) => parts,
    };
    let inputs =
        read.inputs().iter().map(|it| format!("`{}: {}`", it.name, it.value.flow_text(80)));
    Row::new(NameLink::plain(verb), object.map(|it| NameLink::plain(it)))
        .with_note(Some(inputs.collect::<Vec<_>>().join(" ")))
}
