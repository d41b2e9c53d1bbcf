//! The ways to supply the file of an import that was not found.

use leptos::prelude::*;

use crate::page::file_commands::FileCommands;
use crate::page::session::Session;
use crate::project::is_yaml;
use crate::protocol::{can_be_fetched, is_url};

#[derive(Clone, Copy)]
enum Offer {
    Fetch,
    Add,
    AddAny,
    Create,
    OpenAsText,
}

/// `wanted` is what the file would be called in the project, if its name matters.
#[component]
pub fn MissingImportActions(wanted: Option<String>) -> impl IntoView {
    let path = wanted.unwrap_or_default();
    let files = use_context::<FileCommands>()?;
    let is_carried = Session::current().contents.read_untracked().file(&path).is_some();
    let offers: &[Offer] = match () {
        _ if path.is_empty() => &[Offer::AddAny],
        _ if can_be_fetched(&path) => &[Offer::Fetch, Offer::Add],
        _ if is_carried && !is_yaml(&path) => &[Offer::OpenAsText],
        _ if is_carried || is_url(&path) => &[Offer::Add],
        _ => &[Offer::Add, Offer::Create],
    };
    let button = move |&offer: &Offer| {
        let path = path.clone();
        let take = move |event: web_sys::MouseEvent| {
            event.stop_propagation();
            match offer {
                Offer::Fetch => files.transfers().fetch(&path),
                Offer::Add => files.transfers().add_as(&path),
                Offer::AddAny => files.transfers().add_into(""),
                Offer::Create => files.create(&path),
                Offer::OpenAsText => files.transfers().open_as_text(&path),
            }
        };
        let label = match offer {
            Offer::Fetch => "Fetch it",
            Offer::Add | Offer::AddAny => "Add the file…",
            Offer::Create => "Create it",
            Offer::OpenAsText => "Read it as text",
        };
        view! {
            <button class="link" on:click=take>
                {label}
            </button>
        }
    };
    Some(offers.iter().map(button).collect_view())
}
