//! Checks a value against its schema, and a set of values against their definitions.
//!
//! A function call stands for a value that is not known here; the checks look at calls apart.

use std::fmt;

use super::{Literal, constraint, describe_constraint, holds, same_value, unit};
use crate::diagnostic::{
    Diagnostic, PropertyPath, Report, Rule, Severity, closest, excerpt, list_names,
};
use crate::dialect::Dialect;
use crate::grammar::{Assignment, Call, Constraint, Function, Operator, TypeKind};
use crate::source::Span;
use crate::types::{Members, Primitive, Property, Schema, TypeId, Types};
use crate::yaml::{Name, Node, ScalarType, Style};

pub(crate) struct Checker<'a> {
    pub types: &'a Types,
    pub dialect: &'static Dialect,
    pub report: &'a mut Report,
}

/// What a value is for, as a message says it.
#[derive(Clone, Copy)]
pub(crate) enum Label<'a> {
    Named(&'a Name),
    EntryOf(&'a Label<'a>),
    KeyOf(&'a Label<'a>),
}

/// Something whose properties get values.
pub(crate) struct Owner<'a> {
    pub ty: TypeId,
    pub definitions: &'a Members<Property>,
    /// Who lacks a required property and where that is said; `None` if none need be given.
    pub needy: Option<(&'a dyn fmt::Display, Span, Severity)>,
    pub capability: Option<&'a str>,
}

