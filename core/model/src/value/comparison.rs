//! Compares two simple values by what they mean (1.3, 3.6.3; 2.0, Comparison Functions).

use std::cmp::Ordering;
use std::sync::Arc;

use super::call_failure::if_known;
use super::{CallFailure, Datum, Literal, unit};
use crate::types::{Amount, Primitive, Scale};

/// How the values of a type are read from strings. A bare string takes the notation of the value
/// that it meets.
#[derive(Clone, Copy)]
pub(super) struct Notation<'a> {
    pub primitive: Primitive,
    pub scale: Option<&'a Arc<Scale>>,
}

impl<'a> Notation<'a> {
    pub fn of(value: &'a Datum) -> Option<Self> {
        let Datum::TypedText(_, primitive, scale) = value else { return None };
        let notation = Self { primitive: *primitive, scale: scale.as_ref() };
        primitive.is_written_as_string().then_some(notation)
    }

    pub fn has_units(self) -> bool {
        matches!(self.primitive, Primitive::Scalar | Primitive::ScalarUnit(_))
    }

    /// Scalars of related types, and of copies of one type, have the same canonical unit.
    pub fn same_units(self, other: Notation) -> Result<(), CallFailure> {
        match self.canonical_unit().zip(other.canonical_unit()) {
            Some((own, theirs)) if own != theirs => {
                Err(CallFailure::Invalid("is given scalars of two different types".into()))
            }
            _ => Ok(()),
        }
    }

    pub fn canonical_unit(self) -> Option<&'a str> {
        match self.primitive {
            Primitive::ScalarUnit(quantity) => Some(unit::smallest(quantity)),
            _ => self.scale?.canonical.as_deref(),
        }
    }

    pub fn read(self, text: &str) -> Result<Literal<'_>, CallFailure> {
        let unreadable = || {
            let wanted = self.primitive.value_description();
            CallFailure::Invalid(format!("takes {wanted}, but is given another string"))
        };
        if self.primitive != Primitive::Scalar {
            return Literal::parse(self.primitive, text).ok_or_else(unreadable);
        }
        let scale = self.scale.ok_or(CallFailure::Unknown)?;
        let (number, unit) = unit::split(text).ok_or_else(unreadable)?;
        match Amount::parse(number).zip(scale.factor(unit)) {
            Some((number, factor)) => Ok(Literal::Amount(&number * &factor)),
            None if scale.has_errors => Err(CallFailure::Unknown),
            None => Err(CallFailure::Invalid("is given a unit that the scalar type lacks".into())),
        }
    }
}

impl Datum {
    /// A number; or a scalar, in its canonical unit.
    pub fn amount(&self) -> Option<Amount> {
        meaning(self, None).ok()?.amount()
    }

    /// The outer `None` when they cannot be compared, the inner when neither comes first.
    pub fn compare(&self, other: &Datum) -> Option<Option<Ordering>> {
        order(self, other).ok()
    }
}

/// `None` for NaN, and for versions on different branches.
pub(super) fn order(a: &Datum, b: &Datum) -> Result<Option<Ordering>, CallFailure> {
    use Literal::{Amount, Float, Integer, Text, Timestamp, Version};
    for value in [a, b] {
        if matches!(value, Datum::Boolean(_) | Datum::List(_) | Datum::Map(_)) {
            return Err(CallFailure::wrong_type("values that have an order", value));
        }
    }
    match meanings(a, b)? {
        (Literal::Null, _) | (_, Literal::Null) => Err(CallFailure::Unknown),
        pair @ ((Integer(_) | Float(_) | Amount(_), Integer(_) | Float(_) | Amount(_))
        | (Text(_), Text(_))
        | (Timestamp(_), Timestamp(_))
        | (Version(_), Version(_))) => Ok(pair.0.compare(&pair.1)),
        _ => Err(CallFailure::Invalid(format!("cannot compare {} with {}", a.noun(), b.noun()))),
    }
}

/// What each means beside the other.
pub(super) fn meanings<'a>(
    a: &'a Datum,
    b: &'a Datum,
) -> Result<(Literal<'a>, Literal<'a>), CallFailure> {
    let first = if_known(meaning(a, Notation::of(b)))?;
    first.zip(if_known(meaning(b, Notation::of(a)))?).ok_or(CallFailure::Unknown)
}

/// What `value` means beside one of the notation `peer`. A bare number beside a scalar of 2.0 is in
/// the canonical unit.
pub(super) fn meaning<'a>(
    value: &'a Datum,
    peer: Option<Notation>,
) -> Result<Literal<'a>, CallFailure> {
    let needs_unit = peer.filter(|it| matches!(it.primitive, Primitive::ScalarUnit(_)));
    Ok(match value {
        Datum::Null => Literal::Null,
        Datum::Boolean(value) => Literal::Boolean(*value),
        Datum::Integer(_) | Datum::Float(_) if let Some(peer) = needs_unit => {
            return Err(CallFailure::wrong_type(peer.primitive.value_description(), value));
        }
        Datum::Integer(value) => Literal::Integer(*value),
        Datum::Float(value) => Literal::Float(*value),
        Datum::Text(text) => peer.map_or(Ok(Literal::Text(text)), |peer| peer.read(text))?,
        Datum::TypedText(text, ..) if let Some(own) = Notation::of(value) => {
            peer.map_or(Ok(()), |peer| own.same_units(peer))?;
            // One that is not of its own type is reported where it is written.
            own.read(text).or(Err(CallFailure::Unknown))?
        }
        Datum::TypedText(text, ..) => {
            Literal::Amount(Amount::parse(text).ok_or(CallFailure::Unknown)?)
        }
        Datum::List(_) | Datum::Map(_) | Datum::Deferred(_) => {
            return Err(CallFailure::wrong_type("a simple value", value));
        }
    })
}
