//! The dialog that writes the picture, as it is set up, into the config as a named view.

use leptos::html;
use leptos::prelude::*;
use toscope_diagram::ViewSettings;

use super::stage::Stage;
use crate::page::notices::Notices;
use crate::page::ui::dialog::Dialog;
use crate::page::ui::message_text::MessageText;
use crate::protocol::{EditTask, Refusal};

#[component]
pub fn SaveViewDialog() -> impl IntoView {
    let is_open = Stage::current().diagram.is_saving_view;
    view! {
        <Dialog title="Save view" is_open on_cancel=move || is_open.set(false)>
            {move || is_open.get().then(|| view! { <Form /> })}
        </Dialog>
    }
}

#[component]
fn Form() -> impl IntoView {
    let (stage, notices) = (Stage::current(), Notices::current());
    let (diagram, shown) =
        (stage.diagram, untrack(|| stage.diagram.saved_view()).unwrap_or_default());
    let name = RwSignal::new(shown.options.name.unwrap_or_default());
    let title = RwSignal::new(shown.title.unwrap_or_default());
    let is_arranged = !stage.moves.read_untracked().is_empty();
    let (keeps_positions, is_busy) = (RwSignal::new(is_arranged), RwSignal::new(false));
    let error = RwSignal::new(None::<String>);
    let trimmed = move || name.read().trim().to_owned();
    let exists = move || diagram.saved.read().iter().any(|it| it.options.name == Some(trimmed()));
    let perform = move |task: EditTask, done: Box<dyn FnOnce()>| {
        if std::mem::replace(&mut *is_busy.write(), true) {
            return;
        }
        stage.session.perform(task, move |refusal| match refusal {
            Some(Refusal { message, hint }) => {
                is_busy.try_set(false);
                error.try_set(Some(Vec::from_iter([message].into_iter().chain(hint)).join("; ")));
            }
            None => {
                diagram.is_saving_view.set(false);
                done();
            }
        });
    };
    let save = move |event: web_sys::SubmitEvent| {
        event.prevent_default();
        let mut settings = stage.settings(keeps_positions.get_untracked());
        settings.options.name = Some(untrack(trimmed));
        settings.title = Some(title.read_untracked().trim().to_owned()).filter(|it| !it.is_empty());
        let task = EditTask::SaveView(Box::new(settings.clone()));
        perform(
            task,
            Box::new(move || {
                let arrangements = diagram.arrangements;
                // The config has them now.
                arrangements
                    .amend(&arrangements.shown.get_untracked().without_named(&settings.options));
                diagram.show_saved(&settings);
                notices.show_briefly("Saved the view in `toscope.toml`.");
            }),
        );
    };
    let delete = move |_| perform(EditTask::RemoveView(untrack(trimmed)), Box::new(|| ()));
    let first = NodeRef::<html::Input>::new();
    first.on_load(|input| request_animation_frame(move || _ = input.focus()));
    let advice = move || {
        let usual = "It is kept in `toscope.toml`, so the command and the element can draw it too.";
        error.get().unwrap_or_else(|| usual.into())
    };
    view! {
        <form class="path-form" on:submit=save>
            <label>
                "Name"
                <input node_ref=first type="text" autocomplete="off" autocapitalize="off" spellcheck="false" aria-describedby="view-advice"
                    aria-invalid=move || error.read().is_some().to_string() bind:value=name on:input=move |_| error.set(None) />
            </label>
            <label>"Title" <input type="text" class="is-prose" autocomplete="off" placeholder="Optional" bind:value=title /></label>
            <label class="check" hidden=!is_arranged>
                <input type="checkbox" bind:checked=keeps_positions />
                "Keep the positions of the nodes"
            </label>
            <p id="view-advice" class="sentence" aria-live="polite">{move || view! { <MessageText text=advice() /> }}</p>
            <div class="dialog-actions">
                <button type="button" class="button is-apart" hidden=move || !exists() on:click=delete>"Delete view"</button>
                <button type="button" class="button" on:click=move |_| diagram.is_saving_view.set(false)>"Cancel"</button>
                <button class="button is-primary">{move || if exists() { "Replace" } else { "Save" }}</button>
            </div>
        </form>
    }
}

impl Stage {
    /// Those that give the picture as it is shown.
    fn settings(self, with_positions: bool) -> ViewSettings {
        let (picture, state) = (self.laid_out.get_untracked(), self.diagram.state.get_untracked());
        let mut settings = state.settings(None);
        settings.options = picture.options().clone();
        settings.options.view = Some(picture.scene().view.clone());
        settings.options.focus.take_if(|key| !picture.has_node(key));
        if with_positions {
            settings.positions = picture.scene().positions(&self.moves.read_untracked());
        }
        settings
    }
}
