//! Arithmetic on integers, floats and scalars (2.0, Arithmetic Functions).
//!
//! Integers and floats have 64 bits, as the standard says. Scalars are exact.

use toscope_syntax::grammar::Function;
use toscope_syntax::grammar::Function::*;
use toscope_yaml::{float_value, integer_value};

use super::call_failure::all_known;
use super::comparison::Notation;
use super::{CallFailure, Datum, unit};
use crate::types::{Amount, Primitive, Types};

#[derive(Clone, Copy)]
enum Number {
    Integer(i128),
    Float(f64),
}

pub(super) fn apply(
    types: &Types,
    function: Function,
    arguments: &[Datum],
) -> Result<Datum, CallFailure> {
    // How many of the first arguments may be scalars.
    let scalars = match (function, arguments) {
        (Sum, [_, ..]) | (Difference, [_, _]) => arguments.len(),
        (Product | Quotient | Remainder, [_, _]) => 1,
        (Product, [_, ..]) | (Round | Floor | Ceil, [_]) => 0,
        _ => return Err(CallFailure::wrong_count()),
    };
    if let (Quotient | Remainder, [_, divisor]) = (function, arguments)
        && number(function, divisor).is_ok_and(|it| it.as_float() == 0.0)
    {
        return Err(CallFailure::Invalid("divides by zero".into()));
    }
    let (leading, others) = arguments.split_at(scalars);
    if let Some(notation) = leading.iter().filter_map(Notation::of).find(|it| it.has_units()) {
        let amounts = leading.iter().map(|it| scalar(notation, it));
        let factors = others.iter().map(|it| number(function, it).map(Number::amount));
        return of_scalars(types, function, notation, &all_known(amounts.chain(factors))?);
    }
    let numbers = all_known(arguments.iter().enumerate().map(|(position, it)| match it {
        // Nothing here tells the type of what looks like a scalar.
        Datum::Text(text) if position < scalars && unit::split(text).is_some() => {
            Err(CallFailure::Unknown)
        }
        _ => number(function, it),
    }))?;
    let integer = |it: &Number| if let Number::Integer(value) = it { Some(*value) } else { None };
    match numbers.iter().map(integer).collect::<Option<Vec<_>>>() {
        Some(integers) if function != Quotient => of_integers(function, &integers),
        _ => of_floats(function, &numbers.iter().map(|it| it.as_float()).collect::<Vec<_>>()),
    }
}

fn of_integers(function: Function, integers: &[i128]) -> Result<Datum, CallFailure> {
    let result = match (function, integers) {
        (Sum, _) => integers.iter().try_fold(0, |sum: i128, it| sum.checked_add(*it)),
        (Product, _) if integers.contains(&0) => Some(0),
        (Product, _) => integers.iter().try_fold(1, |product: i128, it| product.checked_mul(*it)),
        (Difference, [a, b]) => a.checked_sub(*b),
        (Remainder, [a, b]) => a.checked_rem(*b),
        _ => integers.first().copied(),
    };
    result.filter(|it| i64::try_from(*it).is_ok()).map(Datum::Integer).ok_or_else(overflow)
}

fn of_floats(function: Function, floats: &[f64]) -> Result<Datum, CallFailure> {
    let are_finite = floats.iter().all(|it| it.is_finite());
    let result = match (function, floats) {
        (Sum, _) => floats.iter().sum(),
        (Product, _) => floats.iter().product(),
        (Difference, [a, b]) => a - b,
        (Quotient, [a, b]) => a / b,
        (_, [_]) if !are_finite => {
            return Err(CallFailure::Invalid("takes a finite number".into()));
        }
        (_, [a]) => {
            // The standard rounds a half down.
            let is_up = function == Ceil || function == Round && *a > a.floor() + 0.5;
            return of_integers(function, &[if is_up { a.ceil() } else { a.floor() } as i128]);
        }
        _ => return Err(CallFailure::wrong_count()),
    };
    if are_finite && !result.is_finite() { Err(overflow()) } else { Ok(Datum::Float(result)) }
}

/// In the canonical unit. A type of integers drops the fraction.
fn of_scalars(
    types: &Types,
    function: Function,
    notation: Notation,
    amounts: &[Amount],
) -> Result<Datum, CallFailure> {
    let is_whole =
        notation.scale.is_some_and(|it| types[it.number].primitive == Some(Primitive::Integer));
    let result = match (function, amounts) {
        (Difference, [a, b]) => a - b,
        (Product, [a, b]) => a * b,
        (Quotient, [a, b]) => a.quotient(b, is_whole),
        (Remainder, [a, b]) => a.remainder(b),
        _ => amounts.iter().fold(Amount::default(), |sum, it| &sum + it),
    };
    if is_whole && !result.is_finite() {
        return Err(CallFailure::Invalid("takes finite numbers for a scalar of integers".into()));
    }
    let result = if is_whole { result.truncated() } else { result };
    let number = result.to_string();
    if result.is_finite() && float_value(&number).is_none_or(f64::is_infinite) {
        return Err(overflow());
    }
    let text = format!("{number} {}", notation.canonical_unit().ok_or(CallFailure::Unknown)?);
    Ok(Datum::TypedText(text.into(), notation.primitive, notation.scale.cloned()))
}

fn scalar(notation: Notation, value: &Datum) -> Result<Amount, CallFailure> {
    let own = Notation::of(value).unwrap_or(notation);
    let text = value.as_text().filter(|_| own.has_units());
    let text = text.ok_or_else(|| CallFailure::wrong_type("scalars of one type", value))?;
    own.same_units(notation)?;
    own.read(text)?.amount().ok_or(CallFailure::Unknown)
}

fn number(function: Function, value: &Datum) -> Result<Number, CallFailure> {
    match value {
        Datum::Integer(value) => Ok(Number::Integer(*value)),
        Datum::TypedText(text, Primitive::Integer, _) => {
            integer_value(text).map(Number::Integer).ok_or_else(overflow)
        }
        _ if function == Remainder => Err(CallFailure::wrong_type("an integer", value)),
        Datum::Float(value) => Ok(Number::Float(*value)),
        Datum::TypedText(text, Primitive::Float, _) => {
            float_value(text).map(Number::Float).ok_or(CallFailure::Unknown)
        }
        _ => Err(CallFailure::wrong_type("a number", value)),
    }
}

fn overflow() -> CallFailure {
    CallFailure::Invalid("gives a number that 64 bits cannot hold".into())
}

impl Number {
    fn as_float(self) -> f64 {
        match self {
            Self::Integer(value) => value as f64,
            Self::Float(value) => value,
        }
    }

    fn amount(self) -> Amount {
        match self {
            Self::Integer(value) => value.into(),
            Self::Float(value) => value.into(),
        }
    }
}
