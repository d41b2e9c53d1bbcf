//! The controls of a field: a line or several of text, a checkbox, or a choice.

use leptos::html;
use leptos::prelude::*;
use toscope_core::{Choice, NewValue, Widget};
use wasm_bindgen::JsCast;
use web_sys::{ClipboardEvent, Event, HtmlElement, HtmlInputElement, KeyboardEvent};

use super::entry::Entry;

/// Text, numbers and YAML share an element, since a value can turn from one into another.
#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Line,
    Lines,
    Checkbox,
    Choice,
}

/// `frame` is the element around it. A control that replaces another takes over its focus.
#[component]
pub fn Control(
    entry: Entry,
    id: String,
    is_invalid: Memo<bool>,
    frame: NodeRef<html::Div>,
) -> impl IntoView {
    let kind = Memo::new(move |earlier: Option<&Kind>| match entry.field.read().widget {
        // What is being typed stays in its element.
        _ if earlier == Some(&Kind::Lines) && entry.value().is_some() && entry.is_dirty() => {
            Kind::Lines
        }
        Widget::Checkbox if !entry.is_dirty() => Kind::Checkbox,
        Widget::Choice(_) if !entry.is_dirty() => Kind::Choice,
        _ if entry.value().is_some_and(|value| value.contains(['\n', '\r'])) => Kind::Lines,
        _ => Kind::Line,
    });
    let typing =
        Typing { entry, is_swapping: StoredValue::new(false), caret: StoredValue::new(None) };
    move || {
        let control = match kind.get() {
            Kind::Line => line(typing).into_any(),
            Kind::Lines => lines(typing).into_any(),
            Kind::Checkbox => checkbox(entry).into_any(),
            Kind::Choice => choice(entry).into_any(),
        };
        if let Some(frame) =
            frame.get_untracked().filter(|it| it.matches(":focus-within") == Ok(true))
        {
            typing.is_swapping.set_value(true);
            leptos::task::spawn_local(async move { typing.take_focus(&frame) });
        }
        let default = (kind.get() == Kind::Checkbox).then(|| checkbox_label(entry, id.clone()));
        let control = control
            .attr("id", id.clone())
            .attr("aria-describedby", format!("{id}-notes"))
            .attr("aria-invalid", move || is_invalid.get().to_string());
        (control, default)
    }
}

#[derive(Clone, Copy)]
struct Typing {
    entry: Entry,
    /// The blur of an element that is being replaced commits nothing.
    is_swapping: StoredValue<bool>,
    /// Where the next element's caret goes.
    caret: StoredValue<Option<u32>>,
}

fn line(typing: Typing) -> impl IntoView {
    let entry = typing.entry;
    let is_number = move || entry.field.read().widget == Widget::Number;
    let key_down = move |event: KeyboardEvent| {
        let number = || entry.value().or(entry.field.get().default)?.trim().parse::<i64>().ok();
        let step = |by| {
            if let Some(number) = number().filter(|_| is_number()) {
                event.prevent_default();
                entry.type_in(number.saturating_add(by).to_string());
            }
        };
        match event.key().as_str() {
            "Enter" if event.shift_key() => typing.insert_lines(&event, "\n"),
            "ArrowUp" => step(1),
            "ArrowDown" => step(-1),
            _ => typing.key_down(&event),
        }
    };
    // An input would run the lines together.
    let paste = move |event: ClipboardEvent| {
        let text = event.clipboard_data().and_then(|data| data.get_data("text/plain").ok());
        if let Some(text) = text.filter(|text| text.trim_end().contains('\n')) {
            typing.insert_lines(&event, &text.replace("\r\n", "\n"));
        }
    };
    view! {
        <input
            type="text"
            class:is-yaml=move || entry.field.read().widget == Widget::Yaml
            inputmode=move || is_number().then_some("decimal")
            autocomplete="off"
            autocapitalize="off"
            spellcheck="false"
            placeholder=move || placeholder(entry)
            prop:value=move || entry.value().unwrap_or_default()
            on:input=move |event| entry.type_in(event_target_value(&event))
            on:keydown=key_down
            on:paste=paste
            on:blur=move |_| typing.blur()
        />
    }
}

fn lines(typing: Typing) -> impl IntoView {
    let entry = typing.entry;
    view! {
        <textarea
            class:is-yaml=move || entry.field.read().widget != Widget::Text
            rows=move || entry.value().map_or(1, |value| value.split('\n').count()).clamp(2, 12)
            autocapitalize="off"
            spellcheck="false"
            placeholder=move || placeholder(entry)
            prop:value=move || entry.value().unwrap_or_default()
            on:input=move |event| entry.type_in(event_target_value(&event))
            on:keydown=move |event| typing.key_down(&event)
            on:blur=move |_| typing.blur()
        ></textarea>
    }
}

