//! Reads the text of a config. A mistake costs only the setting that it is in.

use std::ops::Range;
use std::sync::Arc;

use toml::Spanned;
use toml::de::{DeTable, DeValue};
use toscope_base::diagnostic::{Diagnostic, Rule, closest, excerpt, list_names};
use toscope_base::limits;
use toscope_base::source::{SourceFile, Span};

use super::globs::Globs;
use super::import_map::Mapping;
use super::levels::{Level, Levels, is_adjustable};
use super::settings::Config;
use super::statements::{SyntaxError, without_broken_statements};
use crate::workspace::location;

pub(super) const IMPORT_MAP: &str = "import-map";
const KEYS: [&str; 6] = ["exclude", "import-paths", "libraries", IMPORT_MAP, "rules", "overrides"];
const OVERRIDE_KEYS: [&str; 2] = ["paths", "rules"];

type Value<'a> = Spanned<DeValue<'a>>;

/// A key or a string, and its place.
#[derive(Clone, Copy)]
struct Word<'a> {
    text: &'a str,
    span: Span,
}

impl Config {
    pub(crate) fn read(source: Arc<SourceFile>) -> Self {
        let config = Self::empty(source.clone());
        let mut reader = Reader { source: &source, config, is_whole: true };
        if source.text().len() > limits::CONFIG_BYTES {
            let message = "the file is larger than the limit of 100 KB, and is not read";
            reader.report(mistake(source.span(0..0), message));
            return reader.config;
        }
        let (text, errors) = without_broken_statements(source.text());
        // What is left to find lies between statements, such as a key that is there twice.
        let (root, others) = DeTable::parse_recoverable(&text);
        let others = others.iter().map(|error| SyntaxError::of(error, 0));
        for SyntaxError { message, range } in errors.into_iter().chain(others) {
            reader.is_whole = false;
            reader
                .report(mistake(source.span(range), format!("this is not valid TOML: {message}")));
        }
        reader.root(root.get_ref());
        reader.config
    }
}

struct Reader<'a> {
    source: &'a SourceFile,
    config: Config,
    /// False after a syntax error, when what seems to be missing may well be written.
    is_whole: bool,
}

