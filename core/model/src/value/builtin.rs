//! The functions whose result depends on nothing but their arguments (2.0, TOSCA Built-In Functions).
//!
//! Constraints, validation clauses, filters and the values of a topology all come here.

use std::borrow::Cow;
use std::cmp::Ordering;
use std::collections::BTreeSet;
use std::sync::Arc;

use toscope_syntax::grammar::Function;
use toscope_syntax::grammar::Function::*;

use super::call_failure::{all_known, if_known};
use super::datum::{all, any};
use super::equality::{Equality, Set};
use super::{CallFailure, Datum, EvalBudget, Pattern, arithmetic, comparison};
use crate::types::{Primitive, Types};

/// What a step pays for, of a result that is built. Here memory is scarcer than time.
const BYTES_BUILT_IN_A_STEP: usize = 4;
const STEPS_OF_A_DIVISION: usize = 300;

pub(super) fn apply(
    types: &Types,
    budget: &EvalBudget,
    function: Function,
    arguments: &[Datum],
) -> Result<Datum, CallFailure> {
    let first_known = arguments.iter().find(|it| !matches!(it, Datum::Deferred(_) | Datum::Null));
    Ok(match (function, arguments) {
        (Length, [value]) => Datum::Integer(length(value)? as i128),
        (Concat, _) if matches!(first_known, Some(Datum::List(_))) => {
            let lists = arguments.iter().map(|it| {
                it.as_list().ok_or_else(|| CallFailure::wrong_type("only lists after a list", it))
            });
            Datum::List(all_known(lists)?.concat().into())
        }
        (Concat, _) => Datum::Text(all_known(arguments.iter().map(spelling))?.concat().into()),
        (Join, [parts]) => join(parts, Ok("".into()))?,
        (Join, [parts, delimiter]) => join(parts, spelling(delimiter))?,
        (Token, [text, separators, index]) => token(text, separators, index)?,
        (Union | Intersection, _) => {
            let lists = all_known(arguments.iter().map(list))?;
            combined(Equality::new(types, budget), function, &lists).ok_or(CallFailure::Unknown)?
        }
        (Sum | Difference | Product | Quotient | Remainder | Round | Floor | Ceil, _) => {
            arithmetic::apply(types, function, arguments)?
        }
        _ => Datum::Boolean(test(types, budget, function, arguments)?),
    })
}

