//! What lies over the panes while files are read or written: progress, and what to decide first.

use leptos::prelude::*;

use crate::page::file_commands::{ConflictChoice, FileCommands};
use crate::page::ui::dialog::Dialog;
use crate::page::ui::message_text::MessageText;

#[component]
pub fn TransferLayer() -> impl IntoView {
    let files = FileCommands::current();
    let explanation = move || {
        let what = files.conflict.get()?;
        let text = format!(
            "Another program has {what}. \
             Overwriting loses those changes. If you load them instead, yours stay within reach."
        );
        Some(view! { <MessageText text /> })
    };
    let button = move |label: &'static str, class: &'static str, choice| {
        view! {
            <button class=class on:click=move |_| files.resolve_conflict(choice)>
                {label}
            </button>
        }
    };
    let has_dialog = move || files.conflict.read().is_some() || files.signatures.read().is_some();
    view! {
        <div class="activity" aria-live="polite">
            {move || files.activity.get().filter(|_| !has_dialog()).map(|label| view! { <p>{label}</p> })}
        </div>
        <Dialog
            title="Changed on disk"
            is_open=Signal::derive(move || files.conflict.read().is_some())
            on_cancel=move || files.resolve_conflict(ConflictChoice::Cancel)
        >
            <p>{explanation}</p>
            <div class="dialog-actions">
                {button("Cancel", "button", ConflictChoice::Cancel)}
                {button("Load from disk", "button", ConflictChoice::TakeFromDisk)}
                {button("Overwrite", "button is-primary", ConflictChoice::Overwrite)}
            </div>
        </Dialog>
        <SignatureDialog />
    }
}

#[component]
fn SignatureDialog() -> impl IntoView {
    let files = FileCommands::current();
    let explanation = move || {
        let text = format!(
            "Your changes break the signature in {}. toscope renews the digests, but only the \
             owner of the key can sign the package again. Until then, an orchestrator may reject it.",
            files.signatures.get()?
        );
        Some(view! { <MessageText text /> })
    };
    view! {
        <Dialog
            title="This package is signed"
            is_open=Signal::derive(move || files.signatures.read().is_some())
            on_cancel=move || files.confirm_signature_loss(false)
        >
            <p>{explanation}</p>
            <div class="dialog-actions">
                <button class="button" on:click=move |_| files.confirm_signature_loss(false)>
                    "Cancel"
                </button>
                <button class="button is-primary" on:click=move |_| files.confirm_signature_loss(true)>
                    "Break the signature"
                </button>
            </div>
        </Dialog>
    }
}
