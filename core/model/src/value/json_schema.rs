//! The `schema` constraint and `external-schema` (1.3, 3.6.3.2, 3.6.10.2 and 5.3.2).

use std::borrow::Cow;

use toscope_base::TypeKind;
use toscope_base::diagnostic::{Diagnostic, Rule, excerpt};
use toscope_engines::{Language, Subject, Verdict};
use toscope_yaml::Node;

use super::engine::Source;
use super::{Datum, EvalBudget, ValueLabel};
use crate::types::{Schema, Types};

/// What `operand` says of `value`, which is of `schema`. There is none until all of it is known.
pub(super) fn verdict(
    types: &Types,
    budget: &EvalBudget,
    operand: &Node,
    schema: &Schema,
    value: &Datum,
) -> Option<Verdict> {
    let text = json_text(operand).filter(|_| value.is_known())?;
    let holds_json =
        schema.ty.is_some_and(|ty| types.is_a(ty, TypeKind::Data, "tosca.datatypes.json"));
    let json;
    let subject = match value {
        Datum::Text(text) if holds_json => Subject::Json(text),
        Datum::Text(text) => Subject::Text(text),
        _ => {
            json = value.to_json().to_string();
            Subject::Json(&json)
        }
    };
    Source { language: Language::JsonSchema, text: &text }.verdict(types, budget, subject)
}

/// What to say of a schema that cannot be used.
pub(super) fn problem(types: &Types, budget: &EvalBudget, operand: &Node) -> Option<Diagnostic> {
    let Some(text) = json_text(operand) else {
        let message =
            "values are not checked against this schema: it is not written as JSON Schema";
        return Some(Diagnostic::warning(Rule::NotChecked, operand.span(), message));
    };
    Source { language: Language::JsonSchema, text: &text }.problem(types, budget, operand.span())
}

/// Points at the part of `node` that `path` leads to, as far as that is written as YAML.
pub(super) fn violation(
    label: ValueLabel,
    operand: &Node,
    node: &Node,
    path: &[String],
    cause: &str,
) -> Diagnostic {
    let mut part = node;
    for step in path {
        let Some(inner) = part.get(step).or_else(|| part.items()?.get(step.parse::<usize>().ok()?))
        else {
            break;
        };
        part = inner;
    }
    let span = if std::ptr::eq(part, node) { label.place(node) } else { part.span() };
    let message = format!("{label} does not fit its schema: {}", excerpt(cause, 200));
    Diagnostic::error(Rule::ConstraintViolated, span, message)
        .hint_at(operand.span(), "this is the schema")
}

/// The standard asks for a string, but a map has one clear meaning.
fn json_text(operand: &Node) -> Option<Cow<'_, str>> {
    if operand.entries().is_some() {
        return Some(Datum::as_written(operand).to_json().to_string().into());
    }
    let is_json = |text: &&str| text.starts_with('{') || matches!(*text, "true" | "false");
    operand.text().map(str::trim).filter(is_json).map(Cow::from)
}
