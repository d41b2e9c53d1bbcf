//! Substitution mappings (1.3, sections 3.8.8 to 3.8.13).

use rustc_hash::FxHashSet;
use toscope_base::TypeKind;
use toscope_base::diagnostic::{Diagnostic, Rule, Severity};
use toscope_model::topology::{Entity, Topology, named_type};
use toscope_model::types::{Members, Primitive, Property, Schema, TypeId};
use toscope_model::value::{PropertySet, ValueLabel};
use toscope_syntax::dialect::Tolerance;
use toscope_syntax::grammar::{Assignment, Mapping, SubstitutionMappings};
use toscope_yaml::Name;

use super::context::Context;

impl<'a> Context<'a> {
    pub(super) fn substitution(&mut self, topology: &'a Topology) {
        let Some(mappings) = &topology.template.substitution_mappings else { return };
        let id = named_type(self.types, TypeKind::Node, mappings.node_type.as_ref());
        let this = self.dialect.has_expressions().then_some(Entity::AnyOf(id));
        mappings.filter.iter().for_each(|filter| self.node_filter(this, Some(id), filter));
        if self.dialect.binds_parameters() {
            self.mappings(topology, id, mappings);
        }
        let before = self.report.len();
        mappings.properties.iter().for_each(|mapping| self.property_mapping(topology, id, mapping));
        if self.report.len() == before && !mappings.has_errors && !topology.template.has_errors {
            self.unmapped_values(topology, id, mappings);
        }
        mappings.attributes.iter().for_each(|it| self.attribute_mapping(topology, id, it));
        mappings.capabilities.iter().for_each(|it| self.capability_mapping(topology, id, it));
        mappings.requirements.iter().for_each(|it| self.requirement_mapping(topology, id, it));
        for (name, operations) in &mappings.interfaces {
            self.interface_mapping(topology, id, name, operations);
        }
        // 2.0 has no such form, and the grammar has said so.
        for name in mappings.interface_nodes.iter().filter(|_| !self.dialect.binds_parameters()) {
            self.node(topology, name);
        }
    }

    fn property_mapping(&mut self, topology: &'a Topology, id: TypeId, mapping: &'a Mapping) {
        let (name, known) = (&mapping.name, &self.types[id].properties);
        let Some(property) = known.get(name) else {
            return self.unknown_member(Rule::UnknownProperty, "property", id, name, known.names());
        };
        let (outer, inputs) = ((name, &property.schema), &topology.inputs);
        let named = mapped_parameter(mapping);
        if let Some((named, input)) = named.as_ref().and_then(|it| Some((it, inputs.get(it)?))) {
            return self.mapped_types(outer, "input", (named, &input.schema), true);
        }
        // 3.8.8.3 forbids a list as a constant because it looks like a mapping, but it is done.
        let holds_list = matches!(
            self.types.primitive(&property.schema),
            Some(Primitive::List | Primitive::Range)
        );
        let is_mapping = match &mapping.path[..] {
            [input] => self.closest(input, inputs.names()).is_some(),
            [node, ..] => topology.node_named(node).is_some(),
            [] => false,
        };
        let list = mapping.list.as_ref().filter(|_| holds_list && !is_mapping);
        match (mapping.value.as_ref().or(list), &mapping.path[..]) {
            (Some(constant), _) => {
                let this = Some(Entity::AnyOf(id));
                self.value(this, ValueLabel::Named(name), &property.schema, constant)
            }
            (None, [input]) => self.at_most(
                if holds_list && mapping.list.is_some() {
                    Severity::Warning
                } else {
                    Severity::Error
                },
                |this| this.parameter_name(topology, Rule::UnknownInput, "input", inputs, input),
            ),
            (None, path) => self.value_of_node(topology, outer, path, true),
        }
    }

