//! One value: its name and type, its control and tools, what is known of it, and its parts.

use leptos::html;
use leptos::prelude::*;
use toscope_base::ItemKind;
use toscope_base::diagnostic::Severity;
use toscope_edit::is_in_type;
use toscope_ide::{Field, PickerKind, Widget};
use web_sys::KeyboardEvent;

use super::actions::{self, Actions};
use super::controls::{Control, ControlContext};
use super::edits::Edits;
use super::field_state::FieldState;
use super::focus::{self, CONTROL};
use super::fold::Fold;
use super::inline_prompt::{InlinePrompt, PromptKind};
use super::nested_fields::NestedFields;
use super::notes;
use super::sticky_memo::sticky_memo;
use super::tool_button::{self, ToolButton};
use crate::page::ui::icon;
use crate::page::ui::id::new_id;
use crate::rebase::Versioned;

/// The outermost fields of a form. They are keyed by name and updated in place, so a fresh answer
/// never takes away focus. `fold` comes with the name of what they are of.
pub fn fields(
    fields: Memo<Versioned<Vec<Field>>>,
    fold: Option<(Fold, Signal<String>)>,
) -> AnyView {
    let names = move || fields.read().value.iter().map(|it| it.name.clone()).collect::<Vec<_>>();
    let child = move |name: String| {
        let named = move |all: &Vec<Field>| all.iter().find(|it| it.name == name).cloned();
        field(sticky_memo(move || fields.read().find(&named)), None, fold.map(|it| it.0), None)
    };
    let Some((fold, owner)) = fold else {
        return view! { <For each=names key=Clone::clone children=child /> }.into_any();
    };
    let list = move |are_first: bool| {
        let each = move || fold.arrange(names(), |name| Some(name.as_str()), are_first);
        view! { <For each key=Clone::clone children=child /> }
    };
    (list(true), fold.button(owner), list(false)).into_any()
}

/// `parent` is what it is a member or an entry of. `menu` takes the place of its own actions.
pub fn field(
    versioned: Memo<Versioned<Field>>,
    parent: Option<NestedFields>,
    fold: Option<Fold>,
    menu: Option<AnyView>,
) -> AnyView {
    let field = Memo::new(move |_| versioned.read().value.clone());
    let (state, frame) =
        (FieldState::new(field, Edits::of(versioned)), NodeRef::<html::Div>::new());
    let Field { path, position, removal, .. } = field.get_untracked();
    // That of an item changes with its place.
    let name = Memo::new(move |_| field.read().name.clone());
    let (session, is_input, is_nested) = (state.edits.session, path.is_none(), parent.is_some());
    let is_property = path.as_ref().is_some_and(|it| {
        it.lies_in(ItemKind::Property) && !it.lies_in(ItemKind::Artifact) && !is_in_type(it)
    });
    let is_item = path.as_ref().is_some_and(actions::is_item) && removal.is_none();
    let is_pending = parent.is_some_and(|it| it.is_pending(&name.read_untracked()));
    let is_hooked = is_property && position.is_none() && !is_pending;
    let problems = Memo::new(move |_| match is_input {
        true => session.reported_at(&field.read().problems),
        false => state.edits.problems_at(&field.read().problems),
    });
    let is_invalid = Memo::new(move |_| {
        state.refusal.read().is_some()
            || problems.read().iter().any(|it| it.severity == Severity::Error)
    });
    let prompt =
        InlinePrompt::with(state.edits, Callback::new(move |()| focus::first(frame, CONTROL)));
    let nested = NestedFields::new(versioned, field, prompt, frame, is_nested, fold);
    let actions = Actions { state, prompt, parent, frame };
    let choose_type = Callback::new(move |()| {
        _ = field.get().path.map(|at| prompt.open(PromptKind::pick(PickerKind::Type(at))));
    });
    let id = new_id();
    let context =
        ControlContext { id: StoredValue::new(id.clone()), is_invalid, frame, choose_type };
    _ = parent.map(|parent| parent.register_child(name, frame));
    let key_down = move |event: KeyboardEvent| actions.key_down(&event);
    let label = Memo::new(move |_| match parent.filter(|_| is_item) {
        Some(parent) => format!("Item {} of {}", name.get(), parent.name()),
        None => name.get(),
    });
    let facts = Memo::new(move |_| {
        let mut own = field.get();
        own.children.clear();
        own
    });
    let is_hidden =
        Memo::new(move |_| !is_pending && fold.is_some_and(|it| it.hides(&facts.read())));
    let is_terse =
        Memo::new(move |_| is_nested || fold.is_some_and(|it| it.is_terse(&name.read())));
    view! {
        <div
            class="field"
            hidden=is_hidden
            class:is-item=is_item
            class:has-problem=move || !problems.read().is_empty()
            data-field=name
            data-property=is_hooked.then(|| name.get_untracked())
            data-input=is_input.then(|| name.get_untracked())
        >
            <div class="field-head" title=move || facts.get().description.filter(|_| is_terse.get())>
                <label for=id.clone() class:visually-hidden=is_item>{label}</label>
                <span class="field-required">
                    {move || facts.read().required.then_some("required")}
                </span>
                <span class="field-type" title=move || facts.get().type_name>
                    {move || facts.get().type_name}
                </span>
            </div>
            <div
                node_ref=frame
                class="field-control"
                class:is-invalid=is_invalid
                on:keydown=key_down
            >
                {nested.toggle(label)}
                <Control state context />
                {tools(actions, nested, label)}
                {menu.unwrap_or_else(|| actions.menu(label))}
            </div>
            {is_input.then(|| override_note(state, frame))}
            {prompt.view()}
            <div id=format!("{id}-notes")>
                {move || {
                    let is_masked = facts.read().secrecy.evaluated && !state.is_revealed.get();
                    facts.get().evaluated.map(|it| notes::evaluated(it, is_masked))
                }}
                {notes::refusal(state.refusal)}
                {notes::problems(problems)}
                {move || notes::facts(&facts.read(), is_terse.get(), state.is_revealed.get())}
            </div>
            {nested.view()}
        </div>
    }
    .into_any()
}

