//! Evaluation of many values under one limit on work.

use rustc_hash::FxHashMap;
use toscope_check::Analysis;
use toscope_model::value::{self, EvalBudget};

use super::parts::Part;
use super::value::Value;

/// Evaluates the values of one analysis, each shared part once, under one limit on the work of
/// all. It comes from [`Analysis::with_evaluator`](crate::Analysis::with_evaluator).
pub struct Evaluator<'a> {
    analysis: &'a Analysis,
    budget: &'a EvalBudget,
    /// By the address of their topology, since one default may come to something else in each.
    evaluators: FxHashMap<usize, value::Evaluator<'a>>,
}

impl<'a> Evaluator<'a> {
    pub(crate) fn new(analysis: &'a Analysis, budget: &'a EvalBudget) -> Self {
        Self { analysis, budget, evaluators: FxHashMap::default() }
    }

    /// Like [`Value::evaluate`]. Once the limit is reached, costly calls stay as they are written.
    /// A value of another analysis is evaluated on its own.
    pub fn evaluate(&mut self, value: Value) -> serde_json::Value {
        match std::ptr::eq(value.place().analysis, self.analysis) {
            true => value.evaluate_with(self.evaluator_of(value)),
            false => value.evaluate(),
        }
    }

    /// For a value of its own analysis.
    pub(crate) fn parts(&mut self, value: Value) -> Vec<Part> {
        value.parts_with(self.evaluator_of(value))
    }

    fn evaluator_of(&mut self, value: Value) -> &mut value::Evaluator<'a> {
        let entry = self.evaluators.entry(std::ptr::from_ref(value.place().topology).addr());
        entry.or_insert_with(|| value::Evaluator::new(&self.analysis.types, self.budget))
    }
}
