//! The overview, which takes the place of the picture and the inspector, and the button for it.

mod cell;
mod cell_state;
mod footer;
mod table;

use leptos::html;
use leptos::prelude::*;
use toscope_check::overview::{FlavourTables, TableKind};
use wasm_bindgen::JsCast;
use web_sys::{HtmlElement, KeyboardEvent};

use super::icon::{self, Icon};
use super::pane_layout::PaneLayout;
use crate::page::overview::LiveOverview;
use crate::page::session::Session;
use cell_state::FocusedCell;
use footer::Footer;
use table::TableView;

/// The file of the flavour whose tables are shown. It outlives the overview, as does `scrolled`.
#[derive(Clone, Copy)]
struct Place {
    flavour: RwSignal<Option<String>>,
    scrolled: StoredValue<i32>,
}

/// There while the template has something to list.
#[component]
pub fn OverviewButton() -> impl IntoView {
    let (session, panes) = (Session::current(), expect_context::<PaneLayout>());
    let is_offered = Memo::new(move |_| session.report.get().is_some_and(|it| it.has_overview));
    let button = move || {
        view! {
            <button
                class="tool has-label overview-button"
                title="Tables of VDUs, connection points and links, with their totals"
                on:click=move |_| panes.shows_overview.set(true)
            >
                <Icon path=icon::TABLE />
                "Overview"
            </button>
        }
    };
    move || is_offered.get().then(button)
}

#[component]
pub fn OverviewLayer() -> impl IntoView {
    let (session, panes) = (Session::current(), expect_context::<PaneLayout>());
    let place = Place { flavour: RwSignal::default(), scrolled: StoredValue::default() };
    Effect::new(move || {
        session.loads.track();
        panes.shows_overview.set(false);
        place.scrolled.set_value(0);
    });
    let opened = Memo::new(move |_| session.report.get().map(|it| it.entry.clone()));
    let is_shown = Memo::new(move |_| panes.shows_overview.get());
    move || is_shown.get().then(|| view! { <OverviewView place opened /> })
}

#[component]
fn OverviewView(place: Place, opened: Memo<Option<String>>) -> impl IntoView {
    let (session, panes) = (Session::current(), expect_context::<PaneLayout>());
    let live = LiveOverview::new(session);
    provide_context(live);
    provide_context(FocusedCell::default());
    let (root, body) = (NodeRef::<html::Div>::new(), NodeRef::<html::Div>::new());
    body.on_load(|body| _ = body.focus());
    let close = move || {
        let pane = root.get_untracked().and_then(|it| it.parent_element());
        panes.shows_overview.set(false);
        // Queued behind the rendering of that signal.
        leptos::task::spawn_local(async move {
            let button = pane.and_then(|it| it.query_selector(".overview-button").ok()?);
            _ = button.map(|it| it.unchecked_into::<HtmlElement>().focus());
        });
    };
    let key_down = move |event: KeyboardEvent| {
        if event.key() == "Escape" && !event.default_prevented() {
            close();
        }
    };
    let names = Memo::new(move |_| {
        let tables = live.tables.get()?;
        Some(
            tables.flavours.iter().map(|it| (it.name.clone(), it.file.clone())).collect::<Vec<_>>(),
        )
    });
    let is_listed = move |file: &String| names.read().iter().flatten().any(|it| it.1 == *file);
    let is_loaded = Memo::new(move |_| names.read().is_some());
    Effect::new(move |was_loaded: Option<bool>| {
        // An edit opens its file, and by the time that is reported, another flavour may be chosen.
        let is_in_use = was_loaded == Some(true)
            && root.get_untracked().is_some_and(|it| it.matches(":focus-within") == Ok(true));
        if let Some(file) = opened.get().filter(|file| !is_in_use && untrack(|| is_listed(file))) {
            place.flavour.set(Some(file));
        }
        is_loaded.get()
    });
    Effect::new(move || {
        if let Some(body) = body.get().filter(|_| is_loaded.get()) {
            request_animation_frame(move || body.set_scroll_top(place.scrolled.get_value()));
        }
    });
    let shown = Memo::new(move |_| {
        let first = || Some(names.read().as_ref()?.first()?.1.clone());
        place.flavour.get().filter(is_listed).or_else(first)
    });
    let totals = Memo::new(move |_| live.tables.get()?.totals.clone());
    let is_empty = move || names.read().as_ref().is_some_and(Vec::is_empty);
    view! {
        <div node_ref=root class="overview" role="region" aria-label="Overview" on:keydown=key_down>
            <div class="pane-head overview-head">
                <h2>"Overview"</h2>
                <button class="tool has-label" on:click=move |_| close()>
                    <Icon path=icon::DIAGRAM />
                    "Back to the diagram"
                </button>
            </div>
            <div
                node_ref=body
                class="overview-body"
                class:is-stale=move || session.is_stale()
                tabindex="-1"
                on:scroll=move |event| {
                    place.scrolled.set_value(event_target::<HtmlElement>(&event).scroll_top())
                }
            >
                <p class="description" hidden=move || !is_empty()>
                    "The template has no VDUs, connection points or virtual links. Add one in the text."
                </p>
                <TableView table=totals />
                <FlavourChoice names shown chosen=place.flavour />
                <For each=move || shown.get() key=Clone::clone let:file>
                    <Flavour file />
                </For>
            </div>
            <Footer />
        </div>
    }
}

/// `names` are those of the flavours, each with its file.
#[component]
fn FlavourChoice(
    names: Memo<Option<Vec<(String, String)>>>,
    shown: Memo<Option<String>>,
    chosen: RwSignal<Option<String>>,
) -> impl IntoView {
    let button = move |(name, file): (String, String)| {
        let (title, file) = (file.clone(), StoredValue::new(Some(file)));
        view! {
            <button
                class="tool has-label"
                title=title
                aria-pressed=move || (*shown.read() == *file.read_value()).to_string()
                on:click=move |_| chosen.set(file.get_value())
            >
                {name}
            </button>
        }
    };
    let all = move || names.get().unwrap_or_default();
    view! {
        <div class="overview-flavours" role="group" aria-label="Flavour" hidden=move || all().len() < 2>
            <span class="caption">"Flavour"</span>
            <For each=all key=Clone::clone children=button />
        </div>
    }
}

#[component]
fn Flavour(file: String) -> impl IntoView {
    let live = expect_context::<LiveOverview>();
    let flavour: Memo<Option<FlavourTables>> =
        Memo::new(move |_| live.tables.get()?.flavours.iter().find(|it| it.file == file).cloned());
    let kinds = move || {
        flavour.read().iter().flat_map(|it| &it.tables).map(|it| it.kind).collect::<Vec<_>>()
    };
    let table = move |kind: TableKind| {
        let table = Memo::new(move |_| {
            flavour.read().as_ref()?.tables.iter().find(|it| it.kind == kind).cloned()
        });
        view! { <TableView table /> }
    };
    view! { <For each=kinds key=Clone::clone children=table /> }
}
