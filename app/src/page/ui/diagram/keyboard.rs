//! What keys do on the canvas.

use leptos::prelude::*;
use toscope_base::ItemPath;
use toscope_layout::Point;
use web_sys::{Element, KeyboardEvent};

use super::camera::ZOOM_STEP;
use super::gestures::Gestures;
use super::renderer::KEY;
use super::stage::Stage;
use crate::picture::NavigationStep;

const PAN_STEP: f64 = 48.0;
const MOVE_STEP: f64 = 16.0;

pub fn key_down(stage: Stage, gestures: Gestures, event: &KeyboardEvent) {
    let is_edit = || stage.editing.is_some_and(|hooks| (hooks.key_down)(stage, event));
    if (event.key() == "Escape" && gestures.abandon()) || is_edit() {
        return event.prevent_default();
    }
    let is_for_page = || event.alt_key() || matches!(event.key().as_str(), "/" | "f" | "F");
    if event.ctrl_key() || event.meta_key() || (stage.is_embedded() && is_for_page()) {
        return;
    }
    let (camera, picture) = (stage.camera, stage.picture.get());
    let key = event_target::<Element>(event).get_attribute(KEY);
    let focused = key.and_then(|key| picture.with_key(&key));
    let select = |at: Option<usize>| _ = at.map(|at| stage.go_to_shape(at));
    let go = |step| match stage.selected.get() {
        Some(from) => select(picture.neighbour(from, step)),
        None => select(picture.first()),
    };
    let arrow = |step, x: f64, y: f64| match stage.selected_node() {
        Some(node) if event.alt_key() && !stage.shows_network() => {
            let shift = if event.repeat() { Stage::shift_further } else { Stage::shift };
            shift(stage, &stage.boxes_with(&node), Point { x: x * MOVE_STEP, y: y * MOVE_STEP });
        }
        _ if event.shift_key() => camera.pan(-x * PAN_STEP, -y * PAN_STEP),
        _ => go(step),
    };
    let chosen = focused.filter(|_| focused == stage.selected.get());
    match (event.key().as_str(), chosen) {
        ("ArrowLeft", _) => arrow(NavigationStep::Left, -1.0, 0.0),
        ("ArrowRight", _) => arrow(NavigationStep::Right, 1.0, 0.0),
        ("ArrowUp", _) => arrow(NavigationStep::Up, 0.0, -1.0),
        ("ArrowDown", _) => arrow(NavigationStep::Down, 0.0, 1.0),
        _ if event.alt_key() => return,
        ("PageDown", _) => go(NavigationStep::Next),
        ("PageUp", _) => go(NavigationStep::Previous),
        ("Enter" | " ", None) => select(focused),
        ("Enter", Some(at)) => stage.open(at),
        (" ", Some(at)) => stage.toggle_collapsed(at),
        ("Escape", _) => step_back(stage),
        ("f" | "F", _) => stage.toggle_focus(),
        ("h" | "H", _) if !stage.is_embedded() => stage.hide_selected(),
        ("t" | "T", _) => stage.switch_to_next(),
        ("/", _) => stage.diagram.is_finding.set(true),
        ("+" | "=", _) => camera.zoom(ZOOM_STEP),
        ("-", _) => camera.zoom(1.0 / ZOOM_STEP),
        ("0", _) => camera.fit(),
        _ => return,
    }
    event.prevent_default();
}

/// Adds a node template to those that are selected, or takes it out. False if that does not apply.
pub fn mark(stage: Stage, at: usize) -> bool {
    let picture = stage.picture.get_untracked();
    let selection = stage.session.selection.get_untracked();
    let first = selection.as_ref().and_then(ItemPath::as_node);
    let Some((name, first)) = stage.name_of(picture.shape(at).id()).zip(first) else {
        return false;
    };
    let mut marked = stage.marked.write();
    match marked.iter().position(|it| *it == name) {
        Some(place) => _ = marked.remove(place),
        None => marked.extend((name != first).then_some(name)),
    }
    true
}

fn step_back(stage: Stage) {
    if stage.session.selection.read().is_some() {
        stage.session.select(None);
    } else if stage.diagram.state.read().focus.is_some() {
        stage.diagram.state.write().focus = None;
    } else if let Some(depth) = stage.substitution_path.last() {
        stage.leave_substitute(depth);
    }
}
