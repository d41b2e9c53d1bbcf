//! What 2.0 asks of the mappings of a substitution (2.0, Substitution).

use indexmap::IndexMap;
use rustc_hash::FxHashSet;
use toscope_base::diagnostic::{Diagnostic, Rule};
use toscope_model::topology::Topology;
use toscope_model::types::{Primitive, Requirement, Schema, TypeId};
use toscope_syntax::grammar::{MappedPart, RequirementMapping, SubstitutionMappings, ValueMapping};
use toscope_yaml::Name;

use super::context::Context;

impl Context<'_> {
    /// `id` is the type of the nodes that are substituted.
    pub(super) fn mappings(
        &mut self,
        topology: &Topology,
        id: TypeId,
        mappings: &SubstitutionMappings,
    ) {
        let before = self.report.len();
        mappings.inputs.iter().for_each(|mapping| self.value_mapping(topology, id, mapping, true));
        if self.report.len() == before && !mappings.has_errors && !topology.template.has_errors {
            let mapped: FxHashSet<_> = mappings.inputs.iter().map(|it| &it.parameter).collect();
            self.unmapped_inputs(topology, |name| mapped.contains(name));
        }
        mappings
            .outputs
            .iter()
            .for_each(|mapping| self.value_mapping(topology, id, mapping, false));
        self.requirement_mappings(topology, id, &mappings.targets);
    }

    fn value_mapping(
        &mut self,
        topology: &Topology,
        id: TypeId,
        mapping: &ValueMapping,
        is_input: bool,
    ) {
        let (types, ValueMapping { part, name, parameter }) = (self.types, mapping);
        let (rule, what, parameters) = if is_input {
            (Rule::UnknownInput, "input", &topology.inputs)
        } else {
            (Rule::UnknownOutput, "output", &topology.outputs)
        };
        self.parameter_name(topology, rule, what, parameters, parameter);
        let (node, of_type) =
            (&types[id], |ty: TypeId| (ty, &types[ty].properties, &types[ty].attributes));
        let (ty, properties, attributes) = match part {
            MappedPart::Node => of_type(id),
            MappedPart::Capability(name) => match node.capabilities.get(name) {
                Some(it) => (it.ty, &it.properties, &it.attributes),
                None => {
                    return self.unknown_member(
                        Rule::UnknownCapability,
                        "capability",
                        id,
                        name,
                        node.capabilities.names(),
                    );
                }
            },
            MappedPart::Relationship { requirement: name, .. } => match node.requirements.get(name)
            {
                Some(it) => of_type(it.relationship.unwrap_or(TypeId::UNKNOWN)),
                None => {
                    return self.unknown_member(
                        Rule::UnknownRequirement,
                        "requirement",
                        id,
                        name,
                        node.requirements.names(),
                    );
                }
            },
        };
        let mut member = match attributes.get(name).filter(|_| !is_input).or(properties.get(name)) {
            Some(member) => member.schema.clone(),
            None if is_input => {
                return self.unknown_member(
                    Rule::UnknownProperty,
                    "property",
                    ty,
                    name,
                    properties.names(),
                );
            }
            None => return self.unknown_attribute(ty, name, attributes, properties),
        };
        if matches!(part, MappedPart::Relationship { all: true, .. }) {
            member = Schema { entry: Some(member.into()), ..Primitive::List.schema() };
        }
        if let Some(other) = parameters.get(parameter) {
            self.mapped_types((name, &member), what, (parameter, &other.schema), is_input);
        }
    }

    fn requirement_mappings(
        &mut self,
        topology: &Topology,
        id: TypeId,
        mappings: &[RequirementMapping],
    ) {
        let known = &self.types[id].requirements;
        // For each requirement: all that are mapped, those that must be, and whether the rest is.
        let mut counts = IndexMap::<&Name, (u64, u64, bool)>::new();
        for mapping @ RequirementMapping { name, count, .. } in mappings {
            let outer = known.get(name).map(|it| &**it);
            if outer.is_none() {
                self.unknown_member(
                    Rule::UnknownRequirement,
                    "requirement",
                    id,
                    name,
                    known.names(),
                );
            }
            let is_mandatory = self.mapped_targets(topology, outer, mapping);
            let (all, mandatory, is_closed) = counts.entry(name).or_default();
            if std::mem::replace(is_closed, count.is_none()) {
                let message = format!("an earlier mapping has taken all that remains of `{name}`");
                self.report.push(Diagnostic::error(
                    Rule::InvalidSubstitution,
                    name.span(),
                    message,
                ));
            }
            *all = all.saturating_add(count.unwrap_or(0));
            *mandatory =
                mandatory.saturating_add(if is_mandatory { count.unwrap_or(0) } else { 0 });
        }
        // The standard's test suite has valid files that break these two rules.
        for (name, (all, mandatory, _)) in counts {
            let Some(range) = known.get(name).map(|it| it.occurrences) else { continue };
            let (min, max) = range.map_or((0, None), |it| (it.min, it.max));
            let message = match max {
                Some(max) if all > max => {
                    format!("`{name}` is mapped {all} times, but a node has at most {max} of it")
                }
                _ if mandatory > min => format!(
                    "the mappings count on {mandatory} of `{name}`, but a node is only sure to have {min}"
                ),
                _ => continue,
            };
            self.report.push(Diagnostic::warning(Rule::InvalidSubstitution, name.span(), message));
        }
    }

    /// Returns whether one of them is a requirement that has to be fulfilled.
    fn mapped_targets(
        &mut self,
        topology: &Topology,
        outer: Option<&Requirement>,
        mapping: &RequirementMapping,
    ) -> bool {
        let is_selectable = |name: &Name| {
            topology.node_named(name).is_some_and(|it| topology.nodes[it].template.is_selected())
        };
        let mut is_mandatory = false;
        for (name, requirement) in &mapping.targets {
            let Some(index) = self.node(topology, name) else { continue };
            let node = &topology.nodes[index];
            let known = &self.types[node.ty].requirements;
            match requirement.as_ref().map(|it| (it, known.get(it))) {
                Some((second, None))
                    if mapping.is_pair && is_selectable(name) && is_selectable(second) => {}
                Some((requirement, None)) => self.unknown_member(
                    Rule::UnknownRequirement,
                    "requirement",
                    node.ty,
                    requirement,
                    known.names(),
                ),
                Some((requirement, Some(inner))) => {
                    is_mandatory |=
                        self.open_inner_requirement(topology, index, requirement, inner, outer)
                }
                None if is_selectable(name) || node.template.has_errors => {}
                None => {
                    let error = Diagnostic::error(
                        Rule::InvalidSubstitution,
                        name.span(),
                        format!("`{name}` is not a selectable node"),
                    );
                    self.report.push(error.hint(format!(
                        "give it `directives: [select]`, or map to `[{name}, requirement]`"
                    )));
                }
            }
        }
        is_mandatory
    }
}
