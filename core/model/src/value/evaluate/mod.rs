//! Evaluates a value as far as it can be known before deployment (1.3, section 4; 2.0, TOSCA Functions).

mod calls;
mod cloudify;
mod extent;
mod references;
mod run;

use toscope_yaml::Node;

use self::run::{Results, Run};
use super::{Datum, EvalBudget, Resolver, Trace};
use crate::types::{Schema, Types};

pub struct Evaluator<'a> {
    types: &'a Types,
    budget: &'a EvalBudget,
    subject: Option<Datum>,
    results: Results,
    /// Of the last result.
    pub trace: Trace,
}

impl<'a> Evaluator<'a> {
    /// It remembers values by their address, so what a resolver gives it has to outlive it.
    pub fn new(types: &'a Types, budget: &'a EvalBudget) -> Self {
        Self { types, budget, subject: None, results: Results::default(), trace: Trace::default() }
    }

    /// For a validation clause, in which `$value` means `subject`.
    pub fn for_clause(types: &'a Types, budget: &'a EvalBudget, subject: Datum) -> Self {
        Self { subject: Some(subject), ..Self::new(types, budget) }
    }

    /// A value that is past a limit stays as it is written, and the budget says so.
    pub fn value(
        &mut self,
        resolver: &dyn Resolver,
        schema: Option<&Schema>,
        node: &Node,
    ) -> Datum {
        let mut run = Run {
            types: self.types,
            budget: self.budget,
            subject: self.subject.as_ref(),
            results: &mut self.results,
            trace: Trace::default(),
            allowed: self.budget.available(),
            spent: 0,
            depth: 0,
            postponed: None,
        };
        let value = run.result(resolver, schema, node);
        self.budget.spend(run.spent.min(run.allowed + 1));
        self.budget.attribute_to(node.span());
        self.trace = run.trace;
        value.unwrap_or_else(|| Datum::Deferred(Some(node.clone())))
    }
}
