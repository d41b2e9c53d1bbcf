//! The list of projects, where each can be opened, renamed or deleted.

use leptos::html;
use leptos::prelude::*;
use web_sys::KeyboardEvent;

use super::confirm_delete::ConfirmDelete;
use crate::glue::ProjectSummary;
use crate::page::project_store::ProjectStore;
use crate::page::ui::dialog::CloseButton;

#[derive(Clone, Copy, PartialEq)]
enum Mode {
    Showing,
    Renaming,
    Deleting,
    DeletingVersions,
}

const KEPT: &str = "Kept in this browser only. Download what you cannot lose.";
const MAY_BE_CLEARED: &str = "Kept in this browser only, which may clear them when it needs room \
     or a private window closes. Download what you cannot lose.";
const FULL: &str = "To make room, delete a project or its earlier versions.";

/// With `renames`, it starts with the open project's title in a field.
#[component]
pub fn ProjectList(renames: bool, close: Callback<()>) -> impl IntoView {
    let store = ProjectStore::current();
    store.library().refresh();
    let projects = Memo::new(move |_| store.state.read().projects.clone());
    let list = NodeRef::<html::Ul>::new();
    let renames = StoredValue::new(renames);
    let row = move |project: ProjectSummary| {
        let is_renamed = project.is_open && renames.get_value();
        // Keyed by id, so that a save elsewhere takes no half-typed title away.
        let project = Memo::new(move |_| {
            let now = projects.read().iter().find(|it| it.id == project.id).cloned();
            now.unwrap_or_else(|| project.clone())
        });
        if is_renamed {
            renames.set_value(false);
        }
        let mode = RwSignal::new(if is_renamed { Mode::Renaming } else { Mode::Showing });
        view! { <Row project mode list close /> }
    };
    let about = move || match &*store.state.read() {
        state if state.is_full => FULL,
        state if state.may_be_cleared => MAY_BE_CLEARED,
        _ => KEPT,
    };
    view! {
        <ul node_ref=list class="project-rows" tabindex="-1" aria-label="Projects">
            <For each=move || projects.get() key=|project| project.id.clone() children=row />
        </ul>
        <p class="project-empty" hidden=move || !projects.read().is_empty()>
            "No projects yet. Edit an example or open a file, and it is kept here."
        </p>
        <div class="dialog-actions">
            <p class="about">{about}</p>
            <CloseButton close />
        </div>
    }
}

#[component]
fn Row(
    project: Memo<ProjectSummary>,
    mode: RwSignal<Mode>,
    list: NodeRef<html::Ul>,
    close: Callback<()>,
) -> impl IntoView {
    let store = ProjectStore::current();
    let title = move || project.read().title.clone();
    let opener = NodeRef::<html::Button>::new();
    let open = move |_| {
        store.library().open(&project.read().id);
        close.run(());
    };
    let back = Callback::new(move |()| {
        mode.set(Mode::Showing);
        // Queued behind the rendering of the mode, since a hidden button takes no focus.
        leptos::task::spawn_local(async move { _ = opener.get_untracked().map(|it| it.focus()) });
    });
    let delete = Callback::new(move |()| {
        _ = list.get_untracked().map(|list| list.focus());
        store.library().remove(&project.read_untracked().id);
    });
    let delete_versions = Callback::new(move |()| {
        store.library().remove_versions(&project.read_untracked().id);
        back.run(());
    });
    let is_offered = move |next| match next {
        Mode::DeletingVersions => store.state.read().is_full && project.read().versions > 0,
        _ => !project.read().is_newer,
    };
    let command = move |label: &'static str, next| {
        view! {
            <button
                class="tool has-label"
                aria-label=move || format!("{label} {}", title())
                hidden=move || !is_offered(next)
                on:click=move |_| mode.set(next)
            >
                {label}
            </button>
        }
    };
    view! {
        <li>
            <div class="project-row" hidden=move || mode.get() != Mode::Showing>
                <button
                    node_ref=opener
                    class="project-name"
                    aria-current=move || project.read().is_open.to_string()
                    disabled=move || project.read().is_newer
                    on:click=open
                >
                    <strong>{title}</strong>
                    <small>{move || project.read().detail.clone()}</small>
                </button>
                {command("Delete versions", Mode::DeletingVersions)}
                {command("Rename", Mode::Renaming)}
                {command("Delete", Mode::Deleting)}
            </div>
            {move || match mode.get() {
                Mode::Showing => ().into_any(),
                Mode::Renaming => view! { <TitleForm project=project.get_untracked() back /> }.into_any(),
                Mode::Deleting => {
                    let question = format!("Delete “{}” and its earlier versions for good?", untrack(title));
                    view! { <ConfirmDelete question delete back /> }.into_any()
                }
                Mode::DeletingVersions => {
                    let question = format!("Delete all earlier versions of “{}” for good?", untrack(title));
                    view! { <ConfirmDelete question delete=delete_versions back /> }.into_any()
                }
            }}
        </li>
    }
}

#[component]
fn TitleForm(project: ProjectSummary, back: Callback<()>) -> impl IntoView {
    let store = ProjectStore::current();
    let field = NodeRef::<html::Input>::new();
    field.on_load(|field| _ = field.focus());
    let rename = Callback::new(move |()| {
        if let Some(field) = field.get_untracked() {
            store.library().rename(&project.id, &field.value());
        }
        back.run(());
    });
    let key_down = move |event: KeyboardEvent| {
        match event.key().as_str() {
            "Enter" if !event.is_composing() => rename.run(()),
            "Escape" => back.run(()),
            _ => return,
        }
        event.prevent_default();
    };
    view! {
        <div class="project-row">
            <input
                node_ref=field
                type="text"
                aria-label="Title"
                maxlength="200"
                autofocus
                value=project.title
                on:focus=move |_| _ = field.get_untracked().map(|field| field.select())
                on:keydown=key_down
            />
            <button class="button" on:click=move |_| back.run(())>
                "Cancel"
            </button>
            <button class="button is-primary" on:click=move |_| rename.run(())>
                "Rename"
            </button>
        </div>
    }
}
