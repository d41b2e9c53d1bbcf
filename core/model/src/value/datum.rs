//! An evaluated value, as functions take and give it.

use std::cmp::Ordering;
use std::sync::Arc;

use serde_json::Value;
use toscope_base::source::Span;
use toscope_yaml::{Node, float_value};

use super::{Literal, unit};
use crate::types::{Primitive, Scale, Type};

/// Cheap to clone.
#[derive(Clone)]
pub enum Datum {
    Null,
    Boolean(bool),
    Integer(i128),
    Float(f64),
    Text(Arc<str>),
    /// What JSON has no type for. It keeps its spelling, and is compared by its meaning.
    TypedText(Arc<str>, Primitive, Option<Arc<Scale>>),
    List(Arc<[Datum]>),
    Map(Arc<[(Arc<str>, Datum)]>),
    /// A call that only a deployment can answer; `None` past the limits of evaluation.
    Deferred(Option<Node>),
}

impl Datum {
    /// `node` as a value of type `ty`, with no regard for calls.
    pub fn read(ty: Option<&Type>, node: &Node) -> Option<Datum> {
        let primitive = ty.and_then(|ty| ty.primitive);
        let typed_text = || {
            let scale = ty.and_then(|ty| ty.scale.clone());
            Some(Self::TypedText(
                node.text()?.into(),
                primitive.unwrap_or(Literal::type_of(node)),
                scale,
            ))
        };
        Some(match Literal::read(primitive, node)? {
            Literal::Null => Self::Null,
            Literal::Boolean(value) => Self::Boolean(value),
            Literal::Integer(value) if serde_json::Number::from_i128(value).is_some() => {
                Self::Integer(value)
            }
            Literal::Float(value) if value.is_finite() => Self::Float(value),
            Literal::Text(text) if !primitive.is_some_and(Primitive::is_written_as_string) => {
                Self::Text(text.into())
            }
            Literal::Range(low, high) => {
                Self::List([Self::Integer(low), Self::Integer(high)].into())
            }
            Literal::Collection(node) => match node.entries() {
                Some(entries) => {
                    let entry = |it: &toscope_yaml::Entry| {
                        (it.key.text().unwrap_or_default().into(), Self::as_written(&it.value))
                    };
                    Self::Map(entries.iter().map(entry).collect())
                }
                None => Self::List(node.items()?.iter().map(Self::as_written).collect()),
            },
            _ => typed_text()?,
        })
    }

    pub fn as_written(node: &Node) -> Datum {
        Self::read(None, node).unwrap_or_else(|| Self::Text(node.text().unwrap_or_default().into()))
    }

    pub fn is_known(&self) -> bool {
        match self {
            Self::Deferred(_) => false,
            Self::List(items) => items.iter().all(Self::is_known),
            Self::Map(entries) => entries.iter().all(|(_, value)| value.is_known()),
            _ => true,
        }
    }

    pub fn as_bool(&self) -> Option<bool> {
        if let Self::Boolean(value) = self { Some(*value) } else { None }
    }

    pub fn as_text(&self) -> Option<&str> {
        if let Self::Text(text) | Self::TypedText(text, ..) = self { Some(text) } else { None }
    }

    pub(crate) fn as_list(&self) -> Option<&[Datum]> {
        if let Self::List(items) = self { Some(items) } else { None }
    }

    /// A string, or the way to write a number or a boolean.
    pub fn scalar_text(&self) -> Option<String> {
        match self {
            Self::Integer(_) | Self::Float(_) | Self::Boolean(_) => {
                Some(self.to_json().to_string())
            }
            _ => self.as_text().map(Into::into),
        }
    }

    pub fn scale(&self) -> Option<&Arc<Scale>> {
        if let Self::TypedText(_, _, scale) = self { scale.as_ref() } else { None }
    }

    /// A number; or a scalar, in the canonical unit of `scale`.
    pub fn amount(&self, scale: Option<&Scale>) -> Option<f64> {
        match self {
            Self::Integer(value) => Some(*value as f64),
            Self::Float(value) => Some(*value),
            Self::TypedText(text, Primitive::Integer | Primitive::Float, _) => float_value(text),
            _ => {
                let (number, unit) = unit::split(self.as_text()?)?;
                Some(float_value(number)? * scale?.factor(unit)?)
            }
        }
    }

    /// The entry with this key or index.
    pub fn part(&self, step: &str) -> Option<&Datum> {
        match self {
            Self::List(items) => items.get(step.parse::<usize>().ok()?),
            Self::Map(entries) => {
                entries.iter().find(|(key, _)| **key == *step).map(|(_, value)| value)
            }
            _ => None,
        }
    }

    /// How many entries or bytes it has, for estimating what work on it costs.
    pub fn size(&self) -> usize {
        match self {
            Self::List(items) => items.len(),
            Self::Map(entries) => entries.len(),
            _ => self.as_text().map_or(1, str::len),
        }
    }

    /// The outer `None` when one of them cannot be read, the inner when they have no order.
    pub fn compare(&self, other: &Datum) -> Option<Option<Ordering>> {
        Some(self.literal(other)?.compare(&other.literal(self)?))
    }

