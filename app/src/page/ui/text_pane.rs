//! The editor, with the project's files over it and the list of problems under it.

use leptos::html;
use leptos::prelude::*;

use super::files::{CarriedFile, FileHead, FileNote};
use super::problem_list::ProblemList;
use crate::page::session::Session;

#[component]
pub fn TextPane() -> impl IntoView {
    let session = Session::current();
    let parent = NodeRef::<html::Div>::new();
    parent.on_load(move |parent| session.editor().attach(&parent));
    let carried = Memo::new(move |_| {
        let contents = session.contents.get();
        contents.active_file().and_then(|file| Some((file.path.clone(), file.size?)))
    });
    view! {
        <FileHead />
        <FileNote />
        <div node_ref=parent class="editor" hidden=move || carried.read().is_some()></div>
        {move || carried.get().map(|(path, size)| view! { <CarriedFile path size /> })}
        <ProblemList />
    }
}
