//! A list over the canvas that is searched by typing, and chosen from by key or by click.

use leptos::prelude::*;
use toscope_layout::Point;
use toscope_model::family::NodeFamily;
use web_sys::{KeyboardEvent, MouseEvent, PointerEvent};

use super::state::Editing;
use crate::page::ui::combobox::{Choice, Choices, Combobox, Listed};
use crate::page::ui::icon::{self, Icon, Tile};
use crate::page::ui::message_text::MessageText;

/// The others are found by searching.
const MAX_LISTED: usize = 150;

#[derive(Clone, Default, PartialEq)]
pub struct PickerItem {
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
    entries: Signal<Option<Vec<PickerItem>>>,
    on_choose: Callback<usize>,
    #[prop(optional)] on_press: Option<Callback<(usize, PointerEvent)>>,
    #[prop(optional_no_strip)] at: Option<Point>,
) -> impl IntoView {
    let editing = Editing::current();
    let text = RwSignal::new(String::new());
    let found = Memo::new(move |_| Some(search(entries.read().as_ref()?, &text.read())));
    let listed = Memo::new(move |_| match &*found.read() {
        Some(found) => Listed { count: found.len().min(MAX_LISTED), is_current: true },
        None => Listed::default(),
    });
    let choose = move |place: usize| {
        let index = found.read_untracked().as_ref().and_then(|it| Some(it.get(place)?.0));
        _ = index.map(|index| on_choose.run(index));
    };
    let combobox = Combobox::new(text, listed, Callback::new(choose));
    let escape = move |event: KeyboardEvent| match event.key().as_str() {
        "Escape" if editing.dragged.read().is_some() => editing.end_drag(),
        "Escape" => editing.cancel(),
        _ => {}
    };
    let rows = move || {
        let found = found.get().unwrap_or_default().into_iter().take(MAX_LISTED).enumerate();
        let row = |(place, (index, entry))| view! { <Row entry index place combobox on_press /> };
        found.map(row).collect_view()
    };
    let summary = move || match found.read().as_ref().map(Vec::len) {
        Some(0) => "No match".into(),
        Some(count) if count > MAX_LISTED => format!("{MAX_LISTED} of {count}"),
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
                {combobox.input(label.clone(), placeholder)}
                <span aria-live="polite">{summary}</span>
            </div>
            <Choices combobox label=placeholder>{rows}</Choices>
        </div>
    }
}

/// `index` is that among all entries, and `place` that among the listed ones.
#[component]
fn Row(
    entry: PickerItem,
    index: usize,
    place: usize,
    combobox: Combobox,
    on_press: Option<Callback<(usize, PointerEvent)>>,
) -> impl IntoView {
    let editing = Editing::current();
    let press = move |event: PointerEvent| match on_press {
        // A finger scrolls the list.
        Some(on_press) if event.pointer_type() != "touch" => on_press.run((index, event)),
        _ => editing.pressed.set_value(None),
    };
    let ignores = Callback::new(move |event: MouseEvent| editing.is_drag_click(&event));
    let PickerItem { family, title, aside, detail, full_name, is_refused } = entry;
    view! {
        <Choice combobox place title=full_name is_refused ignores on_press=Callback::new(press)>
            {family.map(|family| view! { <Tile family /> })}
            <strong>{title}</strong>
            <span>{aside}</span>
            <p class="sentence"><MessageText text=detail /></p>
        </Choice>
    }
}

/// The entries that have all words of `text`, each with its index. Those that have it in their
/// title come first.
fn search(entries: &[PickerItem], text: &str) -> Vec<(usize, PickerItem)> {
    let text = text.trim().to_lowercase();
    let joined = text.replace(' ', "");
    let rank = |entry: &PickerItem| {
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
