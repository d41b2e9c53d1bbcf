//! Requirement assignments and their relationships (1.3, section 3.8.2; 2.0, Requirement
//! Assignment).

use toscope_base::TypeKind;
use toscope_base::diagnostic::{Diagnostic, Rule, Severity};
use toscope_model::topology::{Entity, Relationship, Target, Topology};
use toscope_model::types::TypeId;
use toscope_model::value::PropertySet;
use toscope_model::workspace::UnitOrigin;
use toscope_syntax::dialect::Tolerance;
use toscope_yaml::{Name, Suggest};

use super::context::Context;

impl<'a> Context<'a> {
    pub(super) fn relationship(&mut self, topology: &'a Topology, relationship: &'a Relationship) {
        let assignment = topology.assignment(relationship);
        let source = topology.nodes[relationship.source].ty;
        let known = &self.types[source].requirements;
        let before = self.report.len();
        // Where any name will do, only a likely typo is reported.
        let is_own_name = || {
            self.dialect.tolerates(Tolerance::UndeclaredRequirements)
                && relationship.definition.is_none()
        };
        if known.get(&assignment.name).is_none() && !is_own_name() {
            self.unknown_member(
                Rule::UnknownRequirement,
                "requirement",
                source,
                &assignment.name,
                known.names(),
            );
        }
        let defined_name =
            relationship.definition.as_ref().and_then(|it| it.capability_name.as_ref());
        assignment.capability.iter().for_each(|name| self.same_capability(name, defined_name));
        let defined = self.report.len() == before;
        self.relationship_name(topology, relationship);
        match (relationship.target, &assignment.node) {
            (Target::Unknown, Some(name)) if self.is_imported_node(name) => {}
            (Target::Unknown, Some(name)) => self.unknown_target(topology, relationship, name),
            (Target::Node(target), Some(name)) if defined => {
                self.target(topology, relationship, name, topology.nodes[target].ty)
            }
            (Target::Open(wanted), _) if defined => {
                self.open_target(assignment, relationship, wanted)
            }
            _ => {}
        }
        let has_no_errors = |this: &mut Self| {
            this.report.since(before).iter().all(|it| it.severity != Severity::Error)
        };
        let wanted = match relationship.target {
            Target::Node(node) => Some(topology.nodes[node].ty),
            Target::Open(wanted) => {
                wanted.or(relationship.definition.as_ref().and_then(|it| it.node))
            }
            Target::Unknown => None,
        };
        if has_no_errors(self) {
            self.restrictions(topology, relationship, assignment.node.as_ref().zip(wanted));
        }
        let is_intact = has_no_errors(self);
        self.assignment_counts(topology, relationship);
        self.allocation(topology, relationship, wanted);
        self.within_occurrences(
            assignment.occurrences,
            relationship.definition.as_ref().and_then(|it| it.occurrences),
        );
        self.relationship_values(topology, relationship, is_intact);
        // In the filter of 2.0, `SELF` is the relationship.
        let this = if self.dialect.has_expressions() {
            Entity::Relationship(relationship)
        } else {
            Entity::Node(relationship.source)
        };
        assignment
            .node_filter
            .iter()
            .for_each(|filter| self.node_filter(Some(this), wanted, filter));
        if let Some(name) = assignment
            .node
            .as_ref()
            .filter(|_| relationship.target.node().is_some() && has_no_errors(self))
        {
            self.filtered_target(topology, relationship, name);
        }
    }

    fn is_imported_node(&self, name: &Name) -> bool {
        let units = self.types.graph().units.iter().filter(|it| it.origin == UnitOrigin::Imported);
        let mut nodes = units.flat_map(|it| &it.template.topology).flat_map(|it| &it.nodes);
        self.dialect.tolerates(Tolerance::ImportedNodes) && nodes.any(|it| it.name == *name)
    }

    fn relationship_name(&mut self, topology: &Topology, relationship: &Relationship) {
        let Some(name) = &topology.assignment(relationship).relationship else { return };
        let ty = relationship.ty.unwrap_or(TypeId::UNKNOWN);
        if relationship.template.is_none() && ty == TypeId::UNKNOWN {
            let templates = topology.relationship_templates.iter().map(|it| it.name.as_str());
            let error = Diagnostic::error(
                Rule::UnknownType,
                name.span(),
                format!("there is no relationship type or template `{name}`"),
            );
            match self.closest(name, templates) {
                Some(meant) => self.report.push(error.suggest(name, meant)),
                None if topology.template.has_errors => {}
                None if self.may_be_imported_type(&[TypeKind::Relationship], name) => {}
                None => {
                    self.report.push(self.with_type_hints(error, &[TypeKind::Relationship], name))
                }
            }
        }
        // `dependency` is the customary way to add a relationship of any type.
        let is_any_relationship = |ty| {
            self.types
                .built_in(TypeKind::Relationship, "DependsOn")
                .is_some_and(|it| self.types.derives(it, ty))
        };
        let defined =
            relationship.definition.as_ref().and_then(|definition| definition.relationship);
        if let Some(defined) =
            defined.filter(|&it| !is_any_relationship(it) && !self.types.may_derive(ty, it))
        {
            let (requirement, defined) =
                (&topology.assignment(relationship).name, self.name_of(defined));
            let message = format!(
                "`{requirement}` is defined with `{defined}`, and `{}` does not derive from that",
                self.name_of(ty)
            );
            self.report.push(Diagnostic::new(
                Rule::WrongRelationshipType,
                self.dialect.unenforced_rule(),
                name.span(),
                message,
            ));
        }
    }

    /// `is_intact` is false when the relationship has an error that its values may follow from.
    fn relationship_values(
        &mut self,
        topology: &'a Topology,
        relationship: &'a Relationship,
        is_intact: bool,
    ) {
        let (assignment, this) =
            (topology.assignment(relationship), Entity::Relationship(relationship));
        let template = relationship.template.map(|it| &*topology.relationship_templates[it]);
        let ty = relationship.ty.unwrap_or(TypeId::UNKNOWN);
        let needs_all_values = is_intact
            && !assignment.has_errors
            && template.is_none_or(|it| !it.has_errors)
            && relationship.target.node().is_some();
        let who = format_args!(
            "the relationship `{}` of `{}`",
            assignment.name,
            topology.nodes[relationship.source].name()
        );
        let report_missing =
            needs_all_values.then_some((&who as _, assignment.name.span(), Severity::Error));
        let owner = PropertySet {
            ty,
            definitions: &relationship.members.properties,
            report_missing,
            capability: None,
        };
        self.properties(this, &owner, topology.relationship_properties(relationship));
        self.attributes(this, &owner, &relationship.members.attributes, &assignment.attributes);
        self.interface_assignments(this, &assignment.interfaces);
        if let Some(template) = template {
            self.attributes(this, &owner, &relationship.members.attributes, &template.attributes);
            self.interface_assignments(this, &template.interfaces);
        }
    }
}
