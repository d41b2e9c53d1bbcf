//! Checks a value of a built-in type as 2.0 has them, where nothing is converted (2.0, TOSCA Built-In Types).

use toscope_base::diagnostic::{Diagnostic, Rule, closest, excerpt, list_names};
use toscope_syntax::grammar::Operator;
use toscope_yaml::{Name, Node, ScalarType, Suggest, float_value, integer_value, plain_type};

use super::describe::describe_constraint;
use super::literal::is_plain_decimal;
use super::{
    Datum, Evaluator, Literal, NoTopology, ValueChecker, ValueLabel, Version, timestamp, unit,
};
use crate::types::{Primitive, Scale, Schema, Type};

impl ValueChecker<'_> {
    /// Whether the value is one of `primitive`, which `ty` is or derives from.
    pub(super) fn strict_primitive(
        &mut self,
        label: ValueLabel,
        ty: &Type,
        primitive: Primitive,
        node: &Node,
    ) -> bool {
        let problem = self.strict_mismatch(label, primitive, node).or_else(|| {
            let scale = ty.scale.as_ref().filter(|scale| !scale.has_errors)?;
            self.scalar_problem(label, scale, node)
        });
        let fits = problem.is_none();
        self.report.extend(problem);
        fits
    }

    fn strict_mismatch(
        &self,
        label: ValueLabel,
        primitive: Primitive,
        node: &Node,
    ) -> Option<Diagnostic> {
        use Primitive::*;
        let (text, found) = (node.text().unwrap_or_default(), Literal::type_of(node));
        let error = || self.mismatch(label, primitive.value_description(), node);
        let tag = node.tag().and_then(|tag| Some(self.types.graph().source(tag.file)?.slice(tag)));
        if let Some(tag @ ("!!binary" | "!!timestamp")) = tag {
            let message = format!("{} does not have YAML's `{tag}`", self.dialect.title);
            return Some(
                Diagnostic::error(Rule::WrongValueType, node.tag()?, message)
                    .hint("write it as a string, without the tag"),
            );
        }
        let misspelt = |meant: &str| {
            let message = format!("{} spells it `{meant}`, not `{text}`", self.dialect.title);
            error().with_message(message).safe_fix(
                format!("Change to `{meant}`"),
                node.span(),
                meant,
            )
        };
        let readable = Literal::read(Some(primitive), node);
        Some(match (primitive, found) {
            (String, String)
            | (Float, Integer | Float)
            | (List, List)
            | (Map, Map)
            | (Scalar, String) => return None,
            (Boolean, Boolean) if matches!(text, "true" | "false") => return None,
            (Nil, Null) if text == "null" => return None,
            (Integer, Integer)
                if integer_value(text).is_some_and(|it| i64::try_from(it).is_ok()) =>
            {
                return None;
            }
            (Bytes, String) if is_base64(text) => return None,
            (Timestamp, String) if readable.is_some() && timestamp::is_rfc_3339(text) => {
                return None;
            }
            (Version, String) if is_version(text) => return None,
            (Integer, Integer) => self.mismatch(label, "an integer that fits in 64 bits", node),
            (Nil, Null) if !text.is_empty() => misspelt("null"),
            (Boolean, Boolean) => misspelt(&text.to_lowercase()),
            (_, Null) => {
                error().hint("null is a value of its own type; to give none, leave the line out")
            }
            (String, Integer | Float | Boolean) => {
                error().quote(node).safe_if(true).with_rule(Rule::UnquotedString)
            }
            (Version, Float) if is_version(text) => {
                error().quote(node).safe_if(true).with_rule(Rule::UnquotedString)
            }
            (Version, String | Integer) => error().hint(
                "a version is `major.minor`, and may go on with `.fix`, `.qualifier` and `-build`",
            ),
            (Timestamp, String) if readable.is_some() => error()
                .hint("RFC 3339 has a `T` before the time, two digits for each part, and a zone"),
            (Scalar, Integer | Float) => error().hint("it needs a unit"),
            (Boolean, _) if let Some(Literal::Boolean(meant)) = readable => {
                error().safe_fix(format!("Change to `{meant}`"), node.span(), meant.to_string())
            }
            (Integer | Float, String) if readable.is_some() && node.tag().is_none() => error()
                .hint("the quotes make it a string")
                .fix("Remove the quotes", node.span(), text)
                .safe_if(is_plain_decimal(text)),
            _ => error(),
        })
    }

    fn scalar_problem(&self, label: ValueLabel, scale: &Scale, node: &Node) -> Option<Diagnostic> {
        let (name, names) = (Name::of(node)?, || scale.names());
        let units =
            || format!("the units are {}", list_names(names().iter().map(String::as_str), "and"));
        let error = || self.mismatch(label, Primitive::Scalar.value_description(), node);
        let Some((number, unit)) = unit::split(&name) else {
            let parted = names().into_iter().find_map(|unit| {
                let number = name.strip_suffix(&unit).filter(|it| float_value(it).is_some())?;
                Some(format!("{number} {unit}"))
            });
            return Some(match parted {
                Some(meant) => error().hint("a space has to part them").replace_name(&name, &meant),
                None => error().hint(units()),
            });
        };
        if scale.factor(unit).is_none() {
            let message = format!("{label} has no unit `{}`", excerpt(unit, 40));
            let (error, names) =
                (Diagnostic::error(Rule::WrongValueType, node.span(), message), names());
            return Some(match closest(unit, names.iter().map(String::as_str)) {
                Some(meant) => error.suggest(&name, &format!("{number} {meant}")),
                None => error.hint(units()),
            });
        }
        // A bound may well lie outside the values that it is compared with.
        let is_bound = matches!(label, ValueLabel::Argument(_));
        self.number_problem(ValueLabel::NumberOf(&label), scale, number, node).filter(|_| !is_bound)
    }

    /// Whether `number`, which is written in `place`, fits the `data_type` of a scalar type.
    pub fn number_problem(
        &self,
        label: ValueLabel,
        scale: &Scale,
        number: &str,
        place: &Node,
    ) -> Option<Diagnostic> {
        let subject = match (self.types[scale.number].primitive?, plain_type(number)) {
            (Primitive::Integer | Primitive::Float, ScalarType::Integer) => {
                Datum::Integer(integer_value(number)?)
            }
            (Primitive::Float, _) => Datum::Float(float_value(number)?),
            (Primitive::Integer, _) => {
                let message =
                    format!("{label} must be an integer, but it is `{}`", excerpt(number, 40));
                return Some(Diagnostic::error(Rule::WrongValueType, place.span(), message));
            }
            _ => return None,
        };
        let schema = Schema { ty: Some(scale.number), ..Schema::default() };
        let violated = self.types.constraints(&schema).find(|it| {
            let mut evaluator = Evaluator::for_clause(self.types, self.budget, subject.clone());
            it.operator == Operator::Clause
                && evaluator.value(&NoTopology, None, &it.operand).as_bool() == Some(false)
        })?;
        let message = format!(
            "{label} must be {}, but it is `{}`",
            describe_constraint(violated),
            excerpt(number, 40)
        );
        let error = Diagnostic::error(Rule::ConstraintViolated, place.span(), message);
        Some(error.hint_at(
            violated.operand.span(),
            format!("this comes from `{}`", self.types[scale.number].name()),
        ))
    }
}

fn is_version(text: &str) -> bool {
    text.contains('.') && Version::parse(text).is_some_and(|version| version.standard)
}

/// RFC 2045 lets it be broken into lines.
fn is_base64(text: &str) -> bool {
    let packed: String = text.split_whitespace().collect();
    let digits = packed.trim_end_matches('=');
    packed.len().is_multiple_of(4)
        && packed.len() - digits.len() <= 2
        && digits.chars().all(|c| c.is_ascii_alphanumeric() || c == '+' || c == '/')
}
