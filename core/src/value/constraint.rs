//! Evaluates a constraint, puts it into words, and says whether it suits a type (1.3, 3.6.3).

use std::cmp::Ordering;

use regex_lite::{Regex, RegexBuilder};

use super::Literal;
use crate::diagnostic::{Diagnostic, Rule, Severity, excerpt, list_names};
use crate::grammar::{Constraint, Operator};
use crate::types::Primitive;
use crate::yaml::Node;

/// Whether `value` meets `constraint`; `None` when that cannot be told.
pub(crate) fn holds(
    constraint: &Constraint,
    primitive: Option<Primitive>,
    value: &Literal,
) -> Option<bool> {
    let operand = &constraint.operand;
    let order = |value: &Literal, node: &Node| value.compare(&Literal::operand(primitive, node)?);
    let equal = |node: &Node| {
        Some(value.compare(&Literal::operand(primitive, node)?) == Some(Ordering::Equal))
    };
    let length = || Some((value.length()? as u64).cmp(&operand.text()?.parse().ok()?));
    Some(match constraint.operator {
        Operator::Equal => equal(operand)?,
        Operator::GreaterThan => order(value, operand)?.is_gt(),
        Operator::GreaterOrEqual => order(value, operand)?.is_ge(),
        Operator::LessThan => order(value, operand)?.is_lt(),
        Operator::LessOrEqual => order(value, operand)?.is_le(),
        Operator::InRange => {
            let [low, high] = operand.items()? else { return None };
            let (least, most) = match *value {
                Literal::Range(least, most) => (Literal::Integer(least), Literal::Integer(most)),
                other => (other, other),
            };
            order(&least, low)?.is_ge() && (is_unbounded(high) || order(&most, high)?.is_le())
        }
        Operator::ValidValues => {
            let verdicts = || operand.items().unwrap_or_default().iter().map(equal);
            // Tools apply the clause to each entry when it stands on a list of scalars.
            let entries = if let Literal::Collection(node) = value { node.items() } else { None };
            match entries.filter(|_| {
                operand.items().is_some_and(|all| all.iter().all(|it| it.scalar().is_some()))
            }) {
                Some(entries) => entries.iter().all(|entry| {
                    let mut allowed = operand.items().unwrap_or_default().iter();
                    entry.scalar().is_none() || allowed.any(|it| super::same_value(None, it, entry))
                }),
                None if verdicts().any(|verdict| verdict == Some(true)) => true,
                None => verdicts().try_fold(false, |_, verdict| verdict)?,
            }
        }
        Operator::Length => length()?.is_eq(),
        Operator::MinLength => length()?.is_ge(),
        Operator::MaxLength => length()?.is_le(),
        Operator::Pattern => {
            let Literal::Text(text) = value else { return None };
            pattern(constraint)?.is_match(text)
        }
        Operator::Schema => return None,
    })
}

/// Words that can follow "must be".
pub(crate) fn describe_constraint(constraint: &Constraint) -> String {
    let shown = |node: &Node| {
        node.text().map_or_else(|| node.describe(), |it| format!("`{}`", excerpt(it, 200)))
    };
    let operand = shown(&constraint.operand);
    let items = constraint.operand.items().unwrap_or_default();
    match (constraint.operator, items) {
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
            format!("one of {}", list_names(items.iter().filter_map(Node::text), "or"))
        }
        (Operator::ValidValues, _) => "one of its valid values".into(),
        (Operator::InRange, _) => "within its range".into(),
        (Operator::Length, _) => format!("of length {operand}"),
        (Operator::MinLength, _) => format!("of length {operand} or more"),
        (Operator::MaxLength, _) => format!("of length {operand} or less"),
        (Operator::Pattern, _) => format!("matching {operand}"),
        (Operator::Schema, _) => "valid by its schema".into(),
    }
}

