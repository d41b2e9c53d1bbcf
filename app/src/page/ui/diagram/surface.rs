//! The canvas, with the notes and controls that lie over it.

use leptos::prelude::*;
use toscope_base::ItemPath;

use super::bundle_note::BundleNote;
use super::canvas::Canvas;
use super::controls::{Controls, Minimap};
use super::empty_state::{Empty, StaleBanner};
use super::stage::Stage;
use crate::page::session::{Panel, Session};
use crate::page::ui::message_text::pluralize;
use crate::page::ui::pane_layout::{Pane, PaneLayout};

#[component]
pub fn Surface(children: Children) -> impl IntoView {
    let stage = Stage::current();
    let Stage { session, diagram, .. } = stage;
    let is_empty = Memo::new(move |_| stage.is_empty());
    let is_stale = Memo::new(move |_| session.is_stale() && !is_empty.get());
    view! {
        <div class="diagram dg" class:is-stale=is_stale>
            <Canvas />
            {move || is_empty.get().then(|| view! { <Empty /> })}
            <BundleNote />
            {children()}
            <div class="diagram-notes">
                {move || is_stale.get().then(|| view! { <StaleBanner /> })}
                <ActiveFilters />
                <OverridesChip />
                <p class="chip is-late" hidden=move || !diagram.is_laying_out.get()>
                    "Laying out…"
                </p>
            </div>
            <div class="diagram-corner" hidden=is_empty>
                <Minimap />
                <Controls />
            </div>
            <div
                class="progress"
                role="progressbar"
                aria-label="Working"
                hidden=move || !session.is_busy.get() && !diagram.is_laying_out.get()
            ></div>
        </div>
    }
}

/// Says what is left out of the topology, and offers to bring it back.
#[component]
fn ActiveFilters() -> impl IntoView {
    let stage = Stage::current();
    let (state, views) = (stage.diagram.state, stage.diagram.views);
    let message = Memo::new(move |_| {
        let (state, picture) = (state.read(), stage.picture.read());
        let is_there = |name: &&String| picture.scene().nodes.iter().any(|it| it.key() == **name);
        let focus =
            state.focus.as_ref().filter(is_there).map(|name| format!("{name} and its neighbours"));
        let types = views.read().relationships.clone().into_iter();
        let hidden =
            types.filter(|it| state.hidden.contains(&it.type_name)).map(|it| it.count).sum();
        let hidden = (hidden > 0).then(|| format!("{} hidden", pluralize(hidden, "relationship")));
        let parts: Vec<_> = focus.into_iter().chain(hidden).collect();
        (stage.shows_topology() && !parts.is_empty()).then(|| parts.join(" · "))
    });
    let show_all = move |_| {
        state.update(|state| (state.focus, state.hidden) = Default::default());
        stage.focus();
    };
    view! {
        <p class="chip" hidden=move || message.read().is_none()>
            <span>{message}</span>
            <button class="link" on:click=show_all>"Show all"</button>
        </p>
    }
}

/// Says that the picture is not of the text alone: an input override may decide a match or an order too.
#[component]
fn OverridesChip() -> impl IntoView {
    let (session, panes) = (Session::current(), PaneLayout::current());
    let count = Memo::new(move |_| {
        let report =
            session.report.get().filter(|_| *session.overrides.read() != Default::default());
        report.map_or(0, |it| it.overridden_inputs)
    });
    let show_inputs =
        move || session.turn_to(&ItemPath::entry_file(), move |_| session.panel.set(Panel::Inputs));
    let show = move |_| PaneLayout::show(panes, Pane::Inspector, show_inputs);
    view! {
        <p class="chip" hidden=move || count.get() == 0>
            <span>"* With"</span>
            <button class="link" title="Show the inputs" on:click=show>
                {move || pluralize(count.get(), "tried value")}
            </button>
        </p>
    }
}
