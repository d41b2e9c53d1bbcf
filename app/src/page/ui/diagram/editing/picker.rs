//! A list over the canvas that is searched by typing, and chosen from by key or by click.

use leptos::html;
use leptos::prelude::*;
use toscope_core::{NodeFamily, Point};
use web_sys::{KeyboardEvent, MouseEvent, PointerEvent};

use super::state::Editing;
use crate::page::ui::icon::{self, Icon, Tile};
use crate::page::ui::prose::Prose;
use crate::page::ui::scroll::into_sight;

/// The others are found by searching.
const MOST_LISTED: usize = 150;

#[derive(Clone, Default, PartialEq)]
pub struct Entry {
    pub family: Option<NodeFamily>,
    pub title: String,
    /// At the end of the title's line.
    pub aside: String,
    /// Under the title, with names in backticks.
    pub detail: String,
    /// Searched too, and shown on hover.
    pub full_name: String,
    pub is_refused: bool,
}

/// The callbacks get an index into `entries`, which is `None` until they are known. `at` is a place
/// in the pane to be near.
#[component]
pub fn Picker(
    label: String,
    placeholder: &'static str,
    entries: Signal<Option<Vec<Entry>>>,
    on_choose: Callback<usize>,
    #[prop(optional)] on_press: Option<Callback<(usize, PointerEvent)>>,
    #[prop(optional_no_strip)] at: Option<Point>,
) -> impl IntoView {
    let editing = Editing::current();
    let (text, active) = (RwSignal::new(String::new()), RwSignal::new(0usize));
    let found = Memo::new(move |_| Some(search(entries.read().as_ref()?, &text.read())));
    let count = move || found.read().as_ref().map_or(0, |found| found.len().min(MOST_LISTED));
    // Enter may be pressed before the entries have come.
    let is_awaited = RwSignal::new(false);
    let choose = move || match found.get_untracked() {
        Some(found) => {
            _ = found.get(active.get_untracked()).map(|(index, _)| on_choose.run(*index))
        }
        None => is_awaited.set(true),
    };
    Effect::new(move || {
        if is_awaited.get() && found.read().is_some() {
            is_awaited.set(false);
            choose();
        }
    });
    let input = NodeRef::<html::Input>::new();
    input.on_load(|input| _ = input.focus());
    let key_down = move |event: KeyboardEvent| {
        let count = count().max(1);
        match event.key().as_str() {
            _ if event.is_composing() => return,
            "ArrowDown" => active.set((active.get() + 1) % count),
            "ArrowUp" => active.set((active.get() + count - 1) % count),
            "Enter" => choose(),
            _ => return,
        }
        event.prevent_default();
    };
    let escape = move |event: KeyboardEvent| match event.key().as_str() {
        "Escape" if editing.pulled.read().is_some() => editing.let_go(),
        "Escape" => editing.cancel(),
        _ => {}
    };
    let rows = move || {
        let found = found.get().unwrap_or_default().into_iter().take(MOST_LISTED).enumerate();
        let row =
            |(place, (index, entry))| view! { <Row entry index place active on_choose on_press /> };
        found.map(row).collect_view()
    };
    let summary = move || match found.read().as_ref().map(Vec::len) {
        Some(0) => "No match".into(),
        Some(count) if count > MOST_LISTED => format!("{MOST_LISTED} of {count}"),
        _ => String::new(),
    };
    let near = |at: f64, size: u32| format!("clamp(8px, {at}px, 100% - {size}px)");
    view! {
        <div
            class="find picker"
            class:is-near=at.is_some()
            role="group"
            aria-label=label.clone()
            style:left=at.map(|at| near(at.x, 328))
            style:top=at.map(|at| near(at.y, 232))
            on:keydown=escape
        >
            <div class="picker-head">
                <strong>{label.clone()}</strong>
                <button class="tool" aria-label="Cancel" on:click=move |_| editing.cancel()>
                    <Icon path=icon::CLOSE />
                </button>
            </div>
            <div class="find-field">
                <Icon path=icon::SEARCH />
                <input
                    node_ref=input
                    type="text"
                    role="combobox"
                    aria-label=label.clone()
                    aria-controls="picker-list"
                    aria-expanded=move || (count() > 0).to_string()
                    aria-activedescendant=move || (count() > 0).then(|| format!("pick-{}", active.get()))
                    placeholder=placeholder
                    autocomplete="off"
                    spellcheck="false"
                    on:input=move |event| {
                        text.set(event_target_value(&event));
                        active.set(0);
                    }
                    on:keydown=key_down
                />
                <span aria-live="polite">{summary}</span>
            </div>
            <ul id="picker-list" role="listbox" aria-label=placeholder tabindex="-1" hidden=move || count() == 0>
                {rows}
            </ul>
        </div>
    }
}

/// `index` is that among all entries, and `place` that among the listed ones.
#[component]
fn Row(
    entry: Entry,
    index: usize,
    place: usize,
    active: RwSignal<usize>,
    on_choose: Callback<usize>,
    on_press: Option<Callback<(usize, PointerEvent)>>,
) -> impl IntoView {
    let editing = Editing::current();
    let row = NodeRef::<html::Li>::new();
    Effect::new(move || {
        if let Some(row) = row.get().filter(|_| active.get() == place) {
            into_sight(&row);
        }
    });
    let press = move |event: PointerEvent| match on_press {
        // A finger scrolls the list.
        Some(on_press) if event.pointer_type() != "touch" => on_press.run((index, event)),
        _ => editing.grip.set_value(None),
    };
    let click = move |event: MouseEvent| {
        if !editing.ends_drag(&event) {
            on_choose.run(index);
        }
    };
    let Entry { family, title, aside, detail, full_name, is_refused } = entry;
    view! {
        <li
            node_ref=row
            id=format!("pick-{place}")
            role="option"
            title=full_name
            aria-selected=move || (active.get() == place).to_string()
            aria-disabled=is_refused.then_some("true")
            on:mousedown=|event| event.prevent_default()
            on:pointerdown=press
            on:click=click
        >
            {family.map(|family| view! { <Tile family /> })}
            <strong>{title}</strong>
            <span>{aside}</span>
            <p class="sentence"><Prose text=detail /></p>
        </li>
    }
}

/// The entries that have all words of `text`, each with its index. Those that have it in their
/// title come first.
fn search(entries: &[Entry], text: &str) -> Vec<(usize, Entry)> {
    let text = text.trim().to_lowercase();
    let joined = text.replace(' ', "");
    let rank = |entry: &Entry| {
        let title = entry.title.to_lowercase();
        let all = format!("{title} {} {}", entry.full_name, entry.detail).to_lowercase();
        let tests = [
            text.is_empty() || title == joined || title == text,
            title.starts_with(&joined),
            title.contains(&joined),
            text.split(' ').all(|word| all.contains(word)),
        ];
        tests.iter().position(|&passes| passes)
    };
    let mut ranks: [Vec<_>; 4] = Default::default();
    for (index, entry) in entries.iter().enumerate() {
        if let Some(rank) = rank(entry) {
            ranks[rank].push((index, entry.clone()));
        }
    }
    ranks.into_iter().flatten().collect()
}
