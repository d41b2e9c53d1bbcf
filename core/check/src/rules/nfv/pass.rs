//! Reads the flavour of a topology, and runs the rules on it in their order.

use rustc_hash::FxHashSet;
use toscope_base::diagnostic::{Diagnostic, Rule};
use toscope_model::nfv::Flavour;
use toscope_model::topology::Topology;

use super::check::FlavourCheck;
use crate::rules::context::Context;

impl<'a> Context<'a> {
    /// `invalid_inputs` are those whose given values have an error.
    pub(in crate::rules) fn flavour(
        &mut self,
        topology: &'a Topology,
        invalid_inputs: &FxHashSet<&str>,
    ) {
        if !Flavour::is_in(self.types, topology) {
            return;
        }
        let flavour = Flavour::of(self.types, topology, self.budget);
        if flavour.is_past_limit {
            let first = topology.template.policies.first().map(|it| it.name.span());
            let message =
                "this flavour has more aspects, levels and deltas than the limit of 500,000";
            let problem = Diagnostic::error(
                Rule::LimitExceeded,
                first.unwrap_or(self.unit.source.span(0..0)),
                message,
            );
            return self
                .report
                .push(problem.hint("it is not held to SOL001's rules, and has no totals"));
        }
        let mut check = FlavourCheck::new(self, topology, &flavour, invalid_inputs);
        check.level_and_aspect_names();
        check.deltas();
        check.scale_levels();
        check.profiles();
        check.connection_points();
    }
}
