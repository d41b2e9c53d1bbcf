//! A YAML value read as a value of a primitive type, so that two can be compared.

use std::cmp::Ordering;

use toscope_yaml::{Node, ScalarType, float_value, integer_value, plain_type};

use super::{Version, timestamp, unit};
use crate::types::{Amount, Primitive};

#[derive(Clone, Debug)]
pub enum Literal<'a> {
    Null,
    Boolean(bool),
    Integer(i128),
    Float(f64),
    /// A number with a unit, in the canonical unit; or one that no integer or float can hold.
    Amount(Amount),
    Text(&'a str),
    Timestamp(i128),
    Version(Version<'a>),
    /// An unbounded range ends at `i128::MAX`.
    Range(i128, i128),
    Collection(&'a Node),
}

impl<'a> Literal<'a> {
    /// Reads `node` as leniently as any dialect does; without a type, as YAML sees it.
    pub fn read(primitive: Option<Primitive>, node: &'a Node) -> Option<Self> {
        let Some(scalar) = node.scalar() else {
            return match (primitive, node.items()) {
                (Some(Primitive::Range), Some([low, high])) => {
                    Some(Self::Range(integer(low.text()?)?, bound(high.text()?)?))
                }
                (None, _) | (Some(Primitive::List), Some(_)) | (Some(Primitive::Map), None) => {
                    Some(Self::Collection(node))
                }
                _ => None,
            };
        };
        match primitive.unwrap_or(Self::type_of(node)) {
            Primitive::Boolean => scalar.as_loose_bool().map(Self::Boolean),
            Primitive::Null | Primitive::Nil => node.is_null().then_some(Self::Null),
            primitive => Self::parse(primitive, &scalar.text),
        }
    }

    /// The type that YAML gives to `node`.
    pub fn type_of(node: &Node) -> Primitive {
        match node.scalar_type() {
            Some(ScalarType::Null) => Primitive::Null,
            Some(ScalarType::Boolean) => Primitive::Boolean,
            Some(ScalarType::Integer) => Primitive::Integer,
            Some(ScalarType::Float) => Primitive::Float,
            Some(ScalarType::String) => Primitive::String,
            None if node.items().is_some() => Primitive::List,
            None => Primitive::Map,
        }
    }

    /// A scalar's units are its type's, so it stays text here.
    pub fn parse(primitive: Primitive, text: &'a str) -> Option<Self> {
        match primitive {
            Primitive::String | Primitive::Bytes | Primitive::Scalar => Some(Self::Text(text)),
            Primitive::Integer => integer(text).map(Self::Integer),
            Primitive::Float => float_value(text).map(Self::Float),
            Primitive::Timestamp => timestamp::parse(text).map(Self::Timestamp),
            Primitive::Version => Version::parse(text).map(Self::Version),
            Primitive::ScalarUnit(quantity) => unit::parse(quantity, text).ok().map(Self::Amount),
            _ => None,
        }
    }

    /// Reads the operand of a constraint on a value of this type.
    pub fn operand(primitive: Option<Primitive>, node: &'a Node) -> Option<Self> {
        match primitive {
            Some(Primitive::Range) if node.scalar().is_some() => {
                bound(node.text()?).map(Self::Integer)
            }
            Some(Primitive::Integer) => {
                Self::read(primitive, node).or_else(|| Self::read(Some(Primitive::Float), node))
            }
            _ => Self::read(primitive, node),
        }
    }

    /// `None` when the two have no order, which for collections means that they differ.
    pub fn compare(&self, other: &Literal) -> Option<Ordering> {
        match (self, other) {
            (Self::Null, Literal::Null) => Some(Ordering::Equal),
            (Self::Boolean(a), Literal::Boolean(b)) => (a == b).then_some(Ordering::Equal),
            (Self::Integer(a), Literal::Integer(b))
            | (Self::Timestamp(a), Literal::Timestamp(b)) => Some(a.cmp(b)),
            (Self::Float(a), Literal::Float(b)) => a.partial_cmp(b),
            (Self::Amount(a), Literal::Amount(b)) => a.compare(b),
            (Self::Text(a), Literal::Text(b)) => Some(str::cmp(a, b)),
            (Self::Version(a), Literal::Version(b)) => a.compare(b),
            (Self::Range(a, b), Literal::Range(c, d)) => {
                ((a, b) == (c, d)).then_some(Ordering::Equal)
            }
            (Self::Collection(a), Literal::Collection(b)) => {
                same_value(None, a, b).then_some(Ordering::Equal)
            }
            _ => self.amount()?.compare(&other.amount()?),
        }
    }

    pub(super) fn amount(&self) -> Option<Amount> {
        match self {
            Self::Integer(value) => Some((*value).into()),
            Self::Float(value) => Some((*value).into()),
            Self::Amount(amount) => Some(amount.clone()),
            _ => None,
        }
    }

    pub fn length(&self) -> Option<usize> {
        match self {
            Self::Text(text) => Some(text.chars().count()),
            Self::Collection(node) => {
                node.items().map(<[_]>::len).or(node.entries().map(<[_]>::len))
            }
            _ => None,
        }
    }
}

/// Whether every reader of YAML takes `text` for the same number. `010` and `1e3` are not such.
pub fn is_plain_decimal(text: &str) -> bool {
    text.parse::<f64>().is_ok_and(|number| number.is_finite() && number.to_string() == text)
}

/// Whether two values of this type are equal, however each is spelled. What a list or a map holds
/// has no type here; for that there is [`equal_values`](super::equal_values).
pub fn same_value(primitive: Option<Primitive>, a: &Node, b: &Node) -> bool {
    if let (Some(a), Some(b)) = (a.items(), b.items()) {
        return a.len() == b.len() && a.iter().zip(b).all(|(a, b)| same_value(None, a, b));
    }
    if let (Some(own), Some(theirs)) = (a.entries(), b.entries()) {
        let same_entry = |(index, entry): (usize, &toscope_yaml::Entry)| {
            let aligned = Some(&theirs[index]).filter(|it| it.key.text() == entry.key.text());
            let other = aligned.or_else(|| b.entry(entry.key.text()?));
            other.is_some_and(|other| same_value(None, &entry.value, &other.value))
        };
        return own.len() == theirs.len() && own.iter().enumerate().all(same_entry);
    }
    if a.scalar().is_none() || b.scalar().is_none() {
        return false;
    }
    let order = Literal::read(primitive, a)
        .zip(Literal::read(primitive, b))
        .and_then(|(a, b)| a.compare(&b));
    order.map_or(a.text() == b.text(), Ordering::is_eq)
}

/// One too large to hold counts as the largest that can be held.
fn integer(text: &str) -> Option<i128> {
    let huge = if text.starts_with('-') { i128::MIN } else { i128::MAX };
    (plain_type(text) == ScalarType::Integer).then(|| integer_value(text).unwrap_or(huge))
}

fn bound(text: &str) -> Option<i128> {
    if text == "UNBOUNDED" { Some(i128::MAX) } else { integer(text) }
}
