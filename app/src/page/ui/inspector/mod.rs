//! The inspector's pane: tabs for the selection, the inputs, the outputs and the order.

mod controls;
mod entry;
mod field;
mod form;
mod inputs;
mod links;
mod meaning;
mod order;
mod outputs;
mod tabs;

use leptos::html;
use leptos::prelude::*;

use super::prose::Prose;
use crate::page::session::{Panel, Session};
use form::SelectionPanel;
use inputs::InputsPanel;
use order::OrderPanel;
use outputs::OutputsPanel;
use tabs::{PanelTabs, tab_id};

#[component]
pub fn InspectorPane() -> impl IntoView {
    let session = Session::current();
    let panel = Memo::new(move |_| session.panel.get());
    let is_stale = move || {
        session.is_stale()
            && (panel.get() != Panel::Selection || session.selection.read().is_some())
    };
    let body = NodeRef::<html::Div>::new();
    let content = move || {
        _ = body.get_untracked().map(|body| body.set_scroll_top(0));
        match panel.get() {
            Panel::Selection => view! { <SelectionPanel body /> }.into_any(),
            Panel::Inputs => view! { <InputsPanel /> }.into_any(),
            Panel::Outputs => view! { <OutputsPanel /> }.into_any(),
            Panel::Order => view! { <OrderPanel /> }.into_any(),
        }
    };
    view! {
        <PanelTabs />
        <div
            node_ref=body
            id="panel"
            class="inspector"
            role="tabpanel"
            aria-labelledby=move || tab_id(panel.get())
            tabindex="-1"
        >
            {content}
        </div>
        {move || is_stale().then(|| view! { <p class="stale-note">"Out of date"</p> })}
    }
}

/// Follows `part` of a form, and keeps its last value once it is gone: a component is removed
/// only after its signals have changed. `part` must be there at first.
fn lasting<T>(part: impl Fn() -> Option<T> + Send + Sync + 'static) -> Memo<T>
where
    T: Clone + PartialEq + Send + Sync + 'static,
{
    let first = untrack(&part).expect("a component is made for a part that is there");
    Memo::new(move |last: Option<&T>| part().unwrap_or_else(|| last.unwrap_or(&first).clone()))
}

#[component]
fn Empty(title: &'static str, advice: &'static str) -> impl IntoView {
    view! {
        <div class="empty">
            <strong>{title}</strong>
            <p>
                <Prose text=advice />
            </p>
        </div>
    }
}

/// For a list of the report that is empty, which may be for want of a template.
#[component]
fn NothingListed(title: &'static str, advice: &'static str) -> impl IntoView {
    let session = Session::current();
    move || {
        let report = session.report.get()?;
        let (title, advice) = match (report.is_readable, &report.dialect) {
            (false, _) => {
                ("The text cannot be read", "Mend the YAML where the problem list points.")
            }
            (_, None) => ("No template yet", "Paste one into the text, or pick one from Examples."),
            _ => (title, advice),
        };
        Some(view! { <Empty title advice /> })
    }
}
