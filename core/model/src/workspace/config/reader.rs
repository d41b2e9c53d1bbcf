//! Takes values of the wanted shape from the TOML of a config, and reports the others.

use std::ops::Range;

use toml::Spanned;
use toml::de::{DeTable, DeValue};
use toscope_base::diagnostic::{Diagnostic, Rule, closest, excerpt, list_names};
use toscope_base::source::{SourceFile, Span};

use super::settings::Config;
use crate::workspace::location;

pub(super) const IMPORT_MAP: &str = "import-map";
pub(super) const KEYS: [&str; 7] =
    ["exclude", "import-paths", "libraries", IMPORT_MAP, "rules", "overrides", "views"];

pub(super) type Value<'a> = Spanned<DeValue<'a>>;

/// A key or a string, and its place.
#[derive(Clone, Copy)]
pub(super) struct Word<'a> {
    pub text: &'a str,
    pub span: Span,
}

pub(super) struct Reader<'a> {
    pub source: &'a SourceFile,
    pub config: Config,
    /// False after a syntax error, when what seems to be missing may well be written.
    pub is_whole: bool,
}

impl Reader<'_> {
    /// Normalized, and from the config's folder.
    pub fn inner_path(&mut self, word: Word) -> Option<String> {
        let path = location::normalize(word.text);
        let (fault, hint) = if location::is_url(word.text) {
            ("is a URL, not a path", "a config downloads nothing; name a copy in its folder")
        } else if word.text.is_empty() {
            ("is empty", "write `.` for the config's own folder")
        } else if path.starts_with('/') || path.get(1..2) == Some(":") {
            ("is an absolute path", "paths start from the config's own folder")
        } else if path.split('/').next() == Some("..") {
            ("leads out of the config's folder", "only a flag can name what lies outside")
        } else {
            return Some(path);
        };
        let subject = if word.text.is_empty() { "the path".into() } else { shown(word) };
        self.report(mistake(word.span, format!("{subject} {fault}")).hint(hint));
        None
    }

    pub fn unknown_key(&mut self, key: Word, known: &[&str]) {
        let problem = mistake(key.span, format!("there is no setting {} here", shown(key)));
        self.report(match (closest(key.text, known.iter().copied()), misplaced(key)) {
            (Some(meant), _) => suggest(problem, meant, meant),
            (None, Some(hint)) => problem.hint(hint),
            _ if Rule::from_code(key.text).is_some() => problem.hint("levels are set in `rules`"),
            _ => problem.hint(format!("there are {}", list_names(known.iter().copied(), "and"))),
        });
    }

    pub fn table<'v, 'i>(
        &mut self,
        key: Word,
        value: &'v Value<'i>,
    ) -> Vec<(Word<'v>, &'v Value<'i>)> {
        let Some(table) = value.get_ref().as_table() else {
            self.wrong_type(value, &format!("a table for {}", shown(key)));
            return Vec::new();
        };
        self.entries(table)
    }

    pub fn entries<'v, 'i>(&self, table: &'v DeTable<'i>) -> Vec<(Word<'v>, &'v Value<'i>)> {
        let entries = table.iter().map(|(key, value)| {
            (Word { text: key.get_ref().as_ref(), span: self.span(key.span()) }, value)
        });
        entries.collect()
    }

    pub fn strings<'v>(&mut self, key: Word, value: &'v Value, wanted: &str) -> Vec<Word<'v>> {
        let Some(items) = value.get_ref().as_array() else {
            self.wrong_type(value, &format!("a list in `[ ]` for {}", shown(key)));
            return Vec::new();
        };
        items.iter().filter_map(|item| self.string(item, wanted)).collect()
    }

    pub fn string<'v>(&mut self, value: &'v Value, wanted: &str) -> Option<Word<'v>> {
        let Some(text) = value.get_ref().as_str() else {
            self.wrong_type(value, wanted);
            return None;
        };
        Some(Word { text, span: self.span(value.span()) })
    }

    pub fn wrong_type(&mut self, value: &Value, wanted: &str) {
        let found = match value.get_ref() {
            DeValue::String(_) => "a string",
            DeValue::Integer(_) | DeValue::Float(_) => "a number",
            DeValue::Boolean(_) => "a boolean",
            DeValue::Datetime(_) => "a date",
            DeValue::Array(_) => "a list",
            DeValue::Table(_) => "a table",
        };
        let message = format!("expected {wanted}, but this is {found}");
        self.report(mistake(self.span(value.span()), message));
    }

    pub fn report(&mut self, problem: Diagnostic) {
        self.config.problems.push(problem);
    }

    pub fn span(&self, range: Range<usize>) -> Span {
        self.source.span(range)
    }
}

pub(super) fn mistake(span: Span, message: impl Into<String>) -> Diagnostic {
    Diagnostic::error(Rule::InvalidConfig, span, message)
}

pub(super) fn suggest(problem: Diagnostic, meant: &str, spelling: &str) -> Diagnostic {
    let span = problem.span;
    problem.hint(format!("did you mean `{meant}`?")).fix(
        format!("Change to `{meant}`"),
        span,
        spelling,
    )
}

/// In TOML, all that follows a table's header belongs to that table.
pub(super) fn misplaced(key: Word) -> Option<&'static str> {
    KEYS.contains(&key.text).then_some("this setting must stand above the first `[table]`")
}

pub(super) fn shown(word: Word) -> String {
    format!("`{}`", excerpt(word.text, 120))
}
