//! Node filters (1.3, sections 3.6.4 and 3.6.5; 2.0, Node Filter Definition).

use toscope_base::TypeKind;
use toscope_base::diagnostic::{Diagnostic, Rule, Severity, excerpt};
use toscope_model::topology::{
    Entity, Facts, FilterFailure, Purpose, Relationship, Target, Topology,
};
use toscope_model::types::{Members, Primitive, Property, Schema, TypeId};
use toscope_model::value::ValueLabel;
use toscope_syntax::grammar::{Call, Constraint, NodeFilter, Operator, PropertyFilter};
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
        let (assignment, Target::Node(node)) =
            (topology.assignment(relationship), relationship.target)
        else {
            return;
        };
        let facts = Facts {
            types: self.types,
            budget: self.budget,
            topology,
            purpose: Purpose::Check(self.inputs),
        };
        let (source, subject) =
            (Entity::Node(relationship.source), Entity::Relationship(relationship));
        let own = assignment.node_filter.as_deref();
        for filter in topology.filters(relationship) {
            let Some((place, hint)) =
                facts.violation(filter, node, source, subject).map(|it| match &it {
                    FilterFailure::False(part) => {
                        (part.span(), format!("`{}` is false", excerpt(&part.flow_text(200), 200)))
                    }
                    _ => (filter.place, format!("`{name}` {}", it.describe())),
                })
            else {
                continue;
            };
            let message =
                format!("`{name}` does not pass the node filter of `{}`", assignment.name);
            // 1.x gives a definition no filter, so its tools need not enforce one.
            let is_own = own.is_some_and(|it| std::ptr::eq(it, filter));
            let severity = if is_own { Severity::Error } else { self.dialect.unenforced_rule() };
            let problem = Diagnostic::new(Rule::UnmetFilter, severity, name.span(), message)
                .hint_at(place, hint);
            return self.report.push(match assignment.optional {
                true => problem
                    .at_most(Severity::Warning)
                    .hint("it is optional, so a deployment goes on without it"),
                false => problem,
            });
        }
        // 1.3, section 3.8.2.2.3.
        if let Some(filter) = own.filter(|_| !self.dialect.filters_named_targets()) {
            let message =
                format!("`{name}` is a node template, so a `node_filter` has nothing to choose");
            let warning = Diagnostic::warning(Rule::MisplacedKeyname, filter.place, message);
            self.report.push(warning.hint("remove the filter, or write a node type as the `node`"));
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
            let property = known.get(name).or_else(|| self.types[ty].attributes.get(name));
            match property {
                Some(property) => self.values().constraints(constraints, property.schema.ty),
                None => {
                    self.possible_typo(Rule::UnknownProperty, "property", ty, name, known.names())
                }
            }
            for constraint in constraints {
                self.operand(this, name, property.map(|it| &it.schema), constraint);
            }
        }
    }

    /// Checks the calls in an operand, and what they give. `filtered` is the property's schema.
    pub(super) fn operand(
        &mut self,
        this: Option<Entity<'a>>,
        name: &Name,
        filtered: Option<&Schema>,
        Constraint { operator, operand, .. }: &'a Constraint,
    ) {
        let Some(schema) = self.operand_schema(filtered, *operator) else {
            return self.calls(this, operand);
        };
        let takes_list = matches!(operator, Operator::InRange | Operator::ValidValues);
        let (parts, schema) = match operand.items() {
            Some(items) if takes_list => (items, schema),
            None if takes_list => {
                let list = Schema { entry: Some(schema.into()), ..Primitive::List.schema() };
                (std::slice::from_ref(operand), list)
            }
            _ => (std::slice::from_ref(operand), schema),
        };
        for part in parts {
            if Call::is_within(part, self.dialect) {
                self.value(this, ValueLabel::Named(name), &schema, part);
            } else {
                self.calls(this, part);
            }
        }
    }

    /// What the operand has to be, or each of its entries where it is a list of values or bounds.
    fn operand_schema(&self, filtered: Option<&Schema>, operator: Operator) -> Option<Schema> {
        use Operator::{Clause, Equal, Length, MaxLength, MinLength, Pattern, ValidValues};
        let primitive = filtered.and_then(|it| self.types.primitive(it));
        // The primitive alone, since a filter may well ask for what the property's type rules out.
        Some(match (operator, primitive) {
            (Length | MinLength | MaxLength, _) => Primitive::Integer.schema(),
            (Pattern, _) => Primitive::String.schema(),
            (Operator::Schema | Clause, _) | (_, Some(Primitive::Range)) => return None,
            (Equal | ValidValues, None) => Schema { ty: filtered?.ty, ..Schema::default() },
            (ValidValues, Some(Primitive::List)) | (_, None) => return None,
            (Equal | ValidValues, Some(primitive)) => primitive.schema(),
            // An integer's bound may have a fraction.
            (_, Some(Primitive::Integer)) => Primitive::Float.schema(),
            (_, Some(primitive)) => primitive.schema(),
        })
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
