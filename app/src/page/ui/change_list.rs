//! The changes of a comparison, in the app and in an element.

use leptos::html;
use leptos::prelude::*;
use toscope_core::ChangeKind;
use wasm_bindgen::JsCast;
use web_sys::{HtmlElement, KeyboardEvent};

use super::icon::{self, Icon};
use super::message_text::{MessageText, pluralize};
use super::scroll::scroll_into_view;
use crate::page::diagram_model::Comparison;
use crate::page::session::Session;
use crate::protocol::queries::comparison::ChangeRow;

/// So many rows are in the page at a time.
const PAGE: usize = 100;

/// How many there are, as a live region.
#[component]
pub fn ChangeSummary(comparison: Comparison) -> impl IntoView {
    let session = Session::current();
    let words = Memo::new(move |_| match comparison.changes.get() {
        _ if session.is_stale() => "Out of date".into(),
        None => "Comparing…".into(),
        Some(Err(_)) => "Not compared".into(),
        Some(Ok(list)) => {
            let breaking = list.rows.iter().filter(|it| it.is_breaking).count();
            let count = match list.rows.len() {
                0 => "No changes".into(),
                count => pluralize(count, "change"),
            };
            let breaking = (breaking > 0).then(|| format!("{breaking} breaking"));
            let gaps = (!list.gaps.is_empty()).then(|| "may be incomplete".into());
            [Some(count), breaking, gaps].into_iter().flatten().collect::<Vec<String>>().join(", ")
        }
    });
    view! { <span class="change-summary" role="status">{words}</span> }
}

/// `revert` is given the key of a row.
#[component]
pub fn ChangeListView(
    comparison: Comparison,
    #[prop(optional)] revert: Option<Callback<String>>,
) -> impl IntoView {
    let session = Session::current();
    let (filter, only_breaking) = (RwSignal::new(String::new()), RwSignal::new(false));
    let total = Memo::new(move |_| comparison.list().map_or(0, |it| it.rows.len()));
    let has_breaking = Memo::new(move |_| {
        comparison.list().is_some_and(|it| it.rows.iter().any(|it| it.is_breaking))
    });
    let has_filters = move || total.get() > 8 || !filter.read().is_empty();
    let listed = Memo::new(move |_| {
        let (words, only_breaking) = (
            filter.read().to_lowercase(),
            only_breaking.get() && has_breaking.get() && has_filters(),
        );
        let is_listed = |row: &ChangeRow| {
            (row.is_breaking || !only_breaking)
                && (words.is_empty() || row.message.to_lowercase().contains(&words))
        };
        let list = comparison.list().unwrap_or_default();
        (0..list.rows.len()).filter(|&at| is_listed(&list.rows[at])).collect::<Vec<_>>()
    });
    let selected =
        Memo::new(move |_| listed.read().binary_search(&comparison.selected.get()?).ok());
    let wanted_page = RwSignal::new(0);
    Effect::new(move || _ = selected.get().map(|at| wanted_page.set(at / PAGE)));
    let shown = Memo::new(move |_| {
        let count = listed.read().len();
        let start = PAGE * wanted_page.get().min(count.saturating_sub(1) / PAGE);
        start..count.min(start + PAGE)
    });
    let list = NodeRef::<html::Ul>::new();
    Effect::new(move || {
        // The focus may be on another row than the one that is chosen again.
        comparison.chosen.track();
        let (Some(at), shown) = (selected.get(), shown.get()) else { return };
        // After the rows have been drawn.
        leptos::task::spawn_local(async move { follow(list, at.checked_sub(shown.start)) });
    });
    let key_down = move |event: KeyboardEvent| {
        let last = listed.read().len().saturating_sub(1);
        let next = match (event.key().as_str(), selected.get()) {
            _ if event.ctrl_key() || event.alt_key() || event.meta_key() => return,
            ("ArrowDown", at) => at.map_or(shown.get().start, |it| it + 1),
            ("ArrowUp", at) => at.unwrap_or_default().saturating_sub(1),
            ("PageDown", at) => at.unwrap_or_default() + 10,
            ("PageUp", at) => at.unwrap_or_default().saturating_sub(10),
            ("Home", _) => 0,
            ("End", _) => last,
            _ => return,
        };
        event.prevent_default();
        let row = listed.read().get(next.min(last)).and_then(|&it| comparison.row(it));
        _ = row.map(|row| go_to(session, comparison, &row));
    };
    let tab_stop = Memo::new(move |_| {
        let shown = shown.get();
        selected.get().filter(|it| shown.contains(it)).unwrap_or(shown.start) - shown.start
    });
    let row = move |place: usize| {
        let row =
            Memo::new(move |_| comparison.row(*listed.read().get(shown.get().start + place)?));
        let is_selected = Memo::new(move |_| selected.get() == Some(shown.get().start + place));
        let is_tab_stop = Memo::new(move |_| tab_stop.get() == place);
        view! { <Row comparison row is_selected is_tab_stop revert /> }
    };
    let turn = move |to: usize| {
        wanted_page.set(to / PAGE);
        _ = list.get_untracked().map(|it| it.set_scroll_top(0));
    };
    view! {
        <div class="changes dg">
            <div class="changes-filters" hidden=move || !has_filters()>
                <input type="search" placeholder="Filter" aria-label="Filter the changes" on:input=move |event| filter.set(event_target_value(&event)) />
                <button class="tool has-label" hidden=move || !has_breaking.get() aria-pressed=move || only_breaking.get().to_string() on:click=move |_| *only_breaking.write() ^= true>
                    "Only breaking"
                </button>
            </div>
            <Remarks comparison has_rows=Signal::derive(move || !listed.read().is_empty()) />
            <ul node_ref=list aria-label="Changes" on:keydown=key_down>
                <For each=move || 0..shown.get().len() key=|&place| place children=row />
            </ul>
            <div class="changes-pages" hidden=move || listed.read().len() <= PAGE>
                <button class="tool has-label" data-repeats disabled=move || shown.get().start == 0 on:click=move |_| turn(shown.get().start - 1)>"Previous"</button>
                <span>{move || format!("{}–{} of {}", shown.get().start + 1, shown.get().end, listed.read().len())}</span>
                <button class="tool has-label" data-repeats disabled=move || shown.get().end == listed.read().len() on:click=move |_| turn(shown.get().end)>"Next"</button>
            </div>
        </div>
    }
}

