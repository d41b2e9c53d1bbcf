//! The surface on which the picture is drawn, moved and selected from.

use std::collections::HashSet;
use std::sync::Arc;

use leptos::html;
use leptos::prelude::*;
use toscope_core::Selection;
use wasm_bindgen::prelude::*;
use web_sys::{Element, KeyboardEvent, ResizeObserver};

use super::camera::{Camera, ZOOM_STEP};
use super::gestures::Gestures;
use super::shape::{Drawing, ShapeView};
use crate::page::session::Session;
use crate::picture::{Direction, Picture};
use crate::viewport::{Size, Viewport};

/// Below this scale no text can be read, and a large picture is drawn without it.
const DETAIL_SCALE: f64 = 0.35;
const PAN_STEP: f64 = 48.0;
const GRID: f64 = 16.0;

#[component]
pub fn Canvas(picture: Memo<Arc<Picture>>, camera: Camera) -> impl IntoView {
    let session = Session::current();
    let canvas = NodeRef::<html::Div>::new();
    let gestures = Gestures::new(camera);
    watch_size(canvas, camera);

    let selected = Memo::new(move |_| picture.read().stand_in(session.selection.read().as_ref()?));
    let tab_stop = Memo::new(move |_| selected.get().or_else(|| picture.read().first()));
    // A text that cannot be read says nothing of the picture, which keeps its badges.
    let badges = Memo::new(move |earlier: Option<&_>| match session.report.get() {
        Some(report) if report.is_readable => picture.read().scene().badges(&report.diagnostics),
        _ => earlier.cloned().unwrap_or_default(),
    });
    let dependents = Memo::new(move |_| {
        let inspection = session.inspection.get();
        let names = inspection.iter().flat_map(|it| it.form.dependents.iter().cloned());
        names.map(|name| Selection::Node { name }).collect::<HashSet<_>>()
    });
    let is_far = Memo::new(move |_| camera.view.get().scale < DETAIL_SCALE);
    let drawing = Drawing {
        picture,
        badges,
        selected,
        dependents,
        tab_stop,
        wants_focus: RwSignal::default(),
        has_detail: Memo::new(move |_| !is_far.get() || !picture.read().is_large()),
        has_dragged: gestures.has_dragged,
    };
    let area = Memo::new(move |_| camera.view.get().surroundings(camera.pane.get()));
    let in_sight = Memo::new(move |_| picture.read().within(area.get(), tab_stop.read().as_ref()));

    // What was clicked is in sight already, and must not move from under the pointer.
    let clicked = StoredValue::new(None::<Selection>);
    Effect::new(move || {
        if let Some(id) =
            selected.get().filter(|id| clicked.write_value().take().as_ref() != Some(id))
        {
            camera.reveal(&id);
        }
    });
    let click = move |event: web_sys::MouseEvent| {
        let is_background =
            matches!(event_target::<Element>(&event).closest("[role=button]"), Ok(None));
        if is_background && !gestures.has_dragged.get_value() {
            session.select(None);
        }
    };
    let on_pick = Callback::new(move |id: Selection| {
        clicked.set_value(Some(id.clone()));
        session.select(Some(id));
    });
    let focus_in = move |event: web_sys::FocusEvent| {
        let is_shape = event_target::<Element>(&event).has_attribute("aria-pressed");
        if let Some(id) = tab_stop.get_untracked().filter(|_| is_shape && !gestures.is_pressed()) {
            camera.reveal(&id);
        }
    };
    let on = move |handle: fn(Gestures, &web_sys::PointerEvent, &Element)| {
        move |event: web_sys::PointerEvent| _ = canvas.get().map(|it| handle(gestures, &event, &it))
    };

    view! {
        <div
            node_ref=canvas
            class="canvas"
            class:is-far=is_far
            tabindex="-1"
            style:background-size=move || grid(camera.view.get()).0
            style:background-position=move || grid(camera.view.get()).1
            on:pointerdown=on(Gestures::press)
            on:pointermove=on(Gestures::drag)
            on:pointerup=move |event| gestures.release(&event)
            on:pointercancel=move |event| gestures.release(&event)
            on:wheel=move |event| _ = canvas.get().map(|it| gestures.wheel(&event, &it))
            on:click=click
            on:focusin=focus_in
            on:keydown=move |event| key_down(&event, session, camera, drawing)
        >
            <svg role="group" aria-label="Nodes and relationships; arrow keys select">
                <g class="scene" transform=move || transform(camera.view.get())>
                    <For each=move || in_sight.get() key=Clone::clone let:id>
                        <ShapeView id drawing on_pick />
                    </For>
                </g>
            </svg>
        </div>
    }
}

fn key_down(event: &KeyboardEvent, session: Session, camera: Camera, drawing: Drawing) {
    if event.ctrl_key() || event.meta_key() || event.alt_key() {
        return;
    }
    let select = |id: Option<Selection>| {
        if id.is_some() {
            drawing.wants_focus.set(id.clone());
            session.select(id);
        }
    };
    let go = |direction| match drawing.selected.get() {
        Some(from) => select(drawing.picture.read().neighbour(&from, direction)),
        None => select(drawing.tab_stop.get()),
    };
    let arrow = |direction, x: f64, y: f64| match event.shift_key() {
        true => camera.pan(-x * PAN_STEP, -y * PAN_STEP),
        false => go(direction),
    };
    match event.key().as_str() {
        "ArrowLeft" => arrow(Direction::Left, -1.0, 0.0),
        "ArrowRight" => arrow(Direction::Right, 1.0, 0.0),
        "ArrowUp" => arrow(Direction::Up, 0.0, -1.0),
        "ArrowDown" => arrow(Direction::Down, 0.0, 1.0),
        "PageDown" => go(Direction::Next),
        "PageUp" => go(Direction::Previous),
        "Escape" => session.select(None),
        "+" | "=" => camera.zoom(ZOOM_STEP),
        "-" => camera.zoom(1.0 / ZOOM_STEP),
        "0" => camera.fit(),
        _ => return,
    }
    event.prevent_default();
}

fn watch_size(canvas: NodeRef<html::Div>, camera: Camera) {
    let observer = StoredValue::new_local(None::<ResizeObserver>);
    canvas.on_load(move |canvas| {
        let measured = canvas.clone();
        let measure = Closure::<dyn Fn()>::new(move || {
            let (width, height) = (measured.client_width().into(), measured.client_height().into());
            camera.resize(Size { width, height });
        });
        let started = ResizeObserver::new(measure.into_js_value().unchecked_ref()).ok();
        observer.set_value(started.inspect(|observer| observer.observe(&canvas)));
    });
    on_cleanup(move || _ = observer.try_get_value().flatten().map(|it| it.disconnect()));
}

fn transform(Viewport { x, y, scale }: Viewport) -> String {
    format!("translate({x} {y}) scale({scale})")
}

/// The dots move with the picture, and thin out as it shrinks.
fn grid(Viewport { x, y, scale }: Viewport) -> (String, String) {
    let pitch = GRID * scale / scale.log2().round().exp2();
    (format!("{pitch}px {pitch}px"), format!("{}px {}px", x % pitch, y % pitch))
}
