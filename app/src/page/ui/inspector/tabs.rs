//! The tabs at the head of the inspector's pane.

use leptos::html;
use leptos::prelude::*;
use toscope_base::diagnostic::Severity;
use toscope_base::{ItemKind, Segment};
use web_sys::KeyboardEvent;

use crate::page::session::{Panel, Session};
use crate::page::ui::icon::SeverityMark;

const PANELS: [Panel; 4] = [Panel::Selection, Panel::Inputs, Panel::Outputs, Panel::Order];

#[component]
pub fn PanelTabs() -> impl IntoView {
    let session = Session::current();
    let buttons = PANELS.map(|_| NodeRef::<html::Button>::new());
    let key_down = move |event: KeyboardEvent| {
        let (at, count) = (session.panel.get() as usize, PANELS.len());
        let next = match event.key().as_str() {
            _ if event.alt_key() || event.ctrl_key() || event.meta_key() => return,
            "ArrowRight" => (at + 1) % count,
            "ArrowLeft" => (at + count - 1) % count,
            "Home" => 0,
            "End" => count - 1,
            _ => return,
        };
        event.prevent_default();
        session.panel.set(PANELS[next]);
        _ = buttons[next].get().map(|button| button.focus());
    };
    let override_severity = Memo::new(move |_| {
        let report = session.report.get()?;
        let problems = report.problems.iter().filter(|it| it.override_origin.is_some());
        problems.map(|it| it.severity).filter(|&it| it != Severity::Info).min()
    });
    let tab = move |panel: Panel| {
        let is_selected = move || session.panel.get() == panel;
        let mark =
            move || override_severity.get().map(|severity| view! { <SeverityMark severity /> });
        view! {
            <button
                node_ref=buttons[panel as usize]
                id=tab_id(panel)
                role="tab"
                aria-controls="panel"
                aria-selected=move || is_selected().to_string()
                tabindex=move || if is_selected() { "0" } else { "-1" }
                on:click=move |_| session.panel.set(panel)
            >
                {move || label(session, panel)}
                {(panel == Panel::Inputs).then_some(mark)}
            </button>
        }
    };
    view! {
        <h2 class="visually-hidden">{move || label(session, session.panel.get())}</h2>
        <div class="pane-head panel-tabs" role="tablist" aria-label="Panels" on:keydown=key_down>
            {PANELS.map(tab)}
        </div>
    }
}

pub fn tab_id(panel: Panel) -> String {
    format!("panel-tab-{}", panel as usize)
}

fn label(session: Session, panel: Panel) -> &'static str {
    match panel {
        Panel::Selection => {
            match session.inspection.get().as_ref().and_then(|it| it.selection.last()) {
                Some(Segment::Assignment(_)) => "Relationship",
                Some(Segment::Named(ItemKind::Group, _)) => "Group",
                Some(Segment::Named(ItemKind::Policy, _)) => "Policy",
                Some(Segment::Named(ItemKind::Type(_), _)) => "Type",
                Some(Segment::Named(ItemKind::Step, _)) => "Step",
                Some(Segment::Named(ItemKind::Workflow, _)) => "Workflow",
                Some(Segment::Key(_)) => "Link",
                Some(_) => "Node",
                None => "Template",
            }
        }
        Panel::Inputs => "Inputs",
        Panel::Outputs => "Outputs",
        Panel::Order => "Order",
    }
}
