//! Node and relationship templates, and the values that they assign (1.3, 3.8.1, 3.8.3, 3.8.4).

use toscope_base::TypeKind;
use toscope_base::diagnostic::{Diagnostic, Rule, Severity};
use toscope_model::topology::{Entity, Topology, template_type};
use toscope_model::types::{Capability, Members, Primitive, Property, TypeId};
use toscope_model::value::{PropertySet, ValueLabel};
use toscope_syntax::dialect::Tolerance;
use toscope_syntax::grammar::{Assignment, Template};
use toscope_yaml::{Entry, Name, Node, Suggest};

use super::arrival::Wanted;
use super::context::Context;

impl<'a> Context<'a> {
    pub(super) fn templates(&mut self, topology: &'a Topology) {
        let mut used = vec![false; topology.relationship_templates.len()];
        let has_allocations =
            topology.relationships.iter().any(|it| !topology.assignment(it).allocation.is_empty());
        for (index, node) in topology.nodes.iter().enumerate() {
            let before = self.report.len();
            self.with_subject(|| node.path(), |this| this.node_template(topology, index));
            for relationship in topology.relationships_of(index) {
                self.with_subject(
                    || topology.path_of(relationship),
                    |this| this.relationship(topology, relationship),
                );
                relationship.template.iter().for_each(|&template| used[template] = true);
            }
            self.excuse_sdc_habits(topology, index, before);
            self.occurrences(topology, index);
            if has_allocations {
                self.allocations(topology, index);
            }
        }
        // Those in use have been checked in each use, where their source and target are known.
        for (template, _) in
            topology.relationship_templates.iter().zip(used).filter(|(_, used)| !used)
        {
            let ty = template_type(self.types, TypeKind::Relationship, template);
            let this = Entity::Other(ty, &template.properties);
            let owner = PropertySet {
                ty,
                definitions: &self.types[ty].properties,
                report_missing: None,
                capability: None,
            };
            self.properties(this, &owner, template.properties.iter());
            self.attributes(this, &owner, &self.types[ty].attributes, &template.attributes);
            self.interface_assignments(this, &template.interfaces);
        }
    }

    fn node_template(&mut self, topology: &'a Topology, index: usize) {
        let node = &topology.nodes[index];
        let (template, ty, this) = (&*node.template, &self.types[node.ty], Entity::Node(index));
        let who = format_args!("`{}`", template.name);
        let report_missing = self.needs_all_values(topology, index).then_some((
            &who as _,
            template.name.span(),
            if self.is_composition_element(node.ty) { Severity::Warning } else { Severity::Error },
        ));
        let owner = PropertySet {
            ty: node.ty,
            definitions: &ty.properties,
            report_missing,
            capability: None,
        };
        let is_open = self.dialect.tolerates(Tolerance::AdditionalProperties)
            && self
                .unit
                .definition(&template.name)
                .is_some_and(|it| self.dialect.takes_any_property(it));
        let is_checked = |it: &&Assignment| !is_open || ty.properties.get(&it.name).is_some();
        self.properties(this, &owner, template.properties.iter().filter(is_checked));
        self.attributes(this, &owner, &ty.attributes, &template.attributes);
        self.capabilities(topology, index);
        self.interface_assignments(this, &template.interfaces);
        self.artifacts(this, ty, &template.artifacts);
        // In the filter of 2.0, `SELF` is the node that is to be selected.
        let candidate = if self.dialect.has_expressions() { Entity::AnyOf(node.ty) } else { this };
        template
            .node_filter
            .iter()
            .for_each(|filter| self.node_filter(Some(candidate), Some(node.ty), filter));
        if let Some(count) = &template.count {
            self.count(this, &format!("`{}`", self.dialect.node_count_keyname()), count);
        }
        self.directives(template);
    }

    fn directives(&mut self, template: &Template) {
        let (known, is_closed) = (self.dialect.directives, !self.dialect.allows_tool_extensions());
        for directive in template.directives.iter().filter(|it| !known.contains(&it.as_str())) {
            let message = format!("the standard has no directive `{directive}`");
            let older = [("substitutable", "substitute"), ("selectable", "select")]
                .into_iter()
                .find(|it| it.0 == directive.as_str());
            self.report.push(match (older, self.closest(directive, known.iter().copied())) {
                (Some((_, meant)), _) => {
                    Diagnostic::warning(Rule::OutdatedForm, directive.span(), message)
                        .suggest(directive, meant)
                }
                _ if is_closed => {
                    self.unknown_name(Rule::WrongShape, directive, message, known.iter().copied())
                }
                (_, Some(meant)) => {
                    Diagnostic::warning(Rule::NonstandardForm, directive.span(), message)
                        .suggest(directive, meant)
                }
                // Orchestrators have directives of their own.
                _ => continue,
            });
        }
        let is_understood = template.directives.iter().all(|it| known.contains(&it.as_str()));
        if template.node_filter.is_some() && is_closed && is_understood && !template.is_selected() {
            let message = format!(
                "`{}` has a `node_filter`, which counts only with the directive `select`",
                template.name
            );
            self.report.push(Diagnostic::warning(
                Rule::MisplacedKeyname,
                template.name.span(),
                message,
            ));
        }
    }

