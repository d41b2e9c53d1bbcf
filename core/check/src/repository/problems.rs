//! Lists each problem once, however many analyses meet it.

use indexmap::IndexMap;
use indexmap::map::Entry;
use toscope_base::diagnostic::{Diagnostic, Rule, Severity};

use crate::analysis::Analysis;

/// In the order in which they were first met. A host may keep its own form of a problem.
pub struct Problems<T = Problem>(IndexMap<Key, (Severity, T)>);

#[derive(Clone, Debug)]
pub struct Problem {
    /// Of the file that it lies in.
    pub path: String,
    /// Of the entry file whose analysis found it.
    pub entry: String,
    pub diagnostic: Diagnostic,
}

/// What tells a problem from others, whichever analysis or workspace it comes from.
pub struct Identity {
    key: Key,
    severity: Severity,
}

#[derive(PartialEq, Eq, Hash)]
struct Key {
    file: String,
    start: u32,
    code: &'static str,
    message: Option<String>,
}

impl Identity {
    /// `file` is a name that the diagnostic's file has in every analysis.
    pub fn new(file: String, diagnostic: &Diagnostic) -> Self {
        let Diagnostic { rule, severity, span, message, .. } = diagnostic;
        // These say what each entry file needs of an import, or leaves unused of a library.
        let varies = matches!(rule, Rule::ImportNotLoaded | Rule::LibraryProblems);
        let message = (!varies).then(|| message.clone());
        Self {
            key: Key { file, start: span.start, code: rule.code(), message },
            severity: *severity,
        }
    }
}

impl Problems {
    pub fn add(&mut self, analysis: &Analysis) {
        let entry = analysis.entry();
        for diagnostic in analysis.diagnostics() {
            let path = analysis.file(diagnostic.span.file).unwrap_or(entry).path();
            let problem = Problem {
                path: path.into(),
                entry: entry.path().into(),
                diagnostic: diagnostic.clone(),
            };
            self.insert(Identity::new(path.into(), diagnostic), problem);
        }
    }
}

impl<T> Problems<T> {
    /// Whether [`insert`](Self::insert) would change nothing.
    pub fn has(&self, Identity { key, severity }: &Identity) -> bool {
        self.0.get(key).is_some_and(|known| known.0 <= *severity)
    }

    /// Of two that are the same problem, the graver stays, or else the first.
    pub fn insert(&mut self, Identity { key, severity }: Identity, problem: T) {
        match self.0.entry(key) {
            Entry::Occupied(known) if known.get().0 <= severity => {}
            entry => drop(entry.insert_entry((severity, problem))),
        }
    }

    pub fn into_vec(self) -> Vec<T> {
        self.0.into_values().map(|(_, problem)| problem).collect()
    }
}

impl<T> Default for Problems<T> {
    fn default() -> Self {
        Self(IndexMap::new())
    }
}
