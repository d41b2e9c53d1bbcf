//! The question that takes the place of a row before something is deleted for good.

use leptos::html;
use leptos::prelude::*;
use web_sys::MouseEvent;

#[component]
pub fn ConfirmDelete(question: String, delete: Callback<()>, back: Callback<()>) -> impl IntoView {
    let cancel = NodeRef::<html::Button>::new();
    cancel.on_load(|cancel| _ = cancel.focus());
    // They appear under the pointer, where the second half of a double click would hit one.
    let answer = |answer: Callback<()>| {
        move |event: MouseEvent| {
            if event.detail() < 2 {
                answer.run(());
            }
        }
    };
    view! {
        <div class="project-row" role="group" aria-label=question.clone()>
            <p>{question.clone()}</p>
            <button node_ref=cancel class="button" on:click=answer(back)>
                "Cancel"
            </button>
            <button class="button is-destructive" on:click=answer(delete)>
                "Delete"
            </button>
        </div>
    }
}
