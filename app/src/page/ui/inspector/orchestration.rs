//! What an orchestrator would make of the selection: its match, its substitutes, its deployment.

use leptos::prelude::*;
use toscope_base::ItemPath;
use toscope_ide::{Form, LifecycleOperation, Matching, NearMiss};
use toscope_model::topology::DeploymentStage;

use crate::page::ui::message_text::{MessageText, pluralize};

/// A list shows this many names until it is asked for all.
const FEW: usize = 24;

#[component]
pub fn MatchingView(form: Memo<Form>, follow: Callback<ItemPath>) -> impl IntoView {
    let matching = Memo::new(move |_| form.read().matching.clone());
    move || {
        let Matching { wanted, candidates, near_misses, .. } = matching.get()?;
        let (resolution, verdict) = match candidates.len() {
            0 => ("open", "No node here fits, so the orchestrator must find one.".into()),
            1 => ("matched", "Just one node fits.".into()),
            count => ("open", format!("{count} nodes fit. Name one, or the orchestrator picks.")),
        };
        Some(view! {
            <div class="group" data-matching=resolution>
                <h4 class="caption">{format!("{resolution} requirement")}</h4>
                <p class="wanted">"Wants " <MessageText text=wanted /> "."</p>
                <p class="description">{verdict}</p>
                <Names label="Candidates" names=candidates follow=Some(follow) />
                <NearMisses near_misses follow=Some(follow) />
            </div>
        })
    }
}

#[component]
pub fn SubstitutesView(form: Memo<Form>) -> impl IntoView {
    let substitutes = Memo::new(move |_| form.read().substitutes.clone());
    move || {
        let substitutes = substitutes.get()?;
        let verdict = match substitutes.candidates.len() {
            0 => {
                "No template at hand can stand in for it, so the orchestrator must find one.".into()
            }
            count => format!("{} can stand in for it.", pluralize(count, "template")),
        };
        Some(view! {
            <div class="group">
                <h4 class="caption">"Substitutes"</h4>
                <p class="description">{verdict}</p>
                <Names label="Substitutes" names=substitutes.candidates follow=None />
                <NearMisses near_misses=substitutes.near_misses follow=None />
            </div>
        })
    }
}

#[component]
pub fn DeploymentView(form: Memo<Form>, follow: Callback<ItemPath>) -> impl IntoView {
    let deployment = Memo::new(move |_| form.read().deployment.clone());
    let dependents = Memo::new(move |_| form.read().dependents.clone());
    let dependents = move || {
        let names = Some(dependents.get()).filter(|it| !it.is_empty())?;
        Some(view! {
            <div class="group">
                <h4 class="caption">"All that depends on it"</h4>
                <Names label="Dependents" names follow=Some(follow) />
            </div>
        })
    };
    let deployment = move || {
        let deployment = deployment.get()?;
        let rest =
            if deployment.operations.is_empty() { ", with no operations to run" } else { "" };
        let words = match deployment.stage {
            DeploymentStage::Wave(index) => format!("In wave {}{rest}.", index + 1),
            DeploymentStage::Cycle(_) => "In no wave: it is part of a cycle.".into(),
            DeploymentStage::Blocked => "In no wave: it waits for a cycle.".into(),
        };
        Some(view! {
            <div class="group">
                <h4 class="caption">"Deployment"</h4>
                <p class="description">{words}</p>
                <Operations operations=deployment.operations />
            </div>
        })
    };
    (dependents, deployment)
}

#[component]
pub fn Operations(operations: Vec<LifecycleOperation>) -> impl IntoView {
    let row = |LifecycleOperation { name, implementation, relationship, .. }| {
        let owner = relationship.as_ref().and_then(ItemPath::as_relationship);
        let owner = owner.map(|(source, requirement, _)| format!(" of {source}’s {requirement}"));
        view! {
            <li>
                <span>{name} {owner}</span>
                <code>{implementation}</code>
            </li>
        }
    };
    let rows = operations.into_iter().map(row).collect_view();
    (!rows.is_empty()).then(|| view! { <ol class="operations">{rows}</ol> })
}

/// Of nodes, to `follow`, or else of files.
#[component]
fn Names(
    label: &'static str,
    names: Vec<String>,
    follow: Option<Callback<ItemPath>>,
) -> impl IntoView {
    let (shows_all, count) = (RwSignal::new(false), names.len());
    let items = move || {
        let shown = names.iter().take(if shows_all.get() { count } else { FEW });
        shown.map(|it| view! { <li>{name(it.clone(), follow)}</li> }).collect_view()
    };
    let toggle = move || {
        view! {
            <button class="link" on:click=move |_| *shows_all.write() ^= true>
                {move || if shows_all.get() { "Show fewer".into() } else { format!("Show all {count}") }}
            </button>
        }
    };
    (count > 0).then(|| {
        view! {
            <ul class="names" aria-label=label>
                {items}
            </ul>
            {(count > FEW).then(toggle)}
        }
    })
}

#[component]
fn NearMisses(near_misses: Vec<NearMiss>, follow: Option<Callback<ItemPath>>) -> impl IntoView {
    let row = |miss: NearMiss| {
        view! {
            <li>
                {name(miss.name, follow)} <p class="sentence">
                    <MessageText text=miss.reason />
                </p>
            </li>
        }
    };
    let rows = near_misses.into_iter().map(row).collect_view();
    (!rows.is_empty()).then(|| {
        view! {
            <h5 class="caption">"Near misses"</h5>
            <ul class="near-misses" aria-label="Near misses">
                {rows}
            </ul>
        }
    })
}

fn name(name: String, follow: Option<Callback<ItemPath>>) -> AnyView {
    let Some(follow) = follow else { return view! { <span>{name}</span> }.into_any() };
    let node = ItemPath::node(&name);
    view! {
        <button class="link" title="Select this node" on:click=move |_| follow.run(node.clone())>
            {name}
        </button>
    }
    .into_any()
}
