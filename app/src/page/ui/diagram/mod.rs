//! The diagram pane: its head, its canvas, and what lies over that.

mod blank;
mod camera;
mod canvas;
mod editing;
mod export;
mod find;
mod gestures;
mod insets;
mod keyboard;
mod layers;
mod menus;
mod painter;
mod stage;
mod trail;

use leptos::prelude::*;
use toscope_core::View;

use super::icon::{self, Icon};
use super::prose::counted;
use crate::page::drafting::Drafting;
use crate::page::session::Session;
use blank::{Empty, StaleBanner};
use canvas::Canvas;
use editing::{EditingLayer, EditingTools};
use export::ExportMenu;
use find::FindBox;
use insets::{Controls, Legend, Minimap};
use menus::{DisplayMenu, ViewMenu};
use stage::Stage;
use trail::Breadcrumbs;

#[component]
pub fn DiagramPane() -> impl IntoView {
    let stage = Stage::new(Session::current(), Drafting::current());
    provide_context(stage);
    editing::provide(stage);
    let Stage { session, drafting, .. } = stage;
    let is_empty = Memo::new(move |_| stage.picture.read().scene().nodes.is_empty());
    let is_stale = Memo::new(move |_| session.is_stale() && !is_empty.get());
    let is_finding = Memo::new(move |_| drafting.is_finding.get() && !is_empty.get());
    let has_legend = Memo::new(move |_| drafting.state.read().legend && !is_empty.get());
    view! {
        <Head is_empty />
        <Breadcrumbs />
        <div class="diagram dg" class:is-stale=is_stale>
            <Canvas />
            {move || is_empty.get().then(|| view! { <Empty /> })}
            <EditingLayer />
            <div class="diagram-notes">
                {move || is_stale.get().then(|| view! { <StaleBanner /> })}
                <Narrowing />
                <p class="chip is-late" hidden=move || !drafting.is_laying_out.get()>
                    "Laying out…"
                </p>
            </div>
            {move || is_finding.get().then(|| view! { <FindBox /> })}

            <div class="diagram-corner" hidden=is_empty>
                <Minimap />
                <Controls />
            </div>
            <div
                class="progress"
                role="progressbar"
                aria-label="Working"
                hidden=move || !session.is_busy.get() && !drafting.is_laying_out.get()
            ></div>
        </div>
        {move || has_legend.get().then(|| view! { <Legend /> })}
    }
}

#[component]
fn Head(is_empty: Memo<bool>) -> impl IntoView {
    let stage = Stage::current();
    let count = Memo::new(move |_| {
        let picture = stage.picture.read();
        let nodes = picture.scene().nodes.iter().filter(|node| node.id.is_some());
        let noun = match picture.scene().view {
            View::Types => "type",
            View::Workflow(_) => "step",
            _ => "node",
        };
        (!is_empty.get()).then(|| counted(nodes.map(|node| 1 + node.folded.len()).sum(), noun))
    });
    let is_focused = move || stage.drafting.state.read().focus.is_some();
    let can_focus = move || is_focused() || stage.selected_node().is_some();
    view! {
        <div class="pane-head diagram-head">
            <h2 class="unseen">"Diagram"</h2>
            <ViewMenu />
            <span class="diagram-count">{count}</span>
            <EditingTools />
            <div class="diagram-tools" hidden=is_empty>
                <button
                    class="tool"
                    aria-label="Find a node"
                    title="Find by name, type or value (/)"
                    on:click=move |_| stage.drafting.is_finding.update(|it| *it ^= true)
                >
                    <Icon path=icon::SEARCH />
                </button>
                <button
                    class="tool"
                    aria-label="Focus on the neighbours"
                    title="Show only the selected node and its neighbours (F)"
                    aria-pressed=move || is_focused().then_some("true")
                    hidden=move || !stage.shows_topology()
                    disabled=move || !can_focus()
                    on:click=move |_| stage.toggle_focus()
                >
                    <Icon path=icon::FOCUS />
                </button>
                <DisplayMenu />
                <ExportMenu />
            </div>
        </div>
    }
}

/// Says what is left out of the topology, and offers to bring it back.
#[component]
fn Narrowing() -> impl IntoView {
    let stage = Stage::current();
    let (state, views) = (stage.drafting.state, stage.drafting.views);
    let words = Memo::new(move |_| {
        let (state, picture) = (state.read(), stage.picture.read());
        let is_there = |name: &&String| picture.scene().nodes.iter().any(|it| it.name == **name);
        let focus =
            state.focus.as_ref().filter(is_there).map(|name| format!("{name} and its neighbours"));
        let types = views.read().relationships.clone().into_iter();
        let hidden =
            types.filter(|it| state.hidden.contains(&it.type_name)).map(|it| it.count).sum();
        let hidden = (hidden > 0).then(|| format!("{} hidden", counted(hidden, "relationship")));
        let parts: Vec<_> = focus.into_iter().chain(hidden).collect();
        (stage.shows_topology() && !parts.is_empty()).then(|| parts.join(" · "))
    });
    let show_all = move |_| {
        state.update(|state| (state.focus, state.hidden) = Default::default());
        stage.focus();
    };
    view! {
        <p class="chip" hidden=move || words.read().is_none()>
            <span>{words}</span>
            <button class="link" on:click=show_all>"Show all"</button>
        </p>
    }
}
