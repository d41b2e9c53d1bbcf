//! Sorts the entries of a map by the keynames that its kind of definition has.

use toscope_base::diagnostic::{Diagnostic, Rule, Severity, closest, list_names};
use toscope_base::source::Span;
use toscope_yaml::{Entry, Name, Node, Suggest};

use super::keynames::{Fate, Key, Keynames, Standing, is_extension};
use super::reader::Reader;
use crate::dialect::{Dialect, StandardVersion};

/// The entries of one definition. A misspelt keyname counts as the one that was meant, so that
/// one mistake gives one message.
pub(super) struct Fields<'n> {
    keynames: &'static Keynames,
    found: Vec<(&'static str, &'n Entry)>,
    /// Where a missing keyname is reported.
    owner: Span,
    /// Something in it was not understood, which may be why a keyname seems to be missing.
    pub has_errors: bool,
}

impl<'n> Fields<'n> {
    /// An entry with a null value counts as absent: real files are full of empty sections.
    pub fn get(&self, name: &str) -> Option<&'n Entry> {
        self.written(name).filter(|entry| !entry.value.is_null())
    }

    pub fn written(&self, name: &str) -> Option<&'n Entry> {
        self.found.iter().find(|(key, _)| *key == name).map(|(_, entry)| *entry)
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

