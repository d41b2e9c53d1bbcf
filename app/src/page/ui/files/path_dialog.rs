//! The dialog that asks for the path of a new file, or of one that is renamed.

use leptos::html;
use leptos::prelude::*;

use crate::page::file_commands::FileCommands;
use crate::page::session::Session;
use crate::page::ui::dialog::Dialog;
use crate::page::ui::message_text::MessageText;
use crate::project::{folder_of, path_input};
use crate::protocol::Refusal;

#[derive(Clone)]
pub enum PathPrompt {
    New { folder: String },
    Rename { path: String },
}

/// `on_renamed` is given the new path.
#[component]
pub fn PathDialog(
    path_prompt: RwSignal<Option<PathPrompt>>,
    on_renamed: Callback<String>,
) -> impl IntoView {
    move || {
        let purpose = path_prompt.get()?;
        let close = move || _ = path_prompt.try_set(None);
        Some(view! { <PathForm purpose on_closed=Callback::new(move |()| close()) on_renamed /> })
    }
}

#[component]
fn PathForm(
    purpose: PathPrompt,
    on_closed: Callback<()>,
    on_renamed: Callback<String>,
) -> impl IntoView {
    let (session, files) = (Session::current(), FileCommands::current());
    let (title, verb, advice, start) = match &purpose {
        PathPrompt::New { folder } => {
            ("New file", "Create", "A slash makes a folder.", folder.as_str())
        }
        PathPrompt::Rename { path } => {
            ("Rename or move", "Rename", "Imports follow the new path.", path.trim_end_matches('/'))
        }
    };
    let (start, stem) = (start.to_owned(), stem_of(start));
    let input = NodeRef::<html::Input>::new();
    input.on_load(move |input| {
        input.set_value(&start);
        _ = input.set_selection_range(stem.0, stem.1);
    });
    let error = RwSignal::new(None::<String>);
    // The dialog gives the focus back as it closes, which it would not if it were just removed.
    let is_open = RwSignal::new(true);
    let close_then = move |then: Box<dyn FnOnce()>| {
        _ = is_open.try_set(false);
        request_animation_frame(move || {
            on_closed.try_run(());
            then();
        });
    };
    let renamed = move |path: String, refusal: Option<Refusal>| match refusal {
        Some(Refusal { message, hint }) => {
            _ = error
                .try_set(Some([message].into_iter().chain(hint).collect::<Vec<_>>().join("; ")));
        }
        None => close_then(Box::new(move || _ = on_renamed.try_run(path))),
    };
    let submit = move |event: web_sys::SubmitEvent| {
        event.prevent_default();
        let typed = input.get_untracked().map(|input| input.value()).unwrap_or_default();
        let contents = session.contents.get_untracked();
        let outcome = match &purpose {
            PathPrompt::New { .. } => path_input::new_path(&contents, &typed).map(|path| {
                files.create(&path);
                close_then(Box::new(move || session.editor().focus_at_end()));
            }),
            PathPrompt::Rename { path } => {
                path_input::moves(&contents, path, &typed).map(|moves| {
                    let new = path_input::destination(path, &typed).unwrap_or_default();
                    files.rename(moves, move |refusal| renamed(new, refusal));
                })
            }
        };
        error.set(outcome.err());
    };
    view! {
        <Dialog title is_open on_cancel=on_closed>
            <form class="path-form" on:submit=submit>
                <label>
                    "Path"
                    <input
                        node_ref=input
                        type="text"
                        autocomplete="off"
                        autocapitalize="off"
                        spellcheck="false"
                        aria-describedby="path-advice"
                        aria-invalid=move || error.read().is_some().to_string()
                    />
                </label>
                <p id="path-advice" class="sentence" aria-live="polite">
                    {move || view! { <MessageText text=error.get().unwrap_or(advice.into()) /> }}
                </p>
                <div class="dialog-actions">
                    <button type="button" class="button" on:click=move |_| close_then(Box::new(|| ()))>
                        "Cancel"
                    </button>
                    <button class="button is-primary">{verb}</button>
                </div>
            </form>
        </Dialog>
    }
}

/// Where the name stands in `path`, without its ending, as an input counts.
fn stem_of(path: &str) -> (u32, u32) {
    let start = folder_of(path).len();
    let end = path.rfind('.').filter(|&dot| dot > start).unwrap_or(path.len());
    let units = |bytes: usize| path[..bytes].encode_utf16().count() as u32;
    (units(start), units(end))
}
