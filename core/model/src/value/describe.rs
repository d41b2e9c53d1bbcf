//! Describes a constraint, and a value that violates it.

use toscope_base::diagnostic::{Diagnostic, Rule, closest, excerpt, list_names};
use toscope_syntax::dialect::{self, Dialect};
use toscope_syntax::grammar::{Call, Constraint, Function, Operator, unescape};
use toscope_yaml::{Name, Node, Suggest, float_value};

use super::constraint::is_unbounded;
use super::{Literal, ValueLabel, Version, unit};

/// Words that can follow "must be".
pub fn describe_constraint(constraint: &Constraint) -> String {
    let Some((operator, written)) = constraint.plain() else {
        return describe_clause(&constraint.operand);
    };
    let is_clause = constraint.operator == Operator::Clause;
    let dialect = if is_clause { &dialect::V2_0 } else { &dialect::V1_3 };
    let shown = |node: &Node| shown(node, dialect);
    let (operand, items) = (shown(written), written.items().unwrap_or_default());
    match (operator, items) {
        (Operator::Equal, _) => format!("equal to {operand}"),
        (Operator::GreaterThan, _) => format!("greater than {operand}"),
        (Operator::GreaterOrEqual, _) => format!("at least {operand}"),
        (Operator::LessThan, _) => format!("less than {operand}"),
        (Operator::LessOrEqual, _) => format!("at most {operand}"),
        (Operator::InRange, [low, high]) if is_unbounded(high) => {
            format!("at least {}", shown(low))
        }
        (Operator::InRange, [low, high]) => format!("from {} to {}", shown(low), shown(high)),
        (Operator::ValidValues, [only]) => format!("equal to {}", shown(only)),
        (Operator::ValidValues, [_, ..]) if items.iter().all(|item| item.scalar().is_some()) => {
            format!(
                "one of {}",
                list_names(items.iter().filter_map(|it| Some(unescape(it.text()?, dialect))), "or")
            )
        }
        (Operator::ValidValues, _) => "one of its valid values".into(),
        (Operator::InRange, _) => "within its range".into(),
        (Operator::Length, _) => format!("of length {operand}"),
        (Operator::MinLength, _) => format!("of length {operand} or more"),
        (Operator::MaxLength, _) => format!("of length {operand} or less"),
        (Operator::Pattern, _) => format!("matching {operand}"),
        (Operator::Schema | Operator::Clause, _) => "valid by its schema".into(),
    }
}

pub(super) fn violation(label: ValueLabel, constraint: &Constraint, node: &Node) -> Diagnostic {
    let (operator, operand) = constraint.plain().unwrap_or((Operator::Clause, &constraint.operand));
    let mut description = describe_constraint(constraint);
    let operands = match operator {
        Operator::ValidValues => operand.items().unwrap_or_default(),
        Operator::Equal => std::slice::from_ref(operand),
        _ => &[],
    };
    // Shown bare, the two sides would read the same.
    let is_lookalike = !label.is_secret() && operands.iter().any(|it| looks_like(it, node));
    if is_lookalike {
        let literals: Vec<_> = operands.iter().map(as_literal).collect();
        let lead = if literals.len() == 1 { "equal to" } else { "one of" };
        description = format!("{lead} {}", list_names(literals.iter().map(String::as_str), "or"));
    }
    let pattern = description.strip_prefix("matching ");
    let demand = pattern.map_or_else(|| format!("be {description}"), |it| format!("match {it}"));
    let found = match (node.text(), Literal::Collection(node).length()) {
        _ if label.is_secret() && pattern.is_some() => "it does not".into(),
        (Some(_), _) if is_lookalike && node.is_string() => {
            format!("it is the string `{}`", excerpt(&as_literal(node), 120))
        }
        (Some(_), _) if is_lookalike => format!("it is {}", node.describe()),
        (Some(""), _) => "it is empty".into(),
        (Some(text), _) if !label.is_secret() => format!("it is `{}`", excerpt(text, 40)),
        (None, Some(length))
            if matches!(operator, Operator::Length | Operator::MinLength | Operator::MaxLength) =>
        {
            format!("its length is {length}")
        }
        _ => "it is not".to_owned(),
    };
    let message = format!("{label} must {demand}, but {found}");
    let mut error = Diagnostic::error(Rule::ConstraintViolated, label.place(node), message);
    if let (Operator::ValidValues, Some(name), Some(valid)) =
        (operator, Name::of(node).filter(|_| !label.is_secret() && !is_lookalike), operand.items())
    {
        let words = valid.iter().filter(|it| it.is_string());
        error = error.maybe_suggest(&name, closest(&name, words.filter_map(Node::text)));
    }
    if let Some(reason) = why_unordered(operator, operand, node).filter(|_| !label.is_secret()) {
        error = error.hint(reason);
    }
    let noun = if constraint.operator == Operator::Clause { "clause" } else { "constraint" };
    error.hint_at(
        constraint.operand.span(),
        format!("this comes from its `{}` {noun}", constraint.operator.keyname()),
    )
}

