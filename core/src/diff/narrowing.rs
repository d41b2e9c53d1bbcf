//! Whether a constraint or a filter may turn away what it accepted before.

use std::cmp::Ordering;

use super::matching::{Renames, lacking, same};
use crate::model::canonical::{Term, Value};

/// Past this many pairs of clauses, the question is left open.
const PAIRS: usize = 10_000;

/// Why it counts as narrower. `None` if all that passed `old` passes `new`.
pub(super) fn narrowing<'a>(
    old: Option<&Term<'a>>,
    new: &Term<'a>,
    noun: &str,
    renames: &Renames,
) -> Option<String> {
    let before = old.map_or(&[][..], clauses);
    let [_, mut added] = lacking(before, clauses(new), renames);
    let is_tried = before.len().saturating_mul(added.len()) <= PAIRS;
    added.retain(|it| !(is_tried && follows(it, before, renames)));
    let is_decided = |it: &&Term| is_tried && Comparison::of(it).is_some();
    match (added.is_empty(), before.is_empty() || added.iter().any(is_decided)) {
        (true, _) => None,
        (_, true) => Some(format!("the {noun} is narrower")),
        (_, false) => Some(format!(
            "it cannot be told whether the new {noun} accepts all that the old one did"
        )),
    }
}

/// All that it asks.
fn clauses<'t, 'a>(condition: &'t Term<'a>) -> &'t [Term<'a>] {
    match condition.value.expression() {
        Some(it) if it.function.name == "and" => &it.operands,
        _ => std::slice::from_ref(condition),
    }
}

/// A clause that holds its subject against constants.
struct Comparison<'t, 'a> {
    operator: &'a str,
    subject: &'t Term<'a>,
    /// One, unless they are the valid values.
    values: &'t [Term<'a>],
}

impl<'t, 'a> Comparison<'t, 'a> {
    fn of(clause: &'t Term<'a>) -> Option<Self> {
        let expression = clause.value.expression()?;
        let (operator, [subject, operand]) = (expression.function.name, &expression.operands[..])
        else {
            return None;
        };
        let values = match (operator, &operand.value) {
            ("valid_values", Value::Set(values)) => values,
            (_, Value::Scalar(_)) if operator == "equal" || direction(operator).is_some() => {
                std::slice::from_ref(operand)
            }
            _ => return None,
        };
        Some(Self { operator, subject, values })
    }

    fn implies(&self, other: &Comparison<'_, 'a>, renames: &Renames) -> bool {
        let Some((side, is_strict)) = direction(other.operator) else {
            return direction(self.operator).is_none()
                && lacking(self.values, other.values, renames)[0].is_empty();
        };
        let passes = |own: &Term, is_excluded: bool| {
            let (Value::Scalar(own), Value::Scalar(bound)) = (&own.value, &other.values[0].value)
            else {
                return false;
            };
            // Of integers, more than 0 is at least 1.
            let next = own.as_integer().and_then(|it| it.checked_add(side as i128));
            let order = own.compare(bound);
            order == Some(side)
                || order == Some(Ordering::Equal) && (is_excluded || !is_strict)
                || is_excluded && !is_strict && next.is_some() && next == bound.as_integer()
        };
        match direction(self.operator) {
            Some((own_side, is_excluded)) => {
                own_side == side && passes(&self.values[0], is_excluded)
            }
            None => self.values.iter().all(|it| passes(it, false)),
        }
    }
}

/// On which side of its bound an operator wants the value, and whether the bound itself fails.
fn direction(operator: &str) -> Option<(Ordering, bool)> {
    match operator {
        "greater_than" => Some((Ordering::Greater, true)),
        "greater_or_equal" => Some((Ordering::Greater, false)),
        "less_than" => Some((Ordering::Less, true)),
        "less_or_equal" => Some((Ordering::Less, false)),
        _ => None,
    }
}

fn follows<'a>(clause: &Term<'a>, premises: &[Term<'a>], renames: &Renames) -> bool {
    // More alternatives accept more.
    if let Some(or) = clause.value.expression().filter(|it| it.function.name == "or") {
        return premises.iter().any(|premise| {
            let alternatives = premise.value.expression().filter(|it| it.function.name == "or");
            let alternatives =
                alternatives.map_or(std::slice::from_ref(premise), |it| &it.operands);
            lacking(alternatives, &or.operands, renames)[0].is_empty()
        });
    }
    let Some(wanted) = Comparison::of(clause) else { return false };
    let is_of_length =
        wanted.subject.value.expression().is_some_and(|it| it.function.name == "length");
    let is_trivial = is_of_length
        && wanted.operator == "greater_or_equal"
        && wanted.values[0].value.text() == Some("0");
    let mut known = premises.iter().filter_map(Comparison::of);
    is_trivial
        || known.any(|it| same(it.subject, wanted.subject, renames) && it.implies(&wanted, renames))
}
