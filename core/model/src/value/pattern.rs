//! The `pattern` constraint (1.3, 3.6.3.1), and `$matches` (2.0, 10.2.2.2).

use toscope_base::diagnostic::Diagnostic;
use toscope_base::source::Span;
use toscope_engines::{Language, Subject, Verdict};
use toscope_syntax::grammar::is_for_whole_value;

use super::EvalBudget;
use super::engine::Source;
use crate::types::Types;

#[derive(Clone, Copy)]
pub struct Pattern<'a>(Source<'a>);

impl<'a> Pattern<'a> {
    pub(super) fn of_constraint(written: &'a str) -> Self {
        let text = written.trim_end_matches('\n');
        Self(Source { language: Language::Pattern { is_whole: is_for_whole_value(text) }, text })
    }

    /// That of `$matches` may match any part.
    pub fn of_call(text: &'a str) -> Self {
        Self(Source { language: Language::Pattern { is_whole: false }, text })
    }

    /// Where it cannot be told, the analysis reports why.
    pub(super) fn is_match(self, types: &Types, budget: &EvalBudget, text: &str) -> Option<bool> {
        Some(self.0.verdict(types, budget, Subject::Text(text))? == Verdict::Fits)
    }

    /// What to say of one that is written at `span`, if it cannot be compiled.
    pub fn problem(self, types: &Types, budget: &EvalBudget, span: Span) -> Option<Diagnostic> {
        self.0.problem(types, budget, span)
    }
}
