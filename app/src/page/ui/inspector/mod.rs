//! The inspector's pane: tabs for the selection, the inputs, the outputs and the order.

mod actions;
mod compound_controls;
mod controls;
mod definition_form;
mod details_card;
mod edits;
mod empty_state;
mod field;
mod field_state;
mod filter;
mod focus;
mod fold;
mod form;
mod heading;
mod inline_prompt;
mod inputs;
mod links;
mod listing;
mod navigator;
mod nested_fields;
mod notes;
mod orchestration;
mod order;
mod outputs;
mod picker;
mod rename;
mod row_actions;
mod section;
mod sticky_memo;
mod tabs;
mod text_input;
mod tool_button;

use leptos::html;
use leptos::prelude::*;
use toscope_base::diagnostic::Severity;

use crate::page::session::{Panel, Session};
pub use details_card::DetailsCard;
use form::SelectionPanel;
use inputs::InputsPanel;
use navigator::FormNavigator;
use order::OrderPanel;
use outputs::OutputsPanel;
use tabs::{PanelTabs, tab_id};

#[component]
pub fn InspectorPane() -> impl IntoView {
    let session = Session::current();
    let panel = Memo::new(move |_| session.panel.get());
    let body = NodeRef::<html::Div>::new();
    provide_context(FormNavigator { body, session, added: StoredValue::default() });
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
