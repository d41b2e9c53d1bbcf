//! Editing on the diagram.

use leptos::prelude::*;
use web_sys::{KeyboardEvent, MouseEvent};

use super::stage::{Drag, Stage};

/// Its buttons in the pane's head.
#[component]
pub fn EditingTools() -> impl IntoView {}

/// All that it lays over the canvas.
#[component]
pub fn EditingLayer() -> impl IntoView {}

/// Whether it has taken a key that was pressed on the canvas.
pub fn key_down(_stage: Stage, _event: &KeyboardEvent) -> bool {
    false
}

/// Whether it has taken a double click on the shape at `_at`.
pub fn double_click(_stage: Stage, _event: &MouseEvent, _at: usize) -> bool {
    false
}

/// Whether it has taken a node that was let go. If not, the node stays there, as view state.
pub fn dropped(_stage: Stage, _drag: &Drag) -> bool {
    false
}
