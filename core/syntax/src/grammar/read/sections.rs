//! Reads a section of named things, whether it is a map or a list.

use toscope_base::diagnostic::{Diagnostic, Rule, excerpt};
use toscope_yaml::{Entry, Node, rearrange};

use super::named_entry::NamedEntry;
use super::reader::Reader;
use crate::dialect::Tolerance;

impl Reader<'_> {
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
        if !(is_nothing || self.dialect.tolerates(Tolerance::LooseCollections) && all_maps) {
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
        if self.dialect.tolerates(Tolerance::LooseCollections) {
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
            if !self.dialect.tolerates(Tolerance::LooseCollections)
                && (self.dialect.has_exact_types() || !entries.is_empty())
            {
                let error = self.shape_error(section, "a list").hint("put `- ` before each name");
                let are_names = !self.problems.is_full() && !entries.iter().any(is_member_keyname);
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
                Some([first, second, ..])
                    if !self.dialect.tolerates(Tolerance::LooseCollections) =>
                {
                    let entries = item.entries().unwrap_or_default();
                    self.item_with_several_keys(first, second, &entries[1..]);
                    if first.value.is_null() || is_member_keyname(second) {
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

    fn item_with_several_keys(&mut self, first: &Entry, second: &Entry, others: &[Entry]) {
        let [name, next] =
            [first, second].map(|it| excerpt(it.key.text().unwrap_or_default(), 120));
        let message = format!("`{next}` stands beside `{name}`, but a list item has just one name");
        let error = Diagnostic::error(Rule::WrongShape, second.key.span(), message);
        let is_under = first.value.is_null() || is_member_keyname(second);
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

    pub fn named<'n>(&mut self, entries: &'n [Entry]) -> Vec<NamedEntry<'n>> {
        entries.chunks(1).filter_map(|entry| self.first_of(entry)).collect()
    }

    fn first_of<'n>(&mut self, entries: &'n [Entry]) -> Option<NamedEntry<'n>> {
        let (entry, siblings) = entries.split_first()?;
        if self.dialect.is_merge_directive(&entry.key) {
            return None;
        }
        Some(NamedEntry { name: self.key_name(entry)?, entry, siblings })
    }
}

/// Whether this looks like part of the definition before it rather than like the next one.
fn is_member_keyname(entry: &Entry) -> bool {
    let keynames = ["type", "node", "capability", "relationship", "occurrences", "properties"];
    entry.key.text().is_some_and(|key| keynames.contains(&key))
}
