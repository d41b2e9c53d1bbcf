//! Reads the shapes that all definitions are made of: names, texts, maps and lists.

use toscope_base::TypeKind;
use toscope_base::diagnostic::{Diagnostic, Report, Rule, closest, excerpt, list_names};
use toscope_base::source::{SourceFile, Span};
use toscope_yaml::{Entry, Name, Node, ScalarType, Style, Suggest, rearrange};

use super::fields::Fields;
use super::signature::FunctionDefinition;
use super::types::TypeReference;
use crate::dialect::Dialect;

pub(super) const SCOPES: &[&str] = &["internal", "external"];

pub(super) struct Reader<'a> {
    pub file: &'a SourceFile,
    pub dialect: &'static Dialect,
    pub problems: Report,
    pub references: Vec<TypeReference>,
    pub functions: Vec<FunctionDefinition>,
}

/// One of the named things in a section.
pub(super) struct NamedEntry<'n> {
    pub name: Name,
    pub entry: &'n Entry,
    /// The other entries of its list item, where the drafts put its keynames.
    pub siblings: &'n [Entry],
}

impl<'n> NamedEntry<'n> {
    /// The entries that define it, whether they stand under its name or beside it.
    pub fn body(&self) -> impl Iterator<Item = &'n Entry> + use<'n> {
        self.entry.value.entries().unwrap_or_default().iter().chain(self.siblings)
    }

    pub fn span(&self) -> Span {
        self.entry.key.span().to(self.siblings.last().unwrap_or(self.entry).value.span())
    }
}

impl<'a> Reader<'a> {
    pub fn new(file: &'a SourceFile, dialect: &'static Dialect) -> Self {
        Self {
            file,
            dialect,
            problems: Report::default(),
            references: Vec::new(),
            functions: Vec::new(),
        }
    }

    pub fn report(&mut self, problem: Diagnostic) {
        self.problems.push(problem);
    }

    /// Reports that the value of `entry` is not what its keyname takes.
    pub fn wrong_shape(&mut self, entry: &Entry, expected: &str) {
        let problem = self.shape_error(entry, expected);
        self.report(problem);
    }

    pub fn shape_error(&self, entry: &Entry, expected: &str) -> Diagnostic {
        let key = excerpt(entry.key.text().unwrap_or_default(), 120);
        let message = format!("`{key}` takes {expected}, but this is {}", entry.value.describe());
        self.with_colon_hint(
            Diagnostic::error(Rule::WrongShape, entry.place(), message),
            &entry.value,
        )
    }

