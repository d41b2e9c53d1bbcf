//! Node filters (1.3, sections 3.6.4 and 3.6.5; 2.0, Node Filter Definition).

use toscope_base::TypeKind;
use toscope_base::diagnostic::{Diagnostic, Rule, excerpt};
use toscope_model::topology::{Entity, Relationship, Topology};
use toscope_model::types::{Members, Property, TypeId};
use toscope_model::value::Evaluator;
use toscope_syntax::grammar::{Constraint, NodeFilter, PropertyFilter};
use toscope_yaml::Name;

use super::context::Context;

impl<'a> Context<'a> {
    /// `wanted` is the type of the nodes that it chooses among, if that is known.
    pub(super) fn node_filter(
        &mut self,
        this: Option<Entity<'a>>,
        wanted: Option<TypeId>,
        filter: &'a NodeFilter,
    ) {
        if let Some(condition) = &filter.condition {
            self.in_filter = true;
            self.condition(this, condition);
            self.in_filter = false;
        }
        let id = wanted.unwrap_or(TypeId::UNKNOWN);
        let ty = &self.types[id];
        self.property_filters(this, id, &ty.properties, &filter.properties);
        for (name, filters) in &filter.capabilities {
            let (capability, properties) =
                match (ty.capabilities.get(name), self.types.lookup(TypeKind::Capability, name)) {
                    (Some(capability), _) => (capability.ty, &capability.properties),
                    (None, Some(capability)) => (capability, &self.types[capability].properties),
                    (None, None) => {
                        if name.contains(['.', ':']) {
                            self.type_reference(&[TypeKind::Capability], name);
                        } else {
                            self.possible_typo(
                                Rule::UnknownCapability,
                                "capability",
                                id,
                                name,
                                ty.capabilities.names(),
                            );
                        }
                        (TypeId::UNKNOWN, &self.types[TypeId::UNKNOWN].properties)
                    }
                };
            self.property_filters(this, capability, properties, filters);
        }
    }

    /// A target that is named has to pass the filters of the definition and of the assignment.
    pub(super) fn filtered_target(
        &mut self,
        topology: &'a Topology,
        relationship: &'a Relationship,
        name: &Name,
    ) {
        let assignment = topology.assignment(relationship);
        let defined =
            relationship.definition.iter().flat_map(|it| &it.refinements).map(|it| &it.node_filter);
        let conditions = defined
            .chain([&assignment.node_filter])
            .filter_map(|it| it.as_ref()?.condition.as_ref());
        let at = self.resolver(Some(Entity::Relationship(relationship)));
        let fails = |it: &Constraint| {
            Evaluator::for_check(self.types, self.budget, None)
                .value(&at, None, &it.operand)
                .as_bool()
                == Some(false)
        };
        if let Some(part) = conditions.flat_map(Constraint::of_clause).find(fails) {
            let message =
                format!("`{name}` does not pass the node filter of `{}`", assignment.name);
            let hint = format!("`{}` is false", excerpt(&part.operand.flow_text(200), 200));
            self.report.push(
                Diagnostic::error(Rule::UnmetFilter, name.span(), message)
                    .hint_at(part.operand.span(), hint),
            );
        }
    }

    fn property_filters(
        &mut self,
        this: Option<Entity<'a>>,
        ty: TypeId,
        known: &Members<Property>,
        filters: &'a [PropertyFilter],
    ) {
        for PropertyFilter { name, constraints } in filters {
            match known.get(name).or_else(|| self.types[ty].attributes.get(name)) {
                Some(property) => self.values().constraints(constraints, property.schema.ty),
                None => {
                    self.possible_typo(Rule::UnknownProperty, "property", ty, name, known.names())
                }
            }
            constraints.iter().for_each(|constraint| self.calls(this, &constraint.operand));
        }
    }

    /// A node of a derived type may have what this type lacks, so only a likely typo is reported.
    fn possible_typo<'n>(
        &mut self,
        rule: Rule,
        what: &str,
        ty: TypeId,
        name: &Name,
        known: impl Iterator<Item = &'n str> + Clone,
    ) {
        if self.closest(name, known.clone()).is_some() {
            self.unknown_member(rule, what, ty, name, known);
        }
    }
}
