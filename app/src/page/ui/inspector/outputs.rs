//! The Outputs panel: each output's expression, and what it comes to.

use leptos::prelude::*;
use toscope_core::{Evaluated, Output};

use super::NothingListed;
use super::field::EvaluatedView;
use crate::page::session::Session;
use crate::page::ui::panes::{Arrangement, Pane};
use crate::page::ui::prose::Prose;
use crate::protocol::Range;

#[component]
pub fn OutputsPanel() -> impl IntoView {
    let session = Session::current();
    let outputs =
        Memo::new(move |_| session.report.get().map(|it| it.outputs.clone()).unwrap_or_default());
    move || match outputs.get() {
        outputs if outputs.is_empty() => {
            let advice = "Declare some under `outputs` in the text, and see their values here.";
            view! { <NothingListed title="No outputs" advice /> }.into_any()
        }
        outputs => {
            let row = |(output, range)| view! { <Row output range /> };
            view! { <ul class="outputs">{outputs.into_iter().map(row).collect_view()}</ul> }
                .into_any()
        }
    }
}

/// A click on it leads to its text.
#[component]
fn Row(output: Output, range: Option<Range>) -> impl IntoView {
    let session = Session::current();
    let arrangement = Arrangement::current();
    let go = move |_| {
        if let Some(range) = range {
            Arrangement::show(arrangement, Pane::Text, move || session.go_to(range, true));
        }
    };
    let Output { name, description, expression, evaluated, .. } = output;
    let is_literal = matches!(&evaluated, Evaluated::Known(value) if *value == expression);
    let description = description.map(|text| {
        view! {
            <p class="field-note">
                <Prose text />
            </p>
        }
    });
    view! {
        // The button is for the keyboard; its click arrives here too.
        <li data-output=name.clone() on:click=go>
            <button title="Show in the text">{name.clone()}</button>
            {description}
            {(!is_literal).then(|| view! { <p class="expression">{expression}</p> })}
            <EvaluatedView evaluated />
        </li>
    }
}
