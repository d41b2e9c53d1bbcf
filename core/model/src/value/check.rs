//! Checks a value against its schema, and a set of values against their definitions.
//!
//! A call is passed over. The rules check its arguments and its type, and bring its result here.

use std::fmt;

use toscope_base::TypeKind;
use toscope_base::diagnostic::{Diagnostic, Report, Rule, Severity, list_names, set_property};
use toscope_base::source::Span;
use toscope_syntax::dialect::{Dialect, Tolerance};
use toscope_syntax::grammar::{Assignment, Call, Constraint};
use toscope_yaml::{Name, Node, ScalarType, Suggest};

use super::describe::violation;
use super::{
    EvalBudget, Literal, NoTopology, Resolver, ValueLabel, constraint, equal_values, is_secret,
    violated_constraint,
};
use crate::types::{Members, Primitive, Property, Schema, TypeId, Types};

pub struct ValueChecker<'a> {
    pub types: &'a Types,
    pub budget: &'a EvalBudget,
    pub dialect: &'static Dialect,
    pub report: &'a mut Report,
    /// Resolves the calls in validation clauses.
    pub resolver: Box<dyn Resolver + 'a>,
}

/// The properties that one template, capability or complex value may be assigned.
pub struct PropertySet<'a> {
    pub ty: TypeId,
    pub definitions: &'a Members<Property>,
    /// Whom a missing required property is reported for, and where; `None` if none need be given.
    pub report_missing: Option<(&'a dyn fmt::Display, Span, Severity)>,
    pub capability: Option<&'a str>,
}

