//! Substitution mappings (1.3, sections 3.8.8 to 3.8.13).

use toscope_base::TypeKind;
use toscope_base::diagnostic::{Diagnostic, Rule};
use toscope_model::topology::{Entity, Topology, named_type};
use toscope_model::types::{Members, Property, TypeId};
use toscope_model::value::ValueLabel;
use toscope_syntax::dialect::Tolerance;
use toscope_syntax::grammar::{Mapping, SubstitutionMappings};
use toscope_yaml::Name;

use super::context::Context;

impl<'a> Context<'a> {
    pub(super) fn substitution(&mut self, topology: &'a Topology) {
        let Some(mappings) = &topology.template.substitution_mappings else { return };
        let id = named_type(self.types, TypeKind::Node, mappings.node_type.as_ref());
        let ty = &self.types[id];
        let this = self.dialect.has_expressions().then_some(Entity::AnyOf(id));
        mappings.filter.iter().for_each(|filter| self.node_filter(this, Some(id), filter));
        if self.dialect.binds_parameters() {
            self.mappings(topology, id, mappings);
        }
        mappings.properties.iter().for_each(|mapping| self.property_mapping(topology, id, mapping));
        self.unmapped_properties(topology, id, mappings);
        for mapping in &mappings.attributes {
            if ty.attributes.get(&mapping.name).or(ty.properties.get(&mapping.name)).is_none() {
                self.unknown_attribute(id, &mapping.name, &ty.attributes, &ty.properties);
            }
            let bare = mapping.value.as_ref().and_then(Name::of);
            match (&mapping.path[..], &bare) {
                ([output], _) | ([], Some(output)) => self.parameter_name(
                    topology,
                    Rule::UnknownOutput,
                    "output",
                    &topology.outputs,
                    output,
                ),
                ([node, ..], _) => _ = self.node(topology, node),
                _ => {}
            }
        }
        for Mapping { name, path, .. } in &mappings.capabilities {
            let own = ty.capabilities.get(name);
            if own.is_none() && !self.dialect.tolerates(Tolerance::UndeclaredMappings) {
                self.unknown_member(
                    Rule::UnknownCapability,
                    "capability",
                    id,
                    name,
                    ty.capabilities.names(),
                );
            }
            let Some((inner, member)) = self.mapped_member(topology, path) else { continue };
            match (self.types[inner].capabilities.get(member), own) {
                (None, _) => self.unknown_member(
                    Rule::UnknownCapability,
                    "capability",
                    inner,
                    member,
                    self.types[inner].capabilities.names(),
                ),
                (Some(inner), Some(own)) if !self.types.may_derive(inner.ty, own.ty) => {
                    let message = format!(
                        "`{name}` is a capability of type `{}`, but it is mapped to one of type `{}`",
                        self.name_of(own.ty),
                        self.name_of(inner.ty)
                    );
                    self.report.push(Diagnostic::new(
                        Rule::InvalidSubstitution,
                        self.dialect.unenforced_rule(),
                        member.span(),
                        message,
                    ));
                }
                _ => {}
            }
        }
        for Mapping { name, path, .. } in &mappings.requirements {
            if ty.requirements.get(name).is_none()
                && !self.dialect.tolerates(Tolerance::UndeclaredMappings)
            {
                // ETSI descriptors add their external links here.
                self.warn_unless_typo(name, |this| {
                    this.unknown_member(
                        Rule::UnknownRequirement,
                        "requirement",
                        id,
                        name,
                        ty.requirements.names(),
                    )
                });
            }
            let Some((inner, member)) = self.mapped_member(topology, path) else { continue };
            let known = &self.types[inner].requirements;
            if known.get(member).is_none() {
                self.unknown_member(
                    Rule::UnknownRequirement,
                    "requirement",
                    inner,
                    member,
                    known.names(),
                );
            }
        }
        for (_, operations) in &mappings.interfaces {
            // 3.8.13.1 also allows an operation of a node template, which has a dot.
            let workflows = operations
                .iter()
                .filter_map(|it| Name::of(&it.value))
                .filter(|it| !it.contains('.'));
            workflows.for_each(|name| self.workflow_name(topology, &name));
        }
    }

    /// The type of the node template that a mapping leads to, and the name of its member.
    fn mapped_member<'m>(
        &mut self,
        topology: &Topology,
        path: &'m [Name],
    ) -> Option<(TypeId, &'m Name)> {
        let [node, member, ..] = path else { return None };
        Some((topology.nodes[self.node(topology, node)?].ty, member))
    }

    fn property_mapping(&mut self, topology: &'a Topology, id: TypeId, mapping: &'a Mapping) {
        let known = &self.types[id].properties;
        let Some(property) = known.get(&mapping.name) else {
            return self.unknown_member(
                Rule::UnknownProperty,
                "property",
                id,
                &mapping.name,
                known.names(),
            );
        };
        let holds_list =
            self.types.primitive(&property.schema) == Some(toscope_model::types::Primitive::List);
        match (&mapping.path[..], &mapping.value) {
            (_, Some(value))
                if value.text().is_some_and(|name| topology.inputs.get(name).is_some()) => {}
            (_, Some(value)) => {
                self.values().value(ValueLabel::Named(&mapping.name), &property.schema, value);
                self.calls(Some(Entity::AnyOf(id)), value);
            }
            // 3.8.8.3 forbids a list as a constant because it looks like a mapping, but it is done.
            _ if holds_list => {}
            ([input], _) => {
                self.parameter_name(topology, Rule::UnknownInput, "input", &topology.inputs, input)
            }
            ([node, ..], _) => _ = self.node(topology, node),
            _ => {}
        }
    }

    pub(super) fn parameter_name(
        &mut self,
        topology: &Topology,
        rule: Rule,
        what: &str,
        known: &Members<Property>,
        name: &Name,
    ) {
        if known.get(name).is_none() && !topology.template.has_errors {
            self.report.push(self.unknown_name(
                rule,
                name,
                format!("there is no {what} `{name}`"),
                known.names(),
            ));
        }
    }

    /// Before mappings had `properties`, each property went to the input of its name.
    fn unmapped_properties(
        &mut self,
        topology: &Topology,
        id: TypeId,
        mappings: &SubstitutionMappings,
    ) {
        let Some(node_type) = mappings
            .node_type
            .as_ref()
            .filter(|_| !mappings.has_errors && !topology.template.has_errors)
        else {
            return;
        };
        let mapped = |name: &Name| {
            mappings.properties.iter().any(|it| it.name == *name)
                || topology.inputs.get(name).is_some()
        };
        if self.dialect.has_property_mappings() {
            return;
        }
        for property in
            self.types[id].properties.iter().filter(|it| it.needs_value() && !mapped(it.name()))
        {
            let message = format!(
                "no input takes `{}`, a required property of `{node_type}`",
                property.name()
            );
            let error = Diagnostic::error(Rule::InvalidSubstitution, node_type.span(), message);
            self.report.push(error.hint(format!("declare an input called `{}`", property.name())));
        }
    }
}