fn tools(actions: Actions, nested: NestedFields, name: Memo<String>) -> AnyView {
    let Actions { state, .. } = actions;
    let (field, session) = (state.field, state.edits.session);
    let has_secret = Memo::new(move |_| {
        let field = field.read();
        field.secrecy.value
            || field.secrecy.default
            || field.secrecy.evaluated && field.evaluated.is_some()
    });
    let reveal = move || tool_button::reveal(name.get(), state.is_revealed);
    let cannot_unset = Signal::derive(move || {
        let field = field.read();
        let is_own = match &field.path {
            // The value of an input may come from the inputs file instead.
            None => session.overrides.read().value(&field.name).is_some(),
            Some(_) if field.removal.is_some() || actions.is_entry() => true,
            // No template can do without its type.
            Some(_) if field.widget == Widget::Type => {
                field.value.is_some() && field.default.is_some()
            }
            Some(_) => field.value.is_some(),
        };
        !is_own || state.is_locked()
    });
    let verb = match &field.read_untracked().path {
        None => "Clear",
        Some(_)
            if untrack(|| actions.is_entry()) || field.read_untracked().definition.is_some() =>
        {
            "Remove"
        }
        Some(_) => "Unset",
    };
    view! {
        {move || has_secret.get().then(reveal)}
        {nested.add_button(name)}
        <ToolButton
            icon=icon::CLOSE
            label=Signal::derive(move || format!("{verb} {}", name.get()))
            hidden=cannot_unset
            action=move || actions.remove()
        />
    }
    .into_any()
}

/// Where an input override comes from, and the way to keep it.
fn override_note(state: FieldState, frame: NodeRef<html::Div>) -> AnyView {
    let source = move || {
        let (overrides, field) = (state.edits.session.overrides.read(), state.field.read());
        let is_loaded = overrides.value(&field.name).is_none() && field.value.is_some();
        let file = overrides.file.as_ref().filter(|_| is_loaded);
        file.map_or("Tried, not in the text".into(), |file| format!("From {}", file.name))
    };
    // The button goes away once it is used, and focus must not go with it.
    let make_default = move |_| {
        state.make_default();
        focus::first(frame, CONTROL);
    };
    view! {
        <div class="field-override" hidden=move || state.value().is_none()>
            <span>{source}</span>
            <button
                class="link edits"
                on:mousedown=|event| event.prevent_default()
                on:click=make_default
            >
                "Make default"
            </button>
        </div>
    }
    .into_any()
}
