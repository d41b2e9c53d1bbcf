//! What the pane says when its picture is out of date, or there is none.

use leptos::prelude::*;
use toscope_core::{Rule, View};

use super::stage::Stage;
use crate::page::session::Session;
use crate::page::ui::panes::{Arrangement, Pane};
use crate::protocol::Report;

#[component]
pub fn StaleBanner() -> impl IntoView {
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
pub fn Empty() -> impl IntoView {
    let Stage { session, drafting, .. } = Stage::current();
    let words = Memo::new(move |_| match (drafting.picture.get(), session.report.get()) {
        _ if session.failure.read().is_some() => {
            ("Nothing to draw", "The text could not be checked. The problem list says why.".into())
        }
        (Some(Err(cause)), _) => (
            "No layout",
            format!("It failed: {cause}. It is tried again when the topology changes."),
        ),
        (picture, Some(report)) => {
            why_empty(&report, picture.and_then(Result::ok).map(|it| it.scene().view.clone()))
        }
        (_, None) => ("", String::new()),
    });
    view! {
        <div class="empty">
            <strong>{move || words.get().0}</strong>
            <p>{move || words.get().1}</p>
        </div>
    }
}

fn why_empty(report: &Report, view: Option<View>) -> (&'static str, String) {
    let (title, advice) = match report {
        Report { is_readable: false, .. } => (
            "The text cannot be read",
            "Mend the YAML where the problem list points, and the diagram appears.",
        ),
        Report { dialect: None, .. } => (
            "No template yet",
            "Paste a TOSCA template into the text, drop a file here, or pick one from Examples.",
        ),
        _ => match view {
            None => ("Drawing…", ""),
            Some(View::Types) => {
                ("No types yet", "Define a type or add a node, and its ancestry appears.")
            }
            Some(View::Workflow(_)) => ("No steps yet", "Add steps to this workflow in the text."),
            Some(_) => (
                "No nodes yet",
                "Add a node here or in the text, or pick a template from Examples.",
            ),
        },
    };
    (title, advice.into())
}
