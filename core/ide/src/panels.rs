//! What the inspector and its panels show of an analysis.

use toscope_base::ItemPath;
use toscope_check::Analysis;
use toscope_model::value::EvalBudget;

use super::{Deployment, Explainer, Field, Form, Output, inspect};

/// `None` when the topology has no such part.
pub fn form(analysis: &Analysis, selection: &ItemPath) -> Option<Form> {
    inspect(Explainer::new(analysis, &EvalBudget::default()), analysis.diagnostics(), selection)
}

/// One field for each input. Its value is the one being tried, and its span its definition.
pub fn inputs(analysis: &Analysis) -> Vec<Field> {
    Explainer::new(analysis, &EvalBudget::default()).inputs(analysis.diagnostics())
}

pub fn outputs(analysis: &Analysis) -> Vec<Output> {
    Explainer::new(analysis, &EvalBudget::default()).outputs()
}

/// Every node, wave by wave.
pub fn order(analysis: &Analysis) -> Vec<Deployment> {
    Explainer::new(analysis, &EvalBudget::default()).order()
}
