//! What is kept of a template's analysis: its fixes, and enough to tell whether one did harm.

use std::hash::{DefaultHasher, Hash, Hasher};

use rustc_hash::{FxHashMap, FxHashSet};
use toscope_base::diagnostic::{Diagnostic, Fix, Rule, Severity};
use toscope_base::source::{FileId, Span};
use toscope_check::{Analysis, bulk_fix};

use super::request::{FixHost, FixScope};

pub(super) struct Findings {
    pub fixes: Vec<Fix>,
    /// The files that it reads, and how large they are together.
    pub files: FxHashSet<FileId>,
    pub bytes: usize,
    unreadable: FxHashSet<FileId>,
    errors: Vec<(Span, Rule, String)>,
    /// There may be more errors than these.
    is_cut_short: bool,
    graph: u64,
}

impl Findings {
    pub fn of(analysis: Analysis, scope: FixScope, host: &dyn FixHost) -> Self {
        let units = || analysis.types.graph().units.iter().filter(|unit| !unit.is_from_profile());
        let unreadable = units().filter(|unit| !unit.document.readable);
        let unreadable: FxHashSet<_> = unreadable.map(|unit| unit.source.id()).collect();
        let problems = analysis.diagnostics().iter();
        let is_wanted = |fix: &&Fix| {
            let file = fix.patches[0].span.file;
            // While a file cannot be read, what is said of the others rests on a guess.
            (fix.is_safe
                || scope.with_unsafe && (unreadable.is_empty() || unreadable.contains(&file)))
                && analysis.file(file).is_some_and(|file| host.may_change(file.path()))
        };
        let in_scope = problems.clone().filter(|it| scope.rule.is_none_or(|rule| rule == it.rule));
        let fixes = in_scope.filter_map(|it| bulk_fix(&analysis, it)).filter(is_wanted);
        // Digests are renewed when the files are saved.
        let is_error =
            |it: &&Diagnostic| it.severity == Severity::Error && it.rule != Rule::DigestMismatch;
        let errors = problems.clone().filter(is_error);
        let errors: Vec<_> = errors.map(|it| (it.span, it.rule, it.message.clone())).collect();
        Self {
            fixes: fixes.cloned().collect(),
            files: units().map(|unit| unit.source.id()).collect(),
            bytes: units().map(|unit| unit.source.text().len()).sum(),
            is_cut_short: errors.len() >= toscope_base::limits::DIAGNOSTICS,
            errors,
            unreadable,
            graph: fingerprint(&host.graph(analysis)),
        }
    }

    /// Whether the fixes that led from `before` to this are to be kept. `is_rewritten` tells the
    /// places that fixes have written.
    pub fn is_no_worse_than(
        &self,
        before: &Self,
        are_safe: bool,
        is_rewritten: &dyn Fn(Span) -> bool,
    ) -> bool {
        if !self.unreadable.is_subset(&before.unreadable) || are_safe && self.graph != before.graph
        {
            return false;
        }
        // The errors that a syntax error was hiding are not the fault of its fix.
        if self.unreadable.len() < before.unreadable.len() {
            return true;
        }
        // A message may quote the spelling that a safe fix has changed.
        let wording = |message| Some(message).filter(|_| !are_safe);
        let mut known = FxHashMap::<_, usize>::default();
        for (span, rule, message) in &before.errors {
            *known.entry((span.file, *rule, wording(message))).or_default() += 1;
        }
        self.errors.iter().all(|(span, rule, message)| {
            match known.get_mut(&(span.file, *rule, wording(message))) {
                Some(left @ 1..) => {
                    *left -= 1;
                    true
                }
                // Errors that were not listed move up as others go.
                _ => before.is_cut_short && !is_rewritten(*span),
            }
        })
    }
}

pub(super) fn fingerprint(text: &str) -> u64 {
    let mut hasher = DefaultHasher::new();
    text.hash(&mut hasher);
    hasher.finish()
}
