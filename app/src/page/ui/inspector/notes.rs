//! What stands under a control: an evaluated value, a refusal, problems and facts.

use leptos::prelude::*;
use toscope_base::diagnostic::Severity;
use toscope_ide::{Evaluated, Field};

use super::text_input::MASK;
use crate::page::ui::icon::SeverityMark;
use crate::page::ui::message_text::MessageText;
use crate::page::ui::problem::ProblemCard;
use crate::protocol::{Problem, Refusal};

/// What an expression comes to.
pub fn evaluated(evaluated: Evaluated, is_masked: bool) -> AnyView {
    let (class, text) = match (evaluated.text(), &evaluated) {
        (Some(_), _) if is_masked => ("evaluated is-known", MASK),
        (Some(""), _) => ("evaluated", "an empty string"),
        (Some(value), _) => ("evaluated is-known", value),
        (None, Evaluated::AtDeployment) => ("evaluated", "known at deployment"),
        _ => ("evaluated", "cannot be worked out"),
    };
    let why = "With a value that is tried under Inputs, and is not in the text";
    let tag = matches!(evaluated, Evaluated::Overridden(_))
        .then(|| view! { <small class="tag is-tried" title=why>"tried"</small> });
    view! {
        <p class=class>
            <span>{text.to_owned()}</span>
            {tag}
        </p>
    }
    .into_any()
}

pub fn problems(problems: Memo<Vec<Problem>>) -> AnyView {
    let card = |problem| view! { <ProblemCard problem /> };
    (move || problems.get().into_iter().map(card).collect_view()).into_any()
}

/// A terse field, such as one inside another, says only what constrains it.
pub fn facts(field: &Field, is_terse: bool, is_revealed: bool) -> AnyView {
    // The control of an unset property shows the default itself.
    let default = field.default.as_deref().filter(|_| field.value.is_some());
    let default = default.map(|it| if field.secrecy.default && !is_revealed { MASK } else { it });
    let inherited = field.inherited_from.as_ref().filter(|_| !is_terse);
    let facts = (default.map(|it| format!("default `{it}`")).into_iter())
        .chain(field.constraints.iter().filter(|_| field.position.is_none()).cloned())
        .chain(inherited.map(|it| format!("inherited from {it}")));
    let facts = Some(facts.collect::<Vec<_>>().join(" · ")).filter(|it| !it.is_empty());
    let description = field.description.clone().filter(|_| !is_terse);
    (description.map(|it| note("field-note", it)), facts.map(|it| note("field-note sentence", it)))
        .into_any()
}

pub fn note(class: &'static str, text: String) -> AnyView {
    view! {
        <p class=class>
            <MessageText text />
        </p>
    }
    .into_any()
}

pub fn refusal(refusal: RwSignal<Option<Refusal>>) -> AnyView {
    let card = |Refusal { message, hint, .. }| {
        view! {
            <div class="problem refusal" role="alert">
                <SeverityMark severity=Severity::Error />
                <div>
                    {note("problem-message", format!("Not changed: {message}"))}
                    {hint.map(|hint| note("problem-hint sentence", hint))}
                </div>
            </div>
        }
    };
    (move || refusal.get().map(card)).into_any()
}
