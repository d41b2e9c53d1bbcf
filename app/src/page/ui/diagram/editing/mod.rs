//! Editing on the diagram. A gesture becomes an intent; what is legal, the worker says.

mod commands;
mod drag;
mod drag_preview;
mod forms;
mod hooks;
mod list_room;
mod lists;
mod picker;
mod rename;
mod selection_toolbar;
mod state;
mod step_lists;
mod target_picking;
mod types;
mod workflow;

use leptos::prelude::*;

pub use hooks::HOOKS;

use super::stage::Stage;
use crate::page::ui::icon::{self, Icon};
use commands::Command;
use drag_preview::DragPreview;
use forms::{AddForm, ConnectionForm, PortForm};
use lists::{OptionList, PaletteList, TargetList};
use rename::RenameField;
use selection_toolbar::SelectionToolbar;
use state::{Editing, Mode};
use step_lists::{ActivityList, FirstActivityList, StepTargetList};
use types::{ParentList, TypeForm};
use workflow::WorkflowButton;

/// Sets up what the tools, the layer and the hooks share.
pub fn provide(stage: Stage) {
    provide_context(Editing::new(stage));
}

/// Its buttons in the pane's head.
#[component]
pub fn EditingTools() -> impl IntoView {
    let editing = Editing::current();
    let is_open = move || {
        matches!(*editing.mode.read(), Mode::Palette { .. } | Mode::Parents | Mode::StepTarget(_))
    };
    let label = move || format!("Add a {}", noun(editing));
    let title =
        move || editing.why_read_only().map_or_else(|| format!("{} (A)", label()), Into::into);
    let toggle = move |_| if is_open() { editing.cancel() } else { editing.run(Command::Add) };
    view! {
        <button
            class="tool has-label add-node"
            aria-label=label
            aria-expanded=move || is_open().to_string()
            title=title
            hidden=move || !editing.stage.shows_nodes() && !editing.stage.shows_types() && editing.shown_workflow().is_none()
            disabled=move || editing.why_read_only().is_some()
            on:click=toggle
        >
            <Icon path=icon::PLUS />
            <span>"Add"</span>
        </button>
        <WorkflowButton />
    }
}

/// All that it lays over the canvas.
#[component]
pub fn EditingLayer() -> impl IntoView {
    let editing = Editing::current();
    editing.follow_aim();
    editing.watch_canvas();
    editing.follow_selected_workflow();
    let panel = move || match editing.mode.get() {
        Mode::None => ().into_any(),
        Mode::Palette { host } => view! { <PaletteList host /> }.into_any(),
        Mode::Add { item, host } => view! { <AddForm item host /> }.into_any(),
        Mode::Target(target_query) => view! { <TargetList target_query /> }.into_any(),
        Mode::Choice { target, options, at } => {
            view! { <OptionList target options at /> }.into_any()
        }
        Mode::Connect(connection, required_properties) => {
            view! { <ConnectionForm connection required_properties /> }.into_any()
        }
        Mode::Port(port, required_properties) => {
            view! { <PortForm port required_properties /> }.into_any()
        }
        Mode::Rename(item) => view! { <RenameField item /> }.into_any(),
        Mode::StepTarget(at) => view! { <StepTargetList at /> }.into_any(),
        Mode::FirstActivity { at, target } => view! { <FirstActivityList at target /> }.into_any(),
        Mode::Activity(step) => view! { <ActivityList step /> }.into_any(),
        Mode::Parents => view! { <ParentList /> }.into_any(),
        Mode::NewType(parent) => view! { <TypeForm parent /> }.into_any(),
    };
    let offers_first = move || {
        let stage = editing.stage;
        stage.diagram.picture.read().as_ref().is_some_and(Result::is_ok)
            && stage.picture.read().scene().nodes.is_empty()
            && !stage.shows_network()
            && editing.why_read_only().is_none()
    };
    view! {
        <div
            class="editing"
            class:is-dragging=move || editing.dragged.read().is_some()
            on:pointermove=move |event| editing.drag_move(&event)
            on:pointerup=move |event| editing.release(&event)
            on:pointercancel=move |_| editing.end_drag()
        >
            <button
                class="button is-primary first-node"
                hidden=move || !offers_first()
                on:click=move |_| editing.run(Command::Add)
            >
                {move || format!("Add the first {}", noun(editing))}
            </button>
            <SelectionToolbar />
            {panel}
            <DragPreview />
        </div>
    }
}

/// What is added in the view that is shown.
fn noun(editing: Editing) -> &'static str {
    match editing.shown_workflow() {
        Some(_) => "step",
        None if editing.stage.shows_types() => "type",
        None => "node",
    }
}
