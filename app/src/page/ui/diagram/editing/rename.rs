//! The field that lies over the name of a node or a step while it is being changed.

use leptos::html;
use leptos::prelude::*;
use toscope_base::ItemPath;
use toscope_diagram::NodeShape;
use toscope_edit::{Intent, Rename};
use toscope_layout::{Point, Rect};
use web_sys::KeyboardEvent;

use super::state::{Editing, refusal_text};
use crate::page::ui::message_text::MessageText;

#[component]
pub fn RenameField(item: ItemPath) -> impl IntoView {
    let node = item.name().unwrap_or_default().to_owned();
    let item = StoredValue::new(item);
    let editing = Editing::current();
    let stage = editing.stage;
    let (old, refusal) = (StoredValue::new(node.clone()), RwSignal::new(None::<String>));
    // Enter and Escape are followed by a blur.
    let is_over = StoredValue::new(false);
    let input = NodeRef::<html::Input>::new();
    input.on_load(|input| {
        _ = input.focus();
        input.select();
    });
    let place = Memo::new(move |earlier: Option<&Rect>| {
        let picture = stage.picture.read();
        let at = stage.shape_near(&stage.session.as_drawn(item.get_value()));
        let Some(node) = at.and_then(|at| picture.shape(at).node()) else {
            return earlier.copied().unwrap_or_default();
        };
        if matches!(node.shape, NodeShape::Port | NodeShape::Chip | NodeShape::Bus) {
            let Point { x, y } = node.title.at;
            return stage.on_screen(Rect { x: x - 8.0, y: y - 4.0, width: 0.0, height: 0.0 });
        }
        let x = node.tile.right() + 4.0;
        stage.on_screen(Rect { x, width: node.frame.right() - x - 8.0, ..node.tile })
    });
    let commit = move |keeps_focus: bool| {
        let Some(input) = input.try_get_untracked().flatten() else { return };
        if is_over.try_update_value(|it| std::mem::replace(it, true)) != Some(false) {
            return;
        }
        let (old, new) = (old.get_value(), input.value().trim().to_owned());
        if new == old || new.is_empty() {
            return if keeps_focus { editing.cancel() } else { editing.close() };
        }
        let intent = Intent::Rename(Rename::new(item.get_value(), new.clone()));
        let done = move |outcome| match outcome {
            Err(why) if keeps_focus => {
                is_over.try_set_value(false);
                refusal.try_set(Some(refusal_text(&why)));
            }
            Err(why) => editing.fail(&why),
            Ok(true) if keeps_focus => {
                editing.close();
                stage.go_to(editing.id_of(&new));
            }
            Ok(_) if keeps_focus => editing.cancel(),
            Ok(_) => editing.close(),
        };
        editing.edit(intent, Box::new(done));
    };
    let key_down = move |event: KeyboardEvent| match event.key().as_str() {
        "Enter" if !event.is_composing() => commit(true),
        "Escape" => {
            is_over.set_value(true);
            editing.cancel();
        }
        _ => {}
    };
    view! {
        <div
            class="rename"
            style:--x=move || format!("{}px", place.get().x)
            style:--y=move || format!("{}px", place.get().center().y)
            style:--width=move || format!("{}px", place.get().width)
        >
            <input
                node_ref=input
                type="text"
                aria-label=format!("New name of {node}")
                aria-invalid=move || refusal.read().as_ref().map(|_| "true")
                autocomplete="off"
                spellcheck="false"
                value=node.clone()
                on:input=move |_| refusal.set(None)
                on:keydown=key_down
                on:blur=move |_| commit(false)
            />
            <p class="refusal sentence" role="alert">
                {move || refusal.get().map(|text| view! { <MessageText text /> })}
            </p>
        </div>
    }
}
