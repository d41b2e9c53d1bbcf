//! One property or input: its name and type, its control, what is known of it, and its problems.

use std::sync::atomic::{AtomicU32, Ordering};

use leptos::html;
use leptos::prelude::*;
use toscope_core::{Evaluated, Field, Severity};

use super::controls::Control;
use super::entry::{Entry, Target};
use crate::page::session::Session;
use crate::page::ui::icon::{self, Icon, SeverityMark};
use crate::page::ui::problem::ProblemCard;
use crate::page::ui::prose::Prose;
use crate::protocol::Refusal;

#[component]
pub fn FieldView(target: Target, field: Memo<Field>) -> impl IntoView {
    static COUNT: AtomicU32 = AtomicU32::new(0);
    let id = format!("field-{}", COUNT.fetch_add(1, Ordering::Relaxed));
    let session = Session::current();
    let is_input = target == Target::Input;
    let entry = Entry::new(target, field);
    let name = field.read_untracked().name.clone();
    let problems = Memo::new(move |_| match is_input {
        true => session.reported_at(&field.read().problems),
        false => session.problems_at(&field.read().problems),
    });
    // The value of an input may come from the inputs file instead.
    let is_own = Memo::new(move |_| match is_input {
        true => session.trial.read().value(&field.read().name).is_some(),
        false => field.read().value.is_some(),
    });
    let is_invalid = Memo::new(move |_| {
        entry.refusal.read().is_some()
            || problems.read().iter().any(|it| it.severity == Severity::Error)
    });
    let frame = NodeRef::<html::Div>::new();
    // A button goes away once it is used, and focus must not go with it.
    let focus = move || {
        let control =
            frame.get().and_then(|it| it.query_selector("input, select, textarea").ok()?);
        _ = control
            .map(|it| wasm_bindgen::JsCast::unchecked_into::<web_sys::HtmlElement>(it).focus());
    };
    let unset = move |_| {
        entry.unset();
        focus();
    };
    let unset_label = if is_input { "Clear" } else { "Unset" };
    let source = move || {
        let file = session.trial.read().file.as_ref().map(|it| it.name.clone());
        let file = file.filter(|_| !is_own.get() && field.read().value.is_some());
        file.map(|name| format!("From {name}"))
    };
    let make_default = move |_| {
        entry.make_default();
        focus();
    };
    let trial = is_input.then(|| {
        view! {
            <div class="field-trial" hidden=move || entry.value().is_none()>
                <span>{move || source().unwrap_or_else(|| "Tried, not in the text".into())}</span>
                <button
                    class="link"
                    on:mousedown=|event| event.prevent_default()
                    on:click=make_default
                >
                    "Make default"
                </button>
            </div>
        }
    });
    let evaluated = Memo::new(move |_| field.read().evaluated.clone());
    view! {
        <div
            class="field"
            data-property=(!is_input).then(|| name.clone())
            data-input=is_input.then(|| name.clone())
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
                    aria-label=format!("{unset_label} {name}")
                    title=unset_label
                    hidden=move || !is_own.get()
                    on:mousedown=|event| event.prevent_default()
                    on:click=unset
                >
                    <Icon path=icon::CLOSE />
                </button>
            </div>
            {trial}
            <div id=format!("{id}-notes")>
                {move || evaluated.get().map(|evaluated| view! { <EvaluatedView evaluated /> })}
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

/// What an expression comes to.
#[component]
pub fn EvaluatedView(evaluated: Evaluated) -> impl IntoView {
    let (class, text) = match evaluated {
        Evaluated::Known(value) if value.is_empty() => ("evaluated", "an empty string".into()),
        Evaluated::Known(value) => ("evaluated is-known", value),
        Evaluated::AtDeployment => ("evaluated", "known at deployment".into()),
        _ => ("evaluated", "cannot be worked out".into()),
    };
    view! {
        <p class=class>
            <span>{text}</span>
        </p>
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
