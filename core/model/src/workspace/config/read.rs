//! Reads the text of a config. A mistake costs only the setting that it is in.

use std::sync::Arc;

use toml::de::DeTable;
use toscope_base::diagnostic::{Rule, closest, list_names};
use toscope_base::limits;
use toscope_base::source::SourceFile;

use super::globs::Globs;
use super::import_map::Mapping;
use super::levels::{Level, Levels, is_adjustable};
use super::reader::{IMPORT_MAP, KEYS, Reader, Value, Word, misplaced, mistake, shown, suggest};
use super::settings::Config;
use super::statements::{SyntaxError, without_broken_statements};
use crate::workspace::location;

const PATH: &str = "a path in quotes";
const OVERRIDE_KEYS: [&str; 2] = ["paths", "rules"];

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

impl Reader<'_> {
    fn root(&mut self, table: &DeTable) {
        for (key, value) in self.entries(table) {
            match key.text {
                "exclude" => self.config.exclude = self.globs(key, value),
                "libraries" => self.config.libraries = self.globs(key, value),
                "import-paths" => {
                    for word in self.strings(key, value, PATH) {
                        let path = self.existing_path(word);
                        self.config.import_paths.extend(path);
                    }
                }
                IMPORT_MAP => self.import_map(key, value),
                "rules" => self.config.rules = self.levels(key, value),
                "overrides" => self.overrides(key, value),
                "views" => self.views(key, value),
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
        for word in self.strings(key, value, PATH) {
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
}
