//! The buttons beside the selection, and the handle at the tip of a selected arrow.

use leptos::prelude::*;
use toscope_layout::{Point, Rect, Size};
use wasm_bindgen::JsCast;
use web_sys::{Element, HtmlElement, KeyboardEvent, MouseEvent, PointerEvent};

use super::commands::Command;
use super::hooks;
use super::state::{DragItem, Editing, Mode};
use crate::page::ui::icon::{self, Icon};
use crate::page::ui::message_text::pluralize;
use crate::picture::Shape;

const HOST: &str = "M2 2.5h12v11H2zM5 7.5h6V11H5zM4.5 5h3";
const FAILURE: &str =
    "M2.5 13.5v-1.5m0-2v-1.5m1-1.7.5-.5M6 6h1.5m2 0H13M10 3l3 3-3 3M8.5 10.5l3.5 3.5m0-3.5L8.5 14";
const ACTIVITY: &str = "M2.5 4h11M2.5 8h6M2.5 12h4M11.5 8.5v5M9 11h5";
const PENCIL: &str = "M3 13l.6-2.9 7.2-7.2 2.3 2.3-7.2 7.2zM9.3 4.4l2.3 2.3";
const COPY: &str = "M5.5 5.5h8v8h-8zM10.5 3.5v-1h-8v8h1";
const BIN: &str = "M2.5 4.5h11M6 4.5v-2h4v2M4 4.5l.6 9h6.8l.6-9M6.7 7v4m2.6-4v4";

/// The sizes of editing.css, in pixels.
const BUTTON: f64 = 26.0;
const PADDING: f64 = 3.0;
const GAP: f64 = 8.0;
/// The zoom takes this much of the foot of the pane.
const CONTROLS: f64 = 44.0;
/// It stays in the pane while its place is no farther out.
const REACH: f64 = 52.0;

#[derive(Clone, PartialEq)]
struct Button {
    command: Command,
    label: String,
    key: &'static str,
    icon: &'static str,
}

#[component]
pub fn SelectionToolbar() -> impl IntoView {
    let editing = Editing::current();
    let stage = editing.stage;
    let buttons = Memo::new(move |_| buttons(editing));
    let scale = Memo::new(move |_| stage.camera.view.get().scale);
    let places = Memo::new(move |_| {
        let count = Some(buttons.read().len()).filter(|&count| count > 0)?;
        let [width, height, gap] =
            [count as f64 * BUTTON + 2.0 * PADDING, BUTTON + 2.0 * PADDING, GAP]
                .map(|pixels| pixels / scale.get());
        Some(stage.picture.read().toolbar_places(
            stage.selected.get()?,
            Size { width, height },
            gap,
        ))
    });
    let on_screen = Memo::new(move |_| {
        let (places, pane) = (places.get()?, stage.camera.pane.get());
        let mut places = places.into_iter().map(|it| stage.on_screen(it));
        // One that is pushed into the pane may come to lie on the selection itself.
        let room = Rect { x: 0.0, y: 0.0, width: pane.width, height: pane.height - CONTROLS };
        let place = places.clone().find(|&it| room.holds(it)).or_else(|| places.next())?;
        let is_near = |from: f64, size: f64, room: f64| from + size > -REACH && from < room + REACH;
        let x = place.x.min(pane.width - place.width - PADDING).max(PADDING).round();
        let y = place.y.min(pane.height - place.height - PADDING).max(PADDING).round();
        let is_visible = is_near(place.x, place.width, pane.width)
            && is_near(place.y, place.height, pane.height);
        is_visible.then_some(Rect { x, y, ..place })
    });
    let is_wanted =
        move || stage.drag.read().is_none() && matches!(*editing.mode.read(), Mode::None);
    let translate = |at: Option<Point>| at.map(|at| format!("{}px {}px", at.x, at.y));
    let tip = Memo::new(move |_| match stage.picture.read().shape(stage.selected.get()?) {
        Shape::Edge(edge) if !buttons.read().is_empty() && editing.why_read_only().is_none() => {
            Some(stage.camera.view.get().in_pane(*edge.points.last()?))
        }
        _ => None,
    });
    let key_down = move |event: KeyboardEvent| {
        if rove(&event) || hooks::key_down(stage, &event) {
            event.prevent_default();
        } else if event.key() == "Escape" {
            stage.focus();
        }
    };
    let all = move || {
        let buttons = buttons.get().into_iter().enumerate();
        buttons
            .map(|(index, button)| view! { <ToolbarButton button is_first=index == 0 /> })
            .collect_view()
    };
    view! {
        <div
            class="selection-toolbar"
            class:is-vertical=move || on_screen.get().is_some_and(|it| it.height > it.width + 1.0)
            role="toolbar"
            aria-label="Edit the selection"
            hidden=move || on_screen.read().is_none() || !is_wanted()
            style:translate=move || translate(on_screen.get().map(|it| Point { x: it.x, y: it.y }))
            on:keydown=key_down
        >
            {all}
        </div>
        <div
            class="tip-handle"
            title="Drag to another target"
            hidden=move || tip.read().is_none() || !is_wanted()
            style:translate=move || translate(tip.get())
            on:pointerdown=move |event| start_connection(editing, Command::Connect, &event)
        ></div>
    }
}

