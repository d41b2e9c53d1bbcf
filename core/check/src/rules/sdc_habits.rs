//! Makes warnings of the errors that ONAP SDC writes into node templates as a rule.

use std::sync::Arc;

use rustc_hash::FxHashSet;
use toscope_base::TypeKind;
use toscope_base::diagnostic::{Rule, Severity};
use toscope_base::source::Span;
use toscope_model::topology::Topology;
use toscope_model::types::{Capability, TypeId};
use toscope_syntax::dialect::Tolerance;

use super::context::Context;
use super::nesting::Nested;

impl<'a> Context<'a> {
    /// The capability of `ty` that SDC means by a name which that lacks.
    pub(super) fn renamed_capability(
        &mut self,
        ty: TypeId,
        name: &str,
    ) -> Option<&'a Arc<Capability>> {
        let known = &self.types[ty].capabilities;
        match self.nesting.member(self.topology, (Rule::UnknownCapability, ty), name, known.names())
        {
            Nested::Declared(meant) => known.get(&meant),
            Nested::Undeclared | Nested::No => None,
        }
    }

    /// For what has been found in one node, since the report had `before` problems.
    pub(super) fn excuse_sdc_habits(&mut self, topology: &Topology, node: usize, before: usize) {
        if !self.dialect.tolerates(Tolerance::ExportHabits) || self.report.len() == before {
            return;
        }
        let (ends, copied) = (self.loose_ends(topology, node), self.copied_values(topology, node));
        let file = &self.unit.source;
        let problems = self.report.since(before).iter_mut();
        for problem in
            problems.filter(|it| it.severity == Severity::Error && it.span.file == file.id())
        {
            let text = file.slice(problem.span).trim_matches(['\'', '"']);
            let habit = match problem.rule {
                Rule::UnknownProperty if text == "subinterface_indicator" => {
                    "SDC gives it to each port that it translates from Heat"
                }
                Rule::WrongValueType if text.starts_with("(get_input") => {
                    "SDC writes the size of a Heat volume so"
                }
                Rule::WrongValueType if text.is_empty() => {
                    "SDC writes it so for a field left blank"
                }
                Rule::UnknownArtifact => "SDC keeps the files of a Heat template elsewhere",
                Rule::UnknownInput if copied.is_some_and(|it| it.contains(problem.span)) => {
                    "SDC copies the values of capabilities from the nested template, with its inputs"
                }
                Rule::WrongTargetType
                | Rule::WrongSourceType
                | Rule::MissingCapability
                | Rule::UnknownCapability
                | Rule::UnknownType
                    if ends.contains(&problem.span) =>
                {
                    "SDC names the ends of a relationship loosely, and may mean a nested node"
                }
                _ => continue,
            };
            problem.severity = Severity::Warning;
            problem.fixes.clear();
            *problem = problem.clone().hint(habit);
        }
    }

    /// The names in its requirements that lead into a nested template, or out of one. Early
    /// releases also write the type of the capability as the `relationship`.
    fn loose_ends(&mut self, topology: &Topology, node: usize) -> FxHashSet<Span> {
        let (types, mut ends) = (self.types, FxHashSet::default());
        for relationship in topology.relationships_of(node) {
            let assignment = topology.assignment(relationship);
            let mut both = relationship.target.node().into_iter().flat_map(|it| [it, node]);
            if both.any(|it| self.nesting.is_nested(types, topology.nodes[it].ty)) {
                ends.extend(
                    assignment.node.iter().chain(&assignment.capability).map(|it| it.span()),
                );
            }
            if let Some((name, target)) =
                assignment.capability.as_ref().zip(relationship.target.node())
            {
                let meant = self.renamed_capability(topology.nodes[target].ty, name);
                ends.extend(meant.filter(|it| it.name != *name).map(|_| name.span()));
            }
            let name = assignment.relationship.as_ref();
            ends.extend(
                name.filter(|it| types.lookup(TypeKind::Capability, it).is_some())
                    .map(|it| it.span()),
            );
        }
        ends
    }

    /// Around the values of its capabilities, if it stands for a nested template.
    fn copied_values(&mut self, topology: &Topology, node: usize) -> Option<Span> {
        let node = &topology.nodes[node];
        let values = node.template.capabilities.iter().flat_map(|it| &it.properties);
        let all = values.map(|it| it.value.span()).reduce(Span::to);
        all.filter(|_| self.nesting.is_nested(self.types, node.ty))
    }
}
