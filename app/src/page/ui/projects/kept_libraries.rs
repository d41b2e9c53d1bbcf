//! The list of the libraries that are kept for all projects, and of this project's that can be.

use leptos::html;
use leptos::prelude::*;
use toscope_base::diagnostic::displayed;

use super::confirm_delete::ConfirmDelete;
use crate::glue::KeptLibrary;
use crate::page::kept_libraries::KeptLibraries;
use crate::page::ui::dialog::CloseButton;
use crate::project::{name_of, size_label};

#[component]
pub fn KeptLibraryList(close: Callback<()>) -> impl IntoView {
    let libraries = KeptLibraries::current();
    let list = NodeRef::<html::Ul>::new();
    let focus_list = Callback::new(move |()| _ = list.get_untracked().map(|list| list.focus()));
    let kept = move || libraries.all().unwrap_or_default();
    let others = move || {
        let mut supplied = libraries.supplied();
        supplied.retain(|(name, _)| !libraries.has(name));
        supplied
    };
    let other = move |(name, path): (String, String)| {
        let (label, shown) = (format!("Keep {}", name_of(&name)), name.clone());
        let keep = move |_| {
            focus_list.run(());
            libraries.keep(&name, &path);
        };
        view! {
            <li class="project-row">
                <Name name=shown detail="Only in this project".into() />
                <button class="tool has-label" aria-label=label on:click=keep>"Keep"</button>
            </li>
        }
    };
    let is_empty = move || libraries.all().is_some_and(|it| it.is_empty()) && others().is_empty();
    view! {
        <ul node_ref=list class="project-rows" tabindex="-1" aria-label="Libraries">
            <For each=kept key=|it| (it.name.clone(), it.when.clone()) let:library>
                <KeptRow library focus_list />
            </For>
            <For each=others key=Clone::clone children=other />
        </ul>
        <p class="project-empty" hidden=move || !is_empty()>
            "None yet. Fetch or add the file of an import, and you can keep it here."
        </p>
        <div class="dialog-actions">
            <p class="about">"A project that imports one is offered a copy, which stays when you remove it here."</p>
            <CloseButton close />
        </div>
    }
}

#[component]
fn KeptRow(library: KeptLibrary, focus_list: Callback<()>) -> impl IntoView {
    let libraries = KeptLibraries::current();
    let KeptLibrary { name, when, size } = library;
    let short = name_of(&name).to_owned();
    let (label, question) = (format!("Remove {short}"), format!("Delete the kept “{short}”?"));
    let row =
        view! { <Name name=name.clone() detail=format!("Kept {when} · {}", size_label(size)) /> };
    let is_asking = RwSignal::new(false);
    let back = Callback::new(move |()| {
        focus_list.run(());
        is_asking.set(false);
    });
    let delete = Callback::new(move |()| {
        focus_list.run(());
        libraries.remove(&name);
    });
    view! {
        <li>
            <div class="project-row" hidden=is_asking>
                {row}
                <button class="tool has-label" aria-label=label on:click=move |_| is_asking.set(true)>
                    "Remove"
                </button>
            </div>
            {move || is_asking.get().then(|| view! { <ConfirmDelete question=question.clone() delete back /> })}
        </li>
    }
}

#[component]
fn Name(name: String, detail: String) -> impl IntoView {
    view! {
        <div class="project-name">
            <strong>{displayed(&name).into_owned()}</strong>
            <small>{detail}</small>
        </div>
    }
}
