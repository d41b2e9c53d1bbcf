//! Node and relationship templates, and the values that they assign (1.3, 3.8.1, 3.8.3, 3.8.4).

use super::Context;
use crate::diagnostic::{Diagnostic, PropertyPath, Rule, Severity};
use crate::grammar::{Assignment, Occurrences, TypeKind};
use crate::topology::{Entity, Topology, template_type};
use crate::types::{Members, Property, TypeId};
use crate::value::{Label, Owner};

const DIRECTIVES: [&str; 4] = ["substitute", "select", "substitutable", "selectable"];

impl<'a> Context<'a> {
    pub(super) fn templates(&mut self, topology: &'a Topology) {
        let mut used = vec![false; topology.relationship_templates.len()];
        for (index, node) in topology.nodes.iter().enumerate() {
            self.about(|| node.selection(), |this| this.node_template(topology, index));
            for relationship in topology.relationships_of(index) {
                self.about(
                    || topology.selection(relationship),
                    |this| this.relationship(topology, relationship),
                );
                relationship.template.iter().for_each(|&template| used[template] = true);
            }
            self.occurrences(topology, index);
        }
        // Those in use have been checked in each use, where their source and target are known.
        for (template, _) in
            topology.relationship_templates.iter().zip(used).filter(|(_, used)| !used)
        {
            let ty = template_type(self.types, TypeKind::Relationship, template);
            let this = Entity::Other(ty, &template.properties);
            let owner = Owner {
                ty,
                definitions: &self.types[ty].properties,
                needy: None,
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
        let needy = self.must_be_whole(topology, index).then_some((
            &who as _,
            template.name.span(),
            Severity::Error,
        ));
        let owner = Owner { ty: node.ty, definitions: &ty.properties, needy, capability: None };
        self.properties(this, &owner, template.properties.iter());
        self.attributes(this, &owner, &ty.attributes, &template.attributes);
        self.capabilities(topology, index);
        self.interface_assignments(this, &template.interfaces);
        self.artifacts(this, ty, &template.artifacts);
        template
            .node_filter
            .iter()
            .for_each(|filter| self.node_filter(Some(this), Some(node.ty), filter));
        for directive in template.directives.iter().filter(|it| !DIRECTIVES.contains(&it.as_str()))
        {
            // Orchestrators have directives of their own.
            if let Some(meant) = self.closest(directive, DIRECTIVES.into_iter()) {
                let message = format!("the standard has no directive `{directive}`");
                self.report.push(
                    Diagnostic::warning(Rule::NonstandardForm, directive.span(), message)
                        .suggest(directive, meant),
                );
            }
        }
    }

    /// Whether it has to give all required values itself.
    fn must_be_whole(&self, topology: &Topology, index: usize) -> bool {
        let template = &topology.nodes[index].template;
        !template.garbled && !template.is_abstract()
    }

    fn capabilities(&mut self, topology: &'a Topology, index: usize) {
        let node = &topology.nodes[index];
        let (template, offered, this) =
            (&*node.template, &self.types[node.ty].capabilities, Entity::Node(index));
        let mut whole = self.must_be_whole(topology, index);
        for assignment in &template.capabilities {
            let name = &assignment.name;
            let Some(capability) = offered.get(name) else {
                self.unknown_member(
                    Rule::UnknownCapability,
                    "capability",
                    node.ty,
                    name,
                    offered.names(),
                );
                assignment.properties.iter().for_each(|it| self.calls(Some(this), &it.value));
                whole = false;
                continue;
            };
            let who = format_args!("the capability `{name}` of `{}`", template.name);
            let needy =
                (whole && !assignment.garbled).then_some((&who as _, name.span(), Severity::Error));
            let owner = Owner {
                ty: capability.ty,
                definitions: &capability.properties,
                needy,
                capability: Some(name),
            };
            self.properties(this, &owner, assignment.properties.iter());
            self.attributes(this, &owner, &capability.attributes, &assignment.attributes);
            self.within_occurrences(assignment.occurrences, capability.occurrences);
        }
        // Most tools do not look at a capability that the template does not mention.
        for capability in
            offered.iter().filter(|it| whole && template.capability(&it.name).is_none())
        {
            let who = format_args!("the capability `{}` of `{}`", capability.name, template.name);
            let needy = Some((&who as _, template.name.span(), Severity::Warning));
            let owner = Owner {
                ty: capability.ty,
                definitions: &capability.properties,
                needy,
                capability: Some(&capability.name),
            };
            self.values().assignments(&owner, [].iter());
        }
    }

    pub(super) fn within_occurrences(
        &mut self,
        own: Option<Occurrences>,
        defined: Option<Occurrences>,
    ) {
        if let Some((own, defined)) =
            own.zip(defined).filter(|(own, defined)| !own.is_within(defined))
        {
            let message =
                format!("`{own}` is not within the occurrences of its definition, `{defined}`");
            let error = Diagnostic::error(Rule::InvalidOccurrences, own.span, message);
            self.report.push(error.hint_at(defined.span, "they are defined here"));
        }
    }

    pub(super) fn properties(
        &mut self,
        this: Entity<'a>,
        owner: &Owner,
        assigned: impl Iterator<Item = &'a Assignment> + Clone,
    ) {
        self.values().assignments(owner, assigned.clone());
        for Assignment { name, value } in assigned {
            let before = self.report.len();
            self.calls(Some(this), value);
            for problem in self.report.since(before) {
                problem.property = Some(PropertyPath {
                    capability: owner.capability.map(Into::into),
                    name: name.as_str().into(),
                });
            }
        }
    }

    /// Every property is an attribute too (3.6.10.1).
    pub(super) fn attributes(
        &mut self,
        this: Entity<'a>,
        owner: &Owner,
        attributes: &Members<Property>,
        assigned: &'a [Assignment],
    ) {
        for Assignment { name, value } in assigned {
            match attributes.get(name).or_else(|| owner.definitions.get(name)) {
                Some(attribute) => {
                    self.values().value(Label::Named(name), &attribute.schema, value)
                }
                None => self.unknown_attribute(owner.ty, name, attributes, owner.definitions),
            }
            self.calls(Some(this), value);
        }
    }

    pub(super) fn unknown_attribute(
        &mut self,
        ty: TypeId,
        name: &crate::yaml::Name,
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
