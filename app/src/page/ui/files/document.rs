//! The items of a menu that download the design document.

use leptos::prelude::*;

use crate::page::file_commands::FileCommands;
use crate::page::ui::menu::{MenuGroup, MenuItem};
use crate::protocol::queries::document::Format;

#[component]
pub fn DocumentItems() -> impl IntoView {
    let files = FileCommands::current();
    view! {
        <MenuGroup title="Design document">
            <MenuItem
                label="Document as HTML"
                detail="Pictures, tables and types, ready to print"
                action=move || files.download_document(Format::Html)
            />
            <MenuItem
                label="Document as Markdown"
                detail="For a repository or a wiki"
                action=move || files.download_document(Format::Markdown)
            />
        </MenuGroup>
    }
}
