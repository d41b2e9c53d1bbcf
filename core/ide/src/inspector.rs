//! The analysis as the forms and the hover read it, and the evaluation of its values.

use toscope_check::Analysis;
use toscope_edit::ValueFinder;
use toscope_model::topology::{Entity, InputValues, Scope, Topology, TopologyResolver};
use toscope_model::types::{Schema, Types};
use toscope_model::value::{Datum, EvalBudget, Evaluator};
use toscope_syntax::grammar::Call;
use toscope_yaml::Node;

use crate::data::Evaluated;
use crate::secret::asks_for_secret;

/// The types and the topology that one query is about, with the budget of that query.
#[derive(Clone, Copy)]
pub(crate) struct Inspector<'a> {
    pub types: &'a Types,
    pub budget: &'a EvalBudget,
    pub topology: &'a Topology,
}

/// What a value comes to.
pub(crate) struct Evaluation {
    pub evaluated: Evaluated,
    pub is_text: bool,
    /// Whether a call in it asks for a secret, or comes to one by way of other values.
    pub is_secret: bool,
}

impl<'a> Inspector<'a> {
    pub fn new(analysis: &'a Analysis, budget: &'a EvalBudget) -> Self {
        Self { types: &analysis.types, budget, topology: &analysis.topology }
    }

    pub fn finder(self) -> ValueFinder<'a> {
        ValueFinder { types: self.types, topology: self.topology }
    }

    /// `None` for a value without a call.
    pub fn call_result(
        self,
        this: Option<Entity<'a>>,
        schema: Option<&Schema>,
        node: &Node,
    ) -> Option<Evaluation> {
        Call::is_within(node, self.types.graph().dialect_at(node))
            .then(|| self.evaluate(this, schema, node, &|it, _| it.to_text()))
    }

    /// `format` is given the result if it is known, and whether it is a secret.
    pub fn evaluate(
        self,
        this: Option<Entity<'a>>,
        schema: Option<&Schema>,
        node: &Node,
        format: &dyn Fn(&Datum, bool) -> String,
    ) -> Evaluation {
        let at = TopologyResolver {
            scope: Scope { types: self.types, topology: Some(self.topology), this },
            inputs: InputValues::GivenOrDefault,
        };
        let mut evaluator = Evaluator::new(self.types, self.budget);
        let value = evaluator.value(&at, schema, node);
        let is_secret = asks_for_secret(self.types, node)
            || self.topology.reads_secret_input(self.types, &evaluator.trace);
        let evaluated = match value.is_known() {
            true if self.topology.depends_on_bound_input(&evaluator) => {
                Evaluated::Overridden(format(&value, is_secret))
            }
            true => Evaluated::Known(format(&value, is_secret)),
            false if evaluator.trace.awaits_deployment => Evaluated::AtDeployment,
            false => Evaluated::Unknown,
        };
        Evaluation { evaluated, is_text: matches!(value, Datum::Text(_)), is_secret }
    }
}