/// The functions that give a boolean.
pub(super) fn test(
    types: &Types,
    budget: &EvalBudget,
    function: Function,
    arguments: &[Datum],
) -> Result<bool, CallFailure> {
    // Two values without an order fail every comparison ("evaluates to false otherwise").
    let order = |a: &Datum, b: &Datum, wanted: fn(Ordering) -> bool| {
        if_known(comparison::order(a, b).map(|order| order.is_some_and(wanted)))
    };
    let booleans = || arguments.iter().map(boolean).collect::<Result<Vec<_>, _>>();
    let mut equality = Equality::new(types, budget);
    let verdict = match (function, arguments) {
        (And, _) => all(booleans()?),
        (Or, _) => any(booleans()?),
        (Not, [a]) => boolean(a)?.map(|it| !it),
        (Xor, [a, b]) => boolean(a)?.zip(boolean(b)?).map(|(a, b)| a != b),
        (Equal, [a, b]) => Some(equality.equal(a, b)?),
        (GreaterThan, [a, b]) => order(a, b, Ordering::is_gt)?,
        (GreaterOrEqual, [a, b]) => order(a, b, Ordering::is_ge)?,
        (LessThan, [a, b]) => order(a, b, Ordering::is_lt)?,
        (LessOrEqual, [a, b]) => order(a, b, Ordering::is_le)?,
        (InRange, [value, bounds]) => {
            let [low, high] = list(bounds)? else {
                return Err(CallFailure::Invalid("takes a list of two bounds".into()));
            };
            let within = |bound: &Datum, wanted| match bound.as_text() {
                Some("UNBOUNDED") => Ok(Some(true)),
                _ => order(value, bound, wanted),
            };
            all([within(low, Ordering::is_ge)?, within(high, Ordering::is_le)?])
        }
        (ValidValues, [value, valid]) => equality.has(list(valid)?, value),
        (Matches, [_, _]) => {
            let texts = all_known(arguments.iter().map(string))?;
            Pattern::of_call(texts[1]).is_match(types, budget, texts[0])
        }
        (HasPrefix | HasSuffix | Contains, [_, _])
            if arguments.iter().any(|it| it.as_list().is_some()) =>
        {
            let lists = all_known(arguments.iter().map(list))?;
            let (whole, part) = (lists[0], lists[1]);
            let searched = match function {
                HasPrefix => &whole[..part.len().min(whole.len())],
                HasSuffix => &whole[whole.len().saturating_sub(part.len())..],
                _ => whole,
            };
            equality.has_run(searched, part)
        }
        (HasPrefix | HasSuffix | Contains, [_, _]) => {
            let texts = all_known(arguments.iter().map(string))?;
            Some(match function {
                HasPrefix => texts[0].starts_with(texts[1]),
                HasSuffix => texts[0].ends_with(texts[1]),
                _ => texts[0].contains(texts[1]),
            })
        }
        (HasEntry | HasKey, [whole, item]) => equality.has(&members(function, whole)?, item),
        (HasAllEntries | HasAllKeys | HasAnyEntry | HasAnyKey, [whole, items]) => {
            let (members, items) = (if_known(members(function, whole))?, list(items)?);
            let forms = equality.normal_forms(&[&members.ok_or(CallFailure::Unknown)?, items]);
            let set = Set::of(&forms[0]);
            let found = forms[1].iter().map(|item| set.contains(item));
            if matches!(function, HasAllEntries | HasAllKeys) { all(found) } else { any(found) }
        }
        _ => return Err(CallFailure::wrong_count()),
    };
    verdict.ok_or(CallFailure::Unknown)
}

/// How many steps [`apply`] takes. What the sizes of the arguments do not tell, it pays for itself.
pub(super) fn cost(function: Function, arguments: &[Datum]) -> usize {
    let total = |measure: fn(&Datum) -> usize, values: &[Datum]| {
        values.iter().map(measure).fold(0, usize::saturating_add)
    };
    let weight = || total(Datum::weight, arguments);
    match (function, arguments) {
        (Length, [Datum::List(_) | Datum::Map(_)]) => 1,
        (Concat, _) => {
            let bytes = |it: &Datum| it.as_list().map_or(it.size(), size_of_val);
            weight().saturating_add(total(bytes, arguments) / BYTES_BUILT_IN_A_STEP)
        }
        (Join, [Datum::List(parts), delimiter @ ..]) => {
            let between = total(Datum::size, delimiter).saturating_mul(parts.len());
            let bytes = total(Datum::size, parts).saturating_add(between);
            weight().saturating_add(bytes / BYTES_BUILT_IN_A_STEP)
        }
        (Token, _) => total(Datum::size, arguments) / BYTES_BUILT_IN_A_STEP + 1,
        // These sort their entries.
        (Union | Intersection | HasAllEntries | HasAllKeys | HasAnyEntry | HasAnyKey, _) => {
            let depth = total(Datum::size, arguments).max(1).ilog2() as usize;
            weight().saturating_mul(1 + depth / 2)
        }
        (Quotient, [Datum::TypedText(..), _]) => weight().saturating_add(STEPS_OF_A_DIVISION),
        _ => weight(),
    }
}

fn length(value: &Datum) -> Result<usize, CallFailure> {
    match value {
        Datum::TypedText(text, Primitive::Bytes, _) => {
            Ok(text.chars().filter(|c| !c.is_whitespace() && *c != '=').count() * 3 / 4)
        }
        Datum::Text(text) => Ok(text.chars().count()),
        Datum::List(_) | Datum::Map(_) => Ok(value.size()),
        _ => Err(CallFailure::wrong_type("a string, a list or a map", value)),
    }
}

