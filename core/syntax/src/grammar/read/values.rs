//! Reads the values that all definitions are made of: names, texts, booleans and lists.

use toscope_base::TypeKind;
use toscope_base::diagnostic::{Diagnostic, Rule, closest, excerpt, list_names};
use toscope_yaml::{Entry, Name, Node, ScalarStyle, ScalarType, Suggest, rearrange};

use super::fields::Fields;
use super::reader::Reader;
use crate::dialect::Tolerance;
use crate::keynames::SCOPES;

impl Reader<'_> {
    /// Reports that the value of `entry` is not what its keyname takes.
    pub fn wrong_shape(&mut self, entry: &Entry, expected: &str) {
        let problem = self.shape_error(entry, expected);
        self.report(problem);
    }

    pub fn shape_error(&self, entry: &Entry, expected: &str) -> Diagnostic {
        let key = excerpt(entry.key.text().unwrap_or_default(), 120);
        let message = format!("`{key}` takes {expected}, but this is {}", entry.value.describe());
        self.with_colon_hint(
            Diagnostic::error(Rule::WrongShape, entry.error_span(), message),
            &entry.value,
        )
    }

    /// `key:value` is a string to YAML, and so is a key that is not yet followed by its colon.
    pub fn with_colon_hint(&self, problem: Diagnostic, node: &Node) -> Diagnostic {
        let plain = node
            .scalar()
            .filter(|it| it.style == ScalarStyle::Plain && it.ty == ScalarType::String);
        if plain.is_none() || node.alias_target().is_some() {
            return problem;
        }
        let (span, written) = (node.span(), self.file.slice(node.span()));
        let line = self.file.line_range(self.file.line_of(span.start as usize));
        let before = self.file.text()[line.start..span.start as usize].trim();
        match written.find(':') {
            _ if !matches!(before, "" | "-") => problem,
            Some(colon) if written[colon..].starts_with("://") => problem,
            Some(colon) if written[..colon].contains(' ') => {
                problem.hint("a key needs a colon after it")
            }
            Some(colon) => {
                let after = span.start as usize + colon + 1;
                let problem = problem.hint("a key needs a space after its colon");
                problem.fix("Add the space", self.file.span(after..after), " ")
            }
            None if before.is_empty() => problem.hint("a key needs a colon after it"),
            None => problem,
        }
    }

    pub fn key_name(&mut self, entry: &Entry) -> Option<Name> {
        self.item_name(&entry.key)
    }

    pub fn name(&mut self, entry: Option<&Entry>) -> Option<Name> {
        let name = self.scalar(entry, "a name")?;
        if self.dialect.has_exact_types() && name.is_empty() {
            self.wrong_shape(entry?, "a name");
            return None;
        }
        Some(name)
    }

    pub fn text(&mut self, entry: Option<&Entry>) -> Option<Name> {
        self.scalar(entry, "a string")
    }

    fn scalar(&mut self, entry: Option<&Entry>, expected: &str) -> Option<Name> {
        let entry = entry?;
        if entry.value.scalar().is_none() {
            self.wrong_shape(entry, expected);
        } else if self.dialect.has_exact_types() && !entry.value.is_string() {
            self.report(self.shape_error(entry, expected).quote(&entry.value));
            return None;
        }
        Name::of(&entry.value)
    }

    pub fn boolean(&mut self, entry: Option<&Entry>) -> Option<bool> {
        let entry = entry?;
        let scalar = entry.value.scalar();
        let exact = self.dialect.has_exact_types();
        let spelled = scalar.filter(|it| !exact || matches!(&*it.text, "true" | "false"));
        if let Some(value) = spelled.and_then(|scalar| scalar.as_bool()) {
            return Some(value);
        }
        let Some(meant) = scalar.and_then(|scalar| scalar.as_loose_bool()) else {
            self.wrong_shape(entry, "`true` or `false`");
            return None;
        };
        if exact {
            let mut error = self.shape_error(entry, "`true` or `false`");
            if let Some(written) = scalar.filter(|it| it.ty == ScalarType::Boolean) {
                let (title, written) = (self.dialect.title, &written.text);
                error = error.with_message(format!("{title} spells it `{meant}`, not `{written}`"));
            }
            self.report(error.safe_fix(
                format!("Change to `{meant}`"),
                entry.error_span(),
                meant.to_string(),
            ));
        } else if !self.dialect.untyped_scalars {
            let message = format!("YAML 1.2 reads this as {}", entry.value.describe());
            let warning = Diagnostic::warning(Rule::NonstandardForm, entry.error_span(), message);
            self.report(warning.safe_fix(
                format!("Change to `{meant}`"),
                entry.error_span(),
                meant.to_string(),
            ));
        }
        Some(meant)
    }

    pub fn integer(&mut self, entry: Option<&Entry>) {
        if let Some(entry) = entry.filter(|it| it.value.scalar_type() != Some(ScalarType::Integer))
        {
            self.wrong_shape(entry, "an integer");
        }
    }

    /// Checks that the value is one of a few words.
    pub fn one_of(&mut self, entry: Option<&Entry>, words: &[&'static str]) {
        self.name(entry).iter().for_each(|word| self.word_among(word, words));
    }

    pub fn word_among(&mut self, word: &Name, words: &[&'static str]) {
        if words.contains(&word.as_str()) {
            return;
        }
        let message =
            format!("`{word}` is not one of {}", list_names(words.iter().copied(), "and"));
        let error = Diagnostic::error(Rule::WrongShape, word.span(), message);
        self.report(error.maybe_suggest(word, closest(word, words.iter().copied())));
    }

    /// The items of a list. A lone item without its dash is reported and read.
    pub fn items<'n>(&mut self, entry: Option<&'n Entry>) -> &'n [Node] {
        let Some(entry) = entry else { return &[] };
        entry.value.items().unwrap_or_else(|| {
            if !self.dialect.tolerates(Tolerance::LooseCollections) {
                let error = self.shape_error(entry, "a list").hint("start each item with `- `");
                // Several entries may be one item or several.
                let patches = match entry.value.entries() {
                    _ if !error.fixes.is_empty() || self.problems.is_full() => None,
                    Some([_]) => rearrange::add_dashes(self.file, &entry.value),
                    Some(_) => None,
                    None => rearrange::list_scalar(self.file, &entry.value),
                };
                self.report(error.maybe_fix("Make it a list", patches));
            }
            std::slice::from_ref(&entry.value)
        })
    }

    pub fn names(&mut self, entry: Option<&Entry>) -> Vec<Name> {
        if let Some(map) = entry.filter(|entry| entry.value.entries().is_some()) {
            self.wrong_shape(map, "a list of names");
            return Vec::new();
        }
        self.items(entry).iter().filter_map(|item| self.item_name(item)).collect()
    }

    pub fn item_name(&mut self, item: &Node) -> Option<Name> {
        let name = Name::of(item);
        let is_sound =
            |name: &Name| !self.dialect.has_exact_types() || item.is_string() && !name.is_empty();
        if !name.as_ref().is_some_and(is_sound) {
            let message = format!("a name is expected here, but this is {}", item.describe());
            self.report(Diagnostic::error(Rule::WrongShape, item.span(), message).quote(item));
        }
        name
    }

    /// The name of a type that must exist.
    pub fn type_name(&mut self, entry: Option<&Entry>, kind: TypeKind) -> Option<Name> {
        if let Some(special) = self.listed_types(entry, kind) {
            return special;
        }
        let name = self.name(entry)?;
        self.refer(&name, kind, true);
        Some(name)
    }

    pub fn type_names(&mut self, entry: Option<&Entry>, kind: TypeKind) -> Option<Vec<Name>> {
        let names = self.names(Some(entry?));
        names.iter().for_each(|name| self.refer(name, kind, true));
        Some(names)
    }

    /// Checks `description` and `metadata`, and returns the first.
    pub fn description(&mut self, fields: &Fields) -> Option<Name> {
        fields.get("metadata").into_iter().for_each(|entry| self.metadata(entry));
        self.text(fields.get("description"))
    }

    pub fn metadata(&mut self, entry: &Entry) {
        match entry.value.entries() {
            None => self.wrong_shape(entry, "a map"),
            Some(entries) if self.dialect.has_exact_types() => _ = self.named(entries),
            Some(_) => {}
        }
    }

    /// The `directives` of a capability or a requirement.
    pub fn scope_directives(&mut self, fields: &Fields) -> Vec<Name> {
        let words = self.names(fields.get("directives"));
        for word in &words {
            self.word_among(word, SCOPES);
        }
        words
    }
}
