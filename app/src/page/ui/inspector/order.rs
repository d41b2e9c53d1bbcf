//! The Order panel: the waves of nodes that can be deployed together, and the cycles that keep
//! others out of them.

use leptos::prelude::*;
use toscope_base::ItemPath;
use toscope_ide::Deployment;
use toscope_model::topology::DeploymentStage;

use super::empty_state::EmptyList;
use super::orchestration::Operations;
use crate::page::session::Session;
use crate::page::ui::message_text::pluralize;
use crate::protocol::Revision;
use crate::protocol::queries::form::Order;

#[component]
pub fn OrderPanel() -> impl IntoView {
    let session = Session::current();
    let latest = RwSignal::new(None);
    Effect::new(move |queried: Option<Revision>| {
        session.report.track();
        // A query that kills the worker must not be asked again when the new one reports.
        let revision = session.revision();
        if queried != Some(revision) {
            session.query(Order, move |result| _ = result.map(|order| latest.try_set(Some(order))));
        }
        revision
    });
    let order = Memo::new(move |_| latest.get());
    move || {
        let Some(order) = order.get() else { return ().into_any() };
        if order.is_empty() {
            let advice = "Add node templates in the text, and see here which are deployed first.";
            return view! { <EmptyList title="Nothing to deploy" advice /> }.into_any();
        }
        let has_waves = matches!(order[0].stage, DeploymentStage::Wave(_));
        let stages = order.chunk_by(|a, b| a.stage == b.stage).map(stage).collect_view();
        view! {
            <div class="form">
                <p class="description" hidden=!has_waves>
                    "The nodes of a wave can be deployed together, after the waves before it."
                </p>
                {stages}
            </div>
        }
        .into_any()
    }
}

fn stage(nodes: &[Deployment]) -> impl IntoView + use<> {
    let stage = nodes[0].stage;
    let (wave, note) = match stage {
        DeploymentStage::Wave(index) => (Some(index + 1), None),
        DeploymentStage::Cycle(_) if nodes.len() == 1 => {
            (None, Some("This node needs itself, so it has no place in the order."))
        }
        DeploymentStage::Cycle(_) => {
            (None, Some("These nodes need each other, so none of them can be deployed first."))
        }
        DeploymentStage::Blocked => (None, Some("What needs a node of a cycle waits for it.")),
    };
    let rows = nodes.iter().cloned().map(|deployment| view! { <Row deployment /> }).collect_view();
    let count = pluralize(nodes.len(), "node");
    view! {
        <div class="group wave" data-wave=wave data-cycle=wave.is_none().then(|| stage.to_string())>
            <div class="wave-head">
                <h3 class="caption">{stage.to_string()}</h3>
                <span>{count}</span>
            </div>
            {note.map(|note| view! { <p class="description">{note}</p> })}
            <ul>{rows}</ul>
        </div>
    }
}

#[component]
fn Row(deployment: Deployment) -> impl IntoView {
    let session = Session::current();
    let Deployment { node, operations, .. } = deployment;
    let id = StoredValue::new(Some(ItemPath::node(&node)));
    let is_selected = move || *session.selection.read() == *id.read_value();
    view! {
        <li>
            <button
                class="link"
                aria-current=move || is_selected().then_some("true")
                on:click=move |_| session.select_from_panel(id.get_value())
            >
                {node}
            </button>
            <Operations operations />
        </li>
    }
}