    pub(crate) fn equals(&self, other: &Datum) -> Option<bool> {
        match (self, other) {
            (Self::Deferred(_), _) | (_, Self::Deferred(_)) => None,
            (Self::List(own), Self::List(theirs)) if own.len() == theirs.len() => {
                all(own.iter().zip(&**theirs).map(|(a, b)| a.equals(b)))
            }
            (Self::Map(own), Self::Map(theirs)) if own.len() == theirs.len() => {
                all(own.iter().zip(&**theirs).map(|((key, value), (aligned, peer))| {
                    let peer = if key == aligned { Some(peer) } else { other.part(key) };
                    peer.map_or(Some(false), |peer| value.equals(peer))
                }))
            }
            (Self::List(_) | Self::Map(_), _) | (_, Self::List(_) | Self::Map(_)) => Some(false),
            _ => Some(self.compare(other)? == Some(Ordering::Equal)),
        }
    }

    /// A bare string takes its meaning from the value that it is compared with.
    fn literal(&self, peer: &Datum) -> Option<Literal<'_>> {
        if let Some(scale) = self.scale().or(peer.scale()) {
            return self.amount(Some(scale)).map(Literal::Amount);
        }
        match (self, peer) {
            (Self::Null, _) => Some(Literal::Null),
            (Self::Boolean(value), _) => Some(Literal::Boolean(*value)),
            (Self::Integer(value), _) => Some(Literal::Integer(*value)),
            (Self::Float(value), _) => Some(Literal::Float(*value)),
            (Self::TypedText(_, Primitive::Scalar, _), _) => None,
            (Self::TypedText(text, primitive, _), _)
            | (Self::Text(text), Self::TypedText(_, primitive, _)) => {
                Literal::parse(*primitive, text)
            }
            (Self::Text(text), _) => Some(Literal::Text(text)),
            _ => None,
        }
    }

    /// A string as itself, and any other value as YAML.
    pub fn to_text(&self) -> String {
        self.scalar_text()
            .unwrap_or_else(|| toscope_yaml::patch::to_yaml(&self.to_json()).trim_end().into())
    }

    /// The same in brackets, and cut short if it is long. It keeps a YAML writer out of the element.
    pub(crate) fn to_line(&self) -> String {
        let nowhere = Span { file: toscope_base::source::FileId(0), start: 0, end: 0 };
        let flow = || Some(self.to_node(nowhere, false)?.flow_text(200));
        self.scalar_text().or_else(flow).unwrap_or_default()
    }

    /// The value as if it were written at `span`; `None` unless all of it is known. With `escapes`,
    /// a string that starts with `$` gets another.
    pub fn to_node(&self, span: Span, escapes: bool) -> Option<Node> {
        let string = |text: &str| {
            Node::string(
                span,
                &format!("{}{text}", if escapes && text.starts_with('$') { "$" } else { "" }),
            )
        };
        Some(match self {
            Self::Deferred(_) => return None,
            Self::Text(text) => string(text),
            Self::TypedText(text, Primitive::Integer | Primitive::Float, _) => {
                Node::plain(span, text)
            }
            Self::TypedText(text, ..) => string(text),
            Self::List(items) => Node::list(
                span,
                items.iter().map(|it| it.to_node(span, escapes)).collect::<Option<_>>()?,
            ),
            Self::Map(entries) => {
                let entry = |(key, value): &(Arc<str>, Datum)| {
                    Some(toscope_yaml::Entry {
                        key: string(key),
                        value: value.to_node(span, escapes)?,
                    })
                };
                Node::map(span, entries.iter().map(entry).collect::<Option<_>>()?)
            }
            _ => Node::plain(span, &self.to_json().to_string()),
        })
    }

    /// A call that had to stay is given as it is written.
    pub fn to_json(&self) -> Value {
        match self {
            Self::Null | Self::Deferred(None) => Value::Null,
            Self::Boolean(value) => (*value).into(),
            Self::Integer(value) => serde_json::Number::from_i128(*value)
                .map_or_else(|| value.to_string().into(), Value::Number),
            Self::Float(value) => (*value).into(),
            Self::Text(text) | Self::TypedText(text, ..) => (**text).into(),
            Self::List(items) => items.iter().map(Self::to_json).collect(),
            Self::Map(entries) => {
                entries.iter().map(|(key, value)| (&**key, value.to_json())).collect()
            }
            Self::Deferred(Some(node)) => Self::as_written(node).to_json(),
        }
    }
}

/// False if one is false, whatever the others are; else unknown if one is.
pub(super) fn all(verdicts: impl IntoIterator<Item = Option<bool>>) -> Option<bool> {
    let mut result = Some(true);
    for verdict in verdicts {
        match verdict {
            Some(false) => return Some(false),
            None => result = None,
            Some(true) => {}
        }
    }
    result
}

pub(super) fn any(verdicts: impl IntoIterator<Item = Option<bool>>) -> Option<bool> {
    all(verdicts.into_iter().map(|verdict| verdict.map(|it| !it))).map(|it| !it)
}
