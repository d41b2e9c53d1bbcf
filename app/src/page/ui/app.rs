//! The whole page: the top bar, the panes, and what lies over them.

use gloo_events::{EventListener, EventListenerOptions};
use leptos::prelude::*;
use wasm_bindgen::JsCast;
use web_sys::{DataTransfer, DragEvent, Event, KeyboardEvent};

use super::comparison::ComparisonPanel;
use super::dialog::ConfirmDialog;
use super::files::MissingImportActions;
use super::fix_all::BulkFixes;
use super::keys::{TEXT_FIELDS, is_within};
use super::notice::NoticeArea;
use super::pane_layout::{Pane, PaneLayout};
use super::panes::Panes;
use super::problem::{ImportOffers, QuickFixes};
use super::projects::{Banners, ProjectDialog, ProjectDialogs};
use super::search::SearchDialog;
use super::shortcuts::ShortcutsDialog;
use super::top_bar::TopBar;
use super::upgrade::{ManualSteps, UpgradeDialog};
use crate::page::comparison_commands::{ComparisonCommands, Source};
use crate::page::diagram_model::DiagramModel;
use crate::page::file_commands::FileCommands;
use crate::page::project_store::ProjectStore;
use crate::page::search::{FileSearch, SearchKind};
use crate::page::session::Session;

#[component]
pub fn App() -> impl IntoView {
    let session = Session::current();
    let store = ProjectStore::current();
    let diagram = DiagramModel::current();
    let files = FileCommands::current();
    let search = FileSearch::current();
    let panes = PaneLayout::new();
    provide_context(panes);
    let offers = |problem| view! { <MissingImportActions problem /> }.into_any();
    provide_context(ImportOffers(Callback::new(offers)));
    provide_context(QuickFixes);
    provide_context(BulkFixes);
    let shows_shortcuts = RwSignal::new(false);
    let dialog = RwSignal::new(None);
    let is_busy = move || {
        session.is_busy.get()
            || files.activity.read().is_some()
            || diagram.is_laying_out.get()
            || store.state.read().is_opening
    };
    let is_drop_target = RwSignal::new(false);
    let (comparisons, drop_compares) = (ComparisonCommands::current(), RwSignal::new(false));

    let key_down = move |event: &Event| {
        let event: &KeyboardEvent = event.unchecked_ref();
        if event.default_prevented() || is_within(event, "dialog:not(:has(.search))") {
            return;
        }
        let command = (event.ctrl_key() || event.meta_key()) && !event.alt_key();
        match event.key().to_ascii_lowercase().as_str() {
            "p" if command && !event.shift_key() => search.kind.set(Some(SearchKind::Names)),
            "f" if command && event.shift_key() => search.kind.set(Some(SearchKind::Texts)),
            _ if is_within(event, "dialog") => return,
            "z" if command && event.shift_key() => session.redo(),
            "z" if command => session.undo(),
            "y" if command => session.redo(),
            "s" if command => files.save(),
            "?" if !is_within(event, TEXT_FIELDS) => shows_shortcuts.set(true),
            "/" if !command && !is_within(event, TEXT_FIELDS) => {
                PaneLayout::show(Some(panes), Pane::Diagram, move || diagram.is_finding.set(true));
            }
            _ => return,
        }
        event.prevent_default();
    };
    // On the window, so that the keys work with nothing in focus too.
    let options = EventListenerOptions::enable_prevent_default();
    StoredValue::new_local(EventListener::new_with_options(
        &window(),
        "keydown",
        options,
        key_down,
    ));

    // Until its first `dragover`, a new target takes a drop only if `dragenter` was cancelled.
    let drag_over = move |event: DragEvent| {
        if dragged_files(&event).is_some() {
            event.prevent_default();
            is_drop_target.set(true);
            drop_compares.set(is_over_comparing_zone(&event));
        }
    };
    let drop = move |event: DragEvent| {
        is_drop_target.set(false);
        if let Some(data) = dragged_files(&event) {
            event.prevent_default();
            match is_over_comparing_zone(&event) {
                true => comparisons.compare_with(Source::Dropped(&data)),
                false => files.transfers().open_dropped(&data),
            }
        }
    };

    view! {
        <div
            class="toscope"
            data-busy=move || is_busy().to_string()
            on:dragenter=drag_over
            on:dragover=drag_over
            on:drop=drop
        >
            <TopBar shows_shortcuts dialog />
            <Banners dialog />
            <ManualSteps />
            <Panes>
                <ComparisonPanel choose_base=move || dialog.set(Some(ProjectDialog::Compare)) />
            </Panes>
            <NoticeArea />
            <ConfirmDialog />
            <ProjectDialogs opened=dialog />
            <UpgradeDialog />
            <SearchDialog />
            <ShortcutsDialog is_open=shows_shortcuts />
            <div
                class="drop-target"
                hidden=move || !is_drop_target.get()
                on:dragleave=move |_| is_drop_target.set(false)
            >
                <p class:is-over=move || !drop_compares.get()>"Drop the files, the folder or the CSAR to open it"</p>
                <p class:is-over=drop_compares>"Or drop it here to compare with it"</p>
            </div>
        </div>
    }
}

fn dragged_files(event: &DragEvent) -> Option<DataTransfer> {
    event.data_transfer().filter(|data| data.types().includes(&"Files".into(), 0))
}

/// It is the lowest quarter of the window, as the stylesheet draws it.
fn is_over_comparing_zone(event: &DragEvent) -> bool {
    let height = window().inner_height().ok().and_then(|it| it.as_f64());
    height.is_some_and(|height| f64::from(event.client_y()) > 0.75 * height)
}
