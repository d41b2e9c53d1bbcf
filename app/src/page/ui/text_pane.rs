//! The editor, with the project's files over it and the list of problems under it.

use leptos::html;
use leptos::prelude::*;

use super::files::{CarriedFile, FileHead, FileNote};
use super::problem_list::ProblemList;
use crate::page::project_check::ProjectCheck;
use crate::page::session::Session;

#[component]
pub fn TextPane() -> impl IntoView {
    let (session, check) = (Session::current(), ProjectCheck::current());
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
        <ProblemList report=Signal::derive(move || check.listed())>
            <ScopeSwitch />
        </ProblemList>
    }
}

/// Between the problems of the template in front and those of all.
#[component]
fn ScopeSwitch() -> impl IntoView {
    let ProjectCheck { has_several, is_whole, failure, .. } = ProjectCheck::current();
    view! {
        <button
            class="tool has-label problems-scope"
            title="List the problems of all templates"
            aria-pressed=move || is_whole.get().to_string()
            hidden=move || !has_several.get() || failure.read().is_some()
            on:click=move |_| *is_whole.write() ^= true
        >
            "Whole project"
        </button>
    }
}
