//! One property: its name and type, its control, what is known of it, and its problems.

use std::sync::atomic::{AtomicU32, Ordering};

use leptos::html;
use leptos::prelude::*;
use toscope_core::{Field, PropertyOwner, Severity};

use super::controls::Control;
use super::entry::Entry;
use crate::page::session::Session;
use crate::page::ui::icon::{self, Icon, SeverityMark};
use crate::page::ui::problem::ProblemCard;
use crate::page::ui::prose::Prose;
use crate::protocol::Refusal;

#[component]
pub fn FieldView(owner: PropertyOwner, field: Memo<Field>) -> impl IntoView {
    static COUNT: AtomicU32 = AtomicU32::new(0);
    let id = format!("field-{}", COUNT.fetch_add(1, Ordering::Relaxed));
    let session = Session::current();
    let entry = Entry::new(owner, field);
    let name = field.read_untracked().name.clone();
    let problems = Memo::new(move |_| session.problems_at(&field.read().problems));
    let is_invalid = Memo::new(move |_| {
        entry.refusal.read().is_some()
            || problems.read().iter().any(|it| it.severity == Severity::Error)
    });
    let frame = NodeRef::<html::Div>::new();
    let unset = move |_| {
        entry.unset();
        // This button goes away, and focus must not go with it.
        let control =
            frame.get().and_then(|it| it.query_selector("input, select, textarea").ok()?);
        _ = control
            .map(|it| wasm_bindgen::JsCast::unchecked_into::<web_sys::HtmlElement>(it).focus());
    };
    view! {
        <div
            class="field"
            data-property=name.clone()
            class:has-problem=move || !problems.read().is_empty()
        >
            <div class="field-head">
                <label for=id.clone()>{name.clone()}</label>
                <span class="field-required">
                    {move || field.read().required.then_some("required")}
                </span>
                <span class="field-type" title=move || field.read().type_name.clone()>
                    {move || field.read().type_name.clone()}
                </span>
            </div>
            <div node_ref=frame class="field-control" class:is-invalid=is_invalid>
                <Control entry id=id.clone() is_invalid frame />
                <button
                    class="tool"
                    aria-label=format!("Unset {name}")
                    title="Unset"
                    hidden=move || field.read().value.is_none()
                    on:mousedown=|event| event.prevent_default()
                    on:click=unset
                >
                    <Icon path=icon::CLOSE />
                </button>
            </div>
            <div id=format!(
                "{id}-notes",
            )>
                {move || entry.refusal.get().map(|refusal| view! { <RefusalView refusal /> })}
                {move || {
                    problems
                        .get()
                        .into_iter()
                        .map(|problem| view! { <ProblemCard problem /> })
                        .collect_view()
                }} {move || view! { <Notes field=field.get() /> }}
            </div>
        </div>
    }
}

#[component]
fn Notes(field: Field) -> impl IntoView {
    // The control of an unset property shows the default itself.
    let default =
        field.default.filter(|_| field.value.is_some()).map(|it| format!("default `{it}`"));
    let inherited = field.inherited_from.map(|it| format!("inherited from {it}"));
    let facts: Vec<_> = default.into_iter().chain(field.constraints).chain(inherited).collect();
    view! {
        {field
            .description
            .map(|text| {
                view! {
                    <p class="field-note">
                        <Prose text />
                    </p>
                }
            })}
        {(!facts.is_empty())
            .then(|| {
                view! {
                    <p class="field-note sentence">
                        <Prose text=facts.join(" · ") />
                    </p>
                }
            })}
    }
}

#[component]
fn RefusalView(refusal: Refusal) -> impl IntoView {
    view! {
        <div class="problem refusal" role="alert">
            <SeverityMark severity=Severity::Error />
            <div>
                <p class="problem-message">"Not changed: " <Prose text=refusal.message /></p>
                {refusal
                    .hint
                    .map(|text| {
                        view! {
                            <p class="problem-hint sentence">
                                <Prose text />
                            </p>
                        }
                    })}
            </div>
        </div>
    }
}
