//! What shows only once requirements are matched: open requirements, and cycles.

use toscope_base::diagnostic::{Diagnostic, Rule, Severity, describe_cycle, set_property};
use toscope_model::topology::{DependentValue, Entity, OpenReason, Target, Topology};
use toscope_syntax::grammar::Assignment;

use super::context::Context;

impl<'a> Context<'a> {
    pub(super) fn open_requirements(&mut self, topology: &'a Topology) {
        let are_types_known = topology.nodes.iter().all(|it| self.types[it.ty].complete);
        for relationship in topology
            .relationships
            .iter()
            .filter(|it| matches!(it.target, Target::Open(_)) && topology.is_matchable(it))
        {
            let assignment = topology.assignment(relationship);
            let name = &assignment.name;
            let left = |found: &str| {
                let message =
                    format!("{found} `{name}`, so an orchestrator has to choose its target");
                Diagnostic::info(Rule::OpenRequirement, name.span(), message)
            };
            let note = match relationship.open_reason {
                OpenReason::NoCandidate
                    if assignment.is_only_internal() && !assignment.optional && are_types_known =>
                {
                    let message = format!(
                        "no node here fits `{name}`, and its directive `internal` allows no other"
                    );
                    Diagnostic::warning(Rule::OpenRequirement, name.span(), message)
                }
                OpenReason::NoCandidate => left("no node here fits"),
                OpenReason::Several => left("several nodes fit"),
                OpenReason::Undecided => left("only a deployment can tell which nodes fit"),
                OpenReason::External => {
                    let message = format!(
                        "`{name}` is `external`, so an orchestrator looks for its target outside this template"
                    );
                    Diagnostic::info(Rule::OpenRequirement, name.span(), message)
                }
                OpenReason::NotSearched => left("the limit of work ended the search for"),
            };
            let note = note.hint(format!(
                "it asks for {}",
                topology.describe_wanted(self.types, relationship)
            ));
            self.with_subject(|| topology.path_of(relationship), |this| this.report.push(note));
        }
        for (index, node) in
            topology.nodes.iter().enumerate().filter(|(_, node)| node.template.is_substituted())
        {
            let (name, all) = (
                node.name(),
                topology.substitutes(self.types, self.budget, index).collect::<Vec<_>>(),
            );
            if self.types[node.ty].complete && all.iter().all(|(_, verdict)| verdict.is_err()) {
                let note = Diagnostic::info(
                    Rule::NoSubstitute,
                    name.span(),
                    format!("no template at hand can substitute `{name}`"),
                );
                let reasons = all
                    .iter()
                    .filter_map(|(unit, verdict)| {
                        Some((unit.source.path(), verdict.as_ref().err()?))
                    })
                    .take(5);
                let note = reasons.fold(note, |note, (path, it)| {
                    note.hint(format!("`{path}` {}", it.describe(self.types, name)))
                });
                self.with_subject(|| node.path(), |this| this.report.push(note));
            }
        }
    }

    pub(super) fn cycles(&mut self, topology: &'a Topology) {
        for cycle in topology.dependency_cycles() {
            let cycle: Vec<_> =
                cycle.into_iter().map(|index| &topology.relationships[index]).collect();
            // A cycle of hosts has had its error.
            if cycle.iter().all(|it| it.hosts && !it.matched) {
                continue;
            }
            let names: Vec<_> =
                cycle.iter().map(|it| topology.nodes[it.source].name().as_str()).collect();
            let assignment = topology.assignment(cycle[0]);
            let message = format!(
                "`{}` depends on itself, so there is no order to deploy in",
                topology.nodes[cycle[0].source].name()
            );
            let warning = Diagnostic::new(
                Rule::DependencyCycle,
                if self.dialect.blueprint { Severity::Error } else { Severity::Warning },
                assignment.node.as_ref().unwrap_or(&assignment.name).span(),
                message,
            );
            self.with_subject(
                || topology.path_of(cycle[0]),
                |this| this.report.push(warning.hint(describe_cycle(&names))),
            );
        }
        for cycle in topology.value_cycles(self.types, self.budget) {
            let label = |DependentValue { holder, name, .. }: &DependentValue| match holder {
                Some(Entity::Node(node)) => format!("{}.{name}", topology.nodes[*node].name()),
                Some(Entity::Relationship(it)) => format!(
                    "{}.{}.{name}",
                    topology.nodes[it.source].name(),
                    topology.assignment(it).name
                ),
                _ => name.to_string(),
            };
            let names: Vec<_> = cycle.iter().map(|(slot, _)| label(slot)).collect();
            let (first, call) = cycle[0];
            let error = Diagnostic::error(
                Rule::ValueCycle,
                call.span(),
                format!("`{}` needs its own value", names[0]),
            );
            let mut error =
                error.hint(describe_cycle(&names.iter().map(String::as_str).collect::<Vec<_>>()));
            // Cloudify looks at the default of an input only when no value is given for it.
            if self.dialect.blueprint && first.holder.is_none() {
                error = error.at_most(Severity::Warning);
            }
            if let Some(Entity::Node(node)) = first.holder {
                let template = &topology.nodes[node].template;
                let holds =
                    |all: &[Assignment]| all.iter().any(|it| it.value.span().contains(call.span()));
                let capability = template
                    .capabilities
                    .iter()
                    .find(|it| holds(&it.properties))
                    .map(|it| it.name.as_str());
                error.subject = Some(topology.nodes[node].path());
                set_property(&mut error, capability, first.name);
            }
            self.report.push(error);
        }
    }
}
