//! The clicks, keys and drops on the canvas that editing takes for itself.

use leptos::prelude::*;
use toscope_base::ItemPath;
use web_sys::{Element, KeyboardEvent, MouseEvent};

use super::commands::Command;
use super::state::Editing;
use crate::page::ui::diagram::stage::{Drag, EditingHooks, Stage};

pub static HOOKS: EditingHooks = EditingHooks { clicked, key_down, double_click, dropped };

fn clicked() {
    Editing::current().forget_marks();
}

/// Whether it has taken a key that was pressed on the canvas or on the toolbar.
pub fn key_down(stage: Stage, event: &KeyboardEvent) -> bool {
    let editing = Editing::current();
    if event.ctrl_key() || event.meta_key() || event.alt_key() || !stage.shows_nodes() {
        return false;
    }
    let command = match event.key().to_ascii_lowercase().as_str() {
        "escape" if editing.is_active() => {
            editing.cancel();
            return true;
        }
        "x" => return editing.toggle_mark(),
        "a" => Command::Add,
        "c" => Command::Connect,
        "m" => Command::Move,
        "f2" => Command::Rename,
        "d" => Command::Duplicate,
        "delete" | "backspace" => Command::Delete,
        _ => return false,
    };
    if !event.repeat() {
        editing.run(command);
    }
    true
}

/// Whether it has taken a double click on the shape at `at`: one on a node's name renames it.
fn double_click(stage: Stage, event: &MouseEvent, at: usize) -> bool {
    let is_on_name = matches!(event_target::<Element>(event).closest(".dg-title"), Ok(Some(_)));
    let is_node = stage.picture.read().shape(at).id().and_then(ItemPath::as_node).is_some();
    let renames = is_on_name && is_node && stage.shows_nodes();
    if renames {
        Editing::current().run(Command::Rename);
    }
    renames
}

/// Whether it has taken nodes that were let go. If not, they stay there, as an arrangement.
fn dropped(drag: &Drag) -> bool {
    Editing::current().drop_node(drag)
}
