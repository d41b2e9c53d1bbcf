//! The filter of a big form, which leaves the fields whose names match, however deep they lie.

use leptos::prelude::*;
use toscope_base::ItemPath;
use toscope_ide::{FieldMatches, Form};
use web_sys::KeyboardEvent;

use crate::page::session::Session;
use crate::page::ui::icon::{self, Icon};
use crate::page::ui::message_text::pluralize;
use crate::protocol::queries::form::MatchingFields;

#[derive(Clone, Copy)]
pub struct FieldFilter {
    pub is_big: Memo<bool>,
    text: RwSignal<String>,
    /// `None` while nothing is filtered.
    matches: Memo<Option<FieldMatches>>,
}

impl FieldFilter {
    pub fn new(form: Memo<Form>) -> Self {
        let (session, item) = (Session::current(), form.read_untracked().path.clone());
        let is_big = Memo::new(move |_| form.read().is_big);
        let (text, answer) = (RwSignal::new(String::new()), RwSignal::new(None));
        Effect::new(move || {
            let asked = text.get();
            if asked.trim().is_empty() || !is_big.get() {
                return answer.set(None);
            }
            // An edit may move the items of a list, and their paths with them.
            form.track();
            session.query(
                MatchingFields { item: item.clone(), text: asked.clone() },
                move |result| {
                    if let (Ok(Some(matches)), true) =
                        (result, text.try_get_untracked() == Some(asked))
                    {
                        answer.set(Some(matches));
                    }
                },
            );
        });
        Self { is_big, text, matches: Memo::new(move |_| answer.get()) }
    }

    pub fn is_active(self) -> bool {
        self.matches.read().is_some()
    }

    /// Whether the field is a match, holds one or lies in one. `None` while nothing is filtered.
    pub fn shows(self, field: &ItemPath) -> Option<bool> {
        let is_akin = |found: &ItemPath| found.starts_with(field) || field.starts_with(found);
        self.matches.read().as_ref().map(|it| it.paths.iter().any(is_akin))
    }

    /// Whether the field is a match or holds one.
    pub fn opens(self, field: &ItemPath) -> bool {
        let matches = self.matches.read();
        matches.iter().flat_map(|it| &it.paths).any(|found| found.starts_with(field))
    }
}

/// Opens what `is_open` is of while the filter `wants` that, and then puts it back as it was,
/// unless it `must_stay` open.
pub fn open_while(is_open: RwSignal<bool>, wants: Memo<bool>, must_stay: Memo<bool>) {
    Effect::new(move |before: Option<Option<bool>>| match (wants.get(), before.flatten()) {
        (true, before) => before.or(Some(std::mem::replace(&mut *is_open.write(), true))),
        (false, before) => {
            _ = before.map(|was_open| is_open.set(was_open || must_stay.get_untracked()));
            None
        }
    });
}

#[component]
pub fn FilterBox(filter: FieldFilter) -> impl IntoView {
    let FieldFilter { text, matches, .. } = filter;
    let key_down = move |event: KeyboardEvent| {
        if event.key() == "Escape" && !text.read_untracked().is_empty() {
            event.prevent_default();
            text.set(String::new());
        } else if matches!(&*event.key(), "z" | "Z" | "y") {
            // Undo is for what is typed here, and not for the text.
            event.stop_propagation();
        }
    };
    let outcome = move || {
        matches.read().as_ref().map(|it| match (it.paths.len(), it.is_complete) {
            (0, true) => "No property has such a name.".into(),
            (count, true) => format!("{} found.", pluralize(count, "field")),
            (count, false) => format!("The first {count} of more that may match."),
        })
    };
    view! {
        <div class="field-filter">
            <label>
                <Icon path=icon::SEARCH />
                <input
                    type="search"
                    aria-label="Filter the properties"
                    placeholder="Filter the properties"
                    spellcheck="false"
                    prop:value=text
                    on:input=move |event| text.set(event_target_value(&event))
                    on:keydown=key_down
                />
            </label>
            <p class="field-note" aria-live="polite">{outcome}</p>
        </div>
    }
}