/// Scrolls to a row, and gives it the focus if the list has that.
fn follow(list: NodeRef<html::Ul>, place: Option<usize>) {
    let Some((list, place)) = list.try_get_untracked().flatten().zip(place) else { return };
    let Ok(Some(row)) = list.query_selector(&format!("li:nth-child({}) > button", place + 1))
    else {
        return;
    };
    scroll_into_view(&row);
    if list.matches(":focus-within") == Ok(true) {
        _ = row.unchecked_ref::<HtmlElement>().focus();
    }
}

/// What keeps the list from being whole, or why it is empty.
#[component]
fn Remarks(comparison: Comparison, has_rows: Signal<bool>) -> impl IntoView {
    let session = Session::current();
    let remarks = Memo::new(move |_| match comparison.changes.get() {
        _ if session.is_stale() => {
            vec![(true, "The text cannot be read. The comparison goes on once it can.".into())]
        }
        None => Vec::new(),
        Some(Err(cause)) => vec![(true, format!("It could not be compared: {cause}."))],
        Some(Ok(list)) => {
            let emptiness = match (list.rows.is_empty(), list.gaps.is_empty()) {
                (true, true) => {
                    "Both sides mean the same. Formatting, comments and the order of keys are no change."
                }
                (true, false) => "Nothing differs in what could be compared.",
                (false, _) => "No change matches the filter.",
            };
            let gaps = list.gaps.iter().map(|it| (true, it.clone()));
            gaps.chain((!has_rows.get()).then(|| (false, emptiness.into()))).collect()
        }
    });
    let remark = |(is_warning, text): (bool, String)| {
        view! { <p class="changes-remark" class:is-warning=is_warning><MessageText text /></p> }
    };
    view! { <div class="changes-remarks">{move || remarks.get().into_iter().map(remark).collect_view()}</div> }
}

#[component]
fn Row(
    comparison: Comparison,
    row: Memo<Option<ChangeRow>>,
    is_selected: Memo<bool>,
    is_tab_stop: Memo<bool>,
    revert: Option<Callback<String>>,
) -> impl IntoView {
    let session = Session::current();
    let tabindex = move || if is_tab_stop.get() { "0" } else { "-1" };
    let content = |ChangeRow { kind, message, is_breaking, notes, .. }| {
        let (name, path) = sign(kind);
        view! {
            <span class="change-sign" role="img" aria-label=name><Icon path /></span>
            <span class="change-words">
                <MessageText text=message />
                {is_breaking.then(|| view! { " " <strong class="change-breaking">"Breaking"</strong> })}
                {(!notes.is_empty()).then(|| view! { <small><MessageText text=notes.join("; ") /></small> })}
            </span>
        }
    };
    let revert_button = revert.map(|revert| {
        view! {
            <button
                class="tool has-label"
                tabindex=tabindex
                title="Take this change back"
                hidden=move || session.is_stale()
                on:click=move |_| _ = row.get().map(|it| revert.run(it.key))
            >
                "Revert"
            </button>
        }
    });
    view! {
        <li data-change-kind=move || row.read().as_ref().map(|it| sign(it.kind).0) class:is-selected=is_selected>
            <button
                tabindex=tabindex
                aria-current=move || is_selected.get().then_some("true")
                on:click=move |_| _ = row.get().map(|it| go_to(session, comparison, &it))
            >
                {move || row.get().map(content)}
            </button>
            {revert_button}
        </li>
    }
}

fn sign(kind: ChangeKind) -> (&'static str, &'static str) {
    match kind {
        ChangeKind::Added => ("added", icon::PLUS),
        ChangeKind::Removed => ("removed", icon::MINUS),
        ChangeKind::Changed => ("changed", icon::TILDE),
        ChangeKind::Renamed => ("renamed", icon::LETTER),
    }
}

/// In the picture and in the text.
fn go_to(session: Session, comparison: Comparison, row: &ChangeRow) {
    comparison.chosen.set(Some(row.key.clone()));
    session.select(None);
    match (&row.files.new, row.new_range) {
        (Some(path), Some(range)) => session.go_to_range(path, range, false),
        (Some(path), None) => session.open_tab(path),
        (None, _) => {}
    }
    // Its file may be another to draw.
    session.after_analysis(move || _ = comparison.is_to_be_shown.try_set(true));
}
