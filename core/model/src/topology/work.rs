//! Counts the steps of a search for targets against the budget.

use std::cell::Cell;

use toscope_base::source::Span;

use crate::value::EvalBudget;

/// One piece of work, however many small ones it is made of.
pub(super) struct Work<'a> {
    budget: &'a EvalBudget,
    steps: Cell<usize>,
    /// The budget's count of free steps when it was last read. Those since then are part of this work.
    free_steps: Cell<usize>,
}

impl<'a> Work<'a> {
    pub fn new(budget: &'a EvalBudget) -> Self {
        Self { budget, steps: Cell::new(0), free_steps: budget.free_steps().into() }
    }

    /// Asks for so many more steps. `None` when the budget does not have them.
    pub fn add(&self, steps: usize) -> Option<()> {
        let now = self.budget.free_steps();
        let free = now.wrapping_sub(self.free_steps.replace(now));
        self.steps.set(self.steps.get().saturating_add(steps).saturating_add(free));
        (self.steps.get() <= self.budget.available()).then_some(())
    }

    /// Pays for it, and starts anew. If the budget has run out, its error stands at `place`.
    pub fn pay(&self, place: Span) {
        self.budget.spend(self.steps.take());
        self.free_steps.set(self.budget.free_steps());
        self.budget.attribute_to(place);
    }
}
