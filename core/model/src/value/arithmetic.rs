//! Arithmetic on integers, floats and scalars (2.0, Arithmetic Functions).

use toscope_syntax::grammar::Function;
use toscope_syntax::grammar::Function::*;

use super::Datum;
use crate::types::{Primitive, Types};

/// `None` also for a result that 64 bits cannot hold, and after a division by zero.
pub(super) fn apply(types: &Types, function: Function, arguments: &[Datum]) -> Option<Datum> {
    let integer = |it: &Datum| if let Datum::Integer(value) = it { Some(*value) } else { None };
    if let Some(integers) =
        arguments.iter().map(integer).collect::<Option<Vec<_>>>().filter(|_| function != Quotient)
    {
        let result = match (function, &integers[..]) {
            (Sum, [_, ..]) => integers.iter().try_fold(0, |sum: i128, it| sum.checked_add(*it))?,
            (Product, [_, ..]) => {
                integers.iter().try_fold(1, |product: i128, it| product.checked_mul(*it))?
            }
            (Difference, [a, b]) => a.checked_sub(*b)?,
            (Remainder, [a, b]) => a.checked_rem(*b)?,
            (Round | Floor | Ceil, [a]) => *a,
            _ => return None,
        };
        return i64::try_from(result).ok().map(|it| Datum::Integer(it.into()));
    }
    let scale = arguments.iter().find_map(Datum::scale);
    let amounts: Vec<_> =
        arguments.iter().map(|it| it.amount(scale.map(|it| &**it))).collect::<Option<_>>()?;
    let result = match (function, &amounts[..]) {
        (Sum, [_, ..]) => amounts.iter().sum(),
        (Product, [_, ..]) => amounts.iter().product(),
        (Difference, [a, b]) => a - b,
        (Quotient, [a, b]) => a / b,
        (Remainder, [a, b]) => a % b,
        // The standard rounds a half down.
        (Round, [a]) => (a - 0.5).ceil(),
        (Floor, [a]) => a.floor(),
        (Ceil, [a]) => a.ceil(),
        _ => return None,
    };
    match scale {
        _ if !result.is_finite() => None,
        Some(scale) => {
            let is_whole = types[scale.number].primitive == Some(Primitive::Integer);
            let text = format!(
                "{} {}",
                if is_whole { result.trunc() } else { result },
                scale.canonical.as_ref()?
            );
            Some(Datum::TypedText(text.into(), Primitive::Scalar, Some(scale.clone())))
        }
        None if matches!(function, Round | Floor | Ceil) => {
            (result.abs() < i64::MAX as f64).then_some(Datum::Integer(result as i128))
        }
        None => Some(Datum::Float(result)),
    }
}
