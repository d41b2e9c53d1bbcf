//! What the inspector and its panels show of an analysis.

use toscope_base::selection::Selection;
use toscope_check::Analysis;

use super::{Deployment, Explainer, Field, Form, Output, inspect};

/// `None` when the topology has no such part.
pub fn form(analysis: &Analysis, selection: &Selection) -> Option<Form> {
    analysis.types.reserve.refill();
    inspect(&analysis.types, &analysis.topology, analysis.diagnostics(), selection)
}

/// One field for each input. Its value is the one being tried, and its span its definition.
pub fn inputs(analysis: &Analysis) -> Vec<Field> {
    explainer(analysis).inputs(analysis.diagnostics())
}

pub fn outputs(analysis: &Analysis) -> Vec<Output> {
    explainer(analysis).outputs()
}

/// Every node, wave by wave.
pub fn order(analysis: &Analysis) -> Vec<Deployment> {
    explainer(analysis).order()
}

fn explainer(analysis: &Analysis) -> Explainer<'_> {
    analysis.types.reserve.refill();
    Explainer { types: &analysis.types, topology: &analysis.topology }
}
