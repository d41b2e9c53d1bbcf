//! The Inputs panel, in which inputs are overridden without changing the text.

use leptos::html;
use leptos::prelude::*;
use toscope_base::ItemPath;
use toscope_ide::PickerKind;

use super::definition_form;
use super::empty_state::EmptyList;
use super::field::field;
use super::sticky_memo::sticky_memo;
use crate::page::diagram_model::DiagramModel;
use crate::page::inputs_file;
use crate::page::notices::Notices;
use crate::page::session::Session;
use crate::page::ui::file_button::FileButton;
use crate::page::ui::icon::{self, Icon};
use crate::page::ui::problem::ProblemCard;
use crate::rebase::Versioned;

#[component]
pub fn InputsPanel() -> impl IntoView {
    let session = Session::current();
    let inputs =
        Memo::new(move |_| session.report.get().map(|it| it.inputs.clone()).unwrap_or_default());
    let names = move || inputs.read().iter().map(|it| it.name.clone()).collect::<Vec<_>>();
    let input = move |name: String| {
        let row = NodeRef::<html::Div>::new();
        let (menu, opened) =
            definition_form::parameter(ItemPath::topology_input(&name), &name, row);
        let overridden = sticky_memo(move || {
            let value = inputs.read().iter().find(|it| it.name == name).cloned()?;
            Some(Versioned { revision: session.reported.get_value(), value })
        });
        view! { <div node_ref=row>{field(overridden, None, None, Some(menu))} {opened}</div> }
    };
    // A loaded file can be removed even when its inputs have left the text.
    let is_empty =
        Memo::new(move |_| inputs.read().is_empty() && session.overrides.read().file.is_none());
    let empty = || {
        let advice = "Declare some under `inputs` in the text, or add one, and try values here.";
        view! { <EmptyList title="No inputs" advice /> }
    };
    view! {
        <div class="form" class:is-stale=move || session.is_stale() hidden=is_empty>
            <p class="description">
                "Try values here: the text changes only when you make one the default."
            </p>
            <InputsFile />
            <For each=names key=Clone::clone children=input />
        </div>
        {move || is_empty.get().then(empty)}
        {definition_form::parameter_add_button(PickerKind::Input)}
    }
}

/// The loaded file, with those of its problems that no field shows.
#[component]
fn InputsFile() -> impl IntoView {
    let session = Session::current();
    let name = Memo::new(move |_| session.overrides.read().file.as_ref().map(|it| it.name.clone()));
    let problems = Memo::new(move |_| {
        let Some(report) = session.report.get() else { return Vec::new() };
        let has_field = |index| {
            let mut of_fields = report.inputs.iter().flat_map(|it| &it.problems);
            of_fields.any(|&it| report.problem_index(it) == Some(index))
        };
        let problems = report.problems.iter().enumerate();
        let own = problems.filter(|&(index, it)| it.override_origin.is_some() && !has_field(index));
        own.map(|(_, problem)| problem.clone()).collect()
    });
    let row = NodeRef::<html::Div>::new();
    let remove = move |_| {
        session.set_inputs_file(None);
        // This button goes away, and focus must not go with it.
        let picker = row.get().and_then(|row| row.query_selector("button").ok()?);
        _ = picker
            .map(|it| wasm_bindgen::JsCast::unchecked_into::<web_sys::HtmlElement>(it).focus());
    };
    let (notices, host) = (Notices::current(), DiagramModel::current().host);
    let on_pick = Callback::new(move |file| {
        leptos::task::spawn_local(async move {
            match inputs_file::read(host.get_value(), file).await {
                Ok(file) => session.set_inputs_file(Some(file)),
                Err(message) => notices.warn(message),
            }
        });
    });
    view! {
        <div node_ref=row class="inputs-file">
            <FileButton label="Load inputs file" class="button" on_pick />
            <span title=name>{name}</span>
            <button
                class="tool"
                aria-label="Remove the inputs file"
                title="Remove"
                hidden=move || name.read().is_none()
                on:click=remove
            >
                <Icon path=icon::CLOSE />
            </button>
        </div>
        {move || {
            problems.get().into_iter().map(|problem| view! { <ProblemCard problem /> }).collect_view()
        }}
    }
}
