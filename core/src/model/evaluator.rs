//! Evaluation of many values under one limit on work.

use toscope_check::Analysis;
use toscope_model::value::{self, EvalBudget};

use super::value::Value;

/// Evaluates the values of one analysis, each shared part once, under one limit on the work of
/// all. It comes from [`Analysis::with_evaluator`](crate::Analysis::with_evaluator).
pub struct Evaluator<'a> {
    analysis: &'a Analysis,
    evaluator: value::Evaluator<'a>,
}

impl<'a> Evaluator<'a> {
    pub(crate) fn new(analysis: &'a Analysis, budget: &'a EvalBudget) -> Self {
        Self { analysis, evaluator: value::Evaluator::new(&analysis.types, budget) }
    }

    /// Like [`Value::evaluate`]. Once the limit is reached, costly calls stay as they are written.
    /// A value of another analysis is evaluated on its own.
    pub fn evaluate(&mut self, value: Value) -> serde_json::Value {
        if value.is_of(self.analysis) {
            value.evaluate_with(&mut self.evaluator)
        } else {
            value.evaluate()
        }
    }
}
