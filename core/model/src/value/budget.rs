//! Bounds the work that the values of one analysis, or of one query, take together.
//!
//! A limit on each value is not enough, since a small file can have thousands that reach it.

use std::cell::{Cell, RefCell, RefMut};

use toscope_base::diagnostic::{Diagnostic, Rule};
use toscope_base::limits::{EVAL_STEPS, EVAL_STEPS_PER_VALUE};
use toscope_base::source::Span;

use super::engine_log::EngineLog;

/// The steps that evaluation may still take. Ordinary values take nothing from it, and so are
/// evaluated even when it is exhausted.
///
/// An analysis and each query about it make their own, and lend it to all that they call. It is
/// neither `Send` nor `Sync`, so no analysis can keep one, and no query sees what another spent.
#[derive(Default)]
pub struct EvalBudget {
    spent: Cell<usize>,
    free: Cell<usize>,
    /// The value at which it ran out.
    exhausted_at: Cell<Option<Span>>,
    /// The first value whose result is nested too deeply.
    too_deep_at: Cell<Option<Span>>,
    engine_log: RefCell<EngineLog>,
}

/// What has been spent on the types of imports. Each analysis that shares them goes on from here.
pub struct Spending {
    spent: usize,
    exhausted_at: Option<Span>,
    too_deep_at: Option<Span>,
    engine_log: EngineLog,
}

impl Spending {
    /// False if an engine was not loaded, which it may be the next time.
    pub fn is_final(&self) -> bool {
        !self.engine_log.lacked_engine()
    }
}

impl EvalBudget {
    /// One of no more than `steps`, for a question that is asked of each node in turn.
    pub fn with_steps(steps: usize) -> Self {
        Self { spent: EVAL_STEPS.saturating_sub(steps).into(), ..Self::default() }
    }

    pub fn after(earlier: &Spending) -> Self {
        Self {
            spent: earlier.spent.into(),
            free: Cell::default(),
            exhausted_at: earlier.exhausted_at.into(),
            too_deep_at: earlier.too_deep_at.into(),
            engine_log: earlier.engine_log.clone().into(),
        }
    }

    pub fn into_spending(self) -> Spending {
        Spending {
            spent: self.spent.get(),
            exhausted_at: self.exhausted_at.get(),
            too_deep_at: self.too_deep_at.get(),
            engine_log: self.engine_log.into_inner().into_shared(),
        }
    }

    /// Why values went unchecked: a limit was met, or a pattern or a schema could not be run. What
    /// no value has been blamed for stands at `start`.
    pub fn into_problems(self, start: Span) -> impl Iterator<Item = Diagnostic> {
        let exhausted = (self.spent.get() > EVAL_STEPS).then(|| {
            let message = "the values take more work than the limit of 100,000,000 steps";
            let hint =
                "this one and other costly ones are not checked, and their calls stay as written";
            let span = self.exhausted_at.get().unwrap_or(start);
            Diagnostic::error(Rule::LimitExceeded, span, message).hint(hint)
        });
        let too_deep = self.too_deep_at.get().map(|span| {
            let message = "this evaluates to a value nested deeper than the limit of 128 levels";
            let hint = "the values that use it are not checked, and their calls stay as written";
            Diagnostic::error(Rule::LimitExceeded, span, message).hint(hint)
        });
        self.engine_log.into_inner().problems(start).into_iter().chain(exhausted).chain(too_deep)
    }

    pub(super) fn nested_too_deeply(&self, span: Span) {
        self.too_deep_at.set(self.too_deep_at.get().or(Some(span)));
    }

    pub(super) fn engine_log(&self) -> RefMut<'_, EngineLog> {
        self.engine_log.borrow_mut()
    }

    /// How many steps the next value may take.
    pub fn available(&self) -> usize {
        EVAL_STEPS_PER_VALUE + EVAL_STEPS.saturating_sub(self.spent.get())
    }

    /// Whether there were so many left.
    pub fn spend(&self, steps: usize) -> bool {
        self.free.set(self.free.get().wrapping_add(steps.min(EVAL_STEPS_PER_VALUE)));
        if steps <= EVAL_STEPS_PER_VALUE {
            return true;
        }
        self.spent.set(self.spent.get().saturating_add(steps - EVAL_STEPS_PER_VALUE));
        self.spent.get() <= EVAL_STEPS
    }

    /// A running count of the steps that were free, for work that repeats small pieces very often.
    pub(crate) fn free_steps(&self) -> usize {
        self.free.get()
    }

    /// Says that the steps spent last were for the value at `span`.
    pub fn attribute_to(&self, span: Span) {
        self.engine_log().attribute_to(span);
        if self.spent.get() > EVAL_STEPS && self.exhausted_at.get().is_none() {
            self.exhausted_at.set(Some(span));
        }
    }
}
