//! The page's side: the state of a session, and the components that show it.

mod arrangements;
mod assist;
mod comparison_commands;
mod diagram_model;
mod file_commands;
mod host;
mod input_overrides;
mod inputs_file;
mod kept_libraries;
mod missing_imports;
mod navigation;
mod notices;
mod overview;
mod panics;
mod project_check;
mod project_store;
mod renames;
mod search;
mod session;
mod ui;
mod upgrades;
mod viewer;

use leptos::prelude::*;
use web_sys::HtmlElement;

pub use host::Host;
pub use missing_imports::find_missing;
pub use panics::report_panics;
pub use viewer::{Viewer, WantedView};

/// Starts the app inside `root`, for as long as the page lives.
pub fn mount(root: HtmlElement, host: Host) {
    let app = move || {
        let (session, diagram) = provide_session(&host);
        assist::connect(session);
        let store = project_store::ProjectStore::new(session, host.clone());
        provide_context(store);
        provide_context(project_check::ProjectCheck::new(session, &host));
        provide_context(search::FileSearch::new(&host));
        provide_context(kept_libraries::KeptLibraries::new(session, &host));
        provide_context(file_commands::FileCommands::new(session, store, &host));
        provide_context(comparison_commands::ComparisonCommands::new(
            session, store, diagram, &host,
        ));
        provide_context(upgrades::Upgrades::new(session));
        view! { <ui::App /> }
    };
    leptos::mount::mount_to(root, app).forget();
}

/// The same for the diagram and the inspector alone, beside the text of another editor.
pub fn mount_diagram(root: HtmlElement, host: Host) {
    let editor = move || {
        provide_session(&host);
        view! { <ui::DiagramEditor /> }
    };
    leptos::mount::mount_to(root, editor).forget();
}

fn provide_session(host: &Host) -> (session::Session, diagram_model::DiagramModel) {
    provide_context(notices::Notices::new());
    let session = session::Session::new(host);
    provide_context(session);
    let diagram = diagram_model::DiagramModel::new(session, host);
    provide_context(diagram);
    renames::follow(session, diagram);
    (session, diagram)
}
