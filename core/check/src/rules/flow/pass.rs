//! Goes through the values that have arrived, and reports what the judge finds.

use rustc_hash::FxHashSet;
use toscope_syntax::grammar::Call;

use super::assumptions::Mistakes;
use super::verdict::Judge;
use crate::rules::arrival::Arrival;
use crate::rules::context::Context;

impl Context<'_> {
    /// `invalid_inputs` are those whose given values have an error.
    pub(in crate::rules) fn computed_values(&mut self, invalid_inputs: &FxHashSet<&str>) {
        let topology = self.topology;
        // The judge knows holders by their address, so each has to outlive it.
        let arrivals = std::mem::take(&mut self.arrivals);
        if topology.is_some_and(|it| it.relationships.iter().any(|it| it.names_no_target())) {
            arrivals.iter().for_each(|it| self.paths_to_matches(it));
        }
        let mistakes = Mistakes::new(self.report.since(0), invalid_inputs);
        let mut judge = Judge::new(self.types, self.budget, topology, &mistakes);
        self.report.extend(judge.problems(&arrivals));
        if let Some(topology) = topology {
            self.computed_targets(&mistakes, topology);
            self.computed_counts(&mut judge, topology);
            self.scalable_nodes(&mut judge, topology);
            self.inherited_values(&mut judge, topology);
        }
    }

    /// Checks the paths again, now that it is known where requirements without a named target lead.
    /// What was reported before is listed once.
    fn paths_to_matches(&mut self, arrival: &Arrival) {
        let this = arrival.holder.as_ref().and_then(|it| it.entity(self.topology));
        let before = self.report.len();
        for call in Call::all_within(&arrival.value, self.dialect) {
            self.path_of_call(this, call);
        }
        self.report.since(before).iter_mut().for_each(|it| arrival.mark(it));
    }
}
