//! The buttons beside the selection, and the handle at the tip of a selected arrow.

use leptos::prelude::*;
use toscope_layout::{Point, Rect};
use wasm_bindgen::JsCast;
use web_sys::{Element, HtmlElement, KeyboardEvent, MouseEvent, PointerEvent};

use super::commands::Command;
use super::hooks;
use super::state::{DragItem, Editing, Mode};
use crate::page::ui::icon::{self, Icon};
use crate::page::ui::message_text::pluralize;
use crate::picture::{Picture, Shape};

const HOST: &str = "M2 2.5h12v11H2zM5 7.5h6V11H5zM4.5 5h3";
const PENCIL: &str = "M3 13l.6-2.9 7.2-7.2 2.3 2.3-7.2 7.2zM9.3 4.4l2.3 2.3";
const COPY: &str = "M5.5 5.5h8v8h-8zM10.5 3.5v-1h-8v8h1";
const BIN: &str = "M2.5 4.5h11M6 4.5v-2h4v2M4 4.5l.6 9h6.8l.6-9M6.7 7v4m2.6-4v4";

/// The sizes of editing.css, in pixels.
const BUTTON: f64 = 26.0;
const PADDING: f64 = 3.0;
const GAP: f64 = 8.0;
/// Of a host, only this much is not inside it.
const HEADER: f64 = 52.0;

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
    let place = Memo::new(move |_| {
        let count = Some(buttons.read().len()).filter(|&count| count > 0)?;
        place(&stage.picture.read(), stage.selected.get()?, count, scale.get())
    });
    let on_screen = Memo::new(move |_| {
        let (place, pane) = (stage.on_screen(place.get()?), stage.camera.pane.get());
        let is_near =
            |from: f64, size: f64, room: f64| from + size > -HEADER && from < room + HEADER;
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
            on:pointerdown=move |event| start_connection(editing, &event)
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
        Command::Connect => start_connection(editing, &event),
        _ => editing.pressed.set_value(None),
    };
    view! {
        <button
            class="tool"
            class:is-handle=command == Command::Connect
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

fn start_connection(editing: Editing, event: &PointerEvent) {
    if let Some(target_query) = editing.connecting() {
        editing.press(event, DragItem::Connection(target_query));
    }
}

fn buttons(editing: Editing) -> Vec<Button> {
    let button =
        |command, label: &str, key, icon| Button { command, label: label.into(), key, icon };
    let delete = |label: &str| button(Command::Delete, label, "Delete", BIN);
    let (stage, count) = (editing.stage, editing.stage.selected_nodes().len());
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

/// Of the places in the scene around the shape at `at`, the one where the toolbar hides least.
fn place(picture: &Picture, at: usize, buttons: usize, scale: f64) -> Option<Rect> {
    let around = picture.shape(at).landmark()?;
    let [long, short, gap] = [buttons as f64 * BUTTON + 2.0 * PADDING, BUTTON + 2.0 * PADDING, GAP]
        .map(|pixels| pixels / scale);
    let horizontal = |y| Rect { x: around.center().x - long / 2.0, y, width: long, height: short };
    let vertical = |x| Rect { x, y: around.y, width: short, height: long };
    let places = [
        horizontal(around.y - gap - short),
        vertical(around.right() + gap),
        horizontal(around.bottom() + gap),
        vertical(around.x - gap - short),
    ];
    let hidden = |place: &Rect| -> f64 {
        let parts = picture.within(*place).into_iter().filter_map(|at| match picture.shape(at) {
            Shape::Node(node) if node.is_host => Some(Rect { height: HEADER, ..node.frame }),
            shape @ (Shape::Node(_) | Shape::Edge(_)) => shape.landmark(),
            Shape::Overlay(_) => None,
        });
        parts.map(|part| common_area(*place, part)).sum()
    };
    places.into_iter().min_by(|one, other| hidden(one).total_cmp(&hidden(other)))
}

fn common_area(one: Rect, other: Rect) -> f64 {
    let width = one.right().min(other.right()) - one.x.max(other.x);
    let height = one.bottom().min(other.bottom()) - one.y.max(other.y);
    width.max(0.0) * height.max(0.0)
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
