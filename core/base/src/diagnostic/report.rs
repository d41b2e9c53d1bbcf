//! Gathers diagnostics, and holds back a flood.

use std::cell::{Cell, RefCell};
use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use super::{Diagnostic, Rule, Severity, suggest};
use crate::limits;
use crate::source::{FileId, Patch, Span};

/// A list of names that is no longer than this is always worth a search.
const SHORT_LIST: usize = 100;

/// What the diagnostic says that stands for the rest of its kind.
const MORE_OF_ITS_KIND: &str =
    "there are more than 1000 problems of this kind in this file; the others are not listed";

/// Keeps so many of each kind that any kinds can be silenced later, and the list still be full.
#[derive(Debug, Default)]
pub struct Report {
    diagnostics: Vec<Diagnostic>,
    counts: BTreeMap<Kind, usize>,
    /// Of all kinds, with those that were left out.
    errors: usize,
    /// The kind as which each was counted. A rule may change it through `since`.
    counted: Vec<Kind>,
    /// From here on, kinds may have changed since they were counted.
    changed_from: usize,
    /// For each kind of which some were left out, the one that stands for those.
    left_out: BTreeMap<Kind, Diagnostic>,
    /// The files whose problems are all kept, and do not make it full.
    exempt: Arc<BTreeSet<FileId>>,
    /// How much has been searched for suggestions.
    compared: Cell<usize>,
    unresolved: RefCell<BTreeMap<(FileId, String), UnresolvedName>>,
}

/// The file, the rule, the severity, and whether it [`is_fixable`].
type Kind = (FileId, usize, Severity, bool);

fn kind_of(problem: &Diagnostic) -> Kind {
    (problem.span.file, problem.rule as usize, problem.severity, is_fixable(problem))
}

/// These are counted apart, so that fixing in bulk reaches them behind any number of others.
fn is_fixable(problem: &Diagnostic) -> bool {
    problem.fixes.first().is_some_and(|fix| fix.is_safe)
}

/// What a report held when its work was done, to be added to the reports that need the same work.
#[derive(Debug)]
pub struct Findings {
    diagnostics: Vec<Diagnostic>,
    left_out: BTreeMap<Kind, Diagnostic>,
    unresolved: Vec<UnresolvedName>,
}

/// A name in use that no file at hand defines, while one that is not at hand might.
#[derive(Clone, Debug)]
pub struct UnresolvedName {
    pub name: String,
    /// Of its first use in a file.
    pub span: Span,
    /// A known name that it is very like, and the patch that writes that.
    pub meant: Option<(String, Patch)>,
}

impl Report {
    pub fn push(&mut self, diagnostic: Diagnostic) {
        self.recount();
        let kind = kind_of(&diagnostic);
        let is_limited = !self.exempt.contains(&diagnostic.span.file);
        self.errors += usize::from(is_limited && diagnostic.severity == Severity::Error);
        let count = self.counts.entry(kind).or_default();
        if is_limited && *count >= limits::DIAGNOSTICS {
            let Diagnostic { rule, severity, span, .. } = diagnostic;
            let more = || Diagnostic::new(rule, severity, span, MORE_OF_ITS_KIND.into());
            self.left_out.entry(kind).or_insert_with(more);
            return;
        }
        *count += 1;
        self.counted.push(kind);
        self.diagnostics.push(diagnostic);
        self.changed_from = self.diagnostics.len();
    }

    /// Keeps all problems of `files` from now on, for a caller that will list few of them.
    pub fn exempt(&mut self, files: Arc<BTreeSet<FileId>>) {
        self.recount();
        self.exempt = files;
        let is_limited = |it: &&Kind| it.2 == Severity::Error && !self.exempt.contains(&it.0);
        self.errors = self.counted.iter().chain(self.left_out.keys()).filter(is_limited).count();
    }

    /// Takes out those that came after the report had `len` of them.
    pub fn split_off(&mut self, len: usize) -> Vec<Diagnostic> {
        self.recount();
        for kind in self.counted.drain(len..) {
            self.counts.entry(kind).and_modify(|count| *count -= 1);
            self.errors -= usize::from(kind.2 == Severity::Error && !self.exempt.contains(&kind.0));
        }
        self.changed_from = len;
        self.diagnostics.split_off(len)
    }

    /// All that came after the report had `len` diagnostics.
    pub fn into_findings(mut self, len: usize) -> Findings {
        let (diagnostics, unresolved) = (self.diagnostics.split_off(len), self.take_unresolved());
        Findings { diagnostics, left_out: self.left_out, unresolved }
    }

    pub fn append(&mut self, findings: &Findings) {
        self.extend(findings.diagnostics.iter().cloned());
        for (kind, more) in &findings.left_out {
            self.errors += usize::from(kind.2 == Severity::Error && !self.exempt.contains(&kind.0));
            self.left_out.entry(*kind).or_insert_with(|| more.clone());
        }
        for name in &findings.unresolved {
            self.defer(name.span.file, &name.name, || name.clone());
        }
    }

