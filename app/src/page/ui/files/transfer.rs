//! What lies over the panes while files are read or written: progress, and a conflict to decide.

use leptos::prelude::*;

use crate::page::files::{Choice, Files};
use crate::page::ui::dialog::Dialog;
use crate::page::ui::prose::Prose;

#[component]
pub fn TransferLayer() -> impl IntoView {
    let files = Files::current();
    let explanation = move || {
        let what = files.conflict.get()?;
        let text = format!(
            "Another program has {what}. \
             Overwriting loses those changes. If you load them instead, yours stay within reach."
        );
        Some(view! { <Prose text /> })
    };
    let button = move |label: &'static str, class: &'static str, choice| {
        view! {
            <button class=class on:click=move |_| files.decide(choice)>
                {label}
            </button>
        }
    };
    view! {
        <div class="activity" aria-live="polite">
            {move || files.activity.get().filter(|_| files.conflict.read().is_none()).map(|label| view! { <p>{label}</p> })}
        </div>
        <Dialog
            title="Changed on disk"
            is_open=Signal::derive(move || files.conflict.read().is_some())
            on_cancel=move || files.decide(Choice::Cancel)
        >
            <p>{explanation}</p>
            <div class="dialog-actions">
                {button("Cancel", "button", Choice::Cancel)}
                {button("Load from disk", "button", Choice::TakeFromDisk)}
                {button("Overwrite", "button is-primary", Choice::Overwrite)}
            </div>
        </Dialog>
    }
}
