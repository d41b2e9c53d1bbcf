//! The surface on which the picture is drawn, moved and selected from.

use leptos::prelude::*;
use toscope_base::ItemPath;
use wasm_bindgen::prelude::*;
use web_sys::{Element, MouseEvent, ResizeObserver};

use super::gestures::Gestures;
use super::keyboard;
use super::layers::{DETAIL_SCALE, Layers};
use super::renderer::TRANSITION;
use super::stage::Stage;
use crate::page::ui::pane_layout::{Pane, PaneLayout};
use crate::viewport::{Size, Viewport};

const GRID: f64 = 16.0;

#[component]
pub fn Canvas() -> impl IntoView {
    let stage = Stage::current();
    let Stage { picture, camera, canvas, .. } = stage;
    let panes = PaneLayout::current();
    let gestures = Gestures::new(stage);
    watch_size(stage);

    let tab_stop = Memo::new(move |_| stage.selected.get().or_else(|| picture.read().first()));
    let reveal = move |at: usize| {
        let landmark = picture.read_untracked().shape(at).landmark();
        landmark.inspect(|&landmark| camera.reveal(landmark));
    };
    // What was clicked is visible already, and must not move from under the pointer.
    let clicked = StoredValue::new(None::<usize>);
    let selected_key = Memo::new(move |_| Some(picture.read().key(stage.selected.get()?).clone()));
    Effect::new(move || {
        // A memo that is only tracked is never worked out.
        selected_key.with(|_| ());
        let clicked = clicked.write_value().take();
        // After the camera has followed a layout that came with it.
        queue_microtask(move || {
            let selected = stage.selected.try_get_untracked().flatten();
            if let Some(at) = selected.filter(|_| selected != clicked) {
                reveal(at);
            }
        });
    });
    let click = move |event: MouseEvent| {
        if gestures.has_dragged.get_value() {
            return;
        }
        let select = |id: Option<&ItemPath>| {
            stage.editing.inspect(|hooks| (hooks.clicked)());
            id.map_or_else(|| stage.session.select(None), |id| stage.session.select_drawn(id));
        };
        let Some(at) = gestures.shape_of(&event) else { return select(None) };
        let within =
            |selector: &str| event_target::<Element>(&event).closest(selector).ok().flatten();
        let value_of = |name: &str| within(&format!("[{name}]"))?.get_attribute(name);
        if let Some(name) = value_of("data-topology") {
            return stage.switch(at, &name);
        }
        match value_of("data-action") {
            Some(action) if action == "enter" => stage.open(at),
            Some(_) => stage.toggle_collapsed(at),
            None if within(".dg-badge").is_some() => go_to_problem(stage, panes, at),
            None if event.shift_key() && !stage.is_embedded() && keyboard::mark(stage, at) => {}
            None => {
                clicked.set_value(Some(at));
                let picture = picture.get_untracked();
                stage.near.set(Some(picture.key(at).clone()));
                stage.diagram.comparison.point_at(picture.shape(at).change());
                select(picture.shape(at).id());
            }
        }
    };
    let double_click = move |event: MouseEvent| {
        let is_button = matches!(
            event_target::<Element>(&event).closest(".dg-button, [data-topology]"),
            Ok(Some(_))
        );
        let Some(at) = gestures.shape_of(&event).filter(|_| !is_button) else { return };
        if picture.read_untracked().shape(at).node().is_some_and(|it| it.is_far()) {
            camera.zoom_at(1.0 / camera.view.get_untracked().scale, stage.in_pane(&event));
        } else if !stage.editing.is_some_and(|hooks| (hooks.double_click)(stage, &event, at)) {
            stage.open(at);
        }
    };
    let focus_in = move |event: web_sys::FocusEvent| {
        let is_shape = event_target::<Element>(&event).matches("[tabindex='0']:focus-visible");
        if let Some(at) =
            tab_stop.get_untracked().filter(|_| is_shape == Ok(true) && !gestures.is_pressed())
        {
            reveal(at);
        }
    };
    let pitch = Memo::new(move |_| grid_pitch(camera.view.get().scale));
    let scale = Memo::new(move |_| camera.view.get().scale);
    let grid_shift = move || {
        let (Viewport { x, y, .. }, pitch) = (camera.view.get(), pitch.get());
        format!("{}px {}px", x.rem_euclid(pitch).round(), y.rem_euclid(pitch).round())
    };
    let shift = move || camera.view.with(|it| format!("{}px {}px", it.x.round(), it.y.round()));

    view! {
        <div
            node_ref=canvas
            class="canvas"
            class:is-far=move || scale.get() < DETAIL_SCALE
            tabindex="-1"
            on:pointerdown=move |event| gestures.press(&event)
            on:pointermove=move |event| gestures.drag(&event)
            on:pointerup=move |event| gestures.release(&event)
            on:pointercancel=move |event| gestures.cancel(&event)
            on:wheel=move |event| gestures.wheel(&event)
            on:click=click
            on:dblclick=double_click
            on:focusin=focus_in
            on:keydown=move |event| keyboard::key_down(stage, gestures, &event)
            on:animationend=end_transition
        >
            <div
                class="grid"
                style:translate=grid_shift
                style:background-size=move || format!("{0}px {0}px", pitch.get())
            ></div>
            <svg role="group" aria-label="Nodes and relationships; arrow keys select" style:translate=shift>
                <g class="scene" transform=move || format!("scale({})", scale.get())>
                    <Layers tab_stop />
                </g>
            </svg>
        </div>
    }
}

fn end_transition(event: web_sys::AnimationEvent) {
    _ = event_target::<Element>(&event).remove_attribute(TRANSITION);
}

/// Leads to the most severe of the problems that a shape's badge counts.
fn go_to_problem(stage: Stage, panes: Option<PaneLayout>, at: usize) {
    let (report, picture) = (stage.session.report.get(), stage.picture.get());
    let is_here = |subject: &ItemPath| {
        picture.representatives(subject).iter().any(|&it| picture.shown(it) == at)
    };
    let problems = report.iter().flat_map(|report| &report.problems);
    let here = problems.filter(|it| it.subject.as_ref().is_some_and(is_here));
    if let Some(problem) = here.min_by_key(|it| it.severity).cloned() {
        PaneLayout::show(panes, Pane::of(&problem), move || {
            stage.session.go_to_problem(&problem, false)
        });
    }
}

fn watch_size(stage: Stage) {
    let observer = StoredValue::new_local(None::<ResizeObserver>);
    stage.canvas.on_load(move |canvas| {
        let measured = canvas.clone();
        let measure = Closure::<dyn Fn()>::new(move || {
            let (width, height) = (measured.client_width().into(), measured.client_height().into());
            let size = Size { width, height };
            // A hidden pane has no size.
            if width > 0.0 && height > 0.0 {
                stage.camera.resize(size);
                let aspect =
                    if stage.is_embedded() { size.aspect_by_width() } else { size.aspect() };
                stage.diagram.aspect.set(aspect);
            }
        });
        let started = ResizeObserver::new(measure.into_js_value().unchecked_ref()).ok();
        observer.set_value(started.inspect(|observer| observer.observe(&canvas)));
    });
    on_cleanup(move || _ = observer.try_get_value().flatten().map(|it| it.disconnect()));
}

/// The dots move with the picture, and thin out as it shrinks.
fn grid_pitch(scale: f64) -> f64 {
    GRID * scale / scale.log2().round().exp2()
}
