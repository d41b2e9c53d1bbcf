//! The snippets that show the open project in another page.

use leptos::html;
use leptos::prelude::*;

use crate::glue::ShareLink;
use crate::page::project_store::ProjectStore;
use crate::page::ui::message_text::MessageText;

#[component]
pub fn EmbedSnippets(shared: RwSignal<ShareLink>) -> impl IntoView {
    let store = ProjectStore::current();
    let chosen = RwSignal::new(0);
    let outcome = RwSignal::new("");
    let field = NodeRef::<html::Textarea>::new();
    let snippet = move || shared.with(|it| it.snippets.get(chosen.get()).cloned());
    let code = move || snippet().map(|it| it.code).unwrap_or_default();
    let way = move |(index, label): (usize, String)| {
        let choose = move |_| {
            chosen.set(index);
            outcome.set("");
        };
        view! {
            <button class="tool has-label" aria-pressed=move || (chosen.get() == index).to_string() on:click=choose>
                {label}
            </button>
        }
    };
    let ways = move || {
        shared
            .read()
            .snippets
            .iter()
            .map(|it| it.method.clone())
            .enumerate()
            .map(way)
            .collect_view()
    };
    let copy = move |_| {
        store.copy(&code(), move |is_copied| {
            outcome.set(if is_copied {
                "Copied."
            } else {
                "The browser refused. Copy it yourself."
            });
            _ = field.try_get_untracked().flatten().filter(|_| !is_copied).map(|it| it.select());
        });
    };
    view! {
        <section class="share-embedding" aria-label="Embed in a page">
            <h3 class="caption">"Embed in a page"</h3>
            <div class="share-ways">{ways}</div>
            <p>{move || snippet().map(|it| view! { <MessageText text=it.note /> })}</p>
            <div hidden=move || code().is_empty()>
                <textarea node_ref=field aria-label="Snippet" readonly wrap="off" rows="4" prop:value=code></textarea>
                <div class="share-copy">
                    <span aria-live="polite">{outcome}</span>
                    <button class="button" on:click=copy>"Copy snippet"</button>
                </div>
            </div>
        </section>
    }
}
