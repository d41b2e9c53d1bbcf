//! An evaluated value, as functions take and give it.

use std::ops::Deref;
use std::sync::Arc;

use serde_json::Value;
use toscope_base::source::Span;
use toscope_yaml::Node;

use super::Literal;
use crate::types::{Amount, Primitive, Scale, Type, TypeId};

/// How much text is compared or searched in one step.
const BYTES_READ_IN_A_STEP: usize = 64;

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
    Map(Entries),
    /// A call that only a deployment can answer; `None` past the limits of evaluation.
    Deferred(Option<Node>),
}

/// Those of a map, or the properties of a complex value.
#[derive(Clone)]
pub struct Entries {
    all: Arc<[(Arc<str>, Datum)]>,
    ty: Option<TypeId>,
}

impl Entries {
    /// `all` has the defaults of the data type `ty`, which a map that it is compared with gets too.
    pub fn of_type(ty: Option<TypeId>, all: Vec<(Arc<str>, Datum)>) -> Self {
        Self { all: all.into(), ty }
    }

    pub(crate) fn ty(&self) -> Option<TypeId> {
        self.ty
    }
}

impl FromIterator<(Arc<str>, Datum)> for Entries {
    fn from_iter<T: IntoIterator<Item = (Arc<str>, Datum)>>(all: T) -> Self {
        Self::of_type(None, all.into_iter().collect())
    }
}

impl Deref for Entries {
    type Target = [(Arc<str>, Datum)];

    fn deref(&self) -> &Self::Target {
        &self.all
    }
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
            Self::Float(value) if !value.is_finite() => Some(Amount::from(*value).to_string()),
            Self::Integer(value) => Some(value.to_string()),
            Self::Float(_) | Self::Boolean(_) => Some(self.to_json().to_string()),
            _ => self.as_text().map(Into::into),
        }
    }

    /// For a message that may not quote it: "a list", "an integer".
    pub(super) fn noun(&self) -> &'static str {
        match self {
            Self::Null => "null",
            Self::Boolean(_) => "a boolean",
            Self::Integer(_) | Self::TypedText(_, Primitive::Integer, _) => "an integer",
            Self::Float(_) | Self::TypedText(_, Primitive::Float, _) => "a float",
            Self::Text(_) => "a string",
            Self::TypedText(_, Primitive::Timestamp, _) => "a timestamp",
            Self::TypedText(_, Primitive::Version, _) => "a version",
            Self::TypedText(_, Primitive::Bytes, _) => "bytes",
            Self::TypedText(..) => "a scalar",
            Self::List(_) => "a list",
            Self::Map(_) => "a map",
            Self::Deferred(_) => "a call",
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

    /// How many entries or bytes it has.
    pub fn size(&self) -> usize {
        match self {
            Self::List(items) => items.len(),
            Self::Map(entries) => entries.len(),
            _ => self.as_text().map_or(1, str::len),
        }
    }

    /// How many steps it takes to read the meaning of all of it.
    pub fn weight(&self) -> usize {
        match self {
            Self::Null | Self::Boolean(_) | Self::Deferred(_) => 1,
            Self::Integer(_) => 2,
            Self::Float(_) => 8,
            Self::Text(text) => 2 + text.len() / BYTES_READ_IN_A_STEP,
            Self::TypedText(text, _, scale) => {
                let units = scale.as_ref().map_or(0, |it| it.units.len() + it.prefixes.len());
                12 + text.len() / 4 + units / 8
            }
            Self::List(items) => items.iter().map(Self::weight).fold(2, usize::saturating_add),
            Self::Map(entries) => {
                let entry = |(key, value): &(Arc<str>, Datum)| {
                    value.weight().saturating_add(3 + key.len() / BYTES_READ_IN_A_STEP)
                };
                entries.iter().map(entry).fold(2, usize::saturating_add)
            }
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
            Self::Null => Node::plain(span, "null"),
            _ => Node::plain(span, &self.scalar_text()?),
        })
    }

    /// A call that had to stay is given as it is written.
    pub fn to_json(&self) -> Value {
        match self {
            Self::Null | Self::Deferred(None) => Value::Null,
            Self::Boolean(value) => (*value).into(),
            Self::Integer(value) => serde_json::Number::from_i128(*value)
                .map_or_else(|| value.to_string().into(), Value::Number),
            // JSON has no number for these.
            Self::Float(value) if !value.is_finite() => self.scalar_text().into(),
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
