//! A text box with a list of what it finds, which is chosen from by key or by click.

use leptos::html;
use leptos::prelude::*;
use web_sys::{KeyboardEvent, MouseEvent, PointerEvent};

use super::id::new_id;
use super::scroll::scroll_into_view;

#[derive(Clone, Copy)]
pub struct Combobox {
    text: RwSignal<String>,
    listed: Memo<Listed>,
    choose: Callback<usize>,
    id: StoredValue<String>,
    active: RwSignal<usize>,
    /// Typing can be faster than the search, so Enter waits for it.
    is_awaited: RwSignal<bool>,
}

#[derive(Clone, Copy, Default, PartialEq)]
pub struct Listed {
    pub count: usize,
    /// Whether the list is for the text as it is now.
    pub is_current: bool,
}

impl Combobox {
    /// `choose` gets a place in the list.
    pub fn new(text: RwSignal<String>, listed: Memo<Listed>, choose: Callback<usize>) -> Self {
        let (active, is_awaited) = (RwSignal::new(0), RwSignal::new(false));
        Effect::new(move || {
            if is_awaited.get() && listed.get().is_current {
                is_awaited.set(false);
                if active.get_untracked() < listed.get().count {
                    choose.run(active.get_untracked());
                }
            }
        });
        Self { text, listed, choose, id: StoredValue::new(new_id()), active, is_awaited }
    }

    /// It takes the focus.
    pub fn input(self, label: String, placeholder: &'static str) -> impl IntoView {
        let input = NodeRef::<html::Input>::new();
        input.on_load(move |input| {
            // What is left from an earlier time is typed over.
            input.set_value(&self.text.get_untracked());
            input.select();
            _ = input.focus();
        });
        let is_open = move || self.listed.get().count > 0;
        view! {
            <input
                node_ref=input
                type="text"
                role="combobox"
                aria-label=label
                aria-autocomplete="list"
                aria-controls=self.id.get_value()
                aria-expanded=move || is_open().to_string()
                aria-activedescendant=move || is_open().then(|| self.id_at(self.active.get()))
                placeholder=placeholder
                autocomplete="off"
                autocapitalize="off"
                spellcheck="false"
                on:input=move |event| {
                    self.text.set(event_target_value(&event));
                    self.active.set(0);
                }
                on:keydown=move |event| self.key_down(&event)
            />
        }
    }

    fn key_down(self, event: &KeyboardEvent) {
        let Listed { count, is_current } = self.listed.get_untracked();
        let active = self.active.get_untracked();
        match event.key().as_str() {
            _ if event.is_composing() => return,
            "ArrowDown" => self.active.set((active + 1) % count.max(1)),
            "ArrowUp" => self.active.set((active + count.max(1) - 1) % count.max(1)),
            "Enter" if !is_current => self.is_awaited.set(true),
            "Enter" if active < count => self.choose.run(active),
            "Enter" => {}
            _ => return,
        }
        event.prevent_default();
    }

    fn id_at(self, place: usize) -> String {
        format!("{}-{place}", self.id.read_value())
    }
}

#[component]
pub fn Choices(
    combobox: Combobox,
    label: &'static str,
    #[prop(optional)] class: &'static str,
    children: Children,
) -> impl IntoView {
    let is_empty = move || combobox.listed.get().count == 0;
    view! {
        <ul id=combobox.id.get_value() class=class role="listbox" aria-label=label tabindex="-1" hidden=is_empty>
            {children()}
        </ul>
    }
}

/// A click chooses it, unless `ignores` says otherwise.
#[component]
pub fn Choice(
    combobox: Combobox,
    place: usize,
    #[prop(optional)] title: Option<String>,
    #[prop(optional)] is_refused: bool,
    #[prop(optional)] ignores: Option<Callback<MouseEvent, bool>>,
    #[prop(optional)] on_press: Option<Callback<PointerEvent>>,
    children: Children,
) -> impl IntoView {
    let row = NodeRef::<html::Li>::new();
    let is_active = move || combobox.active.get() == place;
    Effect::new(move || _ = row.get().filter(|_| is_active()).inspect(|row| scroll_into_view(row)));
    let click = move |event| {
        if !ignores.is_some_and(|it| it.run(event)) {
            combobox.choose.run(place);
        }
    };
    view! {
        <li
            node_ref=row
            id=combobox.id_at(place)
            role="option"
            title=title
            aria-selected=move || is_active().to_string()
            aria-disabled=is_refused.then_some("true")
            on:pointerdown=move |event| _ = on_press.map(|it| it.run(event))
            on:mousedown=|event| event.prevent_default()
            on:click=click
        >
            {children()}
        </li>
    }
}
