//! The functions whose result depends on nothing but their arguments (2.0, TOSCA Built-In Functions).
//!
//! Constraints, validation clauses, filters and the values of a topology all come here.

use std::cmp::Ordering;
use std::sync::Arc;

use toscope_syntax::grammar::Function;
use toscope_syntax::grammar::Function::*;

use super::datum::{Datum, all, any};
use super::{CallFailure, EvalBudget, arithmetic};
use crate::types::{Primitive, Types};

pub(super) fn apply(
    types: &Types,
    budget: &EvalBudget,
    function: Function,
    arguments: &[Datum],
) -> Result<Datum, CallFailure> {
    result(types, budget, function, arguments).ok_or(CallFailure::Unknown)
}

fn result(
    types: &Types,
    budget: &EvalBudget,
    function: Function,
    arguments: &[Datum],
) -> Option<Datum> {
    Some(match (function, arguments) {
        (Length, [value]) => Datum::Integer(length(value)? as i128),
        (Concat, [Datum::List(_), ..]) => Datum::List(lists(arguments)?.concat().into()),
        (Concat, _) => Datum::Text(texts(arguments)?.concat().into()),
        (Join, [list, delimiter @ ..]) => {
            let delimiter = delimiter.first().map_or(Some(String::new()), Datum::scalar_text)?;
            Datum::Text(texts(list.as_list()?)?.join(&delimiter).into())
        }
        (Token, [text, separators, index]) => {
            let (text, separators) = (text.scalar_text()?, separators.scalar_text()?);
            Datum::Text(
                text.split(|c| separators.contains(c))
                    .nth(index.scalar_text()?.parse().ok()?)?
                    .into(),
            )
        }
        (Union | Intersection, _) => {
            let (lists, mut result) = (lists(arguments)?, Vec::new());
            for item in lists.iter().copied().flatten() {
                let is_wanted = function == Union || all(lists.iter().map(|list| has(list, item)))?;
                if is_wanted && !has(&result, item)? {
                    result.push(item.clone());
                }
            }
            Datum::List(result.into())
        }
        (Sum | Difference | Product | Quotient | Remainder | Round | Floor | Ceil, _) => {
            arithmetic::apply(types, function, arguments)?
        }
        _ => Datum::Boolean(test(budget, function, arguments)?),
    })
}

/// The functions that give a boolean.
pub(super) fn test(budget: &EvalBudget, function: Function, arguments: &[Datum]) -> Option<bool> {
    let order = |a: &Datum, b: &Datum, wanted: fn(Ordering) -> bool| a.compare(b)?.map(wanted);
    match (function, arguments) {
        (And, _) => all(arguments.iter().map(Datum::as_bool)),
        (Or, _) => any(arguments.iter().map(Datum::as_bool)),
        (Not, [a]) => Some(!a.as_bool()?),
        (Xor, [a, b]) => Some(a.as_bool()? != b.as_bool()?),
        (Equal, [a, b]) => a.equals(b),
        (GreaterThan, [a, b]) => order(a, b, Ordering::is_gt),
        (GreaterOrEqual, [a, b]) => order(a, b, Ordering::is_ge),
        (LessThan, [a, b]) => order(a, b, Ordering::is_lt),
        (LessOrEqual, [a, b]) => order(a, b, Ordering::is_le),
        (InRange, [value, bounds]) => {
            let [low, high] = bounds.as_list()? else { return None };
            let is_open = high.as_text() == Some("UNBOUNDED");
            Some(
                order(value, low, Ordering::is_ge)?
                    && (is_open || order(value, high, Ordering::is_le)?),
            )
        }
        (ValidValues, [value, valid]) => has(valid.as_list()?, value),
        (Matches, [Datum::Text(text), source]) => {
            let pattern = budget.pattern(source.as_text()?)?;
            let steps = text.len().saturating_mul(pattern.steps_per_byte);
            budget.spend(steps).then(|| pattern.regex.is_match(text))
        }
        (HasPrefix | HasSuffix | Contains, [Datum::List(whole), Datum::List(part)]) => {
            let Some(last) = whole.len().checked_sub(part.len()) else { return Some(false) };
            let starts = match function {
                HasPrefix => 0..=0,
                HasSuffix => last..=last,
                _ => 0..=last,
            };
            any(starts.map(|at| all(whole[at..].iter().zip(&**part).map(|(a, b)| a.equals(b)))))
        }
        (HasPrefix, [whole, part]) => Some(whole.as_text()?.starts_with(part.as_text()?)),
        (HasSuffix, [whole, part]) => Some(whole.as_text()?.ends_with(part.as_text()?)),
        (Contains, [whole, part]) => Some(whole.as_text()?.contains(part.as_text()?)),
        (HasEntry | HasKey, [whole, item]) => has(&members(function, whole)?, item),
        (HasAllEntries | HasAllKeys | HasAnyEntry | HasAnyKey, [whole, items]) => {
            let members = members(function, whole)?;
            let found = items.as_list()?.iter().map(|item| has(&members, item));
            if matches!(function, HasAllEntries | HasAllKeys) { all(found) } else { any(found) }
        }
        _ => None,
    }
}

/// About how much work and memory [`apply`] takes.
pub(super) fn cost(function: Function, arguments: &[Datum]) -> usize {
    let total = arguments.iter().map(Datum::size).fold(0, usize::saturating_add);
    match (function, arguments) {
        (Union | Intersection, _) => total.saturating_mul(total),
        (Join, [Datum::List(parts), delimiter @ ..]) => {
            let between = delimiter.first().map_or(0, Datum::size);
            parts.iter().map(|it| it.size() + between).fold(0, usize::saturating_add)
        }
        (Token | Contains | HasAllEntries | HasAllKeys | HasAnyEntry | HasAnyKey, [a, b, ..]) => {
            a.size().saturating_mul(b.size())
        }
        _ => total,
    }
}

fn length(value: &Datum) -> Option<usize> {
    match value {
        Datum::Text(text) => Some(text.chars().count()),
        Datum::TypedText(text, Primitive::Bytes, _) => {
            Some(text.chars().filter(|c| !c.is_whitespace() && *c != '=').count() * 3 / 4)
        }
        Datum::List(_) | Datum::Map(_) => Some(value.size()),
        _ => None,
    }
}

fn has(items: &[Datum], wanted: &Datum) -> Option<bool> {
    any(items.iter().map(|item| wanted.equals(item)))
}

/// The keys or the entries, whichever `function` is about.
fn members(function: Function, whole: &Datum) -> Option<Arc<[Datum]>> {
    match (matches!(function, HasKey | HasAllKeys | HasAnyKey), whole) {
        (true, Datum::Map(entries)) => {
            Some(entries.iter().map(|(key, _)| Datum::Text(key.clone())).collect())
        }
        (false, Datum::Map(entries)) => {
            Some(entries.iter().map(|(_, value)| value.clone()).collect())
        }
        (false, Datum::List(items)) => Some(items.clone()),
        _ => None,
    }
}

fn lists(arguments: &[Datum]) -> Option<Vec<&[Datum]>> {
    arguments.iter().map(Datum::as_list).collect()
}

fn texts(arguments: &[Datum]) -> Option<Vec<String>> {
    arguments.iter().map(Datum::scalar_text).collect()
}
