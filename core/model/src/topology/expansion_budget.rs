//! Bounds what `copy` and types add to the templates, which a small file can make very large.

use toscope_base::diagnostic::{Diagnostic, Rule};
use toscope_base::limits::{EXPANDED_VALUES, EXPANDED_VALUES_PER_TEMPLATE};
use toscope_base::source::Span;

#[derive(Default)]
pub(super) struct ExpansionBudget {
    used: usize,
    /// The name of the first template or requirement for which there was none.
    end: Option<Span>,
}

impl ExpansionBudget {
    /// Whether what is named at `place` may be given so many values.
    pub fn admits(&mut self, weight: usize, place: Span) -> bool {
        self.used = self.used.saturating_add(weight.saturating_sub(EXPANDED_VALUES_PER_TEMPLATE));
        let fits = weight <= EXPANDED_VALUES_PER_TEMPLATE || self.used <= EXPANDED_VALUES;
        self.end = self.end.or((!fits).then_some(place));
        fits
    }

    pub fn error(&self) -> Option<Diagnostic> {
        let message =
            "types and `copy` bring the templates more than the limit of 3,000,000 values";
        let error = Diagnostic::error(Rule::LimitExceeded, self.end?, message);
        Some(error.hint("the topology is not checked, and from here on it lacks what they bring"))
    }
}
