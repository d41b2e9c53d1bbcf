//! The part of the menu of views that lists those which the config names.

use leptos::prelude::*;
use toscope_diagram::ViewSettings;

use super::stage::Stage;
use crate::page::ui::menu::{MenuCheck, MenuGroup, MenuItem};

pub fn label(settings: &ViewSettings) -> String {
    let title = settings.title.as_ref().filter(|it| !it.trim().is_empty());
    title.or(settings.options.name.as_ref()).cloned().unwrap_or_default()
}

#[component]
pub fn SavedViews() -> impl IntoView {
    let stage = Stage::current();
    let diagram = stage.diagram;
    let choice = move |settings: ViewSettings| {
        let (label, is_on) = (label(&settings), diagram.state.read().name == settings.options.name);
        let note = settings.options.name.clone().filter(|it| *it != label).unwrap_or_default();
        let action = move |()| diagram.show_saved(&settings);
        view! { <MenuCheck label note is_on is_radio=true closes=true action /> }
    };
    let save = (!stage.is_embedded() && !untrack(|| stage.is_empty()))
        .then(|| view! { <MenuItem label="Save view…" action=move |()| diagram.is_saving_view.set(true) /> });
    (save.is_some() || !diagram.saved.read_untracked().is_empty()).then(|| {
        view! {
            <MenuGroup title="Saved views">
                {move || diagram.saved.get().into_iter().map(choice).collect_view()}
                {save}
            </MenuGroup>
        }
    })
}
