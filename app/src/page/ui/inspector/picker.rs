//! A search box over what the core offers for one place.

use leptos::html;
use leptos::prelude::*;
use toscope_core::{Detail, Offer, Offers, Wanted};
use web_sys::KeyboardEvent;

use super::focus;
use crate::page::session::Session;
use crate::page::ui::scroll;
use crate::queries::form::Search;

/// `answer` is what was typed before it opened, such as the name of what is being added.
#[component]
pub fn Picker(wanted: Wanted, answer: String, picked: Callback<Detail>) -> impl IntoView {
    let session = Session::current();
    let (invitation, id) = (wanted.invitation(), StoredValue::new(focus::new_id()));
    let (text, active) = (RwSignal::new(String::new()), RwSignal::new(0usize));
    // With the text that they were found for.
    let found = RwSignal::new(None::<(String, Offers)>);
    let awaits_pick = StoredValue::new(false);
    let pick = move |index: usize| {
        let offer =
            found.get_untracked().and_then(|(_, offers)| offers.best.into_iter().nth(index));
        _ = offer.map(|offer| picked.run(offer.action));
    };
    let subject = answer.clone();
    Effect::new(move || {
        session.report.track();
        let asked = text.get();
        let search = Search { wanted: wanted.clone(), answer: answer.clone(), text: asked.clone() };
        session.ask(search, move |reply| {
            let is_newest = text.try_get_untracked().as_ref() == Some(&asked);
            if let Some(offers) = reply.ok().filter(|_| is_newest) {
                found.set(Some((asked, offers)));
                active.set(0);
                if std::mem::take(&mut *awaits_pick.write_value()) {
                    pick(0);
                }
            }
        });
    });
    let count = move || found.read().as_ref().map_or(0, |(_, offers)| offers.best.len());
    let list = NodeRef::<html::Ul>::new();
    let step = move |by: isize| {
        let next = (active.get() as isize + by).rem_euclid(count().max(1) as isize) as usize;
        active.set(next);
        let option = list
            .get()
            .and_then(|it| it.query_selector(&format!("#{}-{next}", id.read_value())).ok()?);
        _ = option.map(|option| scroll::into_sight(&option));
    };
    let key_down = move |event: KeyboardEvent| {
        let is_current = found.read().as_ref().is_some_and(|(asked, _)| *asked == text.get());
        match event.key().as_str() {
            _ if event.is_composing() => return,
            "ArrowDown" => step(1),
            "ArrowUp" => step(-1),
            "Enter" if is_current => pick(active.get()),
            // Typing can be faster than the search.
            "Enter" => awaits_pick.set_value(true),
            _ => return,
        }
        event.prevent_default();
    };
    let option = move |(index, Offer { label, kind, description, .. }): (usize, Offer)| {
        view! {
            <li
                id=format!("{}-{index}", id.read_value())
                role="option"
                aria-selected=move || (active.get() == index).to_string()
                on:click=move |_| pick(index)
            >
                <span>{label}</span>
                <small>{kind}</small>
                {description.map(|text| view! { <p>{text.replace('`', "")}</p> })}
            </li>
        }
    };
    let options = move || {
        let offers = found.get().map(|(_, offers)| offers.best).unwrap_or_default();
        offers.into_iter().enumerate().map(option).collect_view()
    };
    let remark = move || match found.read().as_ref().map(|(_, it)| (it.best.len(), it.count))? {
        (0, _) if text.read().is_empty() => Some("There is nothing to choose from.".to_owned()),
        (0, _) => Some("Nothing matches.".to_owned()),
        (shown, all) => (shown < all).then(|| format!("{shown} of {all}. Type to see others.")),
    };
    view! {
        <label>
            <span>{invitation} {(!subject.is_empty()).then(|| format!(" for {subject}"))}</span>
            <input
                type="text"
                role="combobox"
                autocomplete="off"
                autocapitalize="off"
                spellcheck="false"
                aria-autocomplete="list"
                aria-controls=id.get_value()
                aria-expanded=move || (count() > 0).to_string()
                aria-activedescendant=move || {
                    (count() > 0).then(|| format!("{}-{}", id.read_value(), active.get()))
                }
                on:input=move |event| text.set(event_target_value(&event))
                on:keydown=key_down
            />
        </label>
        <ul
            node_ref=list
            id=id.get_value()
            class="offers"
            role="listbox"
            tabindex="-1"
            aria-label=invitation
            hidden=move || count() == 0
        >
            {options}
        </ul>
        <p class="field-note" aria-live="polite">
            {remark}
        </p>
    }
}
