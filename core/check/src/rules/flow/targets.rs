//! Named targets against filters and allocations, now that the inputs have values.

use toscope_base::diagnostic::Severity;
use toscope_model::topology::{InputValues, Topology};

use super::assumptions::Mistakes;
use crate::rules::context::Context;

impl<'a> Context<'a> {
    /// A problem that is found again is listed only the first time, when it is gravest.
    pub(super) fn computed_targets(&mut self, mistakes: &Mistakes, topology: &'a Topology) {
        if !topology.bound.is_empty() {
            self.named_targets(mistakes, topology, InputValues::Given);
        }
        if topology.inputs.iter().any(|it| it.preset.is_some()) {
            let outer = std::mem::take(self.report);
            self.named_targets(mistakes, topology, InputValues::GivenOrDefault);
            let found = std::mem::replace(self.report, outer).into_vec().into_iter();
            let hint = "that is with the defaults of the inputs";
            self.report.extend(found.map(|it| it.at_most(Severity::Warning).hint(hint)));
        }
    }

    fn named_targets(&mut self, mistakes: &Mistakes, topology: &'a Topology, inputs: InputValues) {
        let outer = std::mem::replace(&mut self.inputs, inputs);
        for relationship in topology.relationships.iter().filter(|it| !it.matched) {
            if topology.filters(relationship).next().is_some()
                && let Some(name) = &topology.assignment(relationship).node
                && !mistakes.are_within(name.span())
            {
                let path = || topology.path_of(relationship);
                self.with_subject(path, |it| it.filtered_target(topology, relationship, name));
            }
        }
        if topology.relationships.iter().any(|it| !topology.assignment(it).allocation.is_empty()) {
            (0..topology.nodes.len()).for_each(|node| self.allocations(topology, node));
        }
        self.inputs = outer;
    }
}
