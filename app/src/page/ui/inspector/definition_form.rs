//! The forms of what cannot be selected: the template itself, and the definition of a parameter.

use leptos::context::Provider;
use leptos::html;
use leptos::prelude::*;
use toscope_base::ItemPath;
use toscope_edit::Detail;
use toscope_ide::{AddButton, PickerKind};

use super::actions::{Item, menu};
use super::edits::{Edits, LiveDefinitionForm};
use super::empty_state::Empty;
use super::field::fields;
use super::inline_prompt::{InlinePrompt, add_button};
use super::listing::listings;
use super::navigator::FormNavigator;
use super::{focus, rename};
use crate::page::session::Session;

const NOTHING: &str = "Nothing is selected";
const ADVICE: &str = "Click a node or an arrow in the diagram, or put the cursor in its text, \
    to edit its properties.";

#[component]
pub fn TemplatePanel() -> impl IntoView {
    let (session, live) = (Session::current(), LiveDefinitionForm::new(ItemPath::entry_file()));
    FormNavigator::current().scroll_to_top();
    let is_template = Memo::new(move |_| live.definition_form.read().is_some());
    let is_none = Memo::new(move |_| {
        session.report.get().is_some_and(|it| it.dialect.is_none() || !it.is_readable)
    });
    move || match (is_template.get(), is_none.get()) {
        (true, _) => view! {
            <div class="form" class:is-stale=move || session.is_stale()>
                <p class="description">{NOTHING} ". " {ADVICE}</p>
                <h3 class="visually-hidden">"The template"</h3>
                {definition_form(live)}
            </div>
        }
        .into_any(),
        (false, true) => view! { <Empty title=NOTHING advice=ADVICE /> }.into_any(),
        (false, false) => ().into_any(),
    }
}

fn definition_form(live: LiveDefinitionForm) -> AnyView {
    let all = Memo::new(move |_| live.definition_form.get().unwrap_or_default());
    view! {
        <Provider value=live>
            {fields(Memo::new(move |_| all.read().map(|it| it.fields.clone())), None)}
            {listings(Memo::new(move |_| all.read().value.listings.clone()), None)}
        </Provider>
    }
    .into_any()
}

/// For an input or an output in `row`: its menu, and what that opens under it.
pub fn parameter(item: ItemPath, name: &str, row: NodeRef<html::Div>) -> (AnyView, AnyView) {
    let (edits, navigator, item) =
        (Edits::current(), FormNavigator::current(), StoredValue::new(item));
    let prompt = InlinePrompt::new(Callback::new(move |()| focus::first(row, ".actions button")));
    let is_open = RwSignal::new(false);
    let items = move |()| -> Vec<Item> {
        let remove = move |()| {
            navigator.hold_focus();
            edits.make_or_warn(Detail::Remove { item: item.get_value() }, || ());
        };
        let label = if is_open.get() { "Close definition" } else { "Edit definition" };
        vec![
            (label, Callback::new(move |()| *is_open.write() ^= true)),
            ("Rename…", Callback::new(move |()| rename::prompt_for_name(item.get_value(), prompt))),
            ("Remove", Callback::new(remove)),
        ]
    };
    let label = format!("Definition of {name}");
    let definition = move || {
        let content =
            is_open.get().then(|| definition_form(LiveDefinitionForm::new(item.get_value())))?;
        Some(view! {
            <div class="definition" role="group" aria-label=label.clone()>
                {content}
            </div>
        })
    };
    (menu(name.to_owned(), Callback::new(items)), (prompt.view(), definition).into_any())
}

/// The button under the inputs or the outputs, while there is a template to add to.
pub fn parameter_add_button(picker_kind: PickerKind) -> AnyView {
    let session = Session::current();
    let is_off =
        move || session.is_stale() || session.report.get().is_none_or(|it| it.dialect.is_none());
    let add_button = add_button(AddButton::new(picker_kind));
    view! { <div class="panel-foot" hidden=is_off>{add_button}</div> }.into_any()
}
