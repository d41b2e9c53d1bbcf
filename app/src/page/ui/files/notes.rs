//! What the text pane says of a file that is not just a part of the template.

use leptos::prelude::*;

use crate::page::file_commands::FileCommands;
use crate::page::session::Session;
use crate::page::ui::message_text::MessageText;
use crate::project::{name_of, size_label};
use crate::protocol::is_url;

/// Stands in the editor's place for a file that is not text, or has not been unpacked.
#[component]
pub fn CarriedFile(path: String, size: f64) -> impl IntoView {
    let files = FileCommands::current();
    let name = name_of(&path).to_owned();
    view! {
        <div class="carried">
            <strong>{name}</strong>
            <p>{format!("{}. It is carried along, and exported byte for byte.", size_label(size))}</p>
            <div>
                <button class="button" on:click=move |_| files.transfers().open_as_text(&path)>
                    "Open as text"
                </button>
                <button class="button" on:click=move |_| files.download_file()>
                    "Download it"
                </button>
            </div>
        </div>
    }
}

/// Says why the diagram is not of the entry file, or where a fetched text is from.
#[component]
pub fn FileNote() -> impl IntoView {
    let (session, files) = (Session::current(), FileCommands::current());
    let active_file = Memo::new(move |_| {
        let (report, active) = (session.report.get()?, session.contents.read().active.clone()?);
        let is_alone = report.drawn == active && report.project_entry.as_ref()? != &active;
        (is_alone || is_url(&active)).then_some(active)
    });
    move || {
        let path = active_file.get()?;
        let (text, label) = match is_url(&path) {
            true => (format!("A copy of `{path}`."), "Fetch it again"),
            false => ("Checked and drawn on its own.".into(), "Make it the entry file"),
        };
        let act = move |_| match is_url(&path) {
            true => files.transfers().fetch(&path),
            false => files.choose_entry(path.clone()),
        };
        Some(view! {
            <p class="file-note">
                <MessageText text />
                " "
                <button class="link" on:click=act>
                    {label}
                </button>
            </p>
        })
    }
}
