//! Checks a value as Cloudify does: a `string` takes anything, no other type converts, and the value
//! of a data type is laid over its defaults, field by field.

use std::fmt;

use toscope_base::diagnostic::{Diagnostic, Rule};
use toscope_base::limits;
use toscope_base::source::Span;
use toscope_syntax::grammar::{Assignment, Call};
use toscope_yaml::{Name, Node, ScalarType};

use super::literal::is_plain_decimal;
use super::{PropertySet, ValueChecker, ValueLabel};
use crate::types::{Primitive, Property, Schema, TypeId};

/// While it is true, none of the properties beside it is required.
const EXTERNAL: &str = "use_external_resource";

/// One map within a value, down from the properties of its holder.
#[derive(Clone, Copy)]
struct Level<'a> {
    /// Who lacks what is missing here, and where that is reported. `None` if nothing need be given.
    holder: Option<(&'a dyn fmt::Display, Span)>,
    /// The properties that lead here, the outermost first.
    path: &'a [&'a Property],
    /// What lies under the given values, the nearest first.
    defaults: &'a [&'a Node],
    is_secret: bool,
}

impl ValueChecker<'_> {
    pub(super) fn blueprint_assignments(&mut self, set: &PropertySet, given: &[Assignment]) {
        let holder = set.report_missing.map(|(who, span, _)| (who, span));
        self.fields(set, given, Level { holder, path: &[], defaults: &[], is_secret: false });
    }

    /// `is_whole` is false for the default of a property, which a template may complete.
    pub fn blueprint_value(
        &mut self,
        label: ValueLabel,
        schema: &Schema,
        node: &Node,
        is_whole: bool,
    ) {
        if node.is_null() {
            return;
        }
        let holder = is_whole.then(|| (&label as &dyn fmt::Display, label.place(node)));
        let level = Level { holder, path: &[], defaults: &[], is_secret: label.is_secret() };
        self.given(label, schema, node, level);
    }

    fn given(&mut self, label: ValueLabel, schema: &Schema, node: &Node, level: Level) {
        let ty = schema.ty.unwrap_or(Primitive::String.id());
        if Call::of(node, self.dialect).is_some() || ty == TypeId::UNKNOWN {
            return;
        }
        let is_field = |key: &Node| self.types[ty].properties.get(key.text()?);
        if node.only_entry().and_then(|it| is_field(&it.key)).is_none()
            && self.is_misspelt_call(node)
        {
            return;
        }
        match (self.types[ty].primitive, node.entries()) {
            (Some(primitive), _) if is_of(primitive, node) => {}
            (Some(primitive), _) => return self.report.push(self.not_of(label, primitive, node)),
            (None, Some(entries)) => {
                let assignment = |it: &toscope_yaml::Entry| {
                    Some(Assignment { name: Name::of(&it.key)?, value: it.value.clone() })
                };
                self.data(ty, &entries.iter().filter_map(assignment).collect::<Vec<_>>(), level);
            }
            (None, None) => {
                let expected = format!("a map of type `{}`", self.types[ty].name());
                return self.report.push(self.mismatch(label, &expected, node));
            }
        }
        for (entry, item) in schema.entry.iter().cycle().zip(node.items().unwrap_or_default()) {
            self.given(ValueLabel::EntryOf(&label), entry, item, level);
        }
        self.validate(label, schema, node);
    }

    fn not_of(&self, label: ValueLabel, primitive: Primitive, node: &Node) -> Diagnostic {
        let mut error = self.mismatch(label, primitive.value_description(), node);
        if node.is_omitted()
            && let ValueLabel::Named(name) = label
        {
            error.span = name.span();
        }
        match node.text().filter(|it| is_of(primitive, &Node::plain(node.span(), it))) {
            Some(text) if !label.is_secret() => error
                .hint("the quotes make it a string")
                .fix("Remove the quotes", node.span(), text)
                .safe_if(primitive == Primitive::Boolean || is_plain_decimal(text)),
            _ => error,
        }
    }

    fn data(&mut self, ty: TypeId, given: &[Assignment], level: Level) {
        let definitions = &self.types[ty].properties;
        let set = PropertySet { ty, definitions, report_missing: None, capability: None };
        self.fields(&set, given, level);
    }

    fn fields(&mut self, set: &PropertySet, given: &[Assignment], level: Level) {
        let mut meant = Vec::new();
        for Assignment { name, value } in given {
            let before = self.report.len();
            match set.definitions.get(name) {
                Some(property) => self.field(property, Some((name, value)), level),
                None if self.types[set.ty].complete => {
                    let free = |known: &&str| Assignment::find(given, known).is_none();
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
        let Some((who, span)) = level.holder else { return };
        let is_external = meant.contains(&EXTERNAL) || self.is_external(set, given, level);
        for property in set.definitions.iter() {
            let (name, before) = (property.name(), self.report.len());
            if Assignment::find(given, name).is_some() || meant.contains(&name.as_str()) {
                continue;
            }
            let takes_null =
                self.types.primitive(&property.schema).is_none_or(|it| it == Primitive::String);
            let is_missing = match defaults_of(property, level).next() {
                Some(default) => default.is_null() && !takes_null,
                None => property.required && !is_external,
            };
            if is_missing {
                let path = level.path.iter().map(|it| it.name()).chain([name]);
                let path = path.map(Name::to_string).collect::<Vec<_>>().join(".");
                let message = format!("{who} lacks the required property `{path}`");
                let hint = format!("it takes {}", self.expected(&property.schema));
                let error = Diagnostic::error(Rule::MissingProperty, span, message);
                self.report.push(error.hint_at(name.span(), hint));
            } else if self.types.data_type(&property.schema).is_some() {
                self.field(property, None, level);
            }
            self.attribute_to(before, set, name);
        }
    }

    /// A property of a data type has a value even where none is given, and that has to be whole.
    fn field(&mut self, property: &Property, given: Option<(&Name, &Node)>, outer: Level) {
        let defaults: Vec<_> = defaults_of(property, outer).collect();
        let path = [outer.path, &[property]].concat();
        let holder = outer.holder.map(|(who, span)| (who, given.map_or(span, |it| it.0.span())));
        let level = Level { holder, path: &path, defaults: &defaults, ..outer };
        if let Some((name, value)) = given {
            let label = ValueLabel::Named(name);
            let level = Level { is_secret: outer.is_secret || label.is_secret(), ..level };
            return self.given(label.secret_if(outer.is_secret), &property.schema, value, level);
        }
        let Some(ty) = self.types.data_type(&property.schema) else { return };
        let is_computed = defaults.first().is_some_and(|it| Call::is_meant(it, self.dialect));
        let is_circular = outer.path.iter().any(|it| it.schema.ty == Some(ty));
        // A few types with several fields of each other stand for very many values.
        let is_affordable = path.len() < limits::NESTING
            && self.budget.spend(path.len() + self.types[ty].properties.names().count());
        if !is_computed && !is_circular && is_affordable {
            self.data(ty, &[], level);
        }
    }

    fn is_external(&mut self, set: &PropertySet, given: &[Assignment], level: Level) -> bool {
        let Some(property) = set.definitions.get(EXTERNAL) else {
            return !self.types[set.ty].complete;
        };
        let own = Assignment::find(given, EXTERNAL).map(|it| &it.value);
        if let Some(call) = own.and_then(|it| Call::of(it, self.dialect)) {
            let message = format!("`{EXTERNAL}` takes `true` or `false`, and no function");
            let error = Diagnostic::error(Rule::WrongValueType, call.key.span(), message);
            self.report
                .push(error.hint(
                    "it decides which properties are required, before any input has a value",
                ));
        }
        let value = own.or_else(|| defaults_of(property, level).next());
        value.is_some_and(|it| !it.is_null() && it.as_yaml_1_1_bool() != Some(false))
    }
}

fn defaults_of<'a>(property: &'a Property, level: Level<'a>) -> impl Iterator<Item = &'a Node> {
    level.defaults.iter().filter_map(|it| it.get(property.name())).chain(&property.preset)
}

fn is_of(primitive: Primitive, node: &Node) -> bool {
    match primitive {
        Primitive::Integer => node.as_yaml_1_1_integer().is_some(),
        Primitive::Float => {
            node.scalar_type() == Some(ScalarType::Float) || node.as_yaml_1_1_integer().is_some()
        }
        Primitive::Boolean => node.as_yaml_1_1_bool().is_some(),
        Primitive::List => node.items().is_some(),
        Primitive::Map => node.entries().is_some(),
        _ => true,
    }
}
