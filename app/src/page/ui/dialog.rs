//! Modal dialogs, and the one that asks before an edit changes shared text.

use leptos::html;
use leptos::prelude::*;

use super::message_text::MessageText;
use crate::page::session::Session;

/// `on_cancel` is called when the browser closes it, as it does at Escape.
#[component]
pub fn Dialog(
    title: &'static str,
    #[prop(into)] is_open: Signal<bool>,
    #[prop(into)] on_cancel: Callback<()>,
    children: Children,
) -> impl IntoView {
    let element = NodeRef::<html::Dialog>::new();
    Effect::new(move || match element.get() {
        Some(dialog) if is_open.get() => _ = dialog.show_modal(),
        Some(dialog) => dialog.close(),
        None => {}
    });
    // The event comes late, and the dialog may have been opened again by then.
    let closed = move |_: web_sys::Event| {
        if is_open.get_untracked() && element.get_untracked().is_some_and(|it| !it.open()) {
            on_cancel.run(());
        }
    };
    view! {
        <dialog node_ref=element class="dialog" aria-label=title on:close=closed>
            <h2>{title}</h2>
            {children()}
        </dialog>
    }
}

/// A warning is some sentences, a line each. Those that start with a dash list the references that
/// a deletion leaves behind.
#[component]
pub fn ConfirmDialog() -> impl IntoView {
    let session = Session::current();
    let lines = move |listed: bool| -> Vec<String> {
        let warning = session.warning.get().unwrap_or_default();
        let lines = warning.lines().filter(|line| line.starts_with("- ") == listed);
        lines.map(|line| line.trim_start_matches("- ").into()).collect()
    };
    let sentence = |text| view! { <p class="sentence"><MessageText text /></p> };
    let item = |text| view! { <li><MessageText text /></li> };
    view! {
        <Dialog
            title="This changes more than one place"
            is_open=Signal::derive(move || session.warning.read().is_some())
            on_cancel=move || session.confirm(false)
        >
            {move || lines(false).into_iter().map(sentence).collect_view()}
            <ul class="dangling-references" hidden=move || lines(true).is_empty()>
                {move || lines(true).into_iter().map(item).collect_view()}
            </ul>
            <div class="dialog-actions">
                <button class="button" on:click=move |_| session.confirm(false)>
                    "Cancel"
                </button>
                <button class="button is-primary" on:click=move |_| session.confirm(true)>
                    {move || if lines(true).is_empty() { "Change all" } else { "Delete anyway" }}
                </button>
            </div>
        </Dialog>
    }
}

#[component]
pub fn CloseButton(close: Callback<()>) -> impl IntoView {
    view! {
        <button class="button" on:click=move |_| close.run(())>
            "Close"
        </button>
    }
}
