//! Says what the picture leaves out, and lets the reader bring in more types.

use leptos::prelude::*;
use toscope_base::ItemKind;
use toscope_diagram::{TypeSet, View};

use super::stage::Stage;
use crate::picture::ViewState;

#[component]
pub fn Omissions() -> impl IntoView {
    let stage = Stage::current();
    let state = stage.diagram.state;
    draw_selected_type(stage);
    let omission = Memo::new(move |_| stage.laid_out.read().scene().omission());
    let shows_types = Memo::new(move |_| stage.laid_out.read().scene().view == View::Types);
    let has_more = move || shows_types.get() && omission.read().is_some();
    let has_chosen = move || shows_types.get() && !state.read().types.is_empty();
    let is_changed =
        move || has_chosen() || shows_types.get() && state.read().type_set != TypeSet::Usual;
    let change = move |change: fn(&mut ViewState)| {
        move |_| {
            state.update(change);
            stage.focus();
        }
    };
    view! {
        <div class="omissions" hidden=move || omission.read().is_none() && !is_changed()>
            <span aria-live="polite">{move || omission.get().unwrap_or("All types are shown".into())}</span>
            <button
                class="link"
                hidden=move || !has_more() || stage.is_embedded()
                on:click=move |_| stage.diagram.is_finding.set(true)
            >
                "Find a type"
            </button>
            <button class="link" hidden=move || !has_more() on:click=change(|it| it.type_set = TypeSet::All)>
                "Show all types"
            </button>
            <button
                class="link"
                hidden=move || !has_chosen() || state.read().type_set == TypeSet::Chosen
                on:click=change(|it| it.type_set = TypeSet::Chosen)
            >
                "Only the chosen"
            </button>
            <button
                class="link"
                hidden=move || !is_changed()
                on:click=change(|it| (it.type_set, it.types) = Default::default())
            >
                "Start over"
            </button>
        </div>
    }
}

/// Brings in a type that is selected in the text or has just been added, until the next one is.
fn draw_selected_type(stage: Stage) {
    let selected = Memo::new(move |_| {
        let id = stage.session.drawn_selection()?.truncated(1);
        matches!(id.kind(), Some(ItemKind::Type(_))).then_some(id)
    });
    let shows_types = Memo::new(move |_| stage.laid_out.read().scene().view == View::Types);
    Effect::new(move |earlier: Option<Option<String>>| {
        let (earlier, picture) = (earlier.flatten(), stage.laid_out.get_untracked());
        let is_missing = |id: &_| picture.scene().left_out > 0 && picture.with_id(id).is_none();
        let missing = selected.get().filter(|id| shows_types.get() && is_missing(id));
        let is_new =
            |name: &&str| !stage.diagram.state.read_untracked().types.iter().any(|it| it == name);
        let Some(name) = missing.as_ref().and_then(|id| id.name()).filter(is_new) else {
            return earlier;
        };
        let mut state = stage.diagram.state.write();
        earlier.inspect(|it| state.set_chosen(it, false));
        state.set_chosen(name, true);
        Some(name.to_owned())
    });
}
