//! Asks for the parent, the name and the file of a new type.

use leptos::prelude::*;
use toscope_edit::Intent;
use toscope_ide::ParentType;

use super::forms::Form;
use super::picker::{Picker, PickerItem};
use super::state::{Editing, Mode};
use crate::page::ui::icon::Tile;
use crate::protocol::queries::structure::{ParentTypes, TypeFiles};

#[component]
pub fn ParentList() -> impl IntoView {
    let editing = Editing::current();
    let parents = RwSignal::new(None::<Vec<ParentType>>);
    editing.query(ParentTypes, Box::new(move |all| _ = parents.try_set(Some(all))));
    let entry = |parent: &ParentType| PickerItem {
        family: Some(parent.family),
        title: parent.label().into(),
        aside: parent.kind.to_string(),
        detail: parent.description.clone().unwrap_or_default(),
        full_name: format!("{} ({})", parent.label(), parent.kind),
        is_refused: false,
    };
    let entries =
        Signal::derive(move || Some(parents.read().as_ref()?.iter().map(entry).collect()));
    let on_choose = Callback::new(move |index: usize| {
        let parent = parents.read_untracked().as_ref().and_then(|all| all.get(index).cloned());
        _ = parent.map(|parent| editing.mode.set(Mode::NewType(parent)));
    });
    view! { <Picker label="Derive a type from".to_owned() placeholder="Search the types" entries on_choose /> }
}

#[component]
pub fn TypeForm(parent: ParentType) -> impl IntoView {
    let (name, files) = (RwSignal::new(String::new()), RwSignal::new(Vec::<String>::new()));
    let chosen = RwSignal::new(None::<String>);
    let query = TypeFiles { kind: parent.kind, parent: parent.name.clone() };
    Editing::current().query(query, Box::new(move |all| _ = files.try_set(all)));
    let change = {
        let parent = parent.clone();
        Callback::new(move |()| {
            let file = chosen.get_untracked().or_else(|| files.read_untracked().first().cloned());
            Intent::Detail(parent.create(name.read_untracked().trim(), file.as_deref()))
        })
    };
    let option = |path: String| view! { <option value=path.clone()>{path.clone()}</option> };
    let file = move || {
        view! {
            <label>
                <span>"File"</span>
                <select on:change=move |event| chosen.set(Some(event_target_value(&event)))>
                    {files.get().into_iter().map(option).collect_view()}
                </select>
            </label>
        }
    };
    let (label, family) = (parent.label().to_owned(), parent.family);
    view! {
        <Form title="Add a type" action="Add" change fields=Vec::new()>
            <div class="new-node-type">
                <Tile family />
                <code>{label}</code>
                <p>{parent.description}</p>
            </div>
            <label>
                <span>{format!("Name of the {}", parent.kind)}</span>
                <input
                    type="text"
                    autocomplete="off"
                    spellcheck="false"
                    on:input=move |event| name.set(event_target_value(&event))
                />
            </label>
            {move || (files.read().len() > 1).then(file)}
        </Form>
    }
}
