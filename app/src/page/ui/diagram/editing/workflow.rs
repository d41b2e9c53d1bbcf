//! What the commands do in a workflow, whose steps are edited as nodes are.

use leptos::prelude::*;
use toscope_base::{ItemKind, ItemPath};
use toscope_diagram::View;
use toscope_edit::{Detail, Intent, StepLink, TargetQuery, WorkflowChange};
use toscope_model::topology::Lifecycle;

use super::commands::Command;
use super::state::{Editing, Mode};
use crate::page::ui::icon::{self, Icon};
use crate::page::ui::menu::{MenuGroup, MenuItem};
use crate::page::ui::pane_layout::{Pane, PaneLayout};
use crate::protocol::queries::workflow::WorkflowName;

impl Editing {
    pub(super) fn run_in_workflow(self, command: Command, workflow: ItemPath) {
        let mode = match (command, self.selected_in_workflow()) {
            (Command::Add, selected) => Mode::StepTarget(selected.unwrap_or(workflow)),
            (Command::Connect | Command::ConnectOnFailure, Some(_))
                if let Some(target_query) = self.linking(command) =>
            {
                Mode::Target(target_query)
            }
            (Command::AddActivity, Some(step)) if step.as_step().is_some() => Mode::Activity(step),
            (Command::Rename, Some(step)) if step.as_step().is_some() => Mode::Rename(step),
            (Command::Delete, Some(item)) => {
                let what = match (StepLink::of(&item), item.name().unwrap_or_default()) {
                    (Some(_), next) => format!("the link to “{next}”"),
                    (None, name) => format!("“{name}”"),
                };
                let next = StepLink::of(&item).map(|link| link.step);
                return self.remove(Intent::Detail(Detail::Remove { item }), what, next);
            }
            (Command::Move | Command::Duplicate, _) => return,
            _ => return self.notices.show_briefly("Select a step first"),
        };
        self.mode.set(mode);
    }

    /// What a link from the selected step looks for, or the selected link for its other end.
    pub fn linking(self, command: Command) -> Option<TargetQuery> {
        let step = self.selected_in_workflow()?;
        let on_failure = command == Command::ConnectOnFailure;
        let at = match step.as_step() {
            Some(_) => StepLink { step, on_failure, next: None }.path(),
            None => Some(step).filter(|_| !on_failure)?,
        };
        Some(TargetQuery::NextStep { at })
    }

    /// Makes a change that ends the task, at what it adds if it adds something.
    pub fn change_workflow(self, change: WorkflowChange) {
        self.cancel();
        let added = change.added();
        let done = move |outcome| match (outcome, added) {
            (Err(refusal), _) => self.fail(&refusal),
            (Ok(true), Some(step)) if step.as_step().is_some() => self.stage.go_to(step),
            (Ok(true), Some(workflow)) => self.stage.session.select(Some(workflow)),
            _ => self.stage.focus(),
        };
        self.edit(Intent::Detail(Detail::Workflow(change)), Box::new(done));
    }

    /// Shows a workflow once it is selected, as it is when it is new or is picked in the inspector.
    pub(super) fn follow_selected_workflow(self) {
        let selection = Memo::new(move |_| self.stage.session.drawn_selection());
        Effect::new(move || {
            let selection = selection.get().filter(|it| it.file().is_none());
            if let Some((ItemKind::Workflow, name)) =
                selection.as_ref().and_then(ItemPath::as_top_level)
            {
                let view = Some(View::Workflow(name.into()));
                self.stage
                    .diagram
                    .state
                    .maybe_update(|it| std::mem::replace(&mut it.view, view.clone()) != view);
            }
        });
    }

    fn add_workflow(self, lifecycle: Option<Lifecycle>) {
        let named = move |name| {
            self.change_workflow(match lifecycle {
                Some(lifecycle) => WorkflowChange::Generate { name, lifecycle },
                None => WorkflowChange::Add { name },
            })
        };
        // The menu lists the workflows of the drawn file.
        let ask = move |_| self.query(WorkflowName(lifecycle), Box::new(named));
        self.stage.session.open_at(&ItemPath::entry_file(), ask);
    }
}

/// What ends the menu of views.
pub fn new_workflow_items() -> AnyView {
    let editing = Editing::current();
    let is_template = editing.stage.session.report.get().is_some_and(|it| it.dialect.is_some());
    let item = move |label: &'static str, lifecycle| {
        view! { <MenuItem label action=move |()| editing.add_workflow(lifecycle) /> }
    };
    let group = move || {
        view! {
            <MenuGroup title="New workflow">
                {item("Generate deploy", Some(Lifecycle::Deploy))}
                {item("Generate undeploy", Some(Lifecycle::Undeploy))}
                {item("Start an empty one", None)}
            </MenuGroup>
        }
    };
    (is_template && editing.why_read_only().is_none()).then(group).into_any()
}

/// Leads to the form of the workflow that is shown.
#[component]
pub fn WorkflowButton() -> impl IntoView {
    let (editing, panes) = (Editing::current(), PaneLayout::current());
    let open = move |_| {
        if let Some(workflow) = editing.shown_workflow() {
            editing.close();
            PaneLayout::show(panes, Pane::Inspector, move || {
                editing.stage.session.select_drawn(&workflow)
            });
        }
    };
    view! {
        <button
            class="tool"
            aria-label="Rename or remove the workflow"
            title="Rename or remove the workflow"
            hidden=move || editing.shown_workflow().is_none()
            on:click=open
        >
            <Icon path=icon::FORM />
        </button>
    }
}
