//! The keynames of one kind of definition, and a vendor's changes to them.

use super::kind::DefinitionKind;
use super::row::Keyname;
use super::shape::Item;

pub(crate) struct KeynameTable {
    /// For messages, with its article: "a node template".
    pub what: &'static str,
    /// Where 2.0 has another word for it.
    pub what_in_2_0: Option<&'static str>,
    pub rows: &'static [Keyname],
    /// Says where a key that is none of these probably belongs.
    pub unknown_key_hint: Option<&'static str>,
    /// What a scalar in the place of the whole map is.
    pub short_form: Option<Item>,
}

pub(super) const fn table(what: &'static str, rows: &'static [Keyname]) -> KeynameTable {
    KeynameTable { what, what_in_2_0: None, rows, unknown_key_hint: None, short_form: None }
}

impl KeynameTable {
    pub const fn called_in_2_0(self, what: &'static str) -> Self {
        Self { what_in_2_0: Some(what), ..self }
    }

    pub const fn unknown_key_hint(self, hint: &'static str) -> Self {
        Self { unknown_key_hint: Some(hint), ..self }
    }

    pub const fn short_form(self, item: Item) -> Self {
        Self { short_form: Some(item), ..self }
    }
}

/// One entry of a vendor's table of keynames.
#[derive(Debug)]
pub struct KeynameChange {
    pub(crate) kinds: &'static [DefinitionKind],
    pub(crate) added: &'static [Keyname],
    pub(crate) removed: &'static [&'static str],
    /// What the vendor calls such a definition, if it has none of the standard's keynames.
    pub(crate) replacing: Option<&'static str>,
}

/// Gives these kinds of definition more keynames. A row replaces the standard's row of its name.
pub const fn add(kinds: &'static [DefinitionKind], rows: &'static [Keyname]) -> KeynameChange {
    KeynameChange { kinds, added: rows, removed: &[], replacing: None }
}

/// Takes keynames of the standard from these kinds of definition.
pub const fn remove(
    kinds: &'static [DefinitionKind],
    names: &'static [&'static str],
) -> KeynameChange {
    KeynameChange { kinds, added: &[], removed: names, replacing: None }
}

/// Gives these kinds of definition no keynames but these. Messages call each `what`.
pub const fn replace(
    kinds: &'static [DefinitionKind],
    what: &'static str,
    rows: &'static [Keyname],
) -> KeynameChange {
    KeynameChange { kinds, added: rows, removed: &[], replacing: Some(what) }
}
