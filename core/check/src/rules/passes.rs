//! The three passes of the rules, and the order of the rules in each.

use rustc_hash::FxHashSet;
use toscope_base::diagnostic::{Findings, Report};
use toscope_model::topology::Topology;
use toscope_model::types::Types;
use toscope_model::value::EvalBudget;
use toscope_model::workspace::{InputValue, Unit, UnitOrigin};

use super::arrival::Arrival;
use super::context::Context;

/// Checks the types that are not shared with other analyses. `shared` is what was found in the others.
pub(crate) fn check_types(
    types: &Types,
    budget: &EvalBudget,
    shared: Option<&Findings>,
    report: &mut Report,
) {
    let mut arrivals = Vec::new();
    for unit in types.own_units().filter(|unit| unit.checked) {
        let mut context = Context::new(types, budget, unit, None, report);
        context.type_references();
        context.tool_types();
        context.template_version();
        context.credentials();
        context.function_definitions();
        context.clashing_names();
        arrivals.append(&mut context.arrivals);
    }
    let mut redefining = None;
    for (id, definition) in types.own_definitions() {
        if let Some(unit) =
            types.graph().unit(definition.name.span().file).filter(|unit| unit.checked)
        {
            let mut context = Context::new(types, budget, unit, None, report);
            context.redefined_type(id, definition, &mut redefining);
            match context.dialect.blueprint {
                true => context.blueprint_type(definition),
                false => context.type_definition(id, definition),
            }
            arrivals.append(&mut context.arrivals);
        }
    }
    if let Some(findings) = shared {
        report.append(findings);
    }
    let mut context = Context::new(types, budget, types.graph().entry(), None, report);
    context.arrivals = arrivals;
    context.computed_values(&FxHashSet::default());
}

/// Checks the topology of `unit` as it is written, and returns the values that are to be evaluated.
pub(crate) fn check_topology(
    types: &Types,
    budget: &EvalBudget,
    unit: &Unit,
    topology: &Topology,
    report: &mut Report,
) -> Vec<Arrival> {
    let mut context = Context::new(types, budget, unit, Some(topology), report);
    if context.dialect.blueprint {
        context.blueprint(topology);
        return context.arrivals;
    }
    context.parameters(topology);
    context.annotations(topology);
    context.templates(topology);
    context.groups(topology);
    context.policies(topology);
    context.workflows(topology);
    context.substitution(topology);
    context.arrivals
}

/// Checks it again, now that its inputs have the `given` values and its requirements are matched.
pub(crate) fn check_matched_topology(
    types: &Types,
    budget: &EvalBudget,
    unit: &Unit,
    topology: &Topology,
    given: &[InputValue],
    arrivals: Vec<Arrival>,
    report: &mut Report,
) {
    let mut context = Context::new(types, budget, unit, Some(topology), report);
    (context.is_matched, context.arrivals) = (true, arrivals);
    context.open_requirements(topology);
    context.cycles(topology);
    let invalid = context.input_values(topology, given);
    if types.graph().has_inputs_file && unit.origin == UnitOrigin::Entry {
        context.missing_inputs(topology, &invalid);
    }
    context.computed_values(&invalid);
    context.flavour(topology, &invalid);
}
