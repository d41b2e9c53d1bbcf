//! The link to the open project, with what it contains and what it leaves out.

use leptos::html;
use leptos::prelude::*;

use super::embed_snippets::EmbedSnippets;
use crate::glue::{ShareLink, ShareOptions};
use crate::page::project_store::ProjectStore;
use crate::page::ui::dialog::CloseButton;
use crate::page::ui::icon::{self, Icon};
use crate::page::ui::message_text::MessageText;

#[component]
pub fn Share(close: Callback<()>) -> impl IntoView {
    let store = ProjectStore::current();
    let with_inputs = RwSignal::new(false);
    let with_fetched = RwSignal::new(true);
    let with_scripts = RwSignal::new(true);
    let choices = Memo::new(move |_| ShareOptions {
        with_inputs: with_inputs.get(),
        with_fetched: with_fetched.get(),
        with_scripts: with_scripts.get(),
    });
    let shared = RwSignal::new(ShareLink::default());
    Effect::new(move || {
        let chosen = choices.get();
        // The link that is there may hold what the user has just left out.
        shared.update(|it| (it.link, it.snippets) = Default::default());
        store.share(chosen, move |made| {
            if choices.try_get_untracked() == Some(chosen) {
                shared.set(made);
            }
        });
    });
    let warning = move || shared.read().warning.clone();
    let choice =
        move |label: &'static str, chosen: RwSignal<bool>, applies: fn(&ShareLink) -> bool| {
            view! {
                <label class="share-choice" hidden=move || !applies(&shared.read())>
                    <input
                        type="checkbox"
                        prop:checked=chosen
                        on:change=move |event| chosen.set(event_target_checked(&event))
                    />
                    {label}
                </label>
            }
        };
    view! {
        <p class="share-lead">
            "The project is in the link itself. Nothing is uploaded, and anyone who has the link can read it."
        </p>
        <Link shared />
        <div aria-live="polite">
            {move || warning().map(|text| view! { <p class="share-warning">{text}</p> })}
        </div>
        {move || view! { <Parts title="Contains" icon=icon::CHECK parts=shared.read().included.clone() /> }}
        {move || view! { <Parts title="Leaves out" icon=icon::CLOSE parts=shared.read().excluded.clone() /> }}
        {choice("Include the input values that I tried", with_inputs, |it| it.has_inputs)}
        {choice("Include scripts and other text files", with_scripts, |it| it.has_scripts)}
        {choice("Include fetched imports", with_fetched, |it| it.has_fetched)}
        <EmbedSnippets shared />
        <div class="dialog-actions">
            <CloseButton close />
        </div>
    }
}

#[component]
fn Link(shared: RwSignal<ShareLink>) -> impl IntoView {
    let store = ProjectStore::current();
    let field = NodeRef::<html::Input>::new();
    let outcome = RwSignal::new("");
    let link = move || shared.read().link.clone().unwrap_or_default();
    let is_refused = move || shared.with(|it| it.link.is_none() && it.warning.is_some());
    let select = move || _ = field.get_untracked().map(|field| field.select());
    Effect::new(move || {
        shared.track();
        outcome.set("");
    });
    let copy = move |_| {
        let Some(link) = shared.read().link.clone() else { return };
        store.copy(&link, move |is_copied| {
            if is_copied {
                outcome.set("Copied.");
            } else {
                outcome.set("The browser refused. Copy the selected link yourself.");
                select();
            }
        });
    };
    view! {
        <div class="project-row share-link" hidden=is_refused>
            <input
                node_ref=field
                type="text"
                aria-label="Link"
                readonly
                prop:value=link
                on:focus=move |_| select()
            />
            <button class="button is-primary" autofocus on:click=copy>
                "Copy link"
            </button>
        </div>
        <p class="share-outcome" aria-live="polite" hidden=is_refused>
            {outcome}
        </p>
    }
}

#[component]
fn Parts(title: &'static str, icon: &'static str, parts: Vec<String>) -> impl IntoView {
    let is_empty = parts.is_empty();
    let item = move |text| {
        view! {
            <li>
                <Icon path=icon />
                <span>
                    <MessageText text />
                </span>
            </li>
        }
    };
    view! {
        <div class="share-parts" hidden=is_empty>
            <h3 class="caption">{title}</h3>
            <ul aria-label=title>{parts.into_iter().map(item).collect_view()}</ul>
        </div>
    }
}
