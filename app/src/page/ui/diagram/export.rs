//! The menu that takes the picture to a file or the clipboard.

use leptos::prelude::*;

use super::export_dialog::ExportDialog;
use super::picture_export::{COPY_IMAGE, Export, PNG, SVG, export};
use super::stage::Stage;
use crate::page::file_commands::FileCommands;
use crate::page::notices::Notices;
use crate::page::ui::files::DocumentItems;
use crate::page::ui::icon;
use crate::page::ui::menu::{Menu, MenuGroup, MenuItem};
use crate::protocol::queries::diagram::Language;

const DOWNLOADS: &[Export] = &[
    SVG,
    PNG,
    export("Mermaid", Some(Language::Mermaid), "text/plain", Some("mmd")),
    export("Graphviz DOT", Some(Language::Dot), "text/vnd.graphviz", Some("dot")),
];

const COPIES: &[Export] = &[
    COPY_IMAGE,
    export("Copy as Mermaid", Some(Language::Mermaid), "text/plain", None),
    export("Copy as DOT", Some(Language::Dot), "text/plain", None),
];

#[component]
pub fn ExportMenu() -> impl IntoView {
    let (stage, notices) = (Stage::current(), Notices::current());
    let items = move |exports: &'static [Export]| {
        let item = |&export: &Export| {
            view! { <MenuItem label=export.label action=move |()| export.run(stage, notices) /> }
        };
        exports.iter().map(item).collect_view()
    };
    let has_files = use_context::<FileCommands>().is_some();
    let is_choosing = RwSignal::new(false);
    view! {
        <ExportDialog is_open=is_choosing />
        <Menu label="Export the picture" icon=icon::EXPORT>
            <MenuGroup title="Download">{items(DOWNLOADS)}</MenuGroup>
            <MenuItem label="With a title or a shape…" action=move |()| is_choosing.set(true) />
            <MenuGroup title="Clipboard">{items(COPIES)}</MenuGroup>
            {has_files.then(DocumentItems)}
        </Menu>
    }
}
