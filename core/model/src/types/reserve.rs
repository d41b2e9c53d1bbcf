//! The work that all values of one analysis may take together.
//!
//! A limit on each value is not enough, since a small file can have thousands that reach it.

use std::sync::{Mutex, MutexGuard, PoisonError};

use toscope_base::diagnostic::{Diagnostic, Rule};
use toscope_base::limits::{STEPS, STEPS_FOR_EACH};
use toscope_base::source::Span;

/// Ordinary values take nothing from it, and so are worked out even when it is empty.
#[derive(Default)]
pub struct Reserve(Mutex<State>);

#[derive(Default)]
struct State {
    used: usize,
    /// The value at which it ran out.
    end: Option<Span>,
}

impl Reserve {
    /// How many steps the next value may take.
    pub fn available(&self) -> usize {
        STEPS_FOR_EACH + STEPS.saturating_sub(self.state().used)
    }

    /// Whether there were so many left.
    pub fn take(&self, steps: usize) -> bool {
        if steps <= STEPS_FOR_EACH {
            return true;
        }
        let mut state = self.state();
        state.used = state.used.saturating_add(steps - STEPS_FOR_EACH);
        state.used <= STEPS
    }

    /// Says that the steps taken last were for the value at `span`.
    pub fn attribute_to(&self, span: Span) {
        let mut state = self.state();
        state.end = state.end.or(Some(span).filter(|_| state.used > STEPS));
    }

    /// Fills it again, and gives a warning if it had run out.
    pub fn refill(&self) -> Option<Diagnostic> {
        let end = std::mem::take(&mut *self.state()).end?;
        let message = "the values take more work than the limit of 2,000,000 steps";
        let hint =
            "this one and other costly ones are not checked, and their calls stay as written";
        Some(Diagnostic::warning(Rule::LimitExceeded, end, message).hint(hint))
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
