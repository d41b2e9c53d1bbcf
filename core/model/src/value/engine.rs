//! Puts questions to the engine for patterns and schemas, and pays for them from the budget.

use toscope_base::diagnostic::Diagnostic;
use toscope_base::limits::{EVAL_STEPS_PER_VALUE, MATCH_STEPS, MATCH_STEPS_PER_BYTE};
use toscope_base::source::Span;
use toscope_engines::{Answer, COMPILE_STEPS, Language, Question, Subject, Trouble, Verdict};

use super::EvalBudget;
use super::engine_log::SourceId;
use crate::types::Types;

/// A pattern or a schema.
#[derive(Clone, Copy)]
pub(super) struct Source<'a> {
    pub language: Language,
    pub text: &'a str,
}

impl Source<'_> {
    /// Where there is none, the analysis reports why.
    pub fn verdict(self, types: &Types, budget: &EvalBudget, subject: Subject) -> Option<Verdict> {
        let id = self.compile(types, budget)?;
        let (known, was_exhausted) = {
            let log = budget.engine_log();
            (log.trouble(id).cloned(), log.is_exhausted)
        };
        let (Subject::Text(text) | Subject::Json(text)) = subject;
        let steps = if was_exhausted {
            EVAL_STEPS_PER_VALUE as u64
        } else {
            MATCH_STEPS + MATCH_STEPS_PER_BYTE * text.len() as u64
        };
        match known.map_or_else(|| self.ask(types, budget, Some(subject), steps).verdict, Err) {
            Ok(verdict) => return Some(verdict),
            Err(_) if was_exhausted => {}
            Err(trouble) => budget.engine_log().give_up(id, trouble),
        }
        None
    }

    /// What to say of it, where it is written.
    pub fn problem(self, types: &Types, budget: &EvalBudget, span: Span) -> Option<Diagnostic> {
        let id = self.compile(types, budget);
        budget.attribute_to(span);
        budget.engine_log().source_problem(id?, span)
    }

    fn compile(self, types: &Types, budget: &EvalBudget) -> Option<SourceId> {
        let left = {
            let mut log = budget.engine_log();
            match log.find(self.language, self.text) {
                None if !log.is_exhausted => COMPILE_STEPS - log.compile_steps,
                known => return known,
            }
        };
        let Answer { verdict, steps } = self.ask(types, budget, None, left);
        let mut log = budget.engine_log();
        log.compile_steps += steps;
        Some(log.add(self.language, self.text, verdict.err()))
    }

    fn ask(
        self,
        types: &Types,
        budget: &EvalBudget,
        subject: Option<Subject>,
        steps: u64,
    ) -> Answer {
        let question = Question { language: self.language, source: self.text, subject, steps };
        let not_loaded = Answer { verdict: Err(Trouble::NotLoaded), steps: 0 };
        let answer = types.graph().engine.map_or(not_loaded, |engine| engine(&question));
        if !budget.spend(answer.steps as usize) {
            budget.engine_log().is_exhausted = true;
        }
        answer
    }
}
