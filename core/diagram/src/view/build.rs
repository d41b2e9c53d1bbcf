//! Picks the view, and builds its diagram.

use toscope_check::Analysis;
use toscope_model::value::EvalBudget;

use super::{order, substitutes, types, workflow};
use crate::model::Diagram;
use crate::options::{View, ViewOptions};

/// With the default options.
pub fn diagram(analysis: &Analysis) -> Diagram {
    diagram_with(analysis, &ViewOptions::default())
}

pub fn diagram_with(analysis: &Analysis, options: &ViewOptions) -> Diagram {
    diagram_within(analysis, &EvalBudget::default(), options)
}

pub(super) fn diagram_within(
    analysis: &Analysis,
    budget: &EvalBudget,
    options: &ViewOptions,
) -> Diagram {
    let (types, topology) = (&analysis.types, &analysis.topology);
    let view = chosen_view(analysis, options.view.as_ref());
    let diagram = match &view {
        View::Topology | View::Network => {
            substitutes::diagram(analysis, budget, options).filtered(options)
        }
        View::Types => types::diagram(types, topology),
        View::Order => order::diagram(types, budget, topology),
        View::Workflow(name) => workflow::diagram(types, topology, name),
    };
    Diagram { view, direction: options.direction, aspect: options.aspect, ..diagram }
}

pub(super) fn chosen_view(analysis: &Analysis, wanted: Option<&View>) -> View {
    let mut workflows = analysis.topology.template.workflows.iter();
    let wanted = wanted.filter(|view| match view {
        View::Workflow(name) => workflows.any(|it| it.name.as_str() == name),
        _ => true,
    });
    let file = &analysis.entry_unit().template;
    let has_only_types = analysis.topology.nodes.is_empty() && !file.types.is_empty();
    wanted.cloned().unwrap_or(if has_only_types { View::Types } else { View::Topology })
}
