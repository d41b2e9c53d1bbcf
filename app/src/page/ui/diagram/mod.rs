//! The diagram pane: the canvas, its controls, and what it says when it has nothing to draw.

mod camera;
mod canvas;
mod gestures;
mod shape;

use std::sync::Arc;

use leptos::prelude::*;
use toscope_core::Rule;

use super::icon::{self, Icon};
use super::panes::{Arrangement, Pane};
use super::prose::counted;
use crate::page::drafting::Drafting;
use crate::page::session::Session;
use crate::picture::Picture;
use crate::protocol::Report;
use camera::{Camera, ZOOM_STEP};
use canvas::Canvas;

#[component]
pub fn DiagramPane() -> impl IntoView {
    let session = Session::current();
    let drafting = Drafting::current();
    let picture = Memo::new_with_compare(
        move |_| drafting.picture.get().and_then(Result::ok).unwrap_or_default(),
        |_: Option<&Arc<Picture>>, _| true,
    );
    let camera = Camera::new(picture);
    let nodes = Memo::new(move |_| picture.read().scene().nodes.len());
    let is_stale = Memo::new(move |_| session.is_stale() && nodes.get() > 0);
    view! {
        <div class="pane-head">
            <h2>"Topology"</h2>
            <span>{move || (nodes.get() > 0).then(|| counted(nodes.get(), "node"))}</span>
        </div>
        <div class="diagram dg" class:is-stale=is_stale>
            <Canvas picture camera />
            {move || is_stale.get().then(|| view! { <StaleBanner /> })}
            {move || (nodes.get() == 0).then(|| view! { <Empty /> })}
            <Controls camera is_hidden=Signal::derive(move || nodes.get() == 0) />
            <div
                class="progress"
                role="progressbar"
                aria-label="Working"
                hidden=move || !session.is_busy.get() && !drafting.is_laying_out.get()
            ></div>
        </div>
    }
}

#[component]
fn Controls(camera: Camera, is_hidden: Signal<bool>) -> impl IntoView {
    let scale = move || camera.view.get().scale;
    view! {
        <div class="diagram-controls" hidden=is_hidden>
            <button
                class="button"
                aria-label="Zoom out"
                title="Zoom out (−)"
                on:click=move |_| camera.zoom(1.0 / ZOOM_STEP)
            >
                <Icon path=icon::MINUS />
            </button>
            <button
                class="button zoom-level"
                title="Zoom to 100%"
                on:click=move |_| camera.zoom(1.0 / scale())
            >
                {move || format!("{}%", (scale() * 100.0).round().max(1.0) as u32)}
            </button>
            <button
                class="button"
                aria-label="Zoom in"
                title="Zoom in (+)"
                on:click=move |_| camera.zoom(ZOOM_STEP)
            >
                <Icon path=icon::PLUS />
            </button>
            <button class="button" title="Show everything (0)" on:click=move |_| camera.fit()>
                "Fit"
            </button>
        </div>
    }
}

#[component]
fn StaleBanner() -> impl IntoView {
    let session = Session::current();
    let arrangement = Arrangement::current();
    let go = move |_| {
        let report = session.report.get();
        let problems = report.iter().flat_map(|report| &report.problems);
        let in_text = problems.filter(|it| it.in_trial.is_none());
        let syntax = in_text.min_by_key(|it| (it.rule != Rule::YamlSyntax, it.severity)).cloned();
        Arrangement::show(arrangement, Pane::Text, move || {
            if let Some(problem) = syntax {
                session.go_to(problem.range, true);
            }
        });
    };
    view! {
        <p class="stale-banner">
            "Out of date: the text cannot be read. " <button class="link" on:click=go>
                "Show why"
            </button>
        </p>
    }
}

#[component]
fn Empty() -> impl IntoView {
    let session = Session::current();
    let drafting = Drafting::current();
    let words = Memo::new(move |_| match (drafting.picture.get(), session.report.get()) {
        _ if session.failure.read().is_some() => {
            ("Nothing to draw", "The text could not be checked. The problem list says why.".into())
        }
        (Some(Err(cause)), _) => (
            "No layout",
            format!("It failed: {cause}. It is tried again when the topology changes."),
        ),
        (picture, Some(report)) => why_empty(&report, picture.is_some()),
        (_, None) => ("", String::new()),
    });
    view! {
        <div class="empty">
            <strong>{move || words.get().0}</strong>
            <p>{move || words.get().1}</p>
        </div>
    }
}

fn why_empty(report: &Report, is_laid_out: bool) -> (&'static str, String) {
    let (title, advice) = match report {
        Report { is_readable: false, .. } => (
            "The text cannot be read",
            "Mend the YAML where the problem list points, and the diagram appears.",
        ),
        Report { dialect: None, .. } => (
            "No template yet",
            "Paste a TOSCA template into the text, drop a file here, or pick one from Examples.",
        ),
        _ if is_laid_out => (
            "No nodes yet",
            "Add node templates to the topology in the text, or pick one from Examples.",
        ),
        _ => ("", ""),
    };
    (title, advice.into())
}