    /// Whether it has to give all required values itself.
    fn needs_all_values(&self, topology: &Topology, index: usize) -> bool {
        let template = &topology.nodes[index].template;
        !template.has_errors && !template.is_abstract()
    }

    fn capabilities(&mut self, topology: &'a Topology, index: usize) {
        let node = &topology.nodes[index];
        let (template, offered, this) =
            (&*node.template, &self.types[node.ty].capabilities, Entity::Node(index));
        // SDC gives each machine dozens of meters, and never fills their required properties.
        let mut needs_all_values = self.needs_all_values(topology, index)
            && !self.dialect.tolerates(Tolerance::ExportHabits);
        for assignment in &template.capabilities {
            let name = &assignment.name;
            let Some(capability) =
                offered.get(name).or_else(|| self.renamed_capability(node.ty, name))
            else {
                self.unknown_member(
                    Rule::UnknownCapability,
                    "capability",
                    node.ty,
                    name,
                    offered.names(),
                );
                assignment.properties.iter().for_each(|it| self.calls(Some(this), &it.value));
                needs_all_values = false;
                continue;
            };
            let who = format_args!("the capability `{name}` of `{}`", template.name);
            let report_missing = (needs_all_values && !assignment.has_errors).then_some((
                &who as _,
                name.span(),
                Severity::Error,
            ));
            let owner = PropertySet {
                ty: capability.ty,
                definitions: &capability.properties,
                report_missing,
                capability: Some(name),
            };
            self.properties(this, &owner, assignment.properties.iter());
            self.attributes(this, &owner, &capability.attributes, &assignment.attributes);
            self.within_occurrences(assignment.occurrences, capability.occurrences);
        }
        // Most tools for 1.x do not look at a capability that the template does not mention.
        let has_clauses = self.dialect.has_expressions();
        let may_lack = |it: &Capability| {
            has_clauses || it.properties.iter().any(|it| it.needs_value() || it.inherits_preset())
        };
        for capability in offered.iter().filter(|it| {
            needs_all_values && may_lack(it) && template.capability(&it.name).is_none()
        }) {
            let who = format_args!("the capability `{}` of `{}`", capability.name, template.name);
            let report_missing =
                Some((&who as _, template.name.span(), self.dialect.unenforced_rule()));
            let owner = PropertySet {
                ty: capability.ty,
                definitions: &capability.properties,
                report_missing,
                capability: Some(&capability.name),
            };
            self.values().assignments(&owner, [].iter());
        }
    }

    pub(super) fn properties(
        &mut self,
        this: Entity<'a>,
        owner: &PropertySet,
        assigned: impl Iterator<Item = &'a Assignment> + Clone,
    ) {
        self.values_of(Some(this)).assignments(owner, assigned.clone());
        for assignment @ Assignment { name, .. } in assigned {
            self.with_property(owner.capability, name, |it| {
                it.assigned_calls(Some(this), owner, assignment)
            });
        }
    }

    pub(super) fn assigned_calls(
        &mut self,
        this: Option<Entity<'a>>,
        owner: &PropertySet,
        Assignment { name, value }: &'a Assignment,
    ) {
        let wanted = owner.definitions.get(name).map(|it| Wanted::property(name, it));
        self.expression(this, wanted, value);
    }

    /// Every property is an attribute too (3.6.10.1).
    pub(super) fn attributes(
        &mut self,
        this: Entity<'a>,
        owner: &PropertySet,
        attributes: &Members<Property>,
        assigned: &'a [Assignment],
    ) {
        for Assignment { name, value } in assigned {
            match attributes.get(name).or_else(|| owner.definitions.get(name)) {
                Some(attribute) => {
                    if let Some(value) = self.attribute_value(attribute, value) {
                        self.value(Some(this), ValueLabel::Named(name), &attribute.schema, value);
                    }
                }
                None => {
                    self.unknown_attribute(owner.ty, name, attributes, owner.definitions);
                    self.calls(Some(this), value);
                }
            }
        }
    }

    /// Only its type tells the long form of 1.x from a value in 2.0, whose test suite still has it.
    fn attribute_value(&mut self, attribute: &Property, written: &'a Node) -> Option<&'a Node> {
        let is_long = |entries: &&[Entry]| {
            entries.iter().all(|it| matches!(it.key.text(), Some("description" | "value")))
        };
        let is_no_map =
            self.types.primitive(&attribute.schema).is_some_and(|it| it != Primitive::Map);
        let Some([first, ..]) = written
            .entries()
            .filter(is_long)
            .filter(|_| is_no_map && self.dialect.has_exact_types())
        else {
            return Some(written);
        };
        let message = format!("an attribute assignment has no keynames in {}", self.dialect.title);
        let warning = Diagnostic::warning(Rule::OutdatedForm, first.key.span(), message);
        self.report.push(warning.hint("write the value directly after the attribute's name"));
        written.get("value")
    }

    pub(super) fn unknown_attribute(
        &mut self,
        ty: TypeId,
        name: &Name,
        attributes: &Members<Property>,
        properties: &Members<Property>,
    ) {
        self.unknown_member(
            Rule::UnknownAttribute,
            "attribute",
            ty,
            name,
            attributes.names().chain(properties.names()),
        );
    }
}