impl Reader<'_> {
    /// Reads the value of `entry`, which should be a map with these keynames.
    pub fn fields<'n>(&mut self, entry: &'n Entry, keynames: &'static Keynames) -> Fields<'n> {
        self.fields_of(entry.key.span(), &entry.value, keynames)
    }

    pub fn fields_of<'n>(
        &mut self,
        owner: Span,
        node: &'n Node,
        keynames: &'static Keynames,
    ) -> Fields<'n> {
        let mut fields = self.fields_among(owner, node.entries().unwrap_or_default(), keynames);
        if node.entries().is_none() && !node.is_null() {
            let message = format!(
                "{} is a map, but this is {}",
                keynames.what(self.dialect),
                node.describe()
            );
            let span = if node.scalar().is_some() { node.span() } else { owner };
            self.report(
                self.with_colon_hint(Diagnostic::error(Rule::WrongShape, span, message), node),
            );
            fields.has_errors = true;
        }
        fields
    }

    pub fn fields_among<'n>(
        &mut self,
        owner: Span,
        entries: impl IntoIterator<Item = &'n Entry>,
        keynames: &'static Keynames,
    ) -> Fields<'n> {
        let mut fields = Fields { keynames, found: Vec::new(), owner, has_errors: false };
        let mut unknown = Vec::new();
        for entry in entries {
            let text = entry.key.text();
            match keynames.readable(self.dialect).find(|key| Some(key.name) == text) {
                Some(key) if self.dialect.is_2_0() => self.take_in_2_0(key, entry, &mut fields),
                Some(key) => {
                    self.check_standing(key, entry, keynames);
                    fields.found.push((key.name, entry));
                }
                // 2.0, Common Keynames: every definition may have these two.
                None if self.dialect.is_2_0() && text == Some("description") => {
                    _ = self.text(Some(entry))
                }
                None if self.dialect.is_2_0() && text == Some("metadata") => self.metadata(entry),
                None => unknown.push(entry),
            }
        }
        for entry in unknown {
            match self.unknown_keyname(entry, &fields) {
                Some(meant) => fields.found.push((meant, entry)),
                None => fields.has_errors = true,
            }
        }
        fields
    }

    pub fn required<'n>(&mut self, fields: &Fields<'n>, name: &str) -> Option<&'n Entry> {
        let entry = fields.get(name);
        if entry.is_none() && !fields.has_errors {
            self.report(match fields.written(name) {
                Some(empty) => {
                    let message = format!("`{name}` needs a value");
                    Diagnostic::error(Rule::MissingKeyname, empty.key.span(), message)
                }
                None => {
                    let message = format!(
                        "{} needs the keyname `{name}`",
                        fields.keynames.what(self.dialect)
                    );
                    Diagnostic::error(Rule::MissingKeyname, fields.owner, message)
                }
            });
        }
        entry
    }

    fn take_in_2_0<'n>(&mut self, key: &Key, entry: &'n Entry, fields: &mut Fields<'n>) {
        let (name, span) = (key.name, entry.key.span());
        let absent = format!(
            "{} has no keyname `{name}` in {}",
            fields.keynames.what(self.dialect),
            self.dialect.title
        );
        let outdated = Diagnostic::error(Rule::OutdatedForm, span, absent);
        match key.fate {
            Fate::Tolerated(hint) => self.report(outdated.at_most(Severity::Warning).hint(hint)),
            Fate::Renamed(new) => {
                let error = outdated.hint(format!("it is called `{new}` now"));
                self.report(error.fix(format!("Change to `{new}`"), span, new));
            }
            Fate::Gone(hint) => return self.report(outdated.hint(hint)),
            // Null is a value of its own, and neither an empty map nor an empty list.
            _ if entry.value.is_null()
                && !["default", "value", "tosca_definitions_version"].contains(&name) =>
            {
                let error =
                    Diagnostic::error(Rule::WrongShape, span, format!("`{name}` has no value"));
                self.report(error.hint("give it one, or leave the keyname out"));
                fields.has_errors = true;
            }
            _ => {}
        }
        fields.found.push((name, entry));
    }

    fn check_standing(&mut self, key: &Key, entry: &Entry, keynames: &Keynames) {
        let (Key { name, standing, .. }, span, dialect) = (key, entry.key.span(), self.dialect);
        let (what, title) = (keynames.what(self.dialect), dialect.title);
        let absent = || format!("{what} has no keyname `{name}` in {title}");
        let came_with = |level: StandardVersion| format!("it came with {}", level.dialect().title);
        let problem = match *standing {
            _ if dialect.draft_forms => return,
            Standing::Since(level) if dialect.standard < level => {
                Diagnostic::error(Rule::LaterKeyname, span, absent()).hint(came_with(level))
            }
            Standing::Habit(Some(level)) if dialect.standard < level => {
                Diagnostic::warning(Rule::LaterKeyname, span, absent()).hint(came_with(level))
            }
            Standing::Habit(None) => Diagnostic::warning(Rule::NonstandardForm, span, absent())
                .hint("some tools accept it, and others do not"),
            Standing::Until(level) if level <= dialect.standard => {
                let message = format!("`{name}` in {what} is deprecated in {title}");
                Diagnostic::warning(Rule::DeprecatedForm, span, message)
            }
            _ => return,
        };
        self.report(problem);
    }

    /// Reports it, and returns the keyname that was meant if that is plain: none, for an extension.
    fn unknown_keyname(&mut self, entry: &Entry, fields: &Fields) -> Option<&'static str> {
        let (what, stray) = (fields.keynames.what(self.dialect), &fields.keynames.stray);
        let name = self.key_name(entry)?;
        let error = unknown_keyname(&name, what);
        let keys = fields.keynames.keys;
        if keys.iter().any(|key| key.name == name.as_str() && key.is_new_in_2_0()) {
            let old = keys
                .iter()
                .find(|key| matches!(key.fate, Fate::Renamed(new) if new == name.as_str()));
            let instead = old.map(|old| format!("; {} has `{}`", self.dialect.title, old.name));
            let error =
                error.hint(format!("it came with TOSCA 2.0{}", instead.unwrap_or_default()));
            self.report(match old.filter(|old| fields.written(old.name).is_none()) {
                Some(old) => error.replace_name(&name, old.name),
                None => error,
            });
            return None;
        }
        if self.dialect.allows_tool_extensions() && is_extension(&name) {
            let warning = error.at_most(Severity::Warning).with_rule(Rule::NonstandardForm);
            self.report(warning.hint("it looks like one tool's extension, and is passed over"));
            return Some("");
        }
        if fields.keynames.has(&name, self.dialect) {
            self.report(error.hint("only the drafts before TOSCA 1.0 and Alien4Cloud have it"));
            return None;
        }
        let free = |key: &&str| fields.written(key).is_none();
        let standard = || fields.keynames.standard(self.dialect);
        let meant = closest(&name, standard().filter(free)).or_else(|| {
            closest(&name, fields.keynames.readable(self.dialect).map(|key| key.name).filter(free))
        });
        self.report(match (meant, stray) {
            (Some(meant), _) => error.suggest(&name, meant),
            (None, Some(stray)) => error.hint(*stray),
            (None, None) => {
                error.hint(format!("its keynames are {}", list_names(standard(), "and")))
            }
        });
        meant
    }
}

fn unknown_keyname(name: &Name, what: &str) -> Diagnostic {
    Diagnostic::error(Rule::UnknownKeyname, name.span(), format!("{what} has no keyname `{name}`"))
}