    /// An error that has become a warning makes room for another error.
    fn recount(&mut self) {
        let from = std::mem::replace(&mut self.changed_from, self.diagnostics.len());
        for (counted, problem) in self.counted[from..].iter_mut().zip(&self.diagnostics[from..]) {
            let (old, new) = (std::mem::replace(counted, kind_of(problem)), kind_of(problem));
            if old != new {
                self.counts.entry(old).and_modify(|count| *count -= 1);
                *self.counts.entry(new).or_default() += 1;
                let counts = |it: Kind| it.2 == Severity::Error && !self.exempt.contains(&it.0);
                self.errors = self.errors + usize::from(counts(new)) - usize::from(counts(old));
            }
        }
    }

    /// Notes a name that cannot be judged. `describe` is called for its first use in `file`.
    pub fn defer(&self, file: FileId, name: &str, describe: impl FnOnce() -> UnresolvedName) {
        self.unresolved.borrow_mut().entry((file, name.into())).or_insert_with(describe);
    }

    /// The names that were deferred, in no useful order.
    pub fn take_unresolved(&mut self) -> Vec<UnresolvedName> {
        self.unresolved.take().into_values().collect()
    }

    /// Whether further errors are past the limit of the list, and so need no suggestion, which can be costly.
    pub fn is_full(&self) -> bool {
        self.errors > limits::DIAGNOSTICS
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
        self.changed_from = self.changed_from.min(len);
        &mut self.diagnostics[len..]
    }

    /// All that were kept, for a caller that may silence some. The last of a kind may
    /// [stand for more](Self::stands_for_more).
    pub fn into_uncut(mut self) -> Vec<Diagnostic> {
        self.diagnostics.extend(self.left_out.into_values());
        self.diagnostics
    }

    /// Whether `problem` tells that others of its rule and severity in its file were left out.
    pub fn stands_for_more(problem: &Diagnostic) -> bool {
        problem.message == MORE_OF_ITS_KIND
    }

    /// The first of each severity, so that warnings never crowd out an error, with a word on those
    /// that are left out.
    pub fn into_vec(self) -> Vec<Diagnostic> {
        let (mut listed, mut counts, mut left_out) =
            (self.into_uncut(), [[0_usize; 2]; 3], [None; 3]);
        listed.retain(|it| {
            let (counts, own) = (&mut counts[it.severity as usize], usize::from(is_fixable(it)));
            counts[own] += 1;
            let count = if Self::stands_for_more(it) { counts.iter().sum() } else { counts[own] };
            let is_listed = count <= limits::DIAGNOSTICS;
            if !is_listed {
                left_out[it.severity as usize].get_or_insert(it.span);
            }
            is_listed
        });
        for (severity, kind) in [
            (Severity::Error, "errors"),
            (Severity::Warning, "warnings"),
            (Severity::Info, "notes"),
        ] {
            let Some(place) = left_out[severity as usize] else { continue };
            let most = limits::DIAGNOSTICS;
            let message = format!("there are more than {most} {kind}; the others are not listed");
            listed.push(Diagnostic::info(Rule::LimitExceeded, place, message));
        }
        listed
    }
}

impl Extend<Diagnostic> for Report {
    fn extend<I: IntoIterator<Item = Diagnostic>>(&mut self, diagnostics: I) {
        diagnostics.into_iter().for_each(|diagnostic| self.push(diagnostic));
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::source::FileId;

    fn error(at: usize) -> Diagnostic {
        Diagnostic::error(Rule::WrongShape, Span::new(FileId(0), at..at), format!("number {at}"))
    }

    fn soften(problems: &mut [Diagnostic]) {
        problems.iter_mut().for_each(|it| it.severity = Severity::Warning);
    }

    fn errors(all: &[Diagnostic]) -> Vec<&str> {
        all.iter().filter(|it| it.severity == Severity::Error).map(|it| &*it.message).collect()
    }

    #[test]
    fn errors_that_became_warnings_do_not_crowd_out_an_error() {
        let mut report = Report::default();
        for at in 0..1_500 {
            let before = report.len();
            report.push(error(at));
            soften(report.since(before));
        }
        report.push(error(1_500));
        let all = report.into_vec();
        assert_eq!((errors(&all), all.len()), (vec!["number 1500"], 1_002));
    }

    #[test]
    fn an_error_that_was_left_out_is_never_the_only_one() {
        let mut report = Report::default();
        report.extend((0..1_001).map(error));
        soften(report.since(0));
        assert_eq!(errors(&report.into_vec()), [MORE_OF_ITS_KIND]);
    }
}
