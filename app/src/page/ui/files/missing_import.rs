//! The ways to supply the file of an import that was not found.

use leptos::prelude::*;
use toscope_base::diagnostic::Rule;

use crate::page::file_commands::FileCommands;
use crate::page::kept_libraries::KeptLibraries;
use crate::page::session::Session;
use crate::page::ui::message_text::MessageText;
use crate::project::import_mapping::{ImportMapping, mappings};
use crate::project::is_yaml;
use crate::protocol::{Problem, can_be_fetched, is_url};

#[derive(Clone)]
enum Offer {
    Map(ImportMapping),
    Kept,
    Fetch,
    Add,
    /// For an import by name and version, whose file may have any path.
    AddAny,
    Create,
    OpenAsText,
}

#[component]
pub fn MissingImportActions(problem: Problem) -> impl IntoView {
    let (files, libraries) = (FileCommands::current(), KeptLibraries::current());
    let offers = offers(Session::current(), &problem);
    let name = StoredValue::new(problem.missing.or(problem.unloaded).unwrap_or_default());
    let button = move |offer: Offer| {
        let label = match &offer {
            Offer::Map(mapping) => format!("Use `{}`", mapping.file),
            Offer::Kept => "Use the kept copy".into(),
            Offer::Fetch => "Fetch it".into(),
            Offer::Add | Offer::AddAny => "Add the file…".into(),
            Offer::Create => "Create it".into(),
            Offer::OpenAsText => "Read it as text".into(),
        };
        let take = move |event: web_sys::MouseEvent| {
            event.stop_propagation();
            let name = name.get_value();
            match &offer {
                Offer::Map(mapping) => files.map_import(mapping.clone()),
                Offer::Kept => libraries.add_to_project(&name),
                Offer::Fetch => files.transfers().fetch(&name),
                Offer::Add => files.transfers().add_as(&name),
                Offer::AddAny => files.transfers().add_for(&name),
                Offer::Create => files.create(&name),
                Offer::OpenAsText => files.transfers().open_as_text(&name),
            }
        };
        view! {
            <button class="link" on:click=take>
                <MessageText text=label />
            </button>
        }
    };
    let is_kept = Memo::new(move |_| libraries.has(&name.read_value()));
    view! {
        {offers.into_iter().map(button).collect_view()}
        {move || is_kept.get().then(|| button(Offer::Kept))}
    }
}

fn offers(session: Session, problem: &Problem) -> Vec<Offer> {
    let Some(path) = &problem.missing else { return vec![Offer::AddAny] };
    let contents = session.contents.get_untracked();
    let is_carried = contents.file(path).is_some();
    let usual = match () {
        _ if can_be_fetched(path) => vec![Offer::Fetch, Offer::Add],
        _ if is_carried && !is_yaml(path) => vec![Offer::OpenAsText],
        // An empty file would take the place of the built-in types.
        _ if is_carried || is_url(path) || problem.rule == Rule::BuiltInImport => vec![Offer::Add],
        _ => vec![Offer::Add, Offer::Create],
    };
    let is_folder = session.report.get_untracked().is_some_and(|it| it.is_folder);
    let mappings = mappings(&contents, path, problem.path.as_deref());
    mappings.into_iter().filter(|_| is_folder).map(Offer::Map).chain(usual).collect()
}
