//! Picks the view, and builds its diagram.

use rustc_hash::FxHashSet;
use toscope_check::{Analysis, NamedTopology};
use toscope_model::value::EvalBudget;

use super::{appearance, network, order, policies, substitutes, types, workflow};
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
    let view = view_for(analysis, options);
    whole(analysis, budget, &view, options).finished(view, options)
}

pub(crate) fn view_for(analysis: &Analysis, options: &ViewOptions) -> View {
    match chosen_view(analysis, substitutes::outermost(analysis, options), options.view.as_ref()) {
        View::Network if options.view.is_none() && options.are_for_arrows() => View::Topology,
        view => view,
    }
}

/// Before anything is filtered.
pub(crate) fn whole(
    analysis: &Analysis,
    budget: &EvalBudget,
    view: &View,
    options: &ViewOptions,
) -> Diagram {
    let named = substitutes::outermost(analysis, options);
    let (types, topology) = (&analysis.types, named.topology);
    let mut diagram = match view {
        View::Network => network::diagram(analysis, budget, options),
        View::Topology if policies::are_alone(topology) => policies::diagram(topology),
        View::Topology => substitutes::diagram(analysis, budget, options),
        View::Types => types::diagram(analysis, named, options),
        View::Order => order::diagram(types, budget, topology),
        View::Workflow(name) => workflow::diagram(types, topology, name),
    };
    appearance::add_icons(analysis, topology, &mut diagram);
    if options.real_names {
        diagram.nodes.iter_mut().for_each(|node| node.display_name = None);
    }
    diagram
}

impl Diagram {
    /// What is to be shown of a [`whole`].
    pub(crate) fn finished(self, view: View, options: &ViewOptions) -> Self {
        let has_templates =
            self.nodes.iter().any(|it| it.id.as_ref().is_some_and(|id| id.as_node().is_some()));
        let mut diagram =
            if view == View::Topology && has_templates { self.filtered(options) } else { self };
        let mut used: FxHashSet<_> = diagram.nodes.iter().flat_map(|it| &it.image).collect();
        diagram.images.retain(|it| used.remove(&it.id));
        Self { view, direction: options.direction, aspect: options.aspect, ..diagram }
    }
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
