//! Sorts the entries of a map by the keynames that its kind of definition has.

use super::reader::Reader;
use crate::diagnostic::{Diagnostic, Rule, Severity, closest, list_names};
use crate::dialect::{Dialect, Level};
use crate::source::Span;
use crate::yaml::{Entry, Name, Node};

/// The keynames of one kind of definition.
pub(super) struct Keynames {
    /// For messages, with its article: "a node template".
    pub what: &'static str,
    pub keys: &'static [Key],
    /// Where a key that is none of these probably belongs.
    pub stray: Option<&'static str>,
}

pub(super) struct Key {
    name: &'static str,
    standing: Standing,
}

#[derive(Clone, Copy)]
enum Standing {
    Since(Level),
    /// Only in dialects with the drafts' forms.
    Draft,
    /// In no standard or only in a later one, but real tools take it and its meaning is clear.
    Habit(Option<Level>),
    /// Gone from the standard at this level.
    Until(Level),
}

pub(super) const fn keynames(what: &'static str, keys: &'static [Key]) -> Keynames {
    Keynames { what, keys, stray: None }
}

pub(super) const fn key(name: &'static str) -> Key {
    since(Level::V1_0, name)
}

pub(super) const fn since(level: Level, name: &'static str) -> Key {
    Key { name, standing: Standing::Since(level) }
}

pub(super) const fn draft(name: &'static str) -> Key {
    Key { name, standing: Standing::Draft }
}

pub(super) const fn habit(name: &'static str) -> Key {
    Key { name, standing: Standing::Habit(None) }
}

pub(super) const fn habit_before(level: Level, name: &'static str) -> Key {
    Key { name, standing: Standing::Habit(Some(level)) }
}

pub(super) const fn deprecated_in(level: Level, name: &'static str) -> Key {
    Key { name, standing: Standing::Until(level) }
}

impl Keynames {
    pub fn has(&self, name: &str) -> bool {
        self.keys.iter().any(|key| key.name == name)
    }

    /// The keyname that `name` is, or is a slip for.
    pub fn meant_by(&self, name: &str, dialect: &Dialect) -> Option<&'static str> {
        let exact = self.keys.iter().find(|key| key.name == name).map(|key| key.name);
        exact.or_else(|| closest(name, self.readable(dialect).map(|key| key.name)))
    }

    fn readable(&self, dialect: &Dialect) -> impl Iterator<Item = &Key> {
        let draft_forms = dialect.draft_forms;
        self.keys.iter().filter(move |key| draft_forms || !matches!(key.standing, Standing::Draft))
    }

    fn standard(&self, dialect: &Dialect) -> impl Iterator<Item = &'static str> {
        let level = dialect.level;
        self.keys.iter().filter_map(move |key| match key.standing {
            Standing::Since(first) | Standing::Habit(Some(first)) if first <= level => {
                Some(key.name)
            }
            Standing::Until(gone) if level < gone => Some(key.name),
            _ => None,
        })
    }
}

/// The entries of one definition. A misspelt keyname counts as the one that was meant, so that
/// one mistake gives one message.
pub(super) struct Fields<'n> {
    keynames: &'static Keynames,
    found: Vec<(&'static str, &'n Entry)>,
    /// Where a missing keyname is reported.
    owner: Span,
    /// Something in it was not understood, which may be why a keyname seems to be missing.
    pub garbled: bool,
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
            let message = format!("{} is a map, but this is {}", keynames.what, node.describe());
            let span = if node.scalar().is_some() { node.span() } else { owner };
            self.report(
                self.with_colon_hint(Diagnostic::error(Rule::WrongShape, span, message), node),
            );
            fields.garbled = true;
        }
        fields
    }

    pub fn fields_among<'n>(
        &mut self,
        owner: Span,
        entries: impl IntoIterator<Item = &'n Entry>,
        keynames: &'static Keynames,
    ) -> Fields<'n> {
        let mut fields = Fields { keynames, found: Vec::new(), owner, garbled: false };
        let mut unknown = Vec::new();
        for entry in entries {
            let text = entry.key.text();
            match keynames.readable(self.dialect).find(|key| Some(key.name) == text) {
                Some(key) => {
                    self.check_standing(key, entry, keynames);
                    fields.found.push((key.name, entry));
                }
                None => unknown.push(entry),
            }
        }
        for entry in unknown {
            match self.unknown_keyname(entry, &fields) {
                Some(meant) => fields.found.push((meant, entry)),
                None => fields.garbled = true,
            }
        }
        fields
    }

    pub fn required<'n>(&mut self, fields: &Fields<'n>, name: &str) -> Option<&'n Entry> {
        let entry = fields.get(name);
        if entry.is_none() && !fields.garbled {
            self.report(match fields.written(name) {
                Some(empty) => {
                    let message = format!("`{name}` needs a value");
                    Diagnostic::error(Rule::MissingKeyname, empty.key.span(), message)
                }
                None => {
                    let message = format!("{} needs the keyname `{name}`", fields.keynames.what);
                    Diagnostic::error(Rule::MissingKeyname, fields.owner, message)
                }
            });
        }
        entry
    }

    fn check_standing(&mut self, key: &Key, entry: &Entry, keynames: &Keynames) {
        let (Key { name, standing }, span, dialect) = (key, entry.key.span(), self.dialect);
        let (what, title) = (keynames.what, dialect.title);
        let absent = || format!("{what} has no keyname `{name}` in {title}");
        let came_with = |level: Level| format!("it came with {}", level.dialect().title);
        let problem = match *standing {
            _ if dialect.draft_forms => return,
            Standing::Since(level) if dialect.level < level => {
                Diagnostic::error(Rule::LaterKeyname, span, absent()).hint(came_with(level))
            }
            Standing::Habit(Some(level)) if dialect.level < level => {
                Diagnostic::warning(Rule::LaterKeyname, span, absent()).hint(came_with(level))
            }
            Standing::Habit(None) => Diagnostic::warning(Rule::NonstandardForm, span, absent())
                .hint("some tools accept it, and others do not"),
            Standing::Until(level) if level <= dialect.level => {
                let message = format!("`{name}` in {what} is deprecated in {title}");
                Diagnostic::warning(Rule::DeprecatedForm, span, message)
            }
            _ => return,
        };
        self.report(problem);
    }

    /// Reports it, and returns the keyname that was meant if that is plain: none, for an extension.
    fn unknown_keyname(&mut self, entry: &Entry, fields: &Fields) -> Option<&'static str> {
        let Keynames { what, stray, .. } = fields.keynames;
        let name = self.key_name(entry)?;
        let error = unknown_keyname(&name, what);
        if is_extension(&name) {
            let warning =
                Diagnostic { rule: Rule::NonstandardForm, ..error.at_most(Severity::Warning) };
            self.report(warning.hint("it looks like one tool's extension, and is passed over"));
            return Some("");
        }
        if fields.keynames.has(&name) {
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

/// Whether a key is spelled as tools spell those that they add for themselves.
pub(super) fn is_extension(key: &str) -> bool {
    key.starts_with('_') || key.starts_with("x-")
}
