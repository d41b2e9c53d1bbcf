//! The inspector's pane: tabs for the selection, the inputs, the outputs and the order.

mod actions;
mod compound_controls;
mod controls;
mod details_card;
mod edits;
mod field;
mod field_state;
mod focus;
mod form;
mod heading;
mod inline_prompt;
mod inputs;
mod links;
mod listing;
mod nested_fields;
mod notes;
mod orchestration;
mod order;
mod outputs;
mod picker;
mod rename;
mod section;
mod sheet;
mod tabs;
mod text_input;
mod tool_button;

use leptos::html;
use leptos::prelude::*;
use toscope_core::{Adder, Selection, Severity, Wanted};

use super::message_text::MessageText;
use crate::page::session::{Panel, Session};
pub use details_card::DetailsCard;
use form::SelectionPanel;
use inputs::InputsPanel;
use order::OrderPanel;
use outputs::OutputsPanel;
use tabs::{PanelTabs, tab_id};

#[component]
pub fn InspectorPane() -> impl IntoView {
    let session = Session::current();
    let panel = Memo::new(move |_| session.panel.get());
    let body = NodeRef::<html::Div>::new();
    provide_context(FormNavigator { body, session });
    provide_context(section::OpenSections::default());
    let content = move || {
        _ = body.get_untracked().map(|body| body.set_scroll_top(0));
        match panel.get() {
            Panel::Selection => view! { <SelectionPanel /> }.into_any(),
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
        {move || session.is_stale().then(|| notes::note("stale-note", why_read_only(session)))}
    }
}

fn why_read_only(session: Session) -> String {
    if let Some(cause) = session.failure.get() {
        return format!("Out of date and read-only, as the text could not be analysed: {cause}");
    }
    let report = session.report.get();
    let mut problems = report.iter().flat_map(|report| &report.problems);
    let cause = problems.find(|it| it.severity == Severity::Error);
    let cause = cause.map(|it| format!(" Line {}: {}", it.position.line, it.message));
    format!("Out of date and read-only until the YAML can be read.{}", cause.unwrap_or_default())
}

/// Leads from one form to another.
#[derive(Clone, Copy)]
struct FormNavigator {
    /// The element that scrolls the forms.
    body: NodeRef<html::Div>,
    session: Session,
}

impl FormNavigator {
    fn current() -> Self {
        expect_context()
    }

    fn to(self, selection: Selection) {
        self.hold_focus();
        self.session.select(Some(selection));
    }

    /// For when the element with the focus is about to go away.
    fn hold_focus(self) {
        _ = self.body.get_untracked().map(|body| body.focus());
    }

    fn scroll_to_top(self) {
        _ = self.body.get_untracked().map(|body| body.set_scroll_top(0));
    }
}

/// Follows `part` of a form, and keeps its last value once it is gone: a component is removed
/// only after its signals have changed. `part` must be there at first.
fn sticky_memo<T>(part: impl Fn() -> Option<T> + Send + Sync + 'static) -> Memo<T>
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
                <MessageText text=advice />
            </p>
        </div>
    }
}

/// For a list of the report that is empty, which may be for want of a template.
#[component]
fn EmptyList(title: &'static str, advice: &'static str) -> impl IntoView {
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

/// The button under the inputs or the outputs, while there is a template to add to.
fn parameter_adder(wanted: Wanted) -> AnyView {
    let session = Session::current();
    let is_off =
        move || session.is_stale() || session.report.get().is_none_or(|it| it.dialect.is_none());
    let adder = inline_prompt::adder(Adder::new(wanted));
    view! { <div class="panel-foot" hidden=is_off>{adder}</div> }.into_any()
}
