//! Whether the two ends of a substitution's mapping fit, in any dialect. 2.0 states these rules and
//! 1.x only implies them.

use toscope_base::TypeKind;
use toscope_base::diagnostic::{Diagnostic, Rule};
use toscope_model::topology::Topology;
use toscope_model::types::{Requirement, Schema, TypeId};
use toscope_yaml::Name;

use super::context::Context;
use super::expressions::may_fit;

impl Context<'_> {
    /// `outer` is a property or an attribute of the substituted node, and `inner` is the `what` in
    /// the topology. With `goes_in`, the value goes from the first to the second.
    pub(super) fn mapped_types(
        &mut self,
        (name, outer): (&Name, &Schema),
        what: &str,
        (inner_name, inner): (&Name, &Schema),
        goes_in: bool,
    ) {
        let (from, to) = if goes_in { (outer, inner) } else { (inner, outer) };
        if !may_fit(self.types, from, to) && !self.dialect.untyped_scalars {
            let (outer, inner) = (self.describe_type(outer), self.describe_type(inner));
            let message = format!(
                "`{name}` is of type {outer}, but the {what} `{inner_name}` is of type {inner}"
            );
            let error = Diagnostic::error(Rule::InvalidSubstitution, inner_name.span(), message);
            self.report.push(error.at_most(self.dialect.unenforced_rule()));
        }
    }

    pub(super) fn unmapped_inputs(
        &mut self,
        topology: &Topology,
        is_mapped: impl Fn(&Name) -> bool,
    ) {
        for input in topology.inputs.iter().filter(|it| it.needs_value() && !is_mapped(it.name())) {
            let message = format!(
                "the input `{}` is required, and no property is mapped to it",
                input.name()
            );
            let error = Diagnostic::error(Rule::InvalidSubstitution, input.name().span(), message)
                .at_most(self.dialect.unenforced_rule());
            self.report.push(
                error.hint(
                    "map a property to it under `substitution_mappings`, or give it a default",
                ),
            );
        }
    }

    /// Checks that `inner` is open to take the target of `outer`, and returns whether it has to
    /// have one.
    pub(super) fn open_inner_requirement(
        &mut self,
        topology: &Topology,
        node: usize,
        name: &Name,
        inner: &Requirement,
        outer: Option<&Requirement>,
    ) -> bool {
        let assigned = topology
            .relationships_of(node)
            .iter()
            .filter(|it| topology.assignment(it).name == *name);
        let (settled, open): (Vec<_>, Vec<_>) = assigned.partition(|it| it.target.node().is_some());
        let implied = if self.dialect.counts_relationships() { (0, None) } else { (1, Some(1)) };
        let (min, max) = inner.occurrences.map_or(implied, |it| (it.min, it.max));
        if open.is_empty() && max.is_some_and(|max| settled.len() as u64 >= max) {
            let message = format!(
                "`{name}` of `{}` has its target, so nothing can be mapped to it",
                topology.nodes[node].name()
            );
            let error = Diagnostic::error(Rule::InvalidSubstitution, name.span(), message);
            self.report.push(error.at_most(self.dialect.unenforced_rule()));
        } else if let Some(outer) = outer {
            self.mapped_needs(name, inner, outer);
        }
        min > settled.len() as u64 || open.iter().any(|it| !topology.assignment(it).optional)
    }

    fn mapped_needs(&mut self, name: &Name, inner: &Requirement, outer: &Requirement) {
        let types = self.types;
        // Every node has the `feature` that `dependency` asks for.
        let is_any = |ty| types.built_in(TypeKind::Capability, "Node") == Some(ty);
        let may_agree = |a: TypeId, b: TypeId| types.may_derive(a, b) || is_any(b);
        let needs = [
            ("capability", inner.capability.zip(outer.capability)),
            ("node", inner.node.zip(outer.node)),
        ];
        let unrelated = needs.into_iter().find_map(|(what, pair)| {
            Some((what, pair.filter(|&(a, b)| !may_agree(a, b) && !may_agree(b, a))?))
        });
        if let Some((what, (inner, outer))) = unrelated {
            let (inner, outer) = (self.name_of(inner), self.name_of(outer));
            let message = format!(
                "`{name}` needs a {what} of type `{inner}`, but what is mapped to it asks for `{outer}`"
            );
            self.report.push(Diagnostic::warning(Rule::InvalidSubstitution, name.span(), message));
        }
    }
}
