//! Gathers diagnostics, and holds back a flood.

use super::{Diagnostic, Rule, Severity};
use crate::limits;

#[derive(Debug, Default)]
pub(crate) struct Report {
    diagnostics: Vec<Diagnostic>,
    /// By severity, so that warnings never crowd out an error.
    counts: [usize; 3],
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

    /// Whether further errors are dropped, and so need no suggestion, which can be costly.
    pub fn is_full(&self) -> bool {
        self.counts[Severity::Error as usize] > limits::DIAGNOSTICS
    }

    pub fn len(&self) -> usize {
        self.diagnostics.len()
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
