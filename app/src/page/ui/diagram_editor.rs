//! The diagram and the inspector alone, for a host that has the text in an editor of its own.

use leptos::prelude::*;
use web_sys::KeyboardEvent;

use super::diagram::DiagramPane;
use super::dialog::ConfirmDialog;
use super::fix_all::BulkFixes;
use super::icon::Icon;
use super::inspector::InspectorPane;
use super::keys::{TEXT_FIELDS, is_within};
use super::notice::NoticeArea;
use super::overview::OverviewLayer;
use super::pane_layout::{Pane, PaneLayout};
use super::problem::QuickFixes;
use crate::page::diagram_model::DiagramModel;
use crate::page::session::Session;

/// The host takes the keys for undo and saving.
#[component]
pub fn DiagramEditor() -> impl IntoView {
    let (session, diagram, panes) =
        (Session::current(), DiagramModel::current(), PaneLayout::new());
    provide_context(panes);
    provide_context(QuickFixes);
    provide_context(BulkFixes);
    let is_busy = move || session.is_busy.get() || diagram.is_laying_out.get();
    let has_inspector = move || panes.is_shown(Pane::Inspector);
    let key_down = move |event: KeyboardEvent| {
        let is_taken = event.default_prevented() || is_within(&event, TEXT_FIELDS);
        if event.key() == "/" && !(is_taken || event.ctrl_key() || event.meta_key()) {
            event.prevent_default();
            diagram.is_finding.set(true);
        }
    };
    view! {
        <div class="toscope" data-busy=move || is_busy().to_string() on:keydown=key_down>
            <main class="diagram-editor">
                <section id=Pane::Diagram.label() aria-label=Pane::Diagram.label()>
                    <DiagramPane>
                        <button
                            class="tool"
                            aria-label="Inspector pane"
                            aria-pressed=move || has_inspector().to_string()
                            title=move || {
                                if has_inspector() { "Hide the inspector" } else { "Show the inspector" }
                            }
                            on:click=move |_| panes.toggle(Pane::Inspector)
                        >
                            <Icon path=Pane::Inspector.icon() />
                        </button>
                    </DiagramPane>
                    <OverviewLayer />
                </section>
                <section
                    id=Pane::Inspector.label()
                    aria-label=Pane::Inspector.label()
                    hidden=move || !has_inspector()
                >
                    <InspectorPane />
                </section>
            </main>
            <NoticeArea />
            <ConfirmDialog />
        </div>
    }
}
