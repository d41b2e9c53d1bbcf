//! The clicks, keys and drops on the canvas that editing takes for itself.

use leptos::prelude::*;
use toscope_base::ItemPath;
use web_sys::{Element, KeyboardEvent, MouseEvent};

use super::commands::Command;
use super::state::Editing;
use super::workflow::new_workflow_items;
use crate::page::ui::diagram::stage::{Drag, EditingHooks, Stage};

pub static HOOKS: EditingHooks =
    EditingHooks { clicked, key_down, double_click, dropped, view_items: new_workflow_items };

fn clicked() {
    Editing::current().forget_marks();
}

/// Whether it has taken a key that was pressed on the canvas or on the toolbar.
pub fn key_down(stage: Stage, event: &KeyboardEvent) -> bool {
    let editing = Editing::current();
    let is_workflow = editing.shown_workflow().is_some();
    let is_editable = stage.shows_nodes() || stage.shows_types() || is_workflow;
    if event.ctrl_key() || event.meta_key() || event.alt_key() || !is_editable {
        return false;
    }
    let command = match event.key().to_ascii_lowercase().as_str() {
        "escape" if editing.is_active() => {
            editing.cancel();
            return true;
        }
        "f" if is_workflow => Command::ConnectOnFailure,
        "o" if is_workflow => Command::AddActivity,
        "x" if !is_workflow => return editing.toggle_mark(),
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

/// Whether it has taken a double click on the shape at `at`: one on a name renames a node or a step.
fn double_click(stage: Stage, event: &MouseEvent, at: usize) -> bool {
    let is_on_name = matches!(event_target::<Element>(event).closest(".dg-title"), Ok(Some(_)));
    let id = stage.picture.read().shape(at).id().cloned();
    let is_named =
        |id: ItemPath| id.as_step().is_some() || id.as_node().is_some() && stage.shows_nodes();
    let renames = is_on_name && id.is_some_and(is_named);
    if renames {
        Editing::current().run(Command::Rename);
    }
    renames
}

/// Whether it has taken nodes that were let go. If not, they stay there, as an arrangement.
fn dropped(drag: &Drag) -> bool {
    Editing::current().drop_node(drag)
}
