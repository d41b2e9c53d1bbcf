//! Exact numbers, for scalars and their multipliers.

use std::cmp::Ordering;
use std::fmt;
use std::ops::{Add, Mul, Sub};

use bigdecimal::num_bigint::Sign;
use bigdecimal::{BigDecimal, RoundingMode};
use toscope_yaml::{float_value, integer_value};

/// A number of more characters than this is rounded to a float.
const MAX_LENGTH: usize = 1_000;
/// How many digits are kept of a quotient that never ends.
const QUOTIENT_DIGITS: u64 = 16;

/// A decimal, or one of the three floats that are none.
///
/// Its `Ord` is for sorting, and puts NaN last. TOSCA's order is [`Amount::compare`].
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Amount(Number);

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Number {
    NegativeInfinity,
    Finite(BigDecimal),
    Infinity,
    Undefined,
}

impl Amount {
    /// Reads a number of YAML. Outside the range of a float it is infinite or zero, as a float
    /// would be, so that no exponent makes the arithmetic slow.
    pub fn parse(text: &str) -> Option<Self> {
        if let Some(integer) = integer_value(text) {
            return Some(integer.into());
        }
        let float = float_value(text)?;
        if !float.is_finite() || float == 0.0 || text.len() > MAX_LENGTH {
            return Some(float.into());
        }
        text.parse().ok().map(Self::finite)
    }

    /// `None` if one of them is NaN.
    pub fn compare(&self, other: &Self) -> Option<Ordering> {
        (!self.is_nan() && !other.is_nan()).then(|| self.cmp(other))
    }

    pub fn is_nan(&self) -> bool {
        self.0 == Number::Undefined
    }

    pub fn is_finite(&self) -> bool {
        matches!(self.0, Number::Finite(_))
    }

    /// With `is_whole`, the fraction is dropped. Else it is rounded if it never ends.
    pub(crate) fn quotient(&self, divisor: &Self, is_whole: bool) -> Self {
        match (&self.0, &divisor.0) {
            (Number::Finite(a), Number::Finite(b)) if b.sign() != Sign::NoSign => {
                let quotient = if is_whole { (a - a % b) / b } else { a / b };
                let is_kept = is_whole || &quotient * b == *a;
                Self::finite(if is_kept { quotient } else { quotient.with_prec(QUOTIENT_DIGITS) })
            }
            _ => (self.direction() / divisor.direction()).into(),
        }
    }

    /// It has the sign of `self`.
    pub(crate) fn remainder(&self, divisor: &Self) -> Self {
        match (&self.0, &divisor.0) {
            (Number::Finite(a), Number::Finite(b)) if b.sign() != Sign::NoSign => {
                Self::finite(a % b)
            }
            _ => Self(Number::Undefined),
        }
    }

    /// Without its fraction.
    pub(crate) fn truncated(self) -> Self {
        match &self.0 {
            Number::Finite(value) => Self::finite(value.with_scale_round(0, RoundingMode::Down)),
            _ => self,
        }
    }

    fn finite(value: BigDecimal) -> Self {
        Self(Number::Finite(value))
    }

    /// Beside an infinity or NaN, only the sign of a number counts.
    fn direction(&self) -> f64 {
        match &self.0 {
            Number::NegativeInfinity => f64::NEG_INFINITY,
            Number::Finite(value) => match value.sign() {
                Sign::Minus => -1.0,
                Sign::NoSign => 0.0,
                Sign::Plus => 1.0,
            },
            Number::Infinity => f64::INFINITY,
            Number::Undefined => f64::NAN,
        }
    }
}

impl Default for Amount {
    fn default() -> Self {
        0_i128.into()
    }
}

impl From<i128> for Amount {
    fn from(value: i128) -> Self {
        Self::finite(value.into())
    }
}

/// The shortest decimal that reads as this float, so that `0.29` is 29 hundredths. Where an integer
/// of 64 bits could be beside it, a whole float counts in all its digits.
impl From<f64> for Amount {
    fn from(value: f64) -> Self {
        if value.fract() == 0.0 && value.abs() <= u64::MAX as f64 {
            return (value as i128).into();
        }
        Self(match value {
            f64::INFINITY => Number::Infinity,
            f64::NEG_INFINITY => Number::NegativeInfinity,
            _ => format!("{value:e}").parse().map_or(Number::Undefined, Number::Finite),
        })
    }
}

impl Add for &Amount {
    type Output = Amount;

    fn add(self, other: Self) -> Amount {
        match (&self.0, &other.0) {
            (Number::Finite(a), Number::Finite(b)) => Amount::finite(a + b),
            _ => (self.direction() + other.direction()).into(),
        }
    }
}

impl Sub for &Amount {
    type Output = Amount;

    fn sub(self, other: Self) -> Amount {
        match (&self.0, &other.0) {
            (Number::Finite(a), Number::Finite(b)) => Amount::finite(a - b),
            _ => (self.direction() - other.direction()).into(),
        }
    }
}

impl Mul for &Amount {
    type Output = Amount;

    fn mul(self, other: Self) -> Amount {
        match (&self.0, &other.0) {
            (Number::Finite(a), Number::Finite(b)) => Amount::finite(a * b),
            _ => (self.direction() * other.direction()).into(),
        }
    }
}

/// As YAML writes it, with no exponent.
impl fmt::Display for Amount {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match &self.0 {
            Number::NegativeInfinity => out.write_str("-.inf"),
            Number::Finite(value) => value.normalized().write_plain_string(out),
            Number::Infinity => out.write_str(".inf"),
            Number::Undefined => out.write_str(".nan"),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_form_of_number_is_read() {
        for (text, meant) in [
            ("0x1F", "31"),
            ("0o17", "15"),
            ("+.5", "0.5"),
            ("-.5", "-0.5"),
            ("1.", "1"),
            ("1.e3", "1000"),
            ("1.50E+2", "150"),
            ("-0.0", "0"),
            ("9007199254740993.1", "9007199254740993.1"),
            ("-.Inf", "-.inf"),
            (".NaN", ".nan"),
            ("1e999999999", ".inf"),
            ("1e-999999999", "0"),
            ("0e99999999999999999999", "0"),
            (&format!("0.{}", "3".repeat(100_000)), "0.3333333333333333"),
        ] {
            assert_eq!(Amount::parse(text).unwrap().to_string(), meant);
        }
        assert!(["", "1_000", "inf", "1 B"].iter().all(|it| Amount::parse(it).is_none()));
    }
}