impl Checker<'_> {
    pub fn assignments<'n>(
        &mut self,
        owner: &Owner,
        assigned: impl Iterator<Item = &'n Assignment> + Clone,
    ) {
        let mut meant = Vec::new();
        for Assignment { name, value } in assigned.clone() {
            let before = self.report.len();
            match owner.definitions.get(name) {
                Some(property) => self.property(name, property, value),
                None if self.types[owner.ty].complete => {
                    let free = |known: &&str| assigned.clone().all(|it| it.name.as_str() != *known);
                    meant.extend(self.unknown_property(
                        owner,
                        name,
                        owner.definitions.names().filter(free),
                    ));
                }
                None => {}
            }
            self.attribute_to(before, owner, name);
        }
        let Some((needy, span, severity)) = owner.needy else { return };
        for property in owner.definitions.iter().filter(|property| property.needs_value()) {
            let name = property.name();
            let given = assigned.clone().find(|it| it.name == *name);
            let nullable = property.schema.ty.is_none_or(|ty| !self.types[ty].complete)
                || self.types.primitive(&property.schema) == Some(Primitive::Null);
            let problem = match given {
                None if !meant.contains(&name.as_str()) => {
                    (span, format!("{needy} lacks the required property `{name}`"))
                }
                Some(given) if given.value.is_null() && !nullable => {
                    (given.name.span(), format!("the required property `{name}` has no value"))
                }
                _ => continue,
            };
            let before = self.report.len();
            let error = Diagnostic::new(Rule::MissingProperty, severity, problem.0, problem.1);
            let of_template = self.types[owner.ty].kind() != TypeKind::Data;
            let error =
                if of_template { error.at_most(self.dialect.missing_property) } else { error };
            self.report.push(
                error.hint_at(name.span(), format!("it takes {}", self.expected(&property.schema))),
            );
            self.attribute_to(before, owner, name);
        }
    }

    /// Nested values are checked first, so the outermost property has the last word.
    fn attribute_to(&mut self, before: usize, owner: &Owner, name: &str) {
        for problem in self.report.since(before) {
            problem.property = Some(PropertyPath {
                capability: owner.capability.map(Into::into),
                name: name.into(),
            });
        }
    }

    fn unknown_property<'d>(
        &mut self,
        owner: &Owner,
        name: &Name,
        free: impl Iterator<Item = &'d str>,
    ) -> Option<&'d str> {
        let ty = &self.types[owner.ty];
        let error = Diagnostic::error(
            Rule::UnknownProperty,
            name.span(),
            format!("`{}` has no property `{name}`", ty.name()),
        );
        let meant = if self.report.is_full() { None } else { closest(name, free) };
        let holder =
            ty.capabilities.iter().find(|capability| capability.properties.get(name).is_some());
        self.report.push(match (holder, meant) {
            (Some(holder), _) => error.hint(format!(
                "it belongs to the capability `{0}`; set it under `capabilities.{0}.properties`",
                holder.name
            )),
            (None, Some(meant)) => error.suggest(name, meant),
            _ if ty.attributes.get(name).is_some() => {
                error.hint("it is an attribute; set it under `attributes`")
            }
            _ if owner.definitions.is_empty() => error.hint("it has no properties"),
            _ => error.hint(format!("it has {}", list_names(owner.definitions.names(), "and"))),
        });
        meant
    }

    pub fn property(&mut self, name: &Name, property: &Property, value: &Node) {
        let primitive = self.types.primitive(&property.schema);
        match &property.preset {
            Some(fixed)
                if property.fixed && !value.is_null() && !same_value(primitive, fixed, value) =>
            {
                let message = format!("`{name}` has a fixed value, which cannot be changed");
                let error = Diagnostic::error(Rule::FixedValue, place(name, value), message);
                self.report.push(
                    error.hint_at(fixed.span(), format!("it is fixed to {}", fixed.describe())),
                );
            }
            _ => self.value(Label::Named(name), &property.schema, value),
        }
    }

    /// Null stands for no value, which only a required property minds.
    pub fn value(&mut self, label: Label, schema: &Schema, node: &Node) {
        if node.is_null() || Call::of(node, self.dialect).is_some() {
            return;
        }
        let primitive = self.types.primitive(schema);
        if let Some(ty) = schema.ty {
            let fits = match primitive {
                Some(primitive) => self.primitive(label, primitive, node),
                None => self.complex(label, ty, node),
            };
            if !fits {
                return;
            }
        }
        if let Some(entry) = self.types.entry_schema(schema) {
            let values = node.entries().unwrap_or_default().iter().map(|entry| &entry.value);
            for value in node.items().unwrap_or_default().iter().chain(values) {
                self.value(Label::EntryOf(&label), entry, value);
            }
        }
        if let Some(key) = self.types.key_schema(schema) {
            for entry in node.entries().unwrap_or_default() {
                self.value(Label::KeyOf(&label), key, &entry.key);
            }
        }
        let mut constraints = self.types.constraints(schema).peekable();
        if let Some(literal) = constraints.peek().and_then(|_| Literal::read(primitive, node)) {
            let is_call = |it: &&Constraint| Call::of(&it.operand, self.dialect).is_some();
            let broken = constraints
                .filter(|it| !is_call(it))
                .find(|it| holds(it, primitive, &literal) == Some(false));
            self.report.extend(broken.map(|broken| violation(label, broken, node)));
        }
    }

    /// Checks that the constraints which `schema` adds make sense for its type.
    pub fn constraints(&mut self, own: &[Constraint], ty: Option<TypeId>) {
        let Some(ty) = ty.map(|ty| &self.types[ty]).filter(|ty| ty.complete) else { return };
        for constraint in own.iter().filter(|it| Call::of(&it.operand, self.dialect).is_none()) {
            let problem = constraint::misfit(constraint, ty.primitive, ty.name());
            self.report.extend(problem.map(|problem| problem.at_most(self.dialect.wrong_type)));
        }
    }

    fn complex(&mut self, label: Label, id: TypeId, node: &Node) -> bool {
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
            && self.is_slip(node)
        {
            return false;
        }
        let assignment = |entry: &crate::yaml::Entry| {
            Some(Assignment { name: Name::of(&entry.key)?, value: entry.value.clone() })
        };
        let assigned: Vec<_> = entries.iter().filter_map(assignment).collect();
        let needy = Some((&label as &dyn fmt::Display, label.place(node), Severity::Error));
        self.assignments(
            &Owner { ty: id, definitions: &ty.properties, needy, capability: None },
            assigned.iter(),
        );
        if self.types.is_a(id, TypeKind::Data, "PortSpec") {
            self.port_spec(label, node);
        }
        true
    }

    /// The additional requirements of 5.3.11.4, which no constraint can express.
    fn port_spec(&mut self, label: Label, node: &Node) {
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

    /// Whether the value can be read as `primitive`, with or without a complaint.
    fn primitive(&mut self, label: Label, primitive: Primitive, node: &Node) -> bool {
        let Some(literal) = Literal::read(Some(primitive), node) else {
            if !self.is_slip(node) {
                self.report.push(self.unreadable(label, primitive, node));
            }
            return false;
        };
        let mismatch = || self.mismatch(label, primitive.described(), node);
        let (span, text) = (node.span(), node.text().unwrap_or_default());
        let problem = match (literal, node.scalar().map(|scalar| (scalar.ty, scalar.style))) {
            (Literal::Range(low, high), _) if low > high => {
                let message = "the lower bound is greater than the upper bound";
                Diagnostic::error(Rule::WrongValueType, span, message)
            }
            _ if self.dialect.untyped_scalars => return true,
            (Literal::Text(_), Some((ty, _))) if ty != ScalarType::String => {
                let warning = Diagnostic {
                    rule: Rule::UnquotedString,
                    ..mismatch().at_most(Severity::Warning)
                };
                warning.hint("quotes make it a string").fix(
                    "Put it in quotes",
                    span,
                    format!("\"{text}\""),
                )
            }
            (Literal::Boolean(meant), Some((ScalarType::String, Style::Plain))) => {
                let warning = Diagnostic {
                    rule: Rule::NonstandardForm,
                    ..mismatch().at_most(Severity::Warning)
                };
                warning.hint("only YAML 1.1 reads it as a boolean").fix(
                    format!("Change to `{meant}`"),
                    span,
                    meant.to_string(),
                )
            }
            (Literal::Boolean(meant), Some((ScalarType::String, _))) => {
                mismatch().fix(format!("Change to `{meant}`"), span, meant.to_string())
            }
            (Literal::Integer(_) | Literal::Float(_), Some((ScalarType::String, _))) => {
                mismatch().hint("the quotes make it a string").fix("Remove the quotes", span, text)
            }
            (Literal::Version(version), _) if !version.standard => {
                let warning = Diagnostic {
                    rule: Rule::NonstandardForm,
                    ..mismatch().at_most(Severity::Warning)
                };
                warning.hint("a version is `major.minor`, and may go on with `.fix`, `.qualifier` and `-build`")
            }
            _ => return true,
        };
        self.report.push(problem);
        true
    }

    fn unreadable(&self, label: Label, primitive: Primitive, node: &Node) -> Diagnostic {
        let error = self.mismatch(label, primitive.described(), node);
        if let Some(name) = node.only_entry().and_then(|entry| entry.key.text()) {
            return match Function::named(name, self.dialect) {
                Some(_) => error.hint(format!("`{name}` takes a list of arguments")),
                None if node.is_flow() => error.hint(format!(
                    "`{}` is not a function of {}",
                    excerpt(name, 60),
                    self.dialect.title
                )),
                None => error,
            };
        }
        let (Primitive::ScalarUnit(quantity), Some(text)) = (primitive, node.text()) else {
            return error;
        };
        let units = format!(
            "the units are {}",
            list_names(unit::units(quantity).iter().map(|it| it.0), "and")
        );
        match unit::parse(quantity, text) {
            Err(unit::Fault::NoUnit) => error.hint(format!("it needs a unit; {units}")),
            Err(unit::Fault::UnknownUnit(written)) => {
                match (unit::meant_by(quantity, written), Name::of(node)) {
                    (Some(meant), Some(name)) => error.suggest(
                        &name,
                        &format!("{}{meant}", text.trim().trim_end_matches(written)),
                    ),
                    _ => error.hint(units),
                }
            }
            _ => error,
        }
    }

    /// A misspelt function is reported where calls are checked.
    fn is_slip(&self, node: &Node) -> bool {
        Call::slip(node, self.dialect).is_some()
    }

    fn mismatch(&self, label: Label, expected: &str, node: &Node) -> Diagnostic {
        let message = format!("{label} takes {expected}, but this is {}", node.describe());
        Diagnostic::new(Rule::WrongValueType, self.dialect.wrong_type, label.place(node), message)
    }

    fn expected(&self, schema: &Schema) -> String {
        match schema.ty.map(|ty| &self.types[ty]) {
            Some(ty) if ty.definition.is_some() => format!("a value of type `{}`", ty.name()),
            ty => ty.and_then(|ty| ty.primitive).map_or("any value", Primitive::described).into(),
        }
    }
}