/// What is wrong with `constraint` on a value of this type; `None` stands for a complex type.
pub(super) fn misfit(
    constraint: &Constraint,
    primitive: Option<Primitive>,
    type_name: &str,
) -> Option<Diagnostic> {
    use Primitive::{Boolean, List, Map, Null, Range};
    let Constraint { operator, operand, .. } = constraint;
    let keyname = operator.keyname();
    let error = |node: &Node, message| {
        Some(Diagnostic::error(Rule::InvalidConstraint, node.span(), message))
    };
    let applies = match operator {
        Operator::Equal | Operator::ValidValues | Operator::Schema => true,
        Operator::Length | Operator::MinLength | Operator::MaxLength => {
            matches!(primitive, Some(Primitive::String | List | Map))
        }
        Operator::Pattern => primitive == Some(Primitive::String),
        Operator::InRange => !matches!(primitive, None | Some(Boolean | Null | List | Map)),
        _ => !matches!(primitive, None | Some(Boolean | Null | List | Map | Range)),
    };
    if !applies {
        let message = format!("`{keyname}` does not apply to a value of type `{type_name}`");
        return Some(Diagnostic::error(Rule::InvalidConstraint, constraint.place, message));
    }
    let operands = match operator {
        Operator::Pattern if pattern(constraint).is_none() => {
            // No dialect of regular expressions leaves a bracket open.
            let fault =
                Regex::new(operand.text()?).err().map(|it| it.to_string()).unwrap_or_default();
            if fault.contains("no closing bracket")
                || fault.contains("without closing")
                || fault.contains("without matching")
                || fault.contains("unclosed character class")
            {
                return error(operand, "this pattern's brackets do not match".into());
            }
            let message =
                "toscope cannot compile this pattern, so values are not checked against it";
            return Some(Diagnostic::info(Rule::NotChecked, operand.span(), message));
        }
        Operator::Length
        | Operator::MinLength
        | Operator::MaxLength
        | Operator::Pattern
        | Operator::Schema => return None,
        Operator::ValidValues if primitive == Some(List) => return None,
        Operator::InRange | Operator::ValidValues => operand.items()?,
        _ => std::slice::from_ref(operand),
    };
    let fits =
        |node: &&Node| Literal::operand(primitive, node).is_some() || node.entries().is_some();
    if let Some(stray) =
        operands.iter().find(|node| !fits(node) && !is_unbounded(node) && !node.is_null())
    {
        let problem = error(
            stray,
            format!(
                "`{keyname}` takes {} here, but this is {}",
                primitive?.described(),
                stray.describe()
            ),
        )?;
        // Tools let a bound without a unit pass, and it constrains nothing here.
        let unitless = matches!(primitive, Some(Primitive::ScalarUnit(_)))
            && Literal::read(Some(Primitive::Float), stray).is_some();
        return Some(if unitless {
            problem.at_most(Severity::Warning).hint("without a unit it has no effect")
        } else {
            problem
        });
    }
    let (Operator::InRange, [low, high]) = (operator, operands) else { return None };
    let reversed =
        Literal::operand(primitive, low)?.compare(&Literal::operand(primitive, high)?)?.is_gt();
    error(operand, "the lower bound is greater than the upper bound".into()).filter(|_| reversed)
}

fn is_unbounded(node: &Node) -> bool {
    node.text() == Some("UNBOUNDED")
}

/// The standard does not say whether a pattern must match the whole value. It must, unless its
/// author has anchored one end and so shows that the other is meant to be open.
fn pattern(constraint: &Constraint) -> Option<&Regex> {
    let compile = || {
        let source = constraint.operand.text()?.trim_end_matches('\n');
        let build = |source: &str| RegexBuilder::new(source).size_limit(1 << 20).build().ok();
        let searching = build(source)?;
        if source.starts_with('^') || source.ends_with('$') {
            Some(searching)
        } else {
            build(&format!("^(?:{source})$"))
        }
    };
    constraint.compiled.get_or_init(compile).as_ref()
}
