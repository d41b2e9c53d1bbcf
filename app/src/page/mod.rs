//! The page's side: the state of a session, and the components that show it.

mod arranging;
mod assist;
mod documents;
mod drafting;
mod files;
mod host;
mod imports;
mod panics;
mod renames;
mod session;
mod tabs;
mod trial;
mod ui;
mod viewer;

use leptos::prelude::*;
use web_sys::HtmlElement;

pub use host::Host;
pub use imports::find_missing;
pub use panics::report_panics;
pub use viewer::Viewer;

/// Starts the app inside `root`, for as long as the page lives.
pub fn mount(root: HtmlElement, host: Host) {
    let app = move || {
        provide_context(ui::Notices::new());
        let session = session::Session::new(&host);
        provide_context(session);
        assist::connect(session);
        let drafting = drafting::Drafting::new(session, &host);
        provide_context(drafting);
        renames::follow(session, drafting);
        let documents = documents::Documents::new(session, host.clone());
        provide_context(documents);
        provide_context(files::Files::new(session, documents, &host));
        view! { <ui::App /> }
    };
    leptos::mount::mount_to(root, app).forget();
}
