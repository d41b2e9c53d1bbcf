//! The lists from which a step's target and its activities are picked.

use leptos::prelude::*;
use toscope_base::ItemPath;
use toscope_edit::{NewActivity, NewStep, StepTarget, WorkflowChange};

use super::picker::{Picker, PickerItem};
use super::state::{Editing, Mode};
use crate::protocol::queries::workflow::{Activities, NewSteps, StepTargets, TargetChoice};

/// `at` is where the new step goes.
#[component]
pub fn StepTargetList(at: ItemPath) -> impl IntoView {
    let editing = Editing::current();
    let choices = RwSignal::new(None::<Vec<TargetChoice>>);
    let on_result = move |all: Vec<TargetChoice>| {
        if all.is_empty() {
            editing.notices.show_briefly("A step acts on a node, so add one to the topology first");
            return editing.cancel();
        }
        choices.try_set(Some(all));
    };
    editing.query(StepTargets, Box::new(on_result));
    let entry = |choice: &TargetChoice| PickerItem {
        family: choice.family,
        title: choice.target.to_string(),
        aside: choice.type_name.clone(),
        full_name: choice.type_name.clone(),
        ..PickerItem::default()
    };
    let entries =
        Signal::derive(move || Some(choices.read().as_ref()?.iter().map(entry).collect()));
    let label = match at.truncated(2).as_step() {
        Some((_, step)) => format!("Add a step after {step}"),
        None => "Add a step".into(),
    };
    let on_choose = Callback::new(move |index: usize| {
        let chosen = choices.read_untracked().as_ref().and_then(|all| all.get(index).cloned());
        _ = chosen
            .map(|it| editing.mode.set(Mode::FirstActivity { at: at.clone(), target: it.target }));
    });
    view! { <Picker label placeholder="Search for its target" entries on_choose /> }
}

#[component]
pub fn FirstActivityList(at: ItemPath, target: StepTarget) -> impl IntoView {
    let (changes, label) = (RwSignal::new(None), format!("What the step does to {target}"));
    let on_result = move |steps: Vec<NewStep>| {
        let choice =
            |step: NewStep| Some((step.activities.first()?.clone(), WorkflowChange::AddStep(step)));
        changes.try_set(Some(steps.into_iter().filter_map(choice).collect()));
    };
    Editing::current().query(NewSteps { at, target }, Box::new(on_result));
    activity_picker(label, changes)
}

#[component]
pub fn ActivityList(step: ItemPath) -> impl IntoView {
    let label = format!("Add an activity to {}", step.name().unwrap_or_default());
    let (changes, query) = (RwSignal::new(None), Activities(step.clone()));
    let on_result = move |all: Vec<NewActivity>| {
        let choice = |activity: NewActivity| {
            (activity.clone(), WorkflowChange::AddActivity { step: step.clone(), activity })
        };
        changes.try_set(Some(all.into_iter().map(choice).collect()));
    };
    Editing::current().query(query, Box::new(on_result));
    activity_picker(label, changes)
}

/// Each activity comes with what picking it does.
fn activity_picker(
    label: String,
    changes: RwSignal<Option<Vec<(NewActivity, WorkflowChange)>>>,
) -> AnyView {
    let editing = Editing::current();
    let entry = |(activity, _): &(NewActivity, WorkflowChange)| {
        let (keyname, name) = activity.parts();
        // So that `stop` finds the operation before the state `stopping`.
        let (aside, title) = match activity {
            NewActivity::CallOperation(_) => name.rsplit_once('.').unwrap_or((keyname, name)),
            _ => (keyname, name),
        };
        let (title, aside, full_name) = (title.into(), aside.into(), format!("{keyname}: {name}"));
        PickerItem { title, aside, full_name, ..PickerItem::default() }
    };
    let entries =
        Signal::derive(move || Some(changes.read().as_ref()?.iter().map(entry).collect()));
    let on_choose = Callback::new(move |index: usize| {
        let chosen = changes.read_untracked().as_ref().and_then(|all| all.get(index).cloned());
        _ = chosen.map(|(_, change)| editing.change_workflow(change));
    });
    view! { <Picker label placeholder="Search the operations and states" entries on_choose /> }
        .into_any()
}
