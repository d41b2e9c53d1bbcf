//! Works out which entries of a map count: merge keys and duplicates.

use rustc_hash::{FxHashMap, FxHashSet};
use toscope_base::diagnostic::{Diagnostic, Rule, excerpt};
use toscope_base::limits;

use super::Loader;
use crate::tree::{Entry, Node};

impl Loader<'_> {
    /// The entries with merge keys and duplicates resolved; `None` when there are neither.
    pub(super) fn effective_entries(&mut self, written: &[Entry]) -> Option<Vec<Entry>> {
        if !written.iter().any(Entry::is_merge) && !has_duplicates(written) {
            return None;
        }
        let own = written.iter().filter(|entry| !entry.is_merge());
        let own: FxHashSet<_> = own.filter_map(|entry| entry.key.text()).collect();
        let mut places = FxHashMap::<&str, usize>::default();
        let mut effective = Vec::<Entry>::new();
        for entry in written {
            if entry.is_merge() {
                for merged in self.merged_entries(entry) {
                    let key = merged.key.text().unwrap_or_default();
                    if !own.contains(key) && !places.contains_key(key) {
                        places.insert(key, effective.len());
                        effective.push(merged.clone());
                    }
                }
            } else if let Some(&first) = entry.key.text().and_then(|key| places.get(key)) {
                self.duplicate(&effective[first], entry);
                // As in the loaders that let a duplicate pass, the later value counts.
                effective[first] = entry.clone();
            } else {
                places.extend(entry.key.text().map(|key| (key, effective.len())));
                effective.push(entry.clone());
            }
        }
        Some(effective)
    }

    fn merged_entries<'e>(&mut self, merge: &'e Entry) -> Vec<&'e Entry> {
        let sources = merge.value.items().unwrap_or(std::slice::from_ref(&merge.value));
        for source in sources.iter().filter(|source| source.entries().is_none()) {
            if self.is_flooded() {
                break;
            }
            let message = format!("`<<` merges maps, but this is {}", source.describe());
            let span = if source.is_omitted() { merge.key.span() } else { source.span() };
            self.diagnostics.push(Diagnostic::error(Rule::YamlSyntax, span, message));
        }
        sources.iter().filter_map(Node::entries).flatten().collect()
    }

    /// Whether further errors would not be listed anyway.
    fn is_flooded(&self) -> bool {
        self.diagnostics.len() > limits::DIAGNOSTICS
    }

    fn duplicate(&mut self, first: &Entry, second: &Entry) {
        if self.is_flooded() {
            return;
        }
        let key = excerpt(second.key.text().unwrap_or_default(), 120);
        let line = self.file.line_of(first.key.span().start as usize) + 1;
        self.diagnostics.push(
            Diagnostic::error(
                Rule::DuplicateKey,
                second.key.span(),
                format!("`{key}` appears twice"),
            )
            .hint_at(first.key.span(), format!("the one on line {line} is lost")),
        );
    }
}

pub(crate) fn has_duplicates(entries: &[Entry]) -> bool {
    let mut keys = entries.iter().filter_map(|entry| entry.key.text());
    if entries.len() > 8 {
        let mut seen = FxHashSet::with_capacity_and_hasher(entries.len(), Default::default());
        return keys.any(|key| !seen.insert(key));
    }
    while let Some(key) = keys.next() {
        if keys.clone().any(|later| later == key) {
            return true;
        }
    }
    false
}