    fn attribute_mapping(&mut self, topology: &Topology, id: TypeId, mapping: &Mapping) {
        let (name, ty, outputs) = (&mapping.name, &self.types[id], &topology.outputs);
        let attribute = ty.attributes.get(name).or(ty.properties.get(name));
        if attribute.is_none() {
            self.unknown_attribute(id, name, &ty.attributes, &ty.properties);
        }
        let any = Schema::default();
        let outer = (name, attribute.map_or(&any, |it| &it.schema));
        let Some(named) = mapped_parameter(mapping) else {
            return self.value_of_node(topology, outer, &mapping.path, false);
        };
        self.parameter_name(topology, Rule::UnknownOutput, "output", outputs, &named);
        if let Some(output) = outputs.get(&named) {
            self.mapped_types(outer, "output", (&named, &output.schema), false);
        }
    }

    /// The form of 1.2, whose `path` leads to a value of a node template or of one of its members.
    fn value_of_node(
        &mut self,
        topology: &Topology,
        outer: (&Name, &Schema),
        path: &[Name],
        is_property: bool,
    ) {
        let [node, first, rest @ ..] = path else { return };
        let Some(node) = self.node(topology, node) else { return };
        let id = topology.nodes[node].ty;
        let ty = &self.types[id];
        let (id, attributes, properties, name, rest) = match (ty.capabilities.get(first), rest) {
            (Some(it), [name, rest @ ..]) => (it.ty, &it.attributes, &it.properties, name, rest),
            (None, [_, ..]) if ty.requirements.get(first).is_some() => return,
            _ => (id, &ty.attributes, &ty.properties, first, rest),
        };
        match properties.get(name).or(attributes.get(name)) {
            Some(inner) if rest.is_empty() => {
                let what = if is_property { "property" } else { "attribute" };
                self.mapped_types(outer, what, (name, &inner.schema), is_property)
            }
            Some(_) => {}
            None if is_property => {
                self.unknown_member(Rule::UnknownProperty, "property", id, name, properties.names())
            }
            None => self.unknown_attribute(id, name, attributes, properties),
        }
    }

    fn capability_mapping(&mut self, topology: &Topology, id: TypeId, mapping: &'a Mapping) {
        let (name, known) = (&mapping.name, &self.types[id].capabilities);
        let own = known.get(name);
        if let Some(own) = own {
            let (this, definitions) = (Entity::AnyOf(id), &own.properties);
            let set = PropertySet {
                ty: own.ty,
                definitions,
                report_missing: None,
                capability: Some(name),
            };
            self.properties(this, &set, mapping.properties.iter());
            self.attributes(this, &set, &own.attributes, &mapping.attributes);
        } else if !self.dialect.tolerates(Tolerance::UndeclaredMappings) {
            self.unknown_member(Rule::UnknownCapability, "capability", id, name, known.names());
        }
        let Some((node, member)) = self.mapped_member(topology, &mapping.path) else { return };
        let id = topology.nodes[node].ty;
        let known = &self.types[id].capabilities;
        match (known.get(member), own) {
            (None, _) => self.unknown_member(
                Rule::UnknownCapability,
                "capability",
                id,
                member,
                known.names(),
            ),
            (Some(inner), Some(own)) if !self.types.may_derive(inner.ty, own.ty) => {
                let message = format!(
                    "`{name}` is a capability of type `{}`, but it is mapped to one of type `{}`",
                    self.name_of(own.ty),
                    self.name_of(inner.ty)
                );
                let error = Diagnostic::error(Rule::InvalidSubstitution, member.span(), message);
                self.report.push(error.at_most(self.dialect.unenforced_rule()));
            }
            _ => {}
        }
    }

    fn requirement_mapping(&mut self, topology: &Topology, id: TypeId, mapping: &'a Mapping) {
        let (name, known) = (&mapping.name, &self.types[id].requirements);
        let outer = known.get(name).map(|it| &**it);
        if outer.is_none() && !self.dialect.tolerates(Tolerance::UndeclaredMappings) {
            // ETSI descriptors add their external links here.
            self.warn_unless_typo(name, |this| {
                this.unknown_member(
                    Rule::UnknownRequirement,
                    "requirement",
                    id,
                    name,
                    known.names(),
                )
            });
        }
        // The standard does not say what defines these.
        for given in mapping.properties.iter().chain(&mapping.attributes) {
            self.calls(Some(Entity::AnyOf(TypeId::UNKNOWN)), &given.value);
        }
        let Some((node, member)) = self.mapped_member(topology, &mapping.path) else { return };
        let id = topology.nodes[node].ty;
        let known = &self.types[id].requirements;
        match known.get(member) {
            Some(inner) => _ = self.open_inner_requirement(topology, node, member, inner, outer),
            None => self.unknown_member(
                Rule::UnknownRequirement,
                "requirement",
                id,
                member,
                known.names(),
            ),
        }
    }

