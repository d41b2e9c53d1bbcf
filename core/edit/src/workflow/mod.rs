//! Changes workflows: their steps, the links between those, and their activities.

mod activities;
mod change;
mod choices;
mod generate;
mod links;
mod lookup;
mod steps;
mod style;
mod workflows;

use toscope_base::{ItemKind, ItemPath};

pub(crate) use activities::move_activity;
pub use change::{NewActivity, NewStep, StepLink, StepTarget, WorkflowChange};
pub use choices::{activities_for, new_steps, step_targets, workflow_name};
pub(crate) use links::link;
pub use links::next_steps;

use crate::edit::Edit;
use crate::editor::Editor;
use crate::refusal::Refusal;

pub(crate) fn edit(editor: Editor, change: &WorkflowChange) -> Result<Edit, Refusal> {
    match change {
        WorkflowChange::Add { name } => workflows::add(editor, name),
        WorkflowChange::Generate { name, lifecycle } => {
            generate::generate(editor, name, *lifecycle)
        }
        WorkflowChange::AddStep(step) => steps::add(editor, step),
        WorkflowChange::SetTarget { step, target } => steps::set_target(editor, step, target),
        WorkflowChange::SetHost { step, host } => steps::set_host(editor, step, host),
        WorkflowChange::AddActivity { step, activity } => activities::add(editor, step, activity),
        WorkflowChange::SetActivity { at, activity } => activities::set(editor, at, activity),
    }
}

/// `item` is a workflow, a step, a link or an activity.
pub(crate) fn remove(editor: Editor, item: &ItemPath) -> Result<Edit, Refusal> {
    match item.kind() {
        Some(ItemKind::Workflow) => workflows::remove(editor, item),
        Some(ItemKind::Step) => steps::remove(editor, item),
        _ if let Some(link) = StepLink::of(item) => links::unlink(editor, &link),
        _ => activities::remove(editor, item),
    }
}
