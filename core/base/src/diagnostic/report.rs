//! Gathers diagnostics, and holds back a flood.

use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;

use super::{Diagnostic, Rule, Severity, suggest};
use crate::limits;
use crate::source::{FileId, Patch, Span};

/// A list of names that is no longer than this is always worth a search.
const SHORT_LIST: usize = 100;

#[derive(Debug, Default)]
pub struct Report {
    diagnostics: Vec<Diagnostic>,
    /// By severity, so that warnings never crowd out an error.
    counts: [usize; 3],
    /// How much has been searched for suggestions.
    compared: Cell<usize>,
    unresolved: RefCell<BTreeMap<(FileId, String), UnresolvedName>>,
}

/// A name in use that no file at hand defines, while one that is not at hand might.
#[derive(Debug)]
pub struct UnresolvedName {
    pub name: String,
    /// Of its first use in a file.
    pub span: Span,
    /// A known name that it is very like, and the patch that writes that.
    pub meant: Option<(String, Patch)>,
}

impl Report {
    pub fn push(&mut self, diagnostic: Diagnostic) {
        let count = &mut self.counts[diagnostic.severity as usize];
        if *count < limits::DIAGNOSTICS {
            self.diagnostics.push(diagnostic);
        } else if *count == limits::DIAGNOSTICS {
            let kind = ["errors", "warnings", "notes"][diagnostic.severity as usize];
            let message = format!("there are more than {count} {kind}; the others are not listed");
            self.diagnostics.push(Diagnostic::info(Rule::LimitExceeded, diagnostic.span, message));
        }
        *count += 1;
    }

    /// Notes a name that cannot be judged. `describe` is called for its first use in `file`.
    pub fn defer(&self, file: FileId, name: &str, describe: impl FnOnce() -> UnresolvedName) {
        self.unresolved.borrow_mut().entry((file, name.into())).or_insert_with(describe);
    }

    /// The names that were deferred, in no useful order.
    pub fn take_unresolved(&mut self) -> Vec<UnresolvedName> {
        self.unresolved.take().into_values().collect()
    }

    /// Whether further errors are dropped, and so need no suggestion, which can be costly.
    pub fn is_full(&self) -> bool {
        self.counts[Severity::Error as usize] > limits::DIAGNOSTICS
    }

    /// Whether a suggestion is still worth a search through all nodes, types or files. Many errors
    /// in a large template would otherwise take the product of the two.
    pub fn may_search(&self) -> bool {
        !self.is_full() && self.compared.get() < limits::SUGGESTION_COMPARISONS
    }

    pub fn searched(&self, comparisons: usize) {
        self.compared.set(self.compared.get().saturating_add(comparisons));
    }

    /// The name that was meant, if there is one and it is still worth a search.
    pub fn closest<'a>(
        &self,
        name: &str,
        known: &mut dyn Iterator<Item = &'a str>,
    ) -> Option<&'a str> {
        if self.is_full() {
            return None;
        }
        let first: Vec<_> = known.take(SHORT_LIST + 1).collect();
        if first.len() > SHORT_LIST && !self.may_search() {
            return None;
        }
        let mut work = 0;
        let meant = suggest::search(name, &mut first.into_iter().chain(known), &mut work);
        self.searched(work);
        meant
    }

    pub fn len(&self) -> usize {
        self.diagnostics.len()
    }

    pub fn is_empty(&self) -> bool {
        self.diagnostics.is_empty()
    }

    /// Those that came after the report had `len` of them.
    pub fn since(&mut self, len: usize) -> &mut [Diagnostic] {
        &mut self.diagnostics[len..]
    }

    pub fn into_vec(self) -> Vec<Diagnostic> {
        self.diagnostics
    }
}

impl Extend<Diagnostic> for Report {
    fn extend<I: IntoIterator<Item = Diagnostic>>(&mut self, diagnostics: I) {
        diagnostics.into_iter().for_each(|diagnostic| self.push(diagnostic));
    }
}
