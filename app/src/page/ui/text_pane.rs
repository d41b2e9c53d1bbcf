//! The editor, with the list of problems under it.

use leptos::html;
use leptos::prelude::*;

use super::problem::ProblemList;
use crate::page::session::Session;

#[component]
pub fn TextPane() -> impl IntoView {
    let session = Session::current();
    let parent = NodeRef::<html::Div>::new();
    parent.on_load(move |parent| session.editor().attach(&parent));
    let dialect = move || session.report.get().and_then(|report| report.dialect.clone());
    view! {
        <div class="pane-head">
            <h2>{session.file_name}</h2>
            <span>{dialect}</span>
        </div>
        <div node_ref=parent class="editor"></div>
        <ProblemList />
    }
}
