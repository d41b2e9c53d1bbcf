//! The Outputs panel: each output's expression, and what it comes to.

use leptos::html;
use leptos::prelude::*;
use toscope_base::ItemPath;
use toscope_ide::{Evaluated, Output, PickerKind};

use super::empty_state::EmptyList;
use super::sticky_memo::sticky_memo;
use super::{definition_form, notes, tool_button};
use crate::page::session::Session;
use crate::page::ui::pane_layout::{Pane, PaneLayout};
use crate::protocol::Range;

#[component]
pub fn OutputsPanel() -> impl IntoView {
    let session = Session::current();
    let outputs =
        Memo::new(move |_| session.report.get().map(|it| it.outputs.clone()).unwrap_or_default());
    let names = move || outputs.read().iter().map(|(it, _)| it.name.clone()).collect::<Vec<_>>();
    let row = move |name: String| {
        let output =
            sticky_memo(move || outputs.read().iter().find(|it| it.0.name == name).cloned());
        view! { <Row output /> }
    };
    let is_empty = Memo::new(move |_| outputs.read().is_empty());
    let empty = || {
        let advice = "Declare some under `outputs` in the text, or add one, and see values here.";
        view! { <EmptyList title="No outputs" advice /> }
    };
    view! {
        <ul class="outputs" class:is-stale=move || session.is_stale() hidden=is_empty>
            <For each=names key=Clone::clone children=row />
        </ul>
        {move || is_empty.get().then(empty)}
        {definition_form::parameter_add_button(PickerKind::Output)}
    }
}

/// A click on it leads to its text.
#[component]
fn Row(output: Memo<(Output, Option<Range>)>) -> impl IntoView {
    let (session, panes) = (Session::current(), PaneLayout::current());
    let go = move |_| {
        if let Some(range) = output.read().1 {
            PaneLayout::show(panes, Pane::Text, move || session.go_to(range, true));
        }
    };
    let (name, is_revealed) = (output.read_untracked().0.name.clone(), RwSignal::new(false));
    let tools = NodeRef::<html::Div>::new();
    let (menu, opened) = definition_form::parameter(ItemPath::topology_output(&name), &name, tools);
    let summary = move || {
        let Output { description, expression, evaluated, is_secret, .. } = output.get().0;
        let is_masked = is_secret && !is_revealed.get();
        let is_literal = matches!(&evaluated, Evaluated::Known(value) if *value == expression);
        let is_shown = !is_literal && (!is_masked || expression.contains("get_"));
        view! {
            {description.map(|text| notes::note("field-note", text))}
            {is_shown.then(|| view! { <p class="expression">{expression}</p> })}
            {notes::evaluated(evaluated, is_masked)}
        }
    };
    let has_secret = Memo::new(move |_| {
        let output = &output.read().0;
        output.is_secret && output.evaluated.text().is_some()
    });
    let reveal = move || tool_button::reveal(output.read_untracked().0.name.clone(), is_revealed);
    view! {
        <li>
            // The button is for the keyboard; its click arrives here too.
            <div class="output" data-output=name.clone() on:click=go>
                <button title="Show in the text">{name.clone()}</button>
                {summary}
            </div>
            <div node_ref=tools class="output-tools">
                {move || has_secret.get().then(reveal)}
                {menu}
            </div>
            {opened}
        </li>
    }
}
