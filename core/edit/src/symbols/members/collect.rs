//! Goes through all types and topologies.

use toscope_base::diagnostic::Report;
use toscope_model::topology::Topology;
use toscope_model::types::Types;
use toscope_model::value::EvalBudget;
use toscope_model::workspace::Unit;

use super::finder::Finder;
use crate::symbols::table::Symbols;

impl Symbols {
    /// The members that have one of `names`.
    pub fn of_members(types: &Types, names: &[&str]) -> Self {
        let (graph, budget) = (types.graph(), &EvalBudget::default());
        let topologies = topologies(types, budget);
        let mut finder = Finder::new(types, budget, &topologies, names);
        let built_in = graph.units.iter().filter(|unit| unit.is_built_in());
        let built_in = built_in.flat_map(|unit| &unit.template.types);
        let built_in = built_in.filter_map(|it| Some((types.lookup(it.kind, &it.name)?, it)));
        built_in.chain(types.defined()).for_each(|(id, it)| finder.type_definition(id, it));
        topologies.iter().for_each(|topology| finder.topology(topology));
        for unit in graph.units.iter().filter(|unit| !unit.is_from_profile()) {
            finder.unfollowed_calls(unit);
        }
        finder.finish()
    }
}

/// The entry file's first. They are matched, since a path may cross an open requirement.
fn topologies(types: &Types, budget: &EvalBudget) -> Vec<Topology> {
    let (graph, entry) = (types.graph(), types.graph().entry());
    let matched = |unit: &Unit, template| {
        let dialect = unit.template.dialect;
        let mut topology = Topology::new(template, dialect, types, &mut Report::default());
        topology.match_requirements(types, budget);
        topology
    };
    if entry.template.dialect.blueprint {
        return vec![matched(entry, graph.merged_blueprint(&mut Report::default()))];
    }
    let others = graph.units.with_topology().filter(|it| it.source.id() != entry.source.id());
    [entry].into_iter().chain(others).map(|it| matched(it, graph.topology_of(it))).collect()
}
