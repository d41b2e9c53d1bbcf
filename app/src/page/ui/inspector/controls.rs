//! The controls of a field: a line or several of text, a checkbox, a choice, or a pair.

use leptos::html;
use leptos::prelude::*;
use toscope_ide::{Choice, Widget};
use toscope_model::NewValue;
use web_sys::{ClipboardEvent, Event, KeyboardEvent};

use super::compound_controls;
use super::field_state::FieldState;
use super::text_input::{TextInput, placeholder, unset_label};

/// A text longer than this is wrapped, in a box of several lines.
const LONG_TEXT: usize = 80;

/// Text, numbers and YAML share an element, since a value can turn from one into another.
#[derive(Clone, Copy, PartialEq)]
enum ControlKind {
    Line,
    Lines,
    Checkbox,
    Choice,
    Amount,
    Range,
    Type,
}

/// What the element that holds the value has, whichever it is.
#[derive(Clone, Copy)]
pub struct ControlContext {
    pub id: StoredValue<String>,
    pub is_invalid: Memo<bool>,
    /// The element around it.
    pub frame: NodeRef<html::Div>,
    /// Opens the picker of types.
    pub choose_type: Callback<()>,
}

/// A control that replaces another takes over its focus.
#[component]
pub fn Control(state: FieldState, context: ControlContext) -> impl IntoView {
    let kind = Memo::new(move |earlier: Option<&ControlKind>| kind_for(state, earlier.copied()));
    let text_input = TextInput::new(state, context.frame);
    move || {
        let kind = kind.get();
        let (control, rest) = match kind {
            ControlKind::Line => (line(text_input), Some(compound_controls::calendar(text_input))),
            ControlKind::Lines => (lines(text_input).into_any(), None),
            ControlKind::Checkbox => {
                let label = checkbox_label(state, context.id.get_value());
                (checkbox(state).into_any(), Some(label.into_any()))
            }
            ControlKind::Choice => (choice(state).into_any(), None),
            ControlKind::Amount => compound_controls::amount(text_input),
            ControlKind::Range => compound_controls::range(text_input),
            ControlKind::Type => (type_button(state, context.choose_type), None),
        };
        text_input.hand_over_focus();
        let is_typed =
            !matches!(kind, ControlKind::Checkbox | ControlKind::Choice | ControlKind::Type);
        let control = control
            .attr("id", context.id.get_value())
            .attr("aria-describedby", format!("{}-notes", context.id.read_value()))
            .attr("aria-invalid", move || context.is_invalid.get().to_string())
            .attr(if is_typed { "readonly" } else { "disabled" }, move || state.is_locked());
        (
            if kind == ControlKind::Line {
                in_a_form(control.into_any())
            } else {
                control.into_any()
            },
            rest,
        )
    }
}

/// Browsers complain of a password that stands in no form, and any line may come to hold one.
fn in_a_form(input: AnyView) -> AnyView {
    view! { <form on:submit=|event| event.prevent_default()>{input}</form> }.into_any()
}

fn kind_for(state: FieldState, earlier: Option<ControlKind>) -> ControlKind {
    let (value, field) = (state.value().unwrap_or_default(), state.field.read());
    let is_long = field.widget == Widget::Text && !field.secrecy.value && value.len() > LONG_TEXT;
    match (&field.widget, earlier) {
        _ if value.contains(['\n', '\r']) => ControlKind::Lines,
        // What is being typed stays in its element.
        (_, Some(earlier)) if state.is_dirty() => earlier,
        (Widget::Checkbox, _) => ControlKind::Checkbox,
        (Widget::Choice(_), _) => ControlKind::Choice,
        (Widget::Amount { .. }, _) => ControlKind::Amount,
        (Widget::Range, _) => ControlKind::Range,
        (Widget::Type, _) => ControlKind::Type,
        _ if is_long => ControlKind::Lines,
        _ => ControlKind::Line,
    }
}

