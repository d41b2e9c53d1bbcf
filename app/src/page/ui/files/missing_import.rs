//! The ways to supply the file of an import that was not found.

use leptos::prelude::*;

use crate::page::file_commands::FileCommands;
use crate::page::session::Session;
use crate::project::is_yaml;
use crate::protocol::is_url;

#[derive(Clone, Copy)]
enum Offer {
    Fetch,
    Add,
    Create,
    OpenAsText,
}

/// `path` is what the file would be called in the project.
#[component]
pub fn MissingImportActions(path: String) -> impl IntoView {
    let files = use_context::<FileCommands>()?;
    let is_carried = Session::current().contents.read_untracked().file(&path).is_some();
    let offers: &[Offer] = match () {
        _ if path.starts_with("https://") || path.starts_with("http://") => {
            &[Offer::Fetch, Offer::Add]
        }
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
                Offer::Create => files.create(&path),
                Offer::OpenAsText => files.transfers().open_as_text(&path),
            }
        };
        let label = match offer {
            Offer::Fetch => "Fetch it",
            Offer::Add => "Add the file…",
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
