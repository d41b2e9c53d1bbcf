//! Sorts the entries of a map by its keynames, and reports those that are wrong in the dialect.

use toscope_base::diagnostic::{Diagnostic, Rule, Severity, closest, list_names};
use toscope_base::source::Span;
use toscope_yaml::{Entry, Node, Suggest};

use super::fields::Fields;
use super::reader::Reader;
use crate::dialect::Tolerance;
use crate::grammar::keynames::Keynames;
use crate::grammar::keynames::is_tool_extension;
use crate::keynames::{Availability, DefinitionKind, Keyname, V2Status};
use crate::standard_version::StandardVersion;

impl Reader<'_> {
    /// Reads the value of `entry`, which should be a map of this kind.
    pub fn fields<'n>(&mut self, entry: &'n Entry, kind: DefinitionKind) -> Fields<'n> {
        self.fields_of(entry.key.span(), &entry.value, kind)
    }

    pub fn fields_of<'n>(
        &mut self,
        owner: Span,
        node: &'n Node,
        kind: DefinitionKind,
    ) -> Fields<'n> {
        let mut fields = self.fields_among(owner, node.entries().unwrap_or_default(), kind);
        if node.entries().is_none() && !node.is_null() {
            let message =
                format!("{} is a map, but this is {}", fields.keynames.what(), node.describe());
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
        kind: DefinitionKind,
    ) -> Fields<'n> {
        let keynames = self.keynames(kind);
        let mut fields = Fields::new(keynames, owner);
        let mut unknown = Vec::new();
        for entry in entries {
            let text = entry.key.text();
            match text.and_then(|it| keynames.get(it)) {
                Some(row) if self.dialect.is_2_0() => self.take_in_2_0(row, entry, &mut fields),
                Some(row) => {
                    self.check_availability(row, entry, keynames);
                    fields.insert(row, entry);
                }
                // 2.0, Common Keynames: every definition may have these two.
                None if self.dialect.is_2_0() && text == Some("description") => {
                    _ = self.text(Some(entry))
                }
                None if self.dialect.is_2_0() && text == Some("metadata") => self.metadata(entry),
                None if self.dialect.is_merge_directive(&entry.key) => fields.has_errors = true,
                None => unknown.push(entry),
            }
        }
        for entry in unknown {
            match self.unknown_keyname(entry, &fields) {
                UnknownKey::TypoOf(row) => fields.insert(row, entry),
                UnknownKey::ToolExtension => {}
                UnknownKey::Other => fields.has_errors = true,
            }
        }
        fields
    }

    /// A keyname that a vendor has removed is not asked for.
    pub fn required<'n>(&mut self, fields: &Fields<'n>, name: &str) -> Option<&'n Entry> {
        let entry = fields.get(name);
        if entry.is_none() && !fields.has_errors && fields.keynames.get(name).is_some() {
            self.report(match fields.written(name) {
                Some(empty) => {
                    let message = format!("`{name}` needs a value");
                    Diagnostic::error(Rule::MissingKeyname, empty.key.span(), message)
                }
                None => {
                    let message = format!("{} needs the keyname `{name}`", fields.keynames.what());
                    Diagnostic::error(Rule::MissingKeyname, fields.owner, message)
                }
            });
        }
        entry
    }

    fn take_in_2_0<'n>(
        &mut self,
        row: &'static Keyname,
        entry: &'n Entry,
        fields: &mut Fields<'n>,
    ) {
        let (name, span) = (row.name, entry.key.span());
        let absent =
            format!("{} has no keyname `{name}` in {}", fields.keynames.what(), self.dialect.title);
        let outdated = Diagnostic::error(Rule::OutdatedForm, span, absent);
        match row.v2_status {
            V2Status::Tolerated(hint) => {
                self.report(outdated.at_most(Severity::Warning).hint(hint))
            }
            V2Status::Renamed(new) => {
                let error = outdated.hint(format!("it is called `{new}` now"));
                self.report(error.safe_fix(format!("Change to `{new}`"), span, new));
            }
            V2Status::Removed(hint) => return self.report(outdated.hint(hint)),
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
        fields.insert(row, entry);
    }

    fn check_availability(&mut self, row: &Keyname, entry: &Entry, keynames: Keynames) {
        let (name, span, dialect) = (row.name, entry.key.span(), self.dialect);
        let (what, title) = (keynames.what(), dialect.title);
        let absent = || format!("{what} has no keyname `{name}` in {title}");
        let came_with = |version: StandardVersion| format!("it came with {}", version.title());
        let problem = match row.availability {
            _ if dialect.tolerates(Tolerance::KeynamesOfAnyVersion) => return,
            Availability::Since(version) if dialect.standard < version => {
                Diagnostic::error(Rule::LaterKeyname, span, absent()).hint(came_with(version))
            }
            // Cloudify takes a keyname without a value for one that is not there.
            Availability::SinceRelease(first)
                if dialect.release < first.number && !entry.value.is_null() =>
            {
                let hint = format!("it came with {}", first.title);
                Diagnostic::error(Rule::LaterKeyname, span, absent()).hint(hint)
            }
            Availability::NonstandardBefore(version) if dialect.standard < version => {
                Diagnostic::warning(Rule::LaterKeyname, span, absent()).hint(came_with(version))
            }
            Availability::Nonstandard => Diagnostic::warning(Rule::NonstandardForm, span, absent())
                .hint("some tools accept it, and others do not"),
            Availability::DeprecatedIn(version) if version <= dialect.standard => {
                let message = format!("`{name}` in {what} is deprecated in {title}");
                Diagnostic::warning(Rule::DeprecatedForm, span, message)
            }
            _ => return,
        };
        self.report(problem);
    }

    fn unknown_keyname(&mut self, entry: &Entry, fields: &Fields) -> UnknownKey {
        let keynames = fields.keynames;
        let table = keynames.kind().table();
        let Some(name) = self.key_name(entry) else { return UnknownKey::Other };
        let message = format!("{} has no keyname `{name}`", keynames.what());
        let error = Diagnostic::error(Rule::UnknownKeyname, name.span(), message);
        let is_of_2_0 = |row: &Keyname| row.name == name.as_str() && row.is_new_in_2_0();
        if !self.dialect.is_2_0() && !keynames.is_replaced() && table.rows.iter().any(is_of_2_0) {
            let is_old = |row: &&Keyname| matches!(row.v2_status, V2Status::Renamed(new) if new == name.as_str());
            let old = table.rows.iter().find(is_old);
            let instead = old.map(|old| format!("; {} has `{}`", self.dialect.title, old.name));
            let error =
                error.hint(format!("it came with TOSCA 2.0{}", instead.unwrap_or_default()));
            self.report(match old.filter(|old| !fields.contains(old.name)) {
                Some(old) => error.replace_name(&name, old.name),
                None => error,
            });
            return UnknownKey::Other;
        }
        if self.dialect.allows_tool_extensions() && is_tool_extension(&name) {
            let warning = error.at_most(Severity::Warning).with_rule(Rule::NonstandardForm);
            self.report(warning.hint("it looks like one tool's extension, and is passed over"));
            return UnknownKey::ToolExtension;
        }
        if let Some((extension, _)) = keynames.recognized(&name) {
            self.report(error.hint(extension.hint_elsewhere));
            return UnknownKey::Other;
        }
        let is_unused = |key: &&str| !fields.contains(key);
        let meant = closest(&name, keynames.listed().filter(is_unused))
            .or_else(|| closest(&name, keynames.readable().map(|it| it.name).filter(is_unused)));
        self.report(match (meant, table.unknown_key_hint.filter(|_| !keynames.is_replaced())) {
            (Some(meant), _) => error.suggest(&name, meant),
            (None, Some(hint)) => error.hint(hint),
            (None, None) => {
                error.hint(format!("its keynames are {}", list_names(keynames.listed(), "and")))
            }
        });
        meant.and_then(|it| keynames.get(it)).map_or(UnknownKey::Other, UnknownKey::TypoOf)
    }
}

/// What a key that is no keyname turns out to be, once it is reported.
enum UnknownKey {
    TypoOf(&'static Keyname),
    ToolExtension,
    Other,
}