fn violation(label: Label, constraint: &Constraint, node: &Node) -> Diagnostic {
    let found = match (node.text(), Literal::Collection(node).length()) {
        (Some(""), _) => "it is empty".into(),
        (Some(text), _) => format!("it is `{}`", excerpt(text, 40)),
        (None, Some(length))
            if matches!(
                constraint.operator,
                Operator::Length | Operator::MinLength | Operator::MaxLength
            ) =>
        {
            format!("its length is {length}")
        }
        _ => "it is not".into(),
    };
    let demand = describe_constraint(constraint);
    let demand = demand
        .strip_prefix("matching ")
        .map_or_else(|| format!("be {demand}"), |it| format!("match {it}"));
    let message = format!("{label} must {demand}, but {found}");
    let mut error = Diagnostic::error(Rule::ConstraintViolated, label.place(node), message);
    if let (Operator::ValidValues, Some(name), Some(valid)) =
        (constraint.operator, Name::of(node), constraint.operand.items())
    {
        let words = valid.iter().filter(|it| it.scalar_type() == Some(ScalarType::String));
        error = error.maybe_suggest(&name, closest(&name, words.filter_map(Node::text)));
    }
    error.hint_at(
        constraint.operand.span(),
        format!("this comes from its `{}` constraint", constraint.operator.keyname()),
    )
}

/// A value of several lines is pointed at by its name.
fn place(name: &Name, value: &Node) -> Span {
    Label::Named(name).place(value)
}

impl Label<'_> {
    fn place(&self, value: &Node) -> Span {
        match self {
            Self::Named(name)
                if value.is_block_collection() && name.span().file == value.span().file =>
            {
                name.span()
            }
            _ => value.span(),
        }
    }
}

impl fmt::Display for Label<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Named(name) => write!(f, "`{name}`"),
            Self::EntryOf(outer) => write!(f, "an entry of {outer}"),
            Self::KeyOf(outer) => write!(f, "a key of {outer}"),
        }
    }
}
