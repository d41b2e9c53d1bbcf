//! The entries of one definition, by their keynames.

use toscope_base::source::Span;
use toscope_yaml::{Entry, Node};

use crate::dialect::Dialect;
use crate::grammar::keynames::Keynames;
use crate::keynames::Keyname;

/// A misspelt keyname counts as the one that was meant, so that one mistake gives one message.
pub struct Fields<'n> {
    pub(super) keynames: Keynames<'static>,
    standard: Vec<(&'static str, &'n Entry)>,
    added: Vec<(&'static Keyname, &'n Entry)>,
    /// Where a missing keyname is reported.
    pub(super) owner: Span,
    /// Something in it was not understood, which may be why a keyname seems to be missing.
    pub has_errors: bool,
}

impl<'n> Fields<'n> {
    pub(super) fn new(keynames: Keynames<'static>, owner: Span) -> Self {
        Self { keynames, standard: Vec::new(), added: Vec::new(), owner, has_errors: false }
    }

    pub(super) fn insert(&mut self, row: &'static Keyname, entry: &'n Entry) {
        let is_added = self.keynames.is_added(row.name);
        if is_added {
            self.added.push((row, entry));
        }
        // Where all keynames are a vendor's, so is their reader.
        if !is_added || self.keynames.is_replaced() {
            self.standard.push((row.name, entry));
        }
    }

    /// The entry of a keyname of the standard, or of one that is read as it. An entry with a null
    /// value counts as absent: real files are full of empty sections.
    #[inline]
    pub fn get(&self, name: &str) -> Option<&'n Entry> {
        let standard = self.written(name).filter(has_value);
        if standard.is_some() || self.added.is_empty() {
            return standard;
        }
        self.find_added(|row| row.read_as == Some(name)).filter(has_value)
    }

    /// The same for a keyname that the dialect adds.
    pub fn added(&self, name: &str) -> Option<&'n Entry> {
        self.find_added(|row| row.name == name).filter(has_value)
    }

    /// All keynames of a vendor that have a value, each with its row.
    pub fn all_added(&self) -> impl Iterator<Item = (&'static Keyname, &'n Entry)> {
        self.added.iter().copied().filter(|(_, entry)| has_value(entry))
    }

    /// The entry of a keyname of the standard, even with a null value.
    pub fn written(&self, name: &str) -> Option<&'n Entry> {
        self.standard.iter().find(|(key, _)| *key == name).map(|(_, entry)| *entry)
    }

    pub(super) fn contains(&self, name: &str) -> bool {
        self.written(name).or(self.find_added(|row| row.name == name)).is_some()
    }

    fn find_added(&self, is_wanted: impl Fn(&Keyname) -> bool) -> Option<&'n Entry> {
        self.added.iter().find(|(row, _)| is_wanted(row)).map(|(_, entry)| *entry)
    }

    /// Whether the section is absent or a map, so that what it lacks is really missing.
    pub fn is_map(&self, name: &str) -> bool {
        self.get(name).is_none_or(|entry| entry.value.entries().is_some())
    }

    /// A value that may be null where null is one.
    pub fn nullable_value(&self, name: &str, dialect: &Dialect) -> Option<Node> {
        let entry = if dialect.has_exact_types() { self.written(name) } else { self.get(name) };
        entry.map(|entry| entry.value.clone())
    }

    pub fn value(&self, name: &str) -> Option<Node> {
        self.get(name).map(|entry| entry.value.clone())
    }
}

fn has_value(entry: &&Entry) -> bool {
    !entry.value.is_null()
}

/// Of a requirement definition or assignment.
pub struct RequirementFields<'n> {
    pub own: Fields<'n>,
    /// Those under `relationship`, if that is a map.
    pub relationship: Option<Fields<'n>>,
}

impl<'n> RequirementFields<'n> {
    pub fn of_relationship(&self, name: &str) -> Option<&'n Entry> {
        self.relationship.as_ref()?.get(name)
    }

    /// The entry that names the relationship's type or template.
    pub(super) fn relationship_type(&self) -> Option<&'n Entry> {
        match &self.relationship {
            Some(long) => long.get("type"),
            None => self.own.get("relationship"),
        }
    }
}