    /// The node template that a mapping leads to, and the name of its member.
    fn mapped_member<'m>(
        &mut self,
        topology: &Topology,
        path: &'m [Name],
    ) -> Option<(usize, &'m Name)> {
        let [node, member, ..] = path else { return None };
        Some((self.node(topology, node)?, member))
    }

    fn interface_mapping(
        &mut self,
        topology: &Topology,
        id: TypeId,
        name: &Name,
        operations: &[Assignment],
    ) {
        let (known, is_strict) = (&self.types[id].interfaces, self.dialect.binds_parameters());
        let interface = known.get(name);
        // 3.8.12.1 lets a mapping add an interface.
        if interface.is_none() && (is_strict || self.closest(name, known.names()).is_some()) {
            self.at_most(self.dialect.unenforced_rule(), |this| {
                this.unknown_member(Rule::UnknownInterface, "interface", id, name, known.names())
            });
        }
        // Tools for 1.x also take the keynames of an interface here, whose values are maps.
        for Assignment { name, value } in
            operations.iter().filter(|it| is_strict || it.value.entries().is_none())
        {
            if let Some(it) = interface.filter(|it| it.operations.get(name).is_none()) {
                let known = it.operations.names();
                self.unknown_member(Rule::UnknownOperation, "operation", it.ty, name, known);
            }
            // 3.8.13.1 also allows an operation of a node template, in a list or with a dot.
            match (Name::of(value), value.items()) {
                (Some(workflow), _) if !workflow.contains('.') => {
                    self.workflow_name(topology, &workflow)
                }
                (_, Some([node, _, ..])) if let Some(node) = Name::of(node) => {
                    self.node(topology, &node);
                }
                _ => {}
            }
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

    /// What 1.x leaves without a value, where a property goes to the input of its name by default.
    fn unmapped_values(
        &mut self,
        topology: &Topology,
        id: TypeId,
        mappings: &SubstitutionMappings,
    ) {
        let Some(node_type) = &mappings.node_type else { return };
        let (ty, explicit) = (&self.types[id], &mappings.properties);
        if self.dialect.has_property_mappings() {
            // A topology that maps no property may take its inputs in some way of its tool's.
            if ty.complete && !explicit.is_empty() {
                let mapped: FxHashSet<_> = explicit.iter().filter_map(mapped_parameter).collect();
                self.unmapped_inputs(topology, |name| {
                    mapped.contains(name) || ty.properties.get(name).is_some()
                });
            }
            return;
        }
        let mapped: FxHashSet<_> = explicit.iter().map(|it| &it.name).collect();
        for property in ty.properties.iter().filter(|it| !mapped.contains(it.name())) {
            let name = property.name();
            if let Some(input) = topology.inputs.get(name) {
                let inner = (input.name(), &input.schema);
                self.mapped_types((name, &property.schema), "input", inner, true);
            } else if property.needs_value() {
                let message =
                    format!("no input takes `{name}`, a required property of `{node_type}`");
                let error = Diagnostic::error(Rule::InvalidSubstitution, node_type.span(), message);
                let error = error.at_most(self.dialect.missing_property);
                self.report.push(error.hint(format!("declare an input called `{name}`")));
            }
        }
    }
}

/// The name of the input or the output that a mapping gives, with or without brackets.
fn mapped_parameter(mapping: &Mapping) -> Option<Name> {
    match &mapping.path[..] {
        [name] => Some(name.clone()),
        _ => Name::of(mapping.value.as_ref().filter(|_| !mapping.is_constant)?),
    }
}
