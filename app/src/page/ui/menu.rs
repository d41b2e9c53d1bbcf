//! A button that opens a menu.

use leptos::html;
use leptos::prelude::*;
use wasm_bindgen::JsCast;
use web_sys::{FocusEvent, HtmlElement, KeyboardEvent, Node};

use super::icon::{self, Icon};

#[component]
pub fn Menu(
    #[prop(into)] label: Signal<String>,
    /// Stands in the place of the label.
    #[prop(optional)]
    icon: Option<&'static str>,
    children: ChildrenFn,
) -> impl IntoView {
    let is_open = RwSignal::new(false);
    let root = NodeRef::<html::Div>::new();
    let button = NodeRef::<html::Button>::new();
    let close = move || {
        is_open.set(false);
        _ = button.get_untracked().map(|button| button.focus());
    };
    let step = move |by: isize| {
        let Some(root) = root.get_untracked() else { return };
        let Ok(found) = root.query_selector_all("[role^=menuitem]") else { return };
        let items = (0..found.length()).filter_map(|at| found.get(at)?.dyn_into().ok());
        let items: Vec<HtmlElement> = items.collect();
        let at = items.iter().position(|item| item.matches(":focus") == Ok(true));
        let next = at.map_or(0, |at| (at as isize + by).rem_euclid(items.len() as isize) as usize);
        _ = items.get(next).map(HtmlElement::focus);
    };
    let key_down = move |event: KeyboardEvent| {
        match event.key().as_str() {
            "ArrowDown" if !is_open.get() => is_open.set(true),
            "ArrowDown" => step(1),
            "ArrowUp" => step(-1),
            "Escape" => close(),
            _ => return,
        }
        event.prevent_default();
    };
    let focus_out = move |event: FocusEvent| {
        let next = event.related_target().and_then(|next| next.dyn_into::<Node>().ok());
        if root.get_untracked().is_some_and(|root| !root.contains(next.as_ref())) {
            is_open.set(false);
        }
    };
    let list = move || {
        let list = NodeRef::<html::Div>::new();
        list.on_load(move |_| step(1));
        view! {
            <div
                node_ref=list
                class="menu-list"
                role="menu"
                aria-label=label
                on:click=move |_| close()
            >
                {children()}
            </div>
        }
    };
    view! {
        // Safari gives a clicked button no focus, and the menu would close before the click.
        <div
            node_ref=root
            class="menu"
            on:keydown=key_down
            on:focusout=focus_out
            on:mousedown=|event| event.prevent_default()
        >
            <button
                node_ref=button
                class="tool"
                class:has-label=icon.is_none()
                title=move || icon.map(|_| label.get())
                aria-haspopup="menu"
                aria-expanded=move || is_open.get().to_string()
                on:click=move |_| if is_open.get() { close() } else { is_open.set(true) }
            >
                <span class:visually-hidden=icon.is_some()>{label}</span>
                <Icon path=icon.unwrap_or(icon::CHEVRON) />
            </button>
            {move || is_open.get().then(&list)}
        </div>
    }
}

#[component]
pub fn MenuItem(
    #[prop(into)] label: String,
    #[prop(optional)] detail: &'static str,
    #[prop(into)] action: Callback<()>,
) -> impl IntoView {
    view! {
        <button role="menuitem" tabindex="-1" on:click=move |_| action.run(())>
            <span>{label}</span>
            <small>{detail}</small>
        </button>
    }
}

/// A choice that is on or off. The menu stays open, unless it `closes`.
#[component]
pub fn MenuCheck(
    #[prop(into)] label: String,
    #[prop(optional)] note: String,
    #[prop(into)] is_on: Signal<bool>,
    #[prop(optional)] is_radio: bool,
    #[prop(optional)] closes: bool,
    #[prop(into)] action: Callback<()>,
) -> impl IntoView {
    let click = move |event: web_sys::MouseEvent| {
        if !closes {
            event.stop_propagation();
        }
        action.run(());
    };
    view! {
        <button
            role=if is_radio { "menuitemradio" } else { "menuitemcheckbox" }
            aria-checked=move || is_on.get().to_string()
            tabindex="-1"
            on:click=click
        >
            <span>{label}</span>
            <small>{note}</small>
            <Icon path=icon::CHECK />
        </button>
    }
}

#[component]
pub fn MenuGroup(title: &'static str, children: Children) -> impl IntoView {
    view! {
        <div class="menu-group" role="group" aria-label=title>
            <p class="caption" aria-hidden="true">{title}</p>
            {children()}
        </div>
    }
}
