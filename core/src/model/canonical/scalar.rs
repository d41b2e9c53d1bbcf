//! Scalars, which are equal when they mean the same as values of their types.

use std::cmp::Ordering;
use std::hash::{Hash, Hasher};

use serde_json::Value as Json;
use toscope_model::types::{Amount, Primitive, Quantity, Scale};
use toscope_model::value::{Literal, split_scalar};
use toscope_yaml::{ScalarType, float_value, integer_value};

/// Its meaning is worked out only when its text does not settle a question.
#[derive(Clone, Copy)]
pub(crate) struct Scalar<'a> {
    pub text: &'a str,
    pub(super) yaml: ScalarType,
    pub(super) primitive: Option<Primitive>,
    pub(super) scale: Option<&'a Scale>,
}

impl<'a> Scalar<'a> {
    pub(super) fn plain(text: &'a str) -> Self {
        Self { text, yaml: toscope_yaml::plain_type(text), primitive: None, scale: None }
    }

    pub fn equals(&self, other: &Scalar) -> bool {
        if self.is_null() || other.is_null() {
            return self.is_null() && other.is_null();
        }
        // Where a type reads the text, quotes say nothing, and a new type is a change of its own.
        let is_typed = self.primitive.is_some() || other.primitive.is_some();
        self.text == other.text && (self.yaml == other.yaml || is_typed)
            || self.compare(other) == Some(Ordering::Equal)
    }

    /// `None` if the two have no order.
    pub fn compare(&self, other: &Scalar) -> Option<Ordering> {
        let ((own, unit), (theirs, their_unit)) = (self.meaning(), other.meaning());
        own.compare(&theirs).filter(|_| unit == their_unit)
    }

    /// Equal for scalars that mean the same.
    pub fn hash_meaning(&self, state: &mut impl Hasher) {
        let is_number = matches!(self.kind(), Primitive::Integer | Primitive::Float);
        if let Some(number) = is_number.then(|| float_value(self.text)).flatten() {
            return (number + 0.0).to_bits().hash(state);
        }
        match self.meaning() {
            (Literal::Boolean(value), _) => value.hash(state),
            (Literal::Amount(amount), _) => amount.to_string().hash(state),
            (Literal::Timestamp(instant), _) => instant.hash(state),
            (Literal::Version(_), _) => self.text.trim_end_matches(".0").hash(state),
            (Literal::Null, _) => {}
            _ => self.text.hash(state),
        }
    }

    pub fn is_null(&self) -> bool {
        self.yaml == ScalarType::Null
    }

    pub fn as_bool(&self) -> Option<bool> {
        if let (Literal::Boolean(value), _) = self.meaning() { Some(value) } else { None }
    }

    /// Only if its type has no values between those that are whole.
    pub fn as_integer(&self) -> Option<i128> {
        integer_value(self.text).filter(|_| self.primitive == Some(Primitive::Integer))
    }

    /// What JSON has no type for keeps its spelling.
    pub fn to_json(self) -> Json {
        let number = || match integer_value(self.text) {
            Some(integer) => serde_json::Number::from_i128(integer),
            None => serde_json::Number::from_f64(float_value(self.text)?),
        };
        match self.kind() {
            Primitive::Null => Some(Json::Null),
            Primitive::Boolean => self.as_bool().map(Json::Bool),
            Primitive::Integer | Primitive::Float => number().map(Json::Number),
            _ => None,
        }
        .unwrap_or_else(|| self.text.into())
    }

    fn kind(&self) -> Primitive {
        match (self.primitive, self.yaml) {
            (_, ScalarType::Null) => Primitive::Null,
            (Some(primitive), _) => primitive,
            (None, ScalarType::Boolean) => Primitive::Boolean,
            (None, ScalarType::Integer | ScalarType::Float) => Primitive::Float,
            (None, ScalarType::String) => Primitive::String,
        }
    }

    /// With the unit that an amount is in. What is not of its type is mere text.
    fn meaning(&self) -> (Literal<'a>, &'a str) {
        let is = |words: [&str; 3]| words.iter().any(|it| self.text.eq_ignore_ascii_case(it));
        let read = || match self.kind() {
            Primitive::Null => Some((Literal::Null, "")),
            Primitive::Boolean if is(["true", "yes", "on"]) => Some((Literal::Boolean(true), "")),
            Primitive::Boolean if is(["false", "no", "off"]) => Some((Literal::Boolean(false), "")),
            Primitive::Integer | Primitive::Float => {
                Some((Literal::Amount(Amount::parse(self.text).filter(Amount::is_finite)?), ""))
            }
            Primitive::ScalarUnit(quantity) => self.quantity(quantity),
            Primitive::Scalar => {
                let (scale, (number, unit)) = (self.scale?, split_scalar(self.text)?);
                let amount = &Amount::parse(number)? * &scale.factor(unit)?;
                Some((Literal::Amount(amount), scale.canonical.as_deref()?))
            }
            primitive => Some((Literal::parse(primitive, self.text)?, "")),
        };
        read().unwrap_or((Literal::Text(self.text), ""))
    }

    /// In the unit that is canonical in the Simple Profile for 2.0.
    fn quantity(&self, quantity: Quantity) -> Option<(Literal<'a>, &'a str)> {
        let Literal::Amount(amount) = Literal::parse(Primitive::ScalarUnit(quantity), self.text)?
        else {
            return None;
        };
        Some(match quantity {
            Quantity::Size => (Literal::Amount(amount), "B"),
            Quantity::Time => (Literal::Amount(&amount * &Amount::from(1e-9)), "s"),
            Quantity::Frequency => (Literal::Amount(amount), "Hz"),
            Quantity::Bitrate => (Literal::Amount(amount), "bps"),
        })
    }
}
