//! The top bar's buttons for opening and saving, each with a menu of the other ways.

use leptos::html;
use leptos::prelude::*;

use super::document::DocumentItems;
use crate::page::file_commands::FileCommands;
use crate::page::session::Session;
use crate::page::ui::menu::{Menu, MenuItem};
use crate::project::name_of;

#[component]
pub fn OpenButton() -> impl IntoView {
    let files = FileCommands::current();
    let input = NodeRef::<html::Input>::new();
    let pick = move || _ = input.get_untracked().map(|input| files.transfers().pick_files(&input));
    let picked =
        move |_| _ = input.get_untracked().map(|input| files.transfers().open_picked(&input));
    view! {
        <div class="split">
            <button class="tool has-label" on:click=move |_| pick()>
                "Open"
            </button>
            <Menu label="Files or a folder">
                <MenuItem label="Files or a CSAR…" detail="YAML, zip, tar or tar.gz" action=pick />
                <MenuItem
                    label="A folder…"
                    detail="With all that is in it"
                    action=move || files.transfers().pick_folder()
                />
            </Menu>
            <input node_ref=input type="file" multiple hidden on:change=picked />
        </div>
    }
}

#[component]
pub fn SaveButton() -> impl IntoView {
    let files = FileCommands::current();
    let contents = Session::current().contents;
    let is_linked = Memo::new(move |_| contents.read().is_linked);
    let active_file =
        move || name_of(contents.read_untracked().active.as_deref().unwrap_or_default()).to_owned();
    let purpose = move || match (is_linked.get(), contents.read().is_one_text) {
        (true, _) => "Save to disk (Ctrl+S)",
        (false, true) => "Download the file (Ctrl+S)",
        (false, false) => "Download the project as a CSAR (Ctrl+S)",
    };
    view! {
        <div class="split ends-right">
            <button class="tool has-label" title=purpose on:click=move |_| files.save()>
                {move || if is_linked.get() { "Save" } else { "Download" }}
            </button>
            <Menu label="This file, a CSAR or a document">
                <MenuItem
                    label=format!("Download {}", active_file())
                    detail="Just the file in front"
                    action=move || files.download_file()
                />
                <MenuItem
                    label="Download a CSAR"
                    detail="The whole project, as a zip"
                    action=move || files.download_archive()
                />
                <DocumentItems />
            </Menu>
        </div>
    }
}