/// Whether two scalars differ only in their quotes, or in white space at their ends.
fn looks_like(a: &Node, b: &Node) -> bool {
    let texts = a.text().zip(b.text());
    texts.is_some_and(|(x, y)| x.trim() == y.trim() && (x != y || a.is_string() != b.is_string()))
}

/// With quotes around a string, which also show the white space in it.
fn as_literal(node: &Node) -> String {
    match node.text().filter(|_| node.is_string()) {
        Some(text) => serde_json::Value::from(text).to_string(),
        None => node.flow_text(200),
    }
}

/// Why a value fails a comparison that it may seem to pass.
fn why_unordered(operator: Operator, operand: &Node, node: &Node) -> Option<&'static str> {
    use Operator::*;
    let is_bound =
        matches!(operator, GreaterThan | GreaterOrEqual | LessThan | LessOrEqual | InRange);
    let number = node.text().map(|it| unit::split(it).map_or(it, |(number, _)| number))?;
    if (is_bound || matches!(operator, Equal | ValidValues))
        && float_value(number).is_some_and(f64::is_nan)
    {
        return Some("`.nan` fails every comparison, even with itself");
    }
    let version = Version::parse(node.text()?).filter(|it| is_bound && it.standard)?;
    let bounds = operand.items().unwrap_or(std::slice::from_ref(operand));
    let mut bounds = bounds.iter().filter_map(|it| Version::parse(it.text()?));
    (bounds.any(|bound| version.compare(&bound).is_none()))
        .then_some("versions that differ only in their qualifiers have no order")
}

fn shown(node: &Node, dialect: &Dialect) -> String {
    let text = node.text().map_or_else(|| node.flow_text(200), |it| unescape(it, dialect).into());
    format!("`{}`", excerpt(&text, 200))
}

/// A clause that no operator of 1.x could say.
fn describe_clause(clause: &Node) -> String {
    let otherwise = || format!("such that {} holds", shown(clause, &dialect::V2_0));
    let Some(call) = Call::of(clause, &dialect::V2_0) else { return otherwise() };
    let words = |clause: &Node| {
        Constraint::of_clause(clause)
            .iter()
            .map(describe_constraint)
            .collect::<Vec<_>>()
            .join(" and ")
    };
    let is_value = |node: &Node| {
        Call::of(node, &dialect::V2_0)
            .is_some_and(|it| it.function == Function::Value && it.arguments().is_empty())
    };
    let (lead, operand) = match (call.function, call.arguments()) {
        (Function::Or, all) if all.len() <= 8 => {
            return all.iter().map(words).collect::<Vec<_>>().join(", or ");
        }
        (Function::Not, [only]) if Constraint::of_clause(only).len() == 1 => {
            return format!("not {}", words(only));
        }
        (function, [subject, operand]) if is_value(subject) => match function {
            Function::HasPrefix => ("a value that starts with", operand),
            Function::HasSuffix => ("a value that ends with", operand),
            Function::Contains => ("a value that contains", operand),
            Function::HasEntry => ("a value with the entry", operand),
            Function::HasKey => ("a map with the key", operand),
            Function::HasAllEntries => ("a value with all of the entries", operand),
            Function::HasAllKeys => ("a map with all of the keys", operand),
            Function::HasAnyEntry => ("a value with one of the entries", operand),
            Function::HasAnyKey => ("a map with one of the keys", operand),
            _ => return otherwise(),
        },
        _ => return otherwise(),
    };
    format!("{lead} {}", shown(operand, &dialect::V2_0))
}
