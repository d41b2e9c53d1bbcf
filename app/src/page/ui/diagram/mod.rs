//! The diagram pane: its head, its canvas, and what lies over that.

mod breadcrumbs;
mod bundle_note;
mod camera;
mod canvas;
mod changes;
mod controls;
mod editing;
mod embedded;
mod empty_state;
mod export;
mod export_dialog;
mod find;
mod flavours;
mod gestures;
mod hiding;
mod images;
mod keyboard;
mod layers;
mod menus;
mod node_moves;
mod omissions;
mod picture_export;
mod renderer;
mod save_view;
mod saved_views;
mod selection;
mod stage;
mod substitution_path;
mod surface;

use std::collections::HashSet;

use leptos::prelude::*;
use toscope_diagram::View;

use super::icon::{self, Icon};
use super::message_text::pluralize;
use super::overview::OverviewButton;
use crate::page::diagram_model::DiagramModel;
use crate::page::session::Session;
use breadcrumbs::Breadcrumbs;
use changes::Changes;
use controls::Legend;
use editing::{EditingLayer, EditingTools};
pub use embedded::{EmbeddedDiagram, EmbeddedPane};
use export::ExportMenu;
use find::FindBox;
use flavours::FlavourMenu;
use hiding::HiddenCount;
use menus::{DisplayMenu, ViewMenu};
use omissions::Omissions;
use save_view::SaveViewDialog;
use stage::Stage;
use surface::Surface;

/// Its children stand at the end of its head.
#[component]
pub fn DiagramPane(#[prop(optional)] children: Option<Children>) -> impl IntoView {
    let stage = Stage::new(Session::current(), DiagramModel::current(), Some(&editing::HOOKS));
    provide_context(stage);
    editing::provide(stage);
    let diagram = stage.diagram;
    let is_empty = Memo::new(move |_| stage.is_empty());
    let is_finding = Memo::new(move |_| diagram.is_finding.get() && !is_empty.get());
    let has_legend = Memo::new(move |_| diagram.state.read().legend && !is_empty.get());
    view! {
        <Head is_empty>{children.map(|it| it())}</Head>
        <SaveViewDialog />
        <Breadcrumbs />
        <Omissions />
        <Surface>
            <EditingLayer />
            {move || is_finding.get().then(|| view! { <FindBox /> })}
        </Surface>
        {move || has_legend.get().then(|| view! { <Legend /> })}
        <Changes />
    }
}

/// The menu of views, and how much the chosen one shows.
#[component]
pub fn ViewChoice() -> impl IntoView {
    let stage = Stage::current();
    let count = Memo::new(move |_| {
        let picture = stage.picture.read();
        // In the network view, one node may have several shapes.
        let mut seen = HashSet::new();
        let nodes = picture.scene().nodes.iter();
        let nodes =
            nodes.filter(|node| node.id.as_ref().is_some_and(|id| seen.insert((id, &node.within))));
        let noun = match picture.scene().view {
            View::Types => "type",
            View::Workflow(_) => "step",
            _ => "node",
        };
        (!stage.is_empty())
            .then(|| pluralize(nodes.map(|node| 1 + node.hidden_nodes.len()).sum(), noun))
    });
    view! {
        <ViewMenu />
        <FlavourMenu />
        <span class="diagram-count">{count}</span>
        <HiddenCount />
    }
}

#[component]
fn Head(is_empty: Memo<bool>, children: Children) -> impl IntoView {
    let stage = Stage::current();
    let is_focused = move || stage.diagram.state.read().focus.is_some();
    let can_focus = move || is_focused() || stage.selected_node().is_some();
    view! {
        <div class="pane-head diagram-head">
            <h2 class="visually-hidden">"Diagram"</h2>
            <ViewChoice />
            <OverviewButton />
            <EditingTools />
            <div class="diagram-tools" hidden=is_empty>
                <button
                    class="tool"
                    aria-label="Find a node"
                    title="Find by name, type or value (/)"
                    on:click=move |_| stage.diagram.is_finding.update(|it| *it ^= true)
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
            {children()}
        </div>
    }
}