fn join(parts: &Datum, delimiter: Result<Cow<str>, CallFailure>) -> Result<Datum, CallFailure> {
    let delimiter = if_known(delimiter)?;
    let parts = all_known(list(parts)?.iter().map(spelling))?;
    Ok(Datum::Text(parts.join(&*delimiter.ok_or(CallFailure::Unknown)?).into()))
}

fn token(text: &Datum, separators: &Datum, index: &Datum) -> Result<Datum, CallFailure> {
    let index = if_known(match index.scalar_text().map(|it| it.parse::<usize>()) {
        Some(Ok(index)) => Ok(index),
        Some(Err(_)) => Err(CallFailure::Invalid("takes an index of 0 or more".into())),
        None => Err(CallFailure::wrong_type("an index", index)),
    })?;
    let texts = all_known([text, separators].map(spelling))?;
    let (separators, index) =
        (texts[1].chars().collect::<BTreeSet<_>>(), index.ok_or(CallFailure::Unknown)?);
    let parts = || texts[0].split(|c| separators.contains(&c));
    let part = parts().nth(index).ok_or_else(|| {
        CallFailure::Invalid(match parts().count() - 1 {
            0 => format!("asks for part {index}, but there is only part 0"),
            last => format!("asks for part {index}, but there are only parts 0 to {last}"),
        })
    })?;
    Ok(Datum::Text(part.into()))
}

/// The union or the intersection, in the order in which the entries first appear.
fn combined(mut equality: Equality, function: Function, lists: &[&[Datum]]) -> Option<Datum> {
    let forms = equality.normal_forms(lists);
    // How many of the lists give entries. The others only have to hold them.
    let giving = if function == Union { lists.len() } else { lists.len().min(1) };
    let others: Vec<_> = forms[giving..].iter().map(|it| Set::of(it)).collect();
    let (mut seen, mut result) = (Set::default(), Vec::new());
    for (item, form) in lists[..giving].iter().copied().flatten().zip(forms.iter().flatten()) {
        if !seen.contains(form)? {
            seen.insert(form);
            if all(others.iter().map(|set| set.contains(form)))? {
                result.push(item.clone());
            }
        }
    }
    Some(Datum::List(result.into()))
}

/// The keys or the entries, whichever `function` is about.
fn members(function: Function, whole: &Datum) -> Result<Arc<[Datum]>, CallFailure> {
    match (matches!(function, HasKey | HasAllKeys | HasAnyKey), whole) {
        (true, Datum::Map(entries)) => {
            Ok(entries.iter().map(|(key, _)| Datum::Text(key.clone())).collect())
        }
        (false, Datum::Map(entries)) => {
            Ok(entries.iter().map(|(_, value)| value.clone()).collect())
        }
        (false, Datum::List(items)) => Ok(items.clone()),
        (true, _) => Err(CallFailure::wrong_type("a map", whole)),
        (false, _) => Err(CallFailure::wrong_type("a list or a map", whole)),
    }
}

fn boolean(value: &Datum) -> Result<Option<bool>, CallFailure> {
    if_known(value.as_bool().ok_or_else(|| CallFailure::wrong_type("`true` or `false`", value)))
}

fn list(value: &Datum) -> Result<&[Datum], CallFailure> {
    value.as_list().ok_or_else(|| CallFailure::wrong_type("a list", value))
}

fn string(value: &Datum) -> Result<&str, CallFailure> {
    value.as_text().ok_or_else(|| CallFailure::wrong_type("a string", value))
}

/// Where a string is built, tools take a number or a boolean for its text.
fn spelling(value: &Datum) -> Result<Cow<'_, str>, CallFailure> {
    string(value)
        .map(Cow::from)
        .or_else(|failure| value.scalar_text().map(Cow::from).ok_or(failure))
}

#[cfg(test)]
mod tests;