    /// `key:value` is a string to YAML, and so is a key that is not yet followed by its colon.
    pub fn with_colon_hint(&self, problem: Diagnostic, node: &Node) -> Diagnostic {
        let plain =
            node.scalar().filter(|it| it.style == Style::Plain && it.ty == ScalarType::String);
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
            let error = self.shape_error(entry, "`true` or `false`");
            self.report(error.fix(
                format!("Change to `{meant}`"),
                entry.place(),
                meant.to_string(),
            ));
        } else if !self.dialect.untyped_scalars {
            let message = format!("YAML 1.2 reads this as {}", entry.value.describe());
            let warning = Diagnostic::warning(Rule::NonstandardForm, entry.place(), message);
            self.report(warning.fix(
                format!("Change to `{meant}`"),
                entry.place(),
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

    fn word_among(&mut self, word: &Name, words: &[&'static str]) {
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
            if !self.dialect.draft_forms {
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
        let name = self.name(entry)?;
        self.refer(&name, kind, true);
        Some(name)
    }

    pub fn type_names(&mut self, entry: Option<&Entry>, kind: TypeKind) -> Option<Vec<Name>> {
        let names = self.names(Some(entry?));
        names.iter().for_each(|name| self.refer(name, kind, true));
        Some(names)
    }

    pub fn refer(&mut self, name: &Name, kind: TypeKind, certain: bool) {
        self.references.push(TypeReference { name: name.clone(), kind, certain });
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
    pub fn scope_directives(&mut self, fields: &Fields) {
        for word in self.names(fields.get("directives")) {
            self.word_among(&word, SCOPES);
        }
    }

    /// A section that is a map from names to definitions. A list is reported and read.
    pub fn map<'n>(&mut self, section: Option<&'n Entry>) -> Vec<NamedEntry<'n>> {
        let Some(section) = section else { return Vec::new() };
        if let Some(entries) = section.value.entries() {
            return self.named(entries);
        }
        let Some(items) = section.value.items() else {
            self.wrong_shape(section, "a map");
            return Vec::new();
        };
        let all_maps = items.iter().all(|item| item.entries().is_some());
        let is_nothing = items.is_empty() && !self.dialect.has_exact_types();
        if !(is_nothing || self.dialect.draft_forms && all_maps) {
            let error = self.shape_error(section, "a map");
            self.report(if all_maps && !items.is_empty() {
                let is_plain =
                    !self.problems.is_full() && items.iter().all(|it| it.only_entry().is_some());
                let patches = is_plain.then(|| rearrange::remove_dashes(self.file, section));
                let error = error.hint("remove the `- ` before each name");
                error.maybe_fix("Remove the dashes", patches.flatten())
            } else {
                error
            });
        }
        let entries = items.iter().filter_map(Node::entries);
        if self.dialect.draft_forms {
            return entries.filter_map(|entries| self.first_of(entries)).collect();
        }
        // Where a body stands beside its name, its keynames would be taken for further names.
        let is_sound = |entries: &&[Entry]| !self.dialect.has_exact_types() || entries.len() == 1;
        let entries: Vec<_> = entries.filter(is_sound).collect();
        entries.into_iter().flat_map(|entries| self.named(entries)).collect()
    }

    /// A section that is a list of maps with one name each. A map is reported and read.
    pub fn list<'n>(&mut self, section: Option<&'n Entry>) -> Vec<NamedEntry<'n>> {
        let Some(section) = section else { return Vec::new() };
        if let Some(entries) = section.value.entries() {
            if !self.dialect.draft_forms && (self.dialect.has_exact_types() || !entries.is_empty())
            {
                let error = self.shape_error(section, "a list").hint("put `- ` before each name");
                let are_names = !self.problems.is_full() && !entries.iter().any(is_detail);
                let patches = are_names.then(|| rearrange::add_dashes(self.file, &section.value));
                self.report(error.maybe_fix("Make it a list", patches.flatten()));
            }
            return self.named(entries);
        }
        let Some(items) = section.value.items() else {
            self.wrong_shape(section, "a list");
            return Vec::new();
        };
        let mut found = Vec::with_capacity(items.len());
        for item in items {
            match item.entries() {
                Some([first, second, ..]) if !self.dialect.draft_forms => {
                    let entries = item.entries().unwrap_or_default();
                    self.crowded_item(first, second, &entries[1..]);
                    if first.value.is_null() || is_detail(second) {
                        found.extend(self.first_of(entries));
                    } else {
                        found.extend(self.named(entries));
                    }
                }
                Some(entries @ [_, ..]) => found.extend(self.first_of(entries)),
                _ => {
                    let message =
                        format!("`name: …` is expected here, but this is {}", item.describe());
                    let error = Diagnostic::error(Rule::WrongShape, item.span(), message);
                    self.report(self.with_colon_hint(error, item));
                }
            }
        }
        found
    }

    fn crowded_item(&mut self, first: &Entry, second: &Entry, others: &[Entry]) {
        let [name, next] =
            [first, second].map(|it| excerpt(it.key.text().unwrap_or_default(), 120));
        let message = format!("`{next}` stands beside `{name}`, but a list item has just one name");
        let error = Diagnostic::error(Rule::WrongShape, second.key.span(), message);
        let is_under = first.value.is_null() || is_detail(second);
        let moved = |entry| match is_under {
            _ if self.problems.is_full() => None,
            true => rearrange::indent_under(self.file, entry, first),
            false => rearrange::start_item(self.file, entry),
        };
        let patches = others.iter().map(moved).collect::<Option<Vec<_>>>().map(|it| it.concat());
        self.report(if is_under {
            let error = error.hint(format!("indent it under `{name}`"));
            error.maybe_fix(format!("Indent it under `{name}`"), patches)
        } else {
            error.hint(format!("put `- ` before `{next}`")).maybe_fix("Add the dash", patches)
        });
    }

    fn named<'n>(&mut self, entries: &'n [Entry]) -> Vec<NamedEntry<'n>> {
        entries.chunks(1).filter_map(|entry| self.first_of(entry)).collect()
    }

    fn first_of<'n>(&mut self, entries: &'n [Entry]) -> Option<NamedEntry<'n>> {
        let (entry, siblings) = entries.split_first()?;
        Some(NamedEntry { name: self.key_name(entry)?, entry, siblings })
    }
}

/// Whether this looks like part of the definition before it rather than like the next one.
fn is_detail(entry: &Entry) -> bool {
    let details = ["type", "node", "capability", "relationship", "occurrences", "properties"];
    entry.key.text().is_some_and(|key| details.contains(&key))
}