impl Reader<'_> {
    fn root(&mut self, table: &DeTable) {
        for (key, value) in self.entries(table) {
            match key.text {
                "exclude" => self.config.exclude = self.globs(key, value),
                "libraries" => self.config.libraries = self.globs(key, value),
                "import-paths" => {
                    for word in self.strings(key, value) {
                        let path = self.existing_path(word);
                        self.config.import_paths.extend(path);
                    }
                }
                IMPORT_MAP => self.import_map(key, value),
                "rules" => self.config.rules = self.levels(key, value),
                "overrides" => self.overrides(key, value),
                _ => self.unknown_key(key, &KEYS),
            }
        }
    }

    fn import_map(&mut self, key: Word, value: &Value) {
        for (prefix, target) in self.table(key, value) {
            if !Mapping::is_prefix(prefix.text) {
                let problem = mistake(prefix.span, format!("{} is not a URL", shown(prefix)));
                let example = "write `\"https://example.org/types\" = \"vendor/types\"`";
                self.report(problem.hint(misplaced(prefix).unwrap_or(example)));
            } else if let Some(word) = self.string(target, "the path of a folder")
                && let Some(folder) = self.existing_path(word)
            {
                self.config.import_map.push(Mapping { prefix: prefix.text.into(), folder });
            }
        }
    }

    fn overrides(&mut self, key: Word, value: &Value) {
        let Some(items) = value.get_ref().as_array() else {
            let problem = mistake(key.span, "`overrides` must be a list of tables");
            return self.report(problem.hint("start each with `[[overrides]]`"));
        };
        for item in items {
            let place = Word { text: "an override", span: self.span(item.span()) };
            let (mut paths, mut levels, before) = (None, None, self.config.problems.len());
            for (key, value) in self.table(place, item) {
                match key.text {
                    "paths" => paths = Some(self.globs(key, value)),
                    "rules" => levels = Some(self.levels(key, value)),
                    _ => self.unknown_key(key, &OVERRIDE_KEYS),
                }
            }
            if let Some(both) = paths.zip(levels) {
                self.config.overrides.push(both);
            } else if self.config.problems.len() == before && self.is_whole {
                self.report(mistake(place.span, "an override needs both `paths` and `rules`"));
            }
        }
    }

    fn levels(&mut self, key: Word, value: &Value) -> Levels {
        let mut levels = Levels::default();
        for (code, level) in self.table(key, value) {
            if let Some((rule, level)) = self.rule(code).zip(self.level(code, level)) {
                levels.set(rule, level);
            }
        }
        levels
    }

    fn rule(&mut self, code: Word) -> Option<Rule> {
        let problem = match Rule::from_code(code.text) {
            Some(rule) if is_adjustable(rule) => return Some(rule),
            Some(_) => mistake(code.span, format!("the level of {} cannot be set", shown(code)))
                .hint("it tells that toscope has not done all that it was asked to"),
            None => {
                let problem = mistake(code.span, format!("there is no rule {}", shown(code)));
                match (misplaced(code), closest(code.text, Rule::ALL.iter().map(|it| it.code()))) {
                    (Some(hint), _) => problem.hint(hint),
                    (None, Some(meant)) => suggest(problem, meant, meant),
                    (None, None) => problem,
                }
            }
        };
        self.report(problem);
        None
    }

    fn level(&mut self, code: Word, value: &Value) -> Option<Level> {
        if misplaced(code).is_some() {
            return None;
        }
        let word = self.string(value, "a level, such as `\"off\"`")?;
        if let Some((_, level)) = Level::NAMES.iter().find(|(name, _)| *name == word.text) {
            return Some(*level);
        }
        let names = Level::NAMES.map(|(name, _)| name);
        let problem = mistake(word.span, format!("there is no level {}", shown(word)));
        let longer = names.into_iter().find(|it| word.text.len() > 2 && it.starts_with(word.text));
        self.report(match closest(word.text, names).or(longer) {
            Some(meant) => suggest(problem, meant, &format!("\"{meant}\"")),
            None => problem.hint(format!("a level is {}", list_names(names, "or"))),
        });
        None
    }

    fn globs(&mut self, key: Word, value: &Value) -> Globs {
        let mut globs = Globs::default();
        for word in self.strings(key, value) {
            if let Some(Err(reason)) = self.inner_path(word).map(|pattern| globs.add(&pattern)) {
                self.report(mistake(word.span, format!("{} is no pattern: {reason}", shown(word))));
            }
        }
        globs
    }

    /// As a path of the workspace, which has yet to say whether it exists.
    fn existing_path(&mut self, word: Word) -> Option<String> {
        let inner = self.inner_path(word)?;
        let path = location::join(&self.config.folder, &format!("./{inner}"));
        self.config.named_paths.push((path.clone(), word.span));
        Some(path)
    }

    /// Normalized, and from the config's folder.
    fn inner_path(&mut self, word: Word) -> Option<String> {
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

    fn unknown_key(&mut self, key: Word, known: &[&str]) {
        let problem = mistake(key.span, format!("there is no setting {} here", shown(key)));
        self.report(match (closest(key.text, known.iter().copied()), misplaced(key)) {
            (Some(meant), _) => suggest(problem, meant, meant),
            (None, Some(hint)) => problem.hint(hint),
            _ if Rule::from_code(key.text).is_some() => problem.hint("levels are set in `rules`"),
            _ => problem.hint(format!("there are {}", list_names(known.iter().copied(), "and"))),
        });
    }

    fn table<'v, 'i>(&mut self, key: Word, value: &'v Value<'i>) -> Vec<(Word<'v>, &'v Value<'i>)> {
        let Some(table) = value.get_ref().as_table() else {
            self.wrong_type(value, &format!("a table for {}", shown(key)));
            return Vec::new();
        };
        self.entries(table)
    }

    fn entries<'v, 'i>(&self, table: &'v DeTable<'i>) -> Vec<(Word<'v>, &'v Value<'i>)> {
        let entries = table.iter().map(|(key, value)| {
            (Word { text: key.get_ref().as_ref(), span: self.span(key.span()) }, value)
        });
        entries.collect()
    }

    fn strings<'v>(&mut self, key: Word, value: &'v Value) -> Vec<Word<'v>> {
        let Some(items) = value.get_ref().as_array() else {
            self.wrong_type(value, &format!("a list in `[ ]` for {}", shown(key)));
            return Vec::new();
        };
        items.iter().filter_map(|item| self.string(item, "a path in quotes")).collect()
    }

    fn string<'v>(&mut self, value: &'v Value, wanted: &str) -> Option<Word<'v>> {
        let Some(text) = value.get_ref().as_str() else {
            self.wrong_type(value, wanted);
            return None;
        };
        Some(Word { text, span: self.span(value.span()) })
    }

    fn wrong_type(&mut self, value: &Value, wanted: &str) {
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

    fn report(&mut self, problem: Diagnostic) {
        self.config.problems.push(problem);
    }

    fn span(&self, range: Range<usize>) -> Span {
        self.source.span(range)
    }
}

fn mistake(span: Span, message: impl Into<String>) -> Diagnostic {
    Diagnostic::error(Rule::InvalidConfig, span, message)
}

fn suggest(problem: Diagnostic, meant: &str, spelling: &str) -> Diagnostic {
    let span = problem.span;
    problem.hint(format!("did you mean `{meant}`?")).fix(
        format!("Change to `{meant}`"),
        span,
        spelling,
    )
}

/// In TOML, all that follows a table's header belongs to that table.
fn misplaced(key: Word) -> Option<&'static str> {
    KEYS.contains(&key.text).then_some("this setting must stand above the first `[table]`")
}

fn shown(word: Word) -> String {
    format!("`{}`", excerpt(word.text, 120))
}
