//! The canvas, with the notes and controls that lie over it.

use leptos::prelude::*;

use super::blank::{Empty, StaleBanner};
use super::canvas::Canvas;
use super::insets::{Controls, Minimap};
use super::stage::Stage;
use crate::page::session::{Panel, Session};
use crate::page::ui::panes::{Arrangement, Pane};
use crate::page::ui::prose::counted;

#[component]
pub fn Surface(children: Children) -> impl IntoView {
    let stage = Stage::current();
    let Stage { session, drafting, .. } = stage;
    let is_empty = Memo::new(move |_| stage.is_empty());
    let is_stale = Memo::new(move |_| session.is_stale() && !is_empty.get());
    view! {
        <div class="diagram dg" class:is-stale=is_stale>
            <Canvas />
            {move || is_empty.get().then(|| view! { <Empty /> })}
            {children()}
            <div class="diagram-notes">
                {move || is_stale.get().then(|| view! { <StaleBanner /> })}
                <Narrowing />
                <TriedValues />
                <p class="chip is-late" hidden=move || !drafting.is_laying_out.get()>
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
                hidden=move || !session.is_busy.get() && !drafting.is_laying_out.get()
            ></div>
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

/// Says that the picture is not of the text alone: a tried value may decide a match or an order too.
#[component]
fn TriedValues() -> impl IntoView {
    let (session, panes) = (Session::current(), Arrangement::current());
    let count = Memo::new(move |_| {
        let report = session.report.get().filter(|_| *session.trial.read() != Default::default());
        report.map_or(0, |it| it.inputs.open().iter().filter(|it| it.value.is_some()).count())
    });
    let show = move |_| {
        Arrangement::show(panes, Pane::Inspector, move || session.panel.set(Panel::Inputs))
    };
    view! {
        <p class="chip" hidden=move || count.get() == 0>
            <span>"* With"</span>
            <button class="link" title="Show the inputs" on:click=show>
                {move || counted(count.get(), "tried value")}
            </button>
        </p>
    }
}