impl ValueChecker<'_> {
    pub fn assignments<'n>(
        &mut self,
        set: &PropertySet,
        assigned: impl Iterator<Item = &'n Assignment> + Clone,
    ) {
        if self.dialect.blueprint {
            return self.blueprint_assignments(set, &assigned.cloned().collect::<Vec<_>>());
        }
        let mut meant = Vec::new();
        for Assignment { name, value } in assigned.clone() {
            let before = self.report.len();
            match set.definitions.get(name) {
                Some(property) => self.property(name, property, value),
                None if self.types[set.ty].complete => {
                    let free = |known: &&str| assigned.clone().all(|it| it.name.as_str() != *known);
                    meant.extend(self.unknown_property(
                        set,
                        name,
                        set.definitions.names().filter(free),
                    ));
                }
                None => {}
            }
            self.attribute_to(before, set, name);
        }
        let Some((report_missing, span, severity)) = set.report_missing else { return };
        // Only a clause can make a default wrong that passed with the same definition.
        let has_clauses = self.dialect.has_expressions();
        for property in set.definitions.iter().filter(|it| has_clauses || it.inherits_preset()) {
            if assigned.clone().all(|it| it.name != *property.name()) {
                self.default_in_place(set, property, span);
            }
        }
        let of_template = self.types[set.ty].kind() != TypeKind::Data;
        let is_export = self.dialect.tolerates(Tolerance::ExportHabits);
        // To SDC, a property is optional unless it says otherwise. Its root of all data types has
        // one, which each complex value would lack.
        let is_optional =
            |it: &Property| is_export && !of_template && it.definition.required.is_none();
        for property in set.definitions.iter().filter(|it| it.needs_value() && !is_optional(it)) {
            let name = property.name();
            let given = assigned.clone().find(|it| it.name == *name);
            // Where null is a value, it has been judged as one.
            let nullable = self.dialect.has_exact_types()
                || property.schema.ty.is_none_or(|ty| !self.types[ty].complete)
                || self.types.primitive(&property.schema) == Some(Primitive::Null);
            let problem = match given {
                None if !meant.contains(&name.as_str()) => {
                    (span, format!("{report_missing} lacks the required property `{name}`"))
                }
                Some(given) if given.value.is_null() && !nullable => {
                    (given.name.span(), format!("the required property `{name}` has no value"))
                }
                _ => continue,
            };
            let before = self.report.len();
            let error = Diagnostic::new(Rule::MissingProperty, severity, problem.0, problem.1);
            let error = if of_template || is_export {
                error.at_most(self.dialect.missing_property)
            } else {
                error
            };
            self.report.push(
                error.hint_at(name.span(), format!("it takes {}", self.expected(&property.schema))),
            );
            self.attribute_to(before, set, name);
        }
    }

    /// A default that passed where it is written may yet violate what a refinement adds, or a clause
    /// that reads other properties of its holder, which stands at `span`.
    fn default_in_place(&mut self, set: &PropertySet, property: &Property, span: Span) {
        let (name, schema) = (property.name(), &property.schema);
        let Some(preset) = property.preset.as_ref().filter(|it| !it.is_null()) else { return };
        let error = if property.inherits_preset() {
            // A default may be of a type whose own default is this one.
            let is_plain = self.types.primitive(schema).is_some()
                && self
                    .types
                    .entry_schema(schema)
                    .is_none_or(|it| self.types.primitive(it).is_some());
            let outer = std::mem::take(self.report);
            if is_plain {
                self.value(ValueLabel::Named(name), schema, preset);
            } else {
                self.validate(ValueLabel::Named(name), schema, preset);
            }
            let found = std::mem::replace(self.report, outer).into_vec();
            found.into_iter().find(|it| it.rule == Rule::ConstraintViolated)
        } else {
            let violated =
                |resolver| violated_constraint(self.types, self.budget, resolver, schema, preset);
            let clause = violated(&*self.resolver).filter(|_| violated(&NoTopology).is_none());
            clause.map(|it| violation(ValueLabel::Named(name), it, preset))
        };
        let Some(mut error) = error.filter(|_| Call::of(preset, self.dialect).is_none()) else {
            return;
        };
        (error.span, error.fixes) = (span, Vec::new());
        set_property(&mut error, set.capability, name);
        self.report
            .push(error.hint_at(preset.span(), "that is its default; give it another value here"));
    }

    /// Nested values are checked first, so the outermost property has the last word.
    pub(super) fn attribute_to(&mut self, before: usize, set: &PropertySet, name: &str) {
        for problem in self.report.since(before) {
            set_property(problem, set.capability, name);
        }
    }

    pub(super) fn unknown_property<'d>(
        &mut self,
        set: &PropertySet,
        name: &Name,
        mut free: impl Iterator<Item = &'d str>,
    ) -> Option<&'d str> {
        let ty = &self.types[set.ty];
        let error = Diagnostic::error(
            Rule::UnknownProperty,
            name.span(),
            format!("`{}` has no property `{name}`", ty.name()),
        );
        let written = ty.definition.as_ref().and_then(|it| it.body.get("properties")?.entry(name));
        if let Some(lost) = written.filter(|_| self.dialect.blueprint) {
            let hint = "its type merges this in, but Cloudify reads only the last `<<` of a map";
            self.report.push(error.hint_at(lost.key.span(), hint));
            return None;
        }
        let meant = self.report.closest(name, &mut free);
        let holder =
            ty.capabilities.iter().find(|capability| capability.properties.get(name).is_some());
        self.report.push(match (holder, meant) {
            (Some(holder), _) => error.hint(format!(
                "it belongs to the capability `{0}`; set it under `capabilities.{0}.properties`",
                holder.name
            )),
            (None, Some(meant)) => error.suggest(name, meant),
            _ if ty.attributes.get(name).is_some() && !self.dialect.blueprint => {
                error.hint("it is an attribute; set it under `attributes`")
            }
            _ if set.definitions.is_empty() => error.hint("it has no properties"),
            _ => error.hint(format!("it has {}", list_names(set.definitions.names(), "and"))),
        });
        meant
    }

    pub fn property(&mut self, name: &Name, property: &Property, value: &Node) {
        let is_equal =
            |fixed| equal_values(self.types, self.budget, &property.schema, fixed, value);
        match &property.preset {
            Some(fixed)
                if property.fixed
                    && (self.dialect.must_narrow() || !value.is_null() && !is_equal(fixed)) =>
            {
                let reason = if self.dialect.must_narrow() {
                    "and may not be assigned"
                } else {
                    "which cannot be changed"
                };
                let message = format!("`{name}` has a fixed value, {reason}");
                let error = Diagnostic::error(
                    Rule::FixedValue,
                    ValueLabel::Named(name).place(value),
                    message,
                );
                self.report.push(
                    error.hint_at(fixed.span(), format!("it is fixed to {}", fixed.describe())),
                );
            }
            _ => self.value(ValueLabel::Named(name), &property.schema, value),
        }
    }

    /// Before 2.0, null stands for no value, which only a required property minds.
    pub fn value(&mut self, label: ValueLabel, schema: &Schema, node: &Node) {
        if self.dialect.blueprint {
            return self.blueprint_value(label, schema, node, true);
        }
        let exact = self.dialect.has_exact_types();
        if Call::of(node, self.dialect).is_some()
            || node.is_null() && !exact
            || exact && self.is_misspelt_call(node)
        {
            return;
        }
        let before = self.report.len();
        if !self.of_type(label, schema, node) {
            return;
        }
        if let Some(entry) = self.types.entry_schema(schema) {
            let items = node.items().unwrap_or_default().iter().map(|item| (None, item));
            let values =
                node.entries().unwrap_or_default().iter().map(|it| (it.key.text(), &it.value));
            for (key, value) in items.chain(values) {
                self.value(
                    ValueLabel::EntryOf(&label).secret_if(key.is_some_and(is_secret)),
                    entry,
                    value,
                );
            }
        }
        let is_map = self.types.primitive(schema) == Some(Primitive::Map);
        let strings = (exact && is_map).then(|| Primitive::String.schema());
        if let Some(key) = self.types.key_schema(schema).or(strings.as_ref()) {
            for entry in node.entries().unwrap_or_default() {
                self.value(ValueLabel::KeyOf(&label), key, &entry.key);
            }
        }
        // A clause may look at any part, and would only repeat what was said of that.
        if !exact || self.report.len() == before {
            self.validate(label, schema, node);
        }
    }

    /// Whether `node` is of the type of `schema`, with no regard for its entries and constraints.
    pub fn of_type(&mut self, label: ValueLabel, schema: &Schema, node: &Node) -> bool {
        let Some(id) = schema.ty else { return true };
        let ty = &self.types[id];
        match ty.primitive {
            Some(primitive) if self.dialect.has_exact_types() && primitive.exists(true) => {
                self.strict_primitive(label, ty, primitive, node)
            }
            Some(primitive) => self.lenient_primitive(label, primitive, node),
            None => self.complex(label, id, node),
        }
    }

    pub(super) fn validate(&mut self, label: ValueLabel, schema: &Schema, node: &Node) {
        let violated = violated_constraint(self.types, self.budget, &*self.resolver, schema, node);
        let Some(violated) = violated else { return };
        let (types, budget, resolver) = (self.types, self.budget, &*self.resolver);
        let exact =
            constraint::schema_violation(types, budget, resolver, label, violated, schema, node);
        self.report.push(exact.unwrap_or_else(|| violation(label, violated, node)));
    }

    /// Checks that the constraints which `schema` adds make sense for its type.
    pub fn constraints(&mut self, own: &[Constraint], ty: Option<TypeId>) {
        let Some(ty) = ty.map(|ty| &self.types[ty]).filter(|ty| ty.complete) else { return };
        for constraint in own.iter().filter(|it| Call::of(&it.operand, self.dialect).is_none()) {
            let problem = constraint::constraint_problem(
                self.types,
                self.budget,
                constraint,
                ty.primitive,
                ty.name(),
            );
            self.report.extend(problem.map(|problem| match problem.rule {
                Rule::LimitExceeded => problem,
                _ => problem.at_most(self.dialect.wrong_type),
            }));
        }
    }

    fn complex(&mut self, label: ValueLabel, id: TypeId, node: &Node) -> bool {
        let ty = &self.types[id];
        // A type that only derives from the root says nothing about its values.
        if ty.properties.is_empty() {
            return ty.complete;
        }
        let Some(entries) = node.entries() else {
            let error = self.mismatch(label, &format!("a map of type `{}`", ty.name()), node);
            self.report.push(
                error.hint(format!(
                    "its properties are {}",
                    list_names(ty.properties.names(), "and")
                )),
            );
            return false;
        };
        if node
            .only_entry()
            .is_some_and(|it| ty.properties.get(it.key.text().unwrap_or_default()).is_none())
            && self.is_misspelt_call(node)
        {
            return false;
        }
        let assignment = |entry: &toscope_yaml::Entry| {
            Some(Assignment { name: Name::of(&entry.key)?, value: entry.value.clone() })
        };
        let assigned: Vec<_> = entries.iter().filter_map(assignment).collect();
        let report_missing =
            Some((&label as &dyn fmt::Display, label.place(node), Severity::Error));
        self.assignments(
            &PropertySet { ty: id, definitions: &ty.properties, report_missing, capability: None },
            assigned.iter(),
        );
        if self.types.is_a(id, TypeKind::Data, "PortSpec") {
            self.port_spec(label, node);
        }
        true
    }

    /// The additional requirements of 5.3.11.4, which no constraint can express.
    fn port_spec(&mut self, label: ValueLabel, node: &Node) {
        let pairs = [("source", "source_range"), ("target", "target_range")];
        if pairs.iter().all(|(port, range)| node.get(port).or(node.get(range)).is_none()) {
            let message = format!("{label} needs a `source`, a `target` or a range of either");
            self.report.push(Diagnostic::error(Rule::MissingProperty, label.place(node), message));
        }
        for (port_name, range_name) in pairs {
            let Some((port, range)) = node.get(port_name).zip(node.get(range_name)) else {
                continue;
            };
            if let (Some(Literal::Integer(number)), Some(Literal::Range(low, high))) = (
                Literal::read(Some(Primitive::Integer), port),
                Literal::read(Some(Primitive::Range), range),
            ) && !(low..=high).contains(&number)
            {
                let message =
                    format!("`{port_name}` must be within `{range_name}`, but it is `{number}`");
                self.report.push(Diagnostic::error(Rule::ConstraintViolated, port.span(), message));
            }
        }
    }

    /// A misspelt function is reported where calls are checked.
    pub(super) fn is_misspelt_call(&self, node: &Node) -> bool {
        Call::is_meant(node, self.dialect)
    }

    pub(super) fn mismatch(&self, label: ValueLabel, expected: &str, node: &Node) -> Diagnostic {
        let found =
            match node.scalar_type().filter(|_| label.is_secret() && node.text() != Some("")) {
                Some(ScalarType::String) => "a string".into(),
                Some(ScalarType::Integer | ScalarType::Float) => "a number".into(),
                _ => node.describe(),
            };
        let message = format!("{label} takes {expected}, but this is {found}");
        Diagnostic::new(Rule::WrongValueType, self.dialect.wrong_type, label.place(node), message)
    }

    pub fn expected(&self, schema: &Schema) -> String {
        match schema.ty.map(|ty| &self.types[ty]) {
            Some(ty) if ty.definition.is_some() => format!("a value of type `{}`", ty.name()),
            ty => ty
                .and_then(|ty| ty.primitive)
                .map_or("any value", Primitive::value_description)
                .into(),
        }
    }
}
