//! Modal dialogs, and the one that asks before an edit changes shared text.

use leptos::html;
use leptos::prelude::*;

use super::prose::Prose;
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

#[component]
pub fn CautionDialog() -> impl IntoView {
    let session = Session::current();
    view! {
        <Dialog
            title="This changes more than one place"
            is_open=Signal::derive(move || session.caution.read().is_some())
            on_cancel=move || session.decide(false)
        >
            <p class="sentence">
                {move || session.caution.get().map(|text| view! { <Prose text /> })}
            </p>
            <div class="dialog-actions">
                <button class="button" on:click=move |_| session.decide(false)>
                    "Cancel"
                </button>
                <button class="button is-primary" on:click=move |_| session.decide(true)>
                    "Change all"
                </button>
            </div>
        </Dialog>
    }
}
