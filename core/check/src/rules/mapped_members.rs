//! Whether the two ends of a substitution's mapping fit, in any dialect. 2.0 states these rules and
//! 1.x only implies them.

use toscope_base::TypeKind;
use toscope_base::diagnostic::{Diagnostic, Rule};
use toscope_model::topology::Topology;
use toscope_model::types::{Requirement, Schema, TypeId, Types};
use toscope_yaml::Name;

use super::context::Context;
use super::expressions::may_fit;

/// Whether a mapping may take a value of the schema `from` to a place of the schema `to`.
pub fn may_map_value(types: &Types, from: &Schema, to: &Schema) -> bool {
    may_fit(types, from, to)
}

/// Whether `outer` of the substituted type may be mapped to `inner` of `node`.
pub fn may_map_requirement(
    types: &Types,
    topology: &Topology,
    outer: &Requirement,
    (node, inner): (usize, &Requirement),
) -> bool {
    !Openness::of(topology, node, inner).is_settled && unrelated_need(types, inner, outer).is_none()
}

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
        if !may_map_value(self.types, from, to) && !self.dialect.untyped_scalars {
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
        let openness = Openness::of(topology, node, inner);
        if openness.is_settled {
            let message = format!(
                "`{name}` of `{}` has its target, so nothing can be mapped to it",
                topology.nodes[node].name()
            );
            let error = Diagnostic::error(Rule::InvalidSubstitution, name.span(), message);
            self.report.push(error.at_most(self.dialect.unenforced_rule()));
        } else if let Some(outer) = outer {
            self.mapped_needs(name, inner, outer);
        }
        openness.is_mandatory
    }

    fn mapped_needs(&mut self, name: &Name, inner: &Requirement, outer: &Requirement) {
        if let Some((what, (inner, outer))) = unrelated_need(self.types, inner, outer) {
            let (inner, outer) = (self.name_of(inner), self.name_of(outer));
            let message = format!(
                "`{name}` needs a {what} of type `{inner}`, but what is mapped to it asks for `{outer}`"
            );
            self.report.push(Diagnostic::warning(Rule::InvalidSubstitution, name.span(), message));
        }
    }
}

/// What a requirement of a node in the topology leaves to the outside.
struct Openness {
    /// It can take no further target.
    is_settled: bool,
    is_mandatory: bool,
}

impl Openness {
    fn of(topology: &Topology, node: usize, requirement: &Requirement) -> Self {
        let assigned = topology.relationships_of(node).iter();
        let assigned = assigned.filter(|it| topology.assignment(it).name == requirement.name);
        let (settled, open): (Vec<_>, Vec<_>) = assigned.partition(|it| it.target.node().is_some());
        let implied =
            if topology.dialect.counts_relationships() { (0, None) } else { (1, Some(1)) };
        let (min, max) = requirement.occurrences.map_or(implied, |it| (it.min, it.max));
        Self {
            is_settled: open.is_empty() && max.is_some_and(|max| settled.len() as u64 >= max),
            is_mandatory: min > settled.len() as u64
                || open.iter().any(|it| !topology.assignment(it).optional),
        }
    }
}

/// What the two ask for of unrelated types, with those types.
fn unrelated_need(
    types: &Types,
    inner: &Requirement,
    outer: &Requirement,
) -> Option<(&'static str, (TypeId, TypeId))> {
    // Every node has the `feature` that `dependency` asks for.
    let is_any = |ty| types.built_in(TypeKind::Capability, "Node") == Some(ty);
    let may_agree = |a: TypeId, b: TypeId| types.may_derive(a, b) || is_any(b);
    let needs = [
        ("capability", inner.capability.zip(outer.capability)),
        ("node", inner.node.zip(outer.node)),
    ];
    needs.into_iter().find_map(|(what, pair)| {
        Some((what, pair.filter(|&(a, b)| !may_agree(a, b) && !may_agree(b, a))?))
    })
}