fn line(text_input: TextInput) -> AnyView {
    let state = text_input.state;
    let widget = move || state.field.read().widget.clone();
    let key_down = move |event: KeyboardEvent| {
        let shown = state.value().or(state.field.get().default).unwrap_or_default();
        let is_countable = matches!(widget(), Widget::Number | Widget::Version);
        match compound_controls::stepped(&event, &shown, widget() == Widget::Version)
            .filter(|_| is_countable)
        {
            Some(next) => {
                event.prevent_default();
                state.type_in(next);
            }
            None if event.key() == "Enter" && event.shift_key() => {
                text_input.insert_lines(&event, "\n")
            }
            None => text_input.key_down(&event),
        }
    };
    // An input would run the lines together.
    let paste = move |event: ClipboardEvent| {
        let text = event.clipboard_data().and_then(|data| data.get_data("text/plain").ok());
        if let Some(text) = text.filter(|text| text.trim_end().contains('\n')) {
            text_input.insert_lines(&event, &text.replace("\r\n", "\n"));
        }
    };
    view! {
        <input
            type=move || if state.is_masked() { "password" } else { "text" }
            class="control"
            class:is-yaml=move || widget() == Widget::Yaml
            inputmode=move || (widget() == Widget::Number).then_some("decimal")
            autocomplete="off"
            autocapitalize="off"
            spellcheck="false"
            placeholder=move || placeholder(state)
            prop:value=move || state.value().unwrap_or_default()
            on:input=move |event| state.type_in(event_target_value(&event))
            on:keydown=key_down
            on:paste=paste
            on:blur=move |event| text_input.blur(&event)
        />
    }
    .into_any()
}

fn type_button(state: FieldState, choose: Callback<()>) -> AnyView {
    view! {
        <button
            class="control chooser"
            class:is-unset=move || state.value().is_none()
            aria-haspopup="listbox"
            title=move || state.value()
            on:click=move |_| choose.run(())
        >
            {move || state.value().unwrap_or_else(|| unset_label(state))}
        </button>
    }
    .into_any()
}

fn lines(text_input: TextInput) -> impl IntoView {
    let state = text_input.state;
    view! {
        <textarea
            class="control"
            class:is-masked=move || state.is_masked()
            class:is-yaml=move || state.field.read().widget != Widget::Text
            rows=move || state.value().map_or(1, |value| value.split('\n').count()).clamp(2, 12)
            autocapitalize="off"
            spellcheck="false"
            placeholder=move || placeholder(state)
            prop:value=move || state.value().unwrap_or_default()
            on:input=move |event| state.type_in(event_target_value(&event))
            on:keydown=move |event| text_input.key_down(&event)
            on:blur=move |event| text_input.blur(&event)
        ></textarea>
    }
}

fn checkbox(state: FieldState) -> impl IntoView {
    let change = move |event: Event| {
        let value = event_target_checked(&event).to_string();
        state.set(value.clone(), NewValue::Yaml(value));
    };
    let is_checked =
        move || state.value().or(state.field.get().default).is_some_and(|it| it == "true");
    view! { <input type="checkbox" class="control" prop:checked=is_checked on:change=change /> }
}

fn checkbox_label(state: FieldState, id: String) -> impl IntoView {
    view! {
        <label for=id aria-hidden="true" class:is-unset=move || state.value().is_none()>
            {move || state.value().unwrap_or_else(|| placeholder(state))}
        </label>
    }
}

fn choice(state: FieldState) -> impl IntoView {
    let choices = Memo::new(move |_| match state.field.get().widget {
        Widget::Choice(choices) => choices,
        _ => Vec::new(),
    });
    let change = move |event: Event| {
        let index = event_target::<web_sys::HtmlSelectElement>(&event).selected_index();
        match usize::try_from(index - 1).map(|index| choices.get().get(index).cloned()) {
            Ok(Some(Choice { label, value, .. })) => state.set(label, value),
            Ok(None) => state.revert(),
            Err(_) => state.unset(),
        }
    };
    let option = move |label: String| {
        let value = label.clone();
        view! {
            <option
                value=label.clone()
                prop:selected=move || state.value().as_ref() == Some(&value)
            >
                {label.clone()}
            </option>
        }
    };
    // A value that is not among the choices is shown too, and is never changed in passing.
    let other = Memo::new(move |_| {
        state.field.get().value.filter(|value| choices.read().iter().all(|it| it.label != *value))
    });
    view! {
        <select class="control" class:is-unset=move || state.value().is_none() on:change=change>
            <option value="" prop:selected=move || state.value().is_none()>
                {move || unset_label(state)}
            </option>
            {move || {
                choices
                    .get()
                    .into_iter()
                    .map(|it| it.label)
                    .chain(other.get())
                    .map(option)
                    .collect_view()
            }}
        </select>
    }
}