fn checkbox(entry: Entry) -> impl IntoView {
    let change = move |event: Event| {
        let value = event_target_checked(&event).to_string();
        entry.set(value.clone(), NewValue::Yaml(value));
    };
    let is_checked =
        move || entry.value().or(entry.field.get().default).is_some_and(|it| it == "true");
    view! { <input type="checkbox" prop:checked=is_checked on:change=change /> }
}

fn checkbox_label(entry: Entry, id: String) -> impl IntoView {
    view! {
        <label for=id aria-hidden="true" class:is-unset=move || entry.value().is_none()>
            {move || entry.value().unwrap_or_else(|| placeholder(entry))}
        </label>
    }
}

fn choice(entry: Entry) -> impl IntoView {
    let choices = Memo::new(move |_| match entry.field.get().widget {
        Widget::Choice(choices) => choices,
        _ => Vec::new(),
    });
    let change = move |event: Event| {
        let index = event_target::<web_sys::HtmlSelectElement>(&event).selected_index();
        match usize::try_from(index - 1).map(|index| choices.get().get(index).cloned()) {
            Ok(Some(Choice { label, value, .. })) => entry.set(label, value),
            Ok(None) => entry.revert(),
            Err(_) => entry.unset(),
        }
    };
    let option = move |label: String| {
        let value = label.clone();
        view! {
            <option
                value=label.clone()
                prop:selected=move || entry.value().as_ref() == Some(&value)
            >
                {label.clone()}
            </option>
        }
    };
    // A value that is not among the choices is shown too, and is never changed in passing.
    let other = Memo::new(move |_| {
        entry.field.get().value.filter(|value| choices.read().iter().all(|it| it.label != *value))
    });
    view! {
        <select class:is-unset=move || entry.value().is_none() on:change=change>
            <option value="" prop:selected=move || entry.value().is_none()>
                {move || unset_label(entry)}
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

impl Typing {
    fn key_down(self, event: &KeyboardEvent) {
        let is_command = event.ctrl_key() || event.meta_key();
        match event.key().as_str() {
            // That Enter ends the composition of a character.
            _ if event.is_composing() => {}
            "Enter" if !event.shift_key() => {
                event.prevent_default();
                self.entry.commit();
            }
            "Escape" => self.entry.revert(),
            "s" if is_command => self.entry.commit(),
            // Until it is committed, typing is undone by the browser and not in the text.
            "z" | "Z" | "y" if is_command && self.entry.is_dirty() => event.stop_propagation(),
            _ => {}
        }
    }

    fn blur(self) {
        if self.is_swapping.try_get_value() == Some(false) {
            self.entry.commit();
        }
    }

    fn insert_lines(self, event: &Event, text: &str) {
        event.prevent_default();
        let input = event_target::<HtmlInputElement>(event);
        let value: Vec<u16> = input.value().encode_utf16().collect();
        let place = |at: Result<Option<u32>, _>| {
            at.ok().flatten().map_or(value.len(), |at| value.len().min(at as usize))
        };
        let before = String::from_utf16_lossy(&value[..place(input.selection_start())]) + text;
        self.caret.set_value(Some(before.encode_utf16().count() as u32));
        self.entry
            .type_in(before + &String::from_utf16_lossy(&value[place(input.selection_end())..]));
    }

    fn take_focus(self, frame: &HtmlElement) {
        let Some(caret) = self.caret.try_update_value(Option::take) else { return };
        if let Ok(Some(control)) = frame.query_selector("input, select, textarea") {
            _ = control.unchecked_ref::<HtmlElement>().focus();
            if let (Some(at), Some(area)) =
                (caret, control.dyn_ref::<web_sys::HtmlTextAreaElement>())
            {
                _ = area.set_selection_range(at, at);
            }
        }
        self.is_swapping.set_value(false);
    }
}

fn placeholder(entry: Entry) -> String {
    match entry.field.read().value.as_deref() {
        Some("") => "empty".into(),
        _ => unset_label(entry),
    }
}

fn unset_label(entry: Entry) -> String {
    let default = entry.field.read().default.clone();
    default.map_or("not set".into(), |default| format!("{} (default)", default.replace('\n', " ")))
}