#[component]
fn ToolbarButton(button: Button, is_first: bool) -> impl IntoView {
    let editing = Editing::current();
    let Button { command, label, key, icon } = button;
    let title = format!("{label} ({key})");
    let click = move |event: MouseEvent| {
        if !editing.is_drag_click(&event) {
            editing.run(command);
        }
    };
    let press = move |event: PointerEvent| match command {
        Command::Connect | Command::ConnectOnFailure => start_connection(editing, command, &event),
        _ => editing.pressed.set_value(None),
    };
    view! {
        <button
            class="tool"
            class:is-handle=matches!(command, Command::Connect | Command::ConnectOnFailure)
            tabindex=if is_first { "0" } else { "-1" }
            aria-label=label
            aria-keyshortcuts=key
            aria-disabled=move || editing.why_read_only().map(|_| "true")
            title=move || editing.why_read_only().map_or_else(|| title.clone(), Into::into)
            on:pointerdown=press
            on:click=click
        >
            <Icon path=icon />
        </button>
    }
}

fn start_connection(editing: Editing, command: Command, event: &PointerEvent) {
    if let Some(target_query) = editing.linking(command).or_else(|| editing.connecting()) {
        editing.press(event, DragItem::Connection(target_query));
    }
}

fn buttons(editing: Editing) -> Vec<Button> {
    let button =
        |command, label: &str, key, icon| Button { command, label: label.into(), key, icon };
    let delete = |label: &str| button(Command::Delete, label, "Delete", BIN);
    let (stage, count) = (editing.stage, editing.stage.selected_nodes().len());
    if stage.shows_types() {
        let Some((_, is_editable)) = editing.selected_type() else { return Vec::new() };
        let derive = button(Command::Duplicate, "Derive a type", "D", icon::PLUS);
        return [derive]
            .into_iter()
            .chain(is_editable.then(|| delete("Delete the type")))
            .collect();
    }
    match editing.selected_in_workflow() {
        Some(step) if step.as_step().is_some() => {
            return vec![
                button(Command::Connect, "Link on success", "C", icon::ARROW),
                button(Command::ConnectOnFailure, "Link on failure", "F", FAILURE),
                button(Command::Add, "Add a step after it", "A", icon::PLUS),
                button(Command::AddActivity, "Add an activity", "O", ACTIVITY),
                button(Command::Rename, "Rename", "F2", PENCIL),
                delete("Delete"),
            ];
        }
        Some(_) => {
            return vec![
                button(Command::Connect, "Change the next step", "C", icon::ARROW),
                button(Command::Add, "Add a step in between", "A", icon::PLUS),
                delete("Delete the link"),
            ];
        }
        None => {}
    }
    match stage.session.drawn_selection().filter(|_| stage.shows_nodes()) {
        Some(node) if node.as_node().is_some() && count > 1 => {
            let nodes = pluralize(count, "node");
            vec![
                button(Command::Move, &format!("Move {nodes} to another host"), "M", HOST),
                button(Command::Duplicate, &format!("Duplicate {nodes}"), "D", COPY),
                delete(&format!("Delete {nodes}")),
            ]
        }
        // That of a hidden node would seem to be for its collapsed host.
        Some(node) if node.as_node().is_some() && stage.picture.read().with_id(&node).is_some() => {
            let is_substituted = stage
                .selected_node()
                .is_some_and(|it| it.substitute.is_some() && it.hidden_nodes.is_empty());
            let add = if is_substituted { "Add a node inside it" } else { "Add a node on it" };
            vec![
                button(Command::Connect, "Connect", "C", icon::ARROW),
                button(Command::Add, add, "A", icon::PLUS),
                button(Command::Move, "Move to another host", "M", HOST),
                button(Command::Rename, "Rename", "F2", PENCIL),
                button(Command::Duplicate, "Duplicate", "D", COPY),
                delete("Delete"),
            ]
        }
        Some(edge) if edge.as_relationship().is_some() => vec![
            button(Command::Connect, "Change the target", "C", icon::ARROW),
            delete("Delete the relationship"),
        ],
        _ => Vec::new(),
    }
}

/// Whether it is an arrow key, which goes to the next button.
fn rove(event: &KeyboardEvent) -> bool {
    let button = event_target::<Element>(event);
    let next = match event.key().as_str() {
        "ArrowRight" | "ArrowDown" => button.next_element_sibling(),
        "ArrowLeft" | "ArrowUp" => button.previous_element_sibling(),
        _ => return false,
    };
    _ = next.and_then(|next| next.dyn_into::<HtmlElement>().ok()).map(|next| next.focus());
    true
}
