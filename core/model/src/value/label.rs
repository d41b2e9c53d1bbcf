//! How a message names a value, and where it points.

use std::fmt;

use toscope_base::source::Span;
use toscope_yaml::{Name, Node};

use super::is_secret;

/// What a value is for, as a message says it.
#[derive(Clone, Copy)]
pub enum ValueLabel<'a> {
    Named(&'a Name),
    EntryOf(&'a ValueLabel<'a>),
    KeyOf(&'a ValueLabel<'a>),
    /// An argument of the function of this name.
    Argument(&'a str),
    /// What stands before the unit.
    NumberOf(&'a ValueLabel<'a>),
    MultiplierOf(&'a Name),
    Words(&'a str),
    /// A secret, whatever its name says.
    Secret(&'a ValueLabel<'a>),
}

impl<'a> ValueLabel<'a> {
    pub fn secret_if(&'a self, is_secret: bool) -> Self {
        if is_secret { Self::Secret(self) } else { *self }
    }

    /// Whether a message must not quote the value.
    pub fn is_secret(&self) -> bool {
        match self {
            Self::Secret(_) => true,
            Self::Named(name) => is_secret(name),
            Self::EntryOf(outer) => outer.is_secret(),
            _ => false,
        }
    }

    /// A value of several lines is pointed at by its name.
    pub fn place(&self, value: &Node) -> Span {
        match self {
            Self::Secret(inner) => inner.place(value),
            Self::Named(name)
                if value.is_block_collection() && name.span().file == value.span().file =>
            {
                name.span()
            }
            _ => value.span(),
        }
    }
}

impl fmt::Display for ValueLabel<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Named(name) => write!(f, "`{name}`"),
            Self::EntryOf(outer) => write!(f, "an entry of {outer}"),
            Self::KeyOf(outer) => write!(f, "a key of {outer}"),
            Self::Argument(function) => write!(f, "`{function}` here"),
            Self::NumberOf(outer) => write!(f, "the number in {outer}"),
            Self::Secret(inner) => inner.fmt(f),
            Self::Words(words) => f.write_str(words),
            Self::MultiplierOf(unit) => write!(f, "the multiplier of `{unit}`"),
        }
    }
}
