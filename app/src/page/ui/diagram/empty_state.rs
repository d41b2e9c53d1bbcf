//! What the pane says when its picture is out of date, or there is none.

use leptos::prelude::*;
use toscope_base::diagnostic::Rule;
use toscope_diagram::View;

use super::stage::Stage;
use crate::page::project_store::ProjectStore;
use crate::page::session::Session;
use crate::page::ui::pane_layout::{Pane, PaneLayout};
use crate::protocol::Report;

#[component]
pub fn StaleBanner() -> impl IntoView {
    let session = Session::current();
    let panes = PaneLayout::current();
    let go = move |_| {
        let report = session.report.get();
        let problems = report.iter().flat_map(|report| &report.problems);
        let in_text = problems.filter(|it| it.override_origin.is_none());
        let syntax = in_text.min_by_key(|it| (it.rule != Rule::YamlSyntax, it.severity)).cloned();
        PaneLayout::show(panes, Pane::Text, move || {
            if let Some(place) = syntax.and_then(|it| it.location()) {
                session.go_to_location(&place, true);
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
pub fn Empty() -> impl IntoView {
    let stage = Stage::current();
    let Stage { session, diagram, .. } = stage;
    let has_examples = use_context::<ProjectStore>().is_some();
    let message = Memo::new(move |_| match (diagram.picture.get(), session.report.get()) {
        _ if session.failure.read().is_some() => {
            ("Nothing to draw", "The text could not be checked. The problem list says why.".into())
        }
        (Some(Err(cause)), _) => (
            "No layout",
            format!("It failed: {cause}. It is tried again when the topology changes."),
        ),
        (picture, Some(report)) => {
            let view = picture.and_then(Result::ok).map(|it| it.scene().view.clone());
            let (title, advice, for_reader) = why_empty(&report, view, has_examples);
            (title, if stage.is_embedded() { for_reader } else { advice }.into())
        }
        (_, None) => ("", String::new()),
    });
    view! {
        <div class="empty">
            <strong>{move || message.get().0}</strong>
            <p>{move || message.get().1}</p>
        </div>
    }
}

/// A title, advice for the app, and what an element says instead.
fn why_empty(
    report: &Report,
    view: Option<View>,
    has_examples: bool,
) -> (&'static str, &'static str, &'static str) {
    match report {
        Report { is_readable: false, .. } => (
            "The text cannot be read",
            "Fix the YAML where the problem list points, and the diagram appears.",
            "It is not valid YAML. The problem list says where.",
        ),
        Report { dialect: None, .. } => (
            "No template yet",
            match has_examples {
                true => {
                    "Paste a TOSCA template into the text, drop a file here, or pick one from Examples."
                }
                false => "Paste a TOSCA template into the text, or add a node here.",
            },
            "The text is not a TOSCA template.",
        ),
        _ => match view {
            None => ("Drawing…", "", ""),
            Some(View::Types) => (
                "No types yet",
                "Add a type here or in the text, and it appears with its members.",
                "The template neither defines nor uses a type.",
            ),
            Some(View::Network) => (
                "No network",
                "There is no VDU, port or link here. Choose another view in the menu above.",
                "The template has no VDU, port or link.",
            ),
            Some(View::Workflow(_)) => (
                "No steps yet",
                "A step calls operations of one node. Add one, then link it to those that follow.",
                "The workflow is empty.",
            ),
            Some(_) => (
                "No nodes yet",
                match has_examples {
                    true => "Add a node here or in the text, or pick a template from Examples.",
                    false => "Add a node here or in the text.",
                },
                "The template has no node templates.",
            ),
        },
    }
}
