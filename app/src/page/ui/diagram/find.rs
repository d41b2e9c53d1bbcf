//! Finds a node by its name, its type or a property's value, wherever it is hidden.

use leptos::html;
use leptos::prelude::*;
use toscope_core::{Findings, Found};
use web_sys::KeyboardEvent;

use super::stage::Stage;
use crate::page::ui::icon::{self, Icon, Tile};
use crate::page::ui::scroll::into_sight;
use crate::queries::diagram::Find;

const MOST_LISTED: usize = 50;

#[component]
pub fn FindBox() -> impl IntoView {
    let stage = Stage::current();
    let text = RwSignal::new(String::new());
    let findings = RwSignal::new(None::<Findings>);
    let active = RwSignal::new(0usize);
    // Enter was pressed before the answer came.
    let is_awaited = StoredValue::new(false);
    let answered = StoredValue::new(String::new());
    let input = NodeRef::<html::Input>::new();
    input.on_load(|input| _ = input.focus());
    on_cleanup(move || _ = stage.lit.try_set(None));

    let choose = move |index: usize| {
        let found = findings.read_untracked().as_ref().and_then(|it| it.found.get(index).cloned());
        found.inspect(|found| show(stage, found));
    };
    let view = Memo::new(move |_| stage.picture.read().scene().view.clone());
    Effect::new(move || {
        stage.session.report.track();
        let asked = text.get();
        stage.session.ask(Find { view: view.get(), text: asked.clone() }, move |reply| {
            let Some(found) =
                reply.ok().filter(|_| text.try_get_untracked().as_ref() == Some(&asked))
            else {
                return;
            };
            let is_blank = asked.trim().is_empty();
            stage
                .lit
                .set((!is_blank).then(|| found.found.iter().map(|it| it.id.clone()).collect()));
            findings.set((!is_blank).then_some(found));
            answered.set_value(asked);
            if std::mem::take(&mut *is_awaited.write_value()) {
                choose(0);
            }
        });
    });
    let listed = move || findings.read().as_ref().map_or(0, |it| it.found.len().min(MOST_LISTED));
    let key_down = move |event: KeyboardEvent| {
        let count = listed().max(1);
        match event.key().as_str() {
            "ArrowDown" => active.set((active.get() + 1) % count),
            "ArrowUp" => active.set((active.get() + count - 1) % count),
            "Enter" if answered.get_value() == text.get() => choose(active.get()),
            "Enter" => is_awaited.set_value(true),
            "Escape" => close(stage),
            _ => return,
        }
        event.prevent_default();
    };
    let rows = move || {
        let found = findings.get().map(|it| it.found).unwrap_or_default();
        let rows = found.into_iter().take(MOST_LISTED).enumerate();
        rows.map(|(index, found)| view! { <Row found index active /> }).collect_view()
    };
    let summary = move || match findings.read().as_ref().map(|it| it.total) {
        None => String::new(),
        Some(0) => "No match".into(),
        Some(1) => "1 match".into(),
        Some(count) => format!("{count} matches"),
    };

    view! {
        <div class="find" role="search">
            <div class="find-field">
                <Icon path=icon::SEARCH />
                <input
                    node_ref=input
                    type="text"
                    role="combobox"
                    aria-label="Find in the diagram"
                    aria-controls="find-list"
                    aria-expanded=move || (listed() > 0).to_string()
                    aria-activedescendant=move || (listed() > 0).then(|| format!("found-{}", active.get()))
                    placeholder="Name, type or value"
                    autocomplete="off"
                    spellcheck="false"
                    on:input=move |event| {
                        text.set(event_target_value(&event));
                        active.set(0);
                    }
                    on:keydown=key_down
                />
                <span aria-live="polite">{summary}</span>
                <button class="tool" aria-label="Close the search" on:click=move |_| close(stage)>
                    <Icon path=icon::CLOSE />
                </button>
            </div>
            <ul id="find-list" role="listbox" aria-label="Matches" tabindex="-1" hidden=move || listed() == 0>
                {rows}
            </ul>
        </div>
    }
}

#[component]
fn Row(found: Found, index: usize, active: RwSignal<usize>) -> impl IntoView {
    let stage = Stage::current();
    let row = NodeRef::<html::Li>::new();
    Effect::new(move || {
        if let Some(row) = row.get().filter(|_| active.get() == index) {
            into_sight(&row);
        }
    });
    let Found { name, detail, family, .. } = found.clone();
    view! {
        <li
            node_ref=row
            id=format!("found-{index}")
            role="option"
            aria-selected=move || (active.get() == index).to_string()
            on:click=move |_| show(stage, &found)
        >
            <Tile family />
            <strong>{name}</strong>
            <span>{detail}</span>
        </li>
    }
}

/// Opens its hosts, leaves a focus that it is outside of, and goes there.
fn show(stage: Stage, found: &Found) {
    let picture = stage.picture.get_untracked();
    if picture.with_id(&found.id).is_none() {
        let mut state = stage.drafting.state.write();
        found.hosts.iter().for_each(|host| state.set_collapsed(host, false));
        state.focus.take_if(|_| picture.stand_in(&found.id).is_none());
    }
    stage.wants_reading.set(Some(found.id.clone()));
    close(stage);
    stage.go_to(found.id.clone());
}

fn close(stage: Stage) {
    stage.drafting.is_finding.set(false);
    stage.focus();
}
