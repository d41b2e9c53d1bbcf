//! The form of a workflow step.

use toscope_base::ItemPath;
use toscope_model::value::describe_constraint;
use toscope_syntax::grammar::Activity;
use toscope_yaml::{Name, Node};

use crate::data::{Form, Listing, NameLink, Row};
use crate::inspector::Inspector;

impl<'a> Inspector<'a> {
    pub(super) fn step(self, workflow: &str, name: &str) -> Option<Form> {
        let owner = self.topology.template.workflows.iter().find(|it| *it.name == *workflow)?;
        let (_, step) = owner.steps.iter().find(|(step, _)| **step == *name)?;
        let path = |name: &str| ItemPath::workflow(workflow).step(name);
        let step_row = |name: &Name| match owner.steps.iter().find(|(other, _)| other == name) {
            Some((_, step)) => {
                let target = step.target.as_deref().map(|target| self.target_row(target).name);
                Row::new(NameLink::of(name, path(name)), target)
            }
            None => Row::new(NameLink::plain(name), Some(NameLink::plain("not found"))),
        };
        let through =
            step.target_relationship.as_ref().map(|it| format!("Its relationship `{it}`"));
        let target = step.target.as_deref().map(|name| self.target_row(name).with_note(through));
        let leads_here = |names: &[Name]| names.iter().any(|next| **next == *name);
        let earlier = owner.steps.iter().filter_map(|(other, step)| {
            let note = leads_here(&step.on_failure).then(|| "If that fails".to_owned());
            (note.is_some() || leads_here(&step.on_success))
                .then(|| step_row(other).with_note(note))
        });
        let conditions = step.conditions.iter().map(|it| it.flow_text(200));
        let assertions = step.assertions.iter().flat_map(|assertion| {
            let described = assertion.constraints.iter().map(describe_constraint);
            described
                .map(|it| Row::new(NameLink::plain(&assertion.attribute), None).with_note(Some(it)))
        });
        let filter = conditions.map(|it| Row::new(NameLink::plain(&it), None)).chain(assertions);
        let written = self.written_activities(workflow, name);
        let activities = step.activities.iter().enumerate();
        let activities = activities.map(|(at, it)| activity_row(it, written.get(at)));
        let listings = [
            Listing::of("Target", target.into_iter().collect()),
            Listing::of("Only if", filter.collect()),
            Listing::of("Activities", activities.collect()),
            Listing::of("On success", step.on_success.iter().map(step_row).collect()),
            Listing::of("On failure", step.on_failure.iter().map(step_row).collect()),
            Listing::of("Comes after", earlier.collect()),
        ];
        Some(Form {
            description: Some(format!("A step of the workflow `{}`.", owner.name)),
            listings: listings.into_iter().flatten().collect(),
            ..Form::new(path(name), name)
        })
    }

    fn written_activities(self, workflow: &str, step: &str) -> &'a [Node] {
        let root = self.types.graph().entry().document.root.as_ref();
        let topology = self.topology.template.path.iter().map(Name::as_str);
        let keys = topology.chain(["workflows", workflow, "steps", step, "activities"]);
        keys.fold(root, |node, key| node?.get(key)).and_then(Node::items).unwrap_or_default()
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

/// The workflow that an activity delegates to is only in its text.
fn activity_row(read: &Activity, written: Option<&Node>) -> Row {
    let (verb, object) = activity(read);
    let delegated = written.and_then(|it| it.get("delegate"));
    let delegated = delegated.and_then(|it| it.get("workflow").unwrap_or(it).text());
    let inputs =
        read.inputs().iter().map(|it| format!("`{}: {}`", it.name, it.value.flow_text(80)));
    let object = object.map(Name::as_str).or(delegated).map(NameLink::plain);
    Row::new(NameLink::plain(verb), object).with_note(Some(inputs.collect::<Vec<_>>().join(" ")))
}
