//! Bounds the work that the values of one analysis, or of one query, take together.
//!
//! A limit on each value is not enough, since a small file can have thousands that reach it.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use regex_lite::{Regex, RegexBuilder};
use rustc_hash::FxHashMap;
use toscope_base::diagnostic::{Diagnostic, Rule};
use toscope_base::limits::{EVAL_STEPS, EVAL_STEPS_PER_VALUE};
use toscope_base::source::Span;

const STEPS_TO_COMPILE_LARGE_PATTERN: usize = 10_000;

/// The steps that evaluation may still take. Ordinary values take nothing from it, and so are
/// evaluated even when it is exhausted.
///
/// An analysis and each query about it make their own, and lend it to all that they call. It is
/// neither `Send` nor `Sync`, so no analysis can keep one, and no query sees what another spent.
#[derive(Default)]
pub struct EvalBudget {
    spent: Cell<usize>,
    /// The value at which it ran out.
    exhausted_at: Cell<Option<Span>>,
    /// Compiling is paid for once, and whether it succeeds depends on what is left.
    patterns: RefCell<FxHashMap<String, Option<Rc<Pattern>>>>,
}

pub(super) struct Pattern {
    pub regex: Regex,
    /// About how much work it is to match it.
    pub steps_per_byte: usize,
}

impl EvalBudget {
    /// The warning that it ran out, if it did.
    pub fn into_warning(self) -> Option<Diagnostic> {
        let message = "the values take more work than the limit of 2,000,000 steps";
        let hint =
            "this one and other costly ones are not checked, and their calls stay as written";
        Some(Diagnostic::warning(Rule::LimitExceeded, self.exhausted_at.get()?, message).hint(hint))
    }

    /// How many steps the next value may take.
    pub(super) fn available(&self) -> usize {
        EVAL_STEPS_PER_VALUE + EVAL_STEPS.saturating_sub(self.spent.get())
    }

    /// Whether there were so many left.
    pub(super) fn spend(&self, steps: usize) -> bool {
        if steps <= EVAL_STEPS_PER_VALUE {
            return true;
        }
        self.spent.set(self.spent.get().saturating_add(steps - EVAL_STEPS_PER_VALUE));
        self.spent.get() <= EVAL_STEPS
    }

    /// Says that the steps spent last were for the value at `span`.
    pub(super) fn attribute_to(&self, span: Span) {
        if self.spent.get() > EVAL_STEPS && self.exhausted_at.get().is_none() {
            self.exhausted_at.set(Some(span));
        }
    }

    /// `None` for a pattern that cannot be compiled, or not with the steps that are left.
    pub(super) fn pattern(&self, source: &str) -> Option<Rc<Pattern>> {
        // The size of its program tells what a pattern costs, and only a limit tells that size.
        let within = |bytes, steps_per_byte| {
            let regex = RegexBuilder::new(source).size_limit(bytes).build().ok()?;
            Some(Rc::new(Pattern { regex, steps_per_byte }))
        };
        let large = || self.spend(STEPS_TO_COMPILE_LARGE_PATTERN).then(|| within(1 << 20, 200))?;
        let compile = || within(1 << 15, 1).or_else(large);
        self.patterns.borrow_mut().entry(source.into()).or_insert_with(compile).clone()
    }
}
