//! Picks the view, and builds its diagram.

use toscope_check::{Analysis, NamedTopology};
use toscope_model::value::EvalBudget;

use super::{network, order, policies, substitutes, types, workflow};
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
    let named = substitutes::outermost(analysis, options);
    let (types, topology) = (&analysis.types, named.topology);
    let view = match chosen_view(analysis, named, options.view.as_ref()) {
        View::Network if options.view.is_none() && options.are_for_arrows() => View::Topology,
        view => view,
    };
    let diagram = match &view {
        View::Network => network::diagram(analysis, budget, options),
        View::Topology if policies::are_alone(topology) => policies::diagram(topology),
        View::Topology => substitutes::diagram(analysis, budget, options).filtered(options),
        View::Types => types::diagram(types, topology),
        View::Order => order::diagram(types, budget, topology),
        View::Workflow(name) => workflow::diagram(types, topology, name),
    };
    Diagram { view, direction: options.direction, aspect: options.aspect, ..diagram }
}

pub(super) fn chosen_view(analysis: &Analysis, of: NamedTopology, wanted: Option<&View>) -> View {
    let NamedTopology { topology, unit, .. } = of;
    let mut workflows = topology.template.workflows.iter();
    let wanted = wanted.filter(|view| match view {
        View::Workflow(name) => workflows.any(|it| it.name.as_str() == name),
        _ => true,
    });
    let has_only_types = topology.nodes.is_empty() && !unit.template.types.is_empty();
    match wanted {
        Some(view) => view.clone(),
        None if policies::are_alone(topology) => View::Topology,
        None if has_only_types => View::Types,
        None if network::is_default(analysis, of) => View::Network,
        None => View::Topology,
    }
}
