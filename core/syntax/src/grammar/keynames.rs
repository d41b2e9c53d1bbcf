//! Which keynames a kind of definition has, in which dialects.

use toscope_base::diagnostic::closest;

use crate::dialect::{Dialect, StandardVersion};

/// The keynames of one kind of definition.
pub(super) struct Keynames {
    /// For messages, with its article: "a node template".
    pub what: &'static str,
    /// Where 2.0 has another word for it.
    pub what_in_2_0: Option<&'static str>,
    pub keys: &'static [Key],
    /// Where a key that is none of these probably belongs.
    pub stray: Option<&'static str>,
}

pub(super) struct Key {
    pub name: &'static str,
    pub standing: Standing,
    pub fate: Fate,
}

/// What a keyname is to the dialects before 2.0.
#[derive(Clone, Copy)]
pub(super) enum Standing {
    Since(StandardVersion),
    /// Only in dialects with the drafts' forms.
    Draft,
    /// In no standard or only in a later one, but real tools take it and its meaning is clear.
    Habit(Option<StandardVersion>),
    /// Gone from the standard at this level.
    Until(StandardVersion),
}

/// What it is to 2.0.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Fate {
    Kept,
    /// Not in its tables, but its examples or its test suite still have it. With a hint.
    Tolerated(&'static str),
    Renamed(&'static str),
    /// Its value has another form now, which the reader of that value shows.
    Rewritten,
    /// With a hint on what took its place.
    Gone(&'static str),
    Unknown,
}

pub(super) const fn keynames(what: &'static str, keys: &'static [Key]) -> Keynames {
    Keynames { what, what_in_2_0: None, keys, stray: None }
}

pub(super) const fn key(name: &'static str) -> Key {
    since(StandardVersion::V1_0, name)
}

pub(super) const fn since(level: StandardVersion, name: &'static str) -> Key {
    Key { name, standing: Standing::Since(level), fate: Fate::Kept }
}

pub(super) const fn draft(name: &'static str) -> Key {
    Key { name, standing: Standing::Draft, fate: Fate::Unknown }
}

pub(super) const fn habit(name: &'static str) -> Key {
    Key { name, standing: Standing::Habit(None), fate: Fate::Unknown }
}

pub(super) const fn habit_before(level: StandardVersion, name: &'static str) -> Key {
    Key { name, standing: Standing::Habit(Some(level)), fate: Fate::Kept }
}

pub(super) const fn deprecated_in(level: StandardVersion, name: &'static str) -> Key {
    Key { name, standing: Standing::Until(level), fate: Fate::Gone("TOSCA 1.3 had deprecated it") }
}

impl Key {
    pub const fn kept(self) -> Self {
        Self { fate: Fate::Kept, ..self }
    }

    pub const fn tolerated(self, hint: &'static str) -> Self {
        Self { fate: Fate::Tolerated(hint), ..self }
    }

    pub const fn renamed(self, name: &'static str) -> Self {
        Self { fate: Fate::Renamed(name), ..self }
    }

    pub const fn rewritten(self) -> Self {
        Self { fate: Fate::Rewritten, ..self }
    }

    pub const fn gone(self, hint: &'static str) -> Self {
        Self { fate: Fate::Gone(hint), ..self }
    }

    pub fn is_new_in_2_0(&self) -> bool {
        matches!(self.standing, Standing::Since(StandardVersion::V2_0))
    }

    /// Whether the dialect, or another of its generation, has something to say about it.
    fn is_known_to(&self, dialect: &Dialect) -> bool {
        if !dialect.is_2_0() { !self.is_new_in_2_0() } else { self.fate != Fate::Unknown }
    }
}

impl Keynames {
    pub const fn called_in_2_0(self, what: &'static str) -> Self {
        Self { what_in_2_0: Some(what), ..self }
    }

    pub fn what(&self, dialect: &Dialect) -> &'static str {
        self.what_in_2_0.filter(|_| dialect.is_2_0()).unwrap_or(self.what)
    }
    pub fn has(&self, name: &str, dialect: &Dialect) -> bool {
        self.keys.iter().any(|key| key.name == name && key.is_known_to(dialect))
    }

    /// The keyname that `name` is, or is a slip for.
    pub fn meant_by(&self, name: &str, dialect: &Dialect) -> Option<&'static str> {
        let exact = self.keys.iter().find(|key| key.name == name && key.is_known_to(dialect));
        exact
            .map(|key| key.name)
            .or_else(|| closest(name, self.readable(dialect).map(|key| key.name)))
    }

    pub fn readable(&self, dialect: &Dialect) -> impl Iterator<Item = &Key> {
        let is_draft = |key: &Key| matches!(key.standing, Standing::Draft);
        self.keys
            .iter()
            .filter(move |key| key.is_known_to(dialect) && (dialect.draft_forms || !is_draft(key)))
    }

    pub fn standard(&self, dialect: &Dialect) -> impl Iterator<Item = &'static str> {
        let level = dialect.standard;
        let is_standard = move |key: &&Key| match key.standing {
            _ if level >= StandardVersion::V2_0 => key.fate == Fate::Kept,
            Standing::Since(first) | Standing::Habit(Some(first)) => first <= level,
            Standing::Until(gone) => level < gone,
            Standing::Draft | Standing::Habit(None) => false,
        };
        self.keys.iter().filter(is_standard).map(|key| key.name)
    }
}

/// Whether a key is spelled as tools spell those that they add for themselves.
pub(super) fn is_extension(key: &str) -> bool {
    key.starts_with('_') || key.starts_with("x-")
}
