//! A value of a descriptor, together with its place.

use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;
use toscope_base::ItemPath;
use toscope_yaml::{Name, Node};

#[derive(Clone, Debug)]
pub struct Field<T> {
    /// `None` if it is absent, is of the wrong type, awaits a deployment, or comes from a secret.
    pub value: Option<T>,
    /// Where it is written, or would be.
    pub path: ItemPath,
    /// The value itself, or the call that gives it or what holds it. `None` if it is absent.
    pub written: Option<Node>,
    pub origin: Origin,
}

/// Where a value comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Origin {
    /// It stands at its path, or is absent.
    Template,
    TypeDefault,
    /// A call gives it, from other values and from inputs that have been given.
    Call,
    /// A call gives it from the default of an input, which a deployment may replace.
    InputDefault,
}

/// A key of a map: the id of an aspect, a level or a delta.
#[derive(Clone, Debug)]
pub struct Key {
    /// If a call gives the map, it has the place of that call.
    pub name: Name,
    /// Of its entry.
    pub path: ItemPath,
    pub origin: Origin,
}

/// What a map holds, in its order.
#[derive(Clone, Debug)]
pub struct Keyed<T> {
    pub entries: IndexMap<Name, T, FxBuildHasher>,
    /// False if it may have other keys than these.
    pub is_complete: bool,
}

impl<T> Field<T> {
    pub(super) fn absent(path: ItemPath) -> Self {
        Self { value: None, path, written: None, origin: Origin::Template }
    }

    pub fn is_absent(&self) -> bool {
        self.written.is_none()
    }
}

impl Field<String> {
    /// Its value, with the place of what gives it.
    pub fn as_name(&self) -> Option<Name> {
        let (written, text) = (self.written.as_ref()?, self.value.as_deref()?);
        let literal = Name::of(written).filter(|it| it.as_str() == text);
        literal.or_else(|| Name::of(&Node::string(written.span(), text)))
    }
}

impl Origin {
    pub fn is_computed(self) -> bool {
        matches!(self, Self::Call | Self::InputDefault)
    }
}

impl<T> Keyed<T> {
    pub fn get(&self, name: &str) -> Option<&T> {
        self.entries.get(name)
    }

    pub fn iter(&self) -> impl ExactSizeIterator<Item = &T> + Clone {
        self.entries.values()
    }

    pub fn names(&self) -> impl Iterator<Item = &str> + Clone {
        self.entries.keys().map(Name::as_str)
    }

    pub fn len(&self) -> usize {
        self.entries.len()
    }

    pub fn is_empty(&self) -> bool {
        self.entries.is_empty()
    }

    /// Of two entries with one key, the first stays.
    pub(super) fn absorb(&mut self, other: Self) {
        self.is_complete &= other.is_complete;
        for (name, value) in other.entries {
            self.entries.entry(name).or_insert(value);
        }
    }
}

impl<T> Default for Keyed<T> {
    fn default() -> Self {
        Self { entries: IndexMap::default(), is_complete: true }
    }
}
