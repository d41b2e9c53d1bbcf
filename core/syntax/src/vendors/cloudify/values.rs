//! Reads the plain values of a blueprint as Cloudify does: by YAML 1.1, and without conversions.

use toscope_base::diagnostic::{Diagnostic, Rule};
use toscope_base::source::Span;
use toscope_yaml::{Entry, Name, Node, ScalarType, Suggest};

use super::keynames::STRING;
use crate::grammar::{Fields, Reader};
use crate::keynames::shapes::BOOLEAN;
use crate::keynames::{Container, DefinitionKind, Item, NameKind, Shape};

/// The entries of a definition. Those that take a string, a flag or fixed words are checked.
pub fn fields<'n>(reader: &mut Reader, entry: &'n Entry, kind: DefinitionKind) -> Fields<'n> {
    fields_of(reader, entry.key.span(), &entry.value, kind)
}

pub fn fields_of<'n>(
    reader: &mut Reader,
    owner: Span,
    node: &'n Node,
    kind: DefinitionKind,
) -> Fields<'n> {
    let fields = reader.fields_of(owner, node, kind);
    for (row, entry) in fields.all_added() {
        match row.shape {
            BOOLEAN if entry.value.as_yaml_1_1_bool().is_none() => {
                reader.wrong_shape(entry, "`true` or `false`");
            }
            BOOLEAN => {}
            STRING if !entry.value.is_string() => {
                reader.report(reader.shape_error(entry, "a string").quote(&entry.value));
            }
            // The type of a policy has a message of its own.
            Shape { item: Item::Name(NameKind::Among([_])), .. } => {}
            Shape { container: Container::One, item: Item::Name(NameKind::Among(words)) } => {
                reader.one_of(Some(entry), words);
            }
            Shape { container: Container::List, item: Item::Name(NameKind::Among(words)) } => {
                reader.names(Some(entry)).iter().for_each(|it| reader.word_among(it, words));
            }
            _ => {}
        }
    }
    fields
}

/// The value of a keyname that takes a string, which [`fields`] has checked.
pub fn string(fields: &Fields, keyname: &str) -> Option<Name> {
    Name::of(&fields.get(keyname)?.value)
}

/// Checks that the value is an integer of `least` or more.
pub fn integer(reader: &mut Reader, entry: Option<&Entry>, least: i128) -> Option<i128> {
    let entry = entry?;
    let value = entry.value.as_yaml_1_1_integer().filter(|it| *it >= least);
    if value.is_none() {
        reader.wrong_shape(entry, &format!("an integer of {least} or more"));
    }
    value
}

pub fn is_number(node: &Node) -> bool {
    node.scalar_type() == Some(ScalarType::Float) || node.as_yaml_1_1_integer().is_some()
}

pub fn seconds(reader: &mut Reader, entry: Option<&Entry>) {
    let is_sound = |it: &Node| is_number(it) && it.text().is_some_and(|it| !it.starts_with('-'));
    if let Some(entry) = entry.filter(|it| !is_sound(&it.value)) {
        reader.wrong_shape(entry, "a number of seconds");
    }
}

/// Reports a word that came with a later version than the file's. `what` says what it is.
pub fn check_release(reader: &mut Reader, what: &str, name: &Name) {
    if let Some(release) = reader.dialect.later_release_of(name) {
        let message = format!("{} has no {what} `{name}`", reader.dialect.title);
        let error = Diagnostic::error(Rule::LaterKeyname, name.span(), message);
        reader.report(error.hint(format!("it came with {}", release.title)));
    }
}

/// A name that the text implies and does not spell, at the place that implies it.
pub fn implied_name(span: Span, text: &str) -> Option<Name> {
    Name::of(&Node::string(span, text))
}
