//! Finds a node by its name, its type or a property's value, wherever it is hidden.

use leptos::prelude::*;
use toscope_base::ItemPath;
use toscope_diagram::{SearchMatch, SearchResults, View};
use web_sys::KeyboardEvent;

use super::stage::Stage;
use crate::page::ui::combobox::{Choice, Choices, Combobox, Listed};
use crate::page::ui::icon::{self, Icon, Tile};
use crate::protocol::queries::diagram::Find;

const MAX_LISTED: usize = 50;

#[component]
pub fn FindBox() -> impl IntoView {
    let stage = Stage::current();
    let text = RwSignal::new(String::new());
    let results = RwSignal::new(None::<SearchResults>);
    let searched = RwSignal::new(String::new());
    on_cleanup(move || _ = stage.highlighted.try_set(None));

    let view = Memo::new(move |_| stage.picture.read().scene().view.clone());
    Effect::new(move || {
        stage.session.report.track();
        let query_text = text.get();
        stage.session.query(Find { view: view.get(), text: query_text.clone() }, move |result| {
            let Some(found) =
                result.ok().filter(|_| text.try_get_untracked().as_ref() == Some(&query_text))
            else {
                return;
            };
            let is_blank = query_text.trim().is_empty();
            stage
                .highlighted
                .set((!is_blank).then(|| found.matches.iter().map(|it| it.id.clone()).collect()));
            results.set((!is_blank).then_some(found));
            searched.set(query_text);
        });
    });
    let listed = Memo::new(move |_| Listed {
        count: results.read().as_ref().map_or(0, |it| it.matches.len().min(MAX_LISTED)),
        is_current: *searched.read() == *text.read(),
    });
    let found = move || results.get().map(|it| it.matches).unwrap_or_default();
    let choose = move |place| _ = untrack(found).get(place).inspect(|it| show(stage, it));
    let combobox = Combobox::new(text, listed, Callback::new(choose));
    let escape = move |event: KeyboardEvent| {
        if event.key() == "Escape" {
            event.prevent_default();
            close(stage);
        }
    };
    let choice = move |(place, SearchMatch { name, detail, family, topology, .. })| {
        let detail =
            topology.map_or(detail.clone(), |topology| format!("{detail} · in {topology}"));
        view! {
            <Choice combobox place>
                <Tile family />
                <strong>{name}</strong>
                <span>{detail}</span>
            </Choice>
        }
    };
    let summary = move || match results.read().as_ref().map(|it| it.total) {
        None => String::new(),
        Some(0) => "No match".into(),
        Some(1) => "1 match".into(),
        Some(count) => format!("{count} matches"),
    };
    let hint =
        if view.get_untracked() == View::Types { "Type or member" } else { "Name, type or value" };

    view! {
        <div class="find" role="search" on:keydown=escape>
            <div class="find-field">
                <Icon path=icon::SEARCH />
                {combobox.input("Find in the diagram".into(), hint)}
                <span aria-live="polite">{summary}</span>
                <button class="tool" aria-label="Close the search" on:click=move |_| close(stage)>
                    <Icon path=icon::CLOSE />
                </button>
            </div>
            <Choices combobox label="Matches">
                {move || found().into_iter().take(MAX_LISTED).enumerate().map(choice).collect_view()}
            </Choices>
        </div>
    }
}

/// Chooses its flavour, opens its hosts, leaves a focus that it is outside of, and goes there.
fn show(stage: Stage, found: &SearchMatch) {
    let (picture, id) = (stage.picture.get_untracked(), found.id.clone());
    close(stage);
    // A topology that stands in for no node is drawn on its own.
    if let Some(file) = id.file().filter(|_| found.key.is_none()) {
        stage.session.override_entry(Some(file.into()));
        let id = ItemPath::entry_file().join(id.segments());
        return stage.session.after_analysis(move || zoom_to(stage, id));
    }
    if picture.with_id(&id).is_none() && picture.scene().view == View::Types {
        stage.diagram.state.write().set_chosen(&found.name, true);
    } else if picture.with_id(&id).is_none() {
        stage.diagram.choose(&found.substitutes);
        let mut state = stage.diagram.state.write();
        found.hosts.iter().for_each(|host| state.set_collapsed(host, false));
        state.focus.take_if(|_| picture.representative(&id).is_none());
    }
    zoom_to(stage, id);
}

fn zoom_to(stage: Stage, id: ItemPath) {
    stage.go_to(id.clone());
    stage.pending_zoom.set(Some(id));
}

fn close(stage: Stage) {
    stage.diagram.is_finding.set(false);
    stage.focus();
}
