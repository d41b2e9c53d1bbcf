//! Definitions and assignments of properties, attributes and parameters (1.3, 3.6.9 to 3.6.14).

use std::sync::Arc;

use toscope_base::TypeKind;
use toscope_base::diagnostic::{Diagnostic, Rule};
use toscope_base::source::Span;
use toscope_yaml::{Entry, Name, Node};

use super::constraint::Constraint;
use super::fields::Fields;
use super::function::Call;
use super::keynames::{Keynames, draft, habit, habit_before, key, keynames, since};
use super::reader::{NamedEntry, Reader};
use crate::dialect::StandardVersion::{V1_2, V1_3, V2_0};

/// Of a property, an attribute or a parameter, or a refinement of one.
#[derive(Debug)]
pub struct PropertyDefinition {
    pub name: Name,
    pub schema: SchemaDefinition,
    pub description: Option<Name>,
    /// The flag, and the node that says so.
    pub required: Option<(bool, Node)>,
    pub default: Option<Node>,
    /// A fixed value.
    pub value: Option<Node>,
    /// The path of the attribute that an incoming parameter is stored in.
    pub mapping: Option<Node>,
    /// It is written as nothing but its value.
    pub bare: bool,
    /// Part of it was not understood, and that is reported.
    pub has_errors: bool,
}

#[derive(Debug, Default)]
pub struct SchemaDefinition {
    pub type_name: Option<Name>,
    pub constraints: Vec<Constraint>,
    /// The validation clause, whose parts are the constraints.
    pub validation: Option<Node>,
    /// Where a schema that stands by itself is, unless part of it was not understood.
    pub place: Option<Span>,
    pub key_schema: Option<Box<SchemaDefinition>>,
    pub entry_schema: Option<Box<SchemaDefinition>>,
}

/// A value given to a property, an attribute or an input.
#[derive(Clone, Debug)]
pub struct Assignment {
    pub name: Name,
    pub value: Node,
}

impl Assignment {
    pub fn find<'a>(assignments: &'a [Assignment], name: &str) -> Option<&'a Assignment> {
        assignments.iter().find(|assignment| assignment.name.as_str() == name)
    }
}

pub(super) const STATUSES: &[&str] = &["supported", "unsupported", "experimental", "deprecated"];

pub(super) const PROPERTY: Keynames = keynames(
    "a property definition",
    &[
        key("type"),
        key("description"),
        key("required"),
        key("default"),
        habit_before(V1_3, "value"),
        key("status").tolerated("`metadata` can say the same"),
        key("constraints").rewritten(),
        since(V2_0, "validation"),
        key("entry_schema"),
        since(V1_3, "key_schema"),
        habit_before(V1_2, "metadata"),
        since(V1_2, "external-schema")
            .gone("a `validation` clause can call a function that checks a schema"),
        draft("password"),
    ],
);

pub(super) const PARAMETER: Keynames = keynames(
    "a parameter definition",
    &[
        key("type"),
        key("description"),
        key("required"),
        key("default"),
        key("value"),
        since(V2_0, "mapping"),
        key("status").tolerated("`metadata` can say the same"),
        key("constraints").rewritten(),
        since(V2_0, "validation"),
        key("entry_schema"),
        since(V1_3, "key_schema"),
        habit_before(V1_2, "metadata"),
        since(V1_2, "external-schema")
            .gone("a `validation` clause can call a function that checks a schema"),
        draft("password"),
    ],
);

pub(super) const ATTRIBUTE: Keynames = keynames(
    "an attribute definition",
    &[
        key("type"),
        key("description"),
        key("default"),
        key("status").tolerated("`metadata` can say the same"),
        key("entry_schema"),
        since(V1_3, "key_schema"),
        habit("required"),
        habit("constraints").rewritten(),
        since(V2_0, "validation"),
        habit("metadata").kept(),
    ],
);

pub(super) const SCHEMA: Keynames = keynames(
    "a schema",
    &[
        key("type"),
        key("description"),
        key("constraints").rewritten(),
        since(V2_0, "validation"),
        habit_before(V1_3, "entry_schema"),
        since(V1_3, "key_schema"),
        habit("required"),
    ],
);

impl Reader<'_> {
    pub fn properties(&mut self, section: Option<&Entry>) -> Vec<Arc<PropertyDefinition>> {
        self.definitions(section, &PROPERTY)
    }

    pub fn attributes(&mut self, section: Option<&Entry>) -> Vec<Arc<PropertyDefinition>> {
        self.definitions(section, &ATTRIBUTE)
    }

    pub fn parameters(&mut self, section: Option<&Entry>) -> Vec<Arc<PropertyDefinition>> {
        self.definitions(section, &PARAMETER)
    }

    fn definitions(
        &mut self,
        section: Option<&Entry>,
        keynames: &'static Keynames,
    ) -> Vec<Arc<PropertyDefinition>> {
        self.map(section).into_iter().map(|named| self.definition(named, keynames).into()).collect()
    }

    fn definition(&mut self, named: NamedEntry, keynames: &'static Keynames) -> PropertyDefinition {
        let NamedEntry { name, entry, .. } = named;
        if !entry.value.is_omitted() && !self.is_definition(&entry.value, keynames) {
            return PropertyDefinition::bare(name, entry.value.clone());
        }
        let fields = self.fields(entry, keynames);
        self.one_of(fields.get("status").filter(|_| !self.dialect.is_2_0()), STATUSES);
        if let (Some(_), Some(second)) = (fields.get("value"), fields.get("mapping")) {
            let message = "a parameter has a `value` or a `mapping`, not both";
            self.report(Diagnostic::error(Rule::MisplacedKeyname, second.key.span(), message));
        }
        let schema = self.schema_fields(&fields);
        let lost_type = fields.get("type").is_some() && schema.type_name.is_none();
        PropertyDefinition {
            name,
            schema,
            description: self.description(&fields),
            required: self.boolean(fields.get("required")).zip(fields.value("required")),
            default: fields.nullable_value("default", self.dialect),
            value: fields.nullable_value("value", self.dialect),
            mapping: fields.value("mapping"),
            bare: false,
            has_errors: fields.has_errors || lost_type,
        }
    }

    /// A refinement or a parameter may be a bare value, and that value may be a map.
    fn is_definition(&self, node: &Node, keynames: &Keynames) -> bool {
        let Some(entries) = node.entries().filter(|_| Call::of(node, self.dialect).is_none())
        else {
            return false;
        };
        let keys = || entries.iter().filter_map(|entry| entry.key.text());
        if keys().all(|key| keynames.has(key, self.dialect)) {
            return true;
        }
        let near = keys().filter(|key| keynames.meant_by(key, self.dialect).is_some()).count();
        near * 2 > entries.len() || near * 2 == entries.len() && node.get("type").is_some()
    }

    /// The keynames that a schema shares with a property definition and a data type.
    pub fn schema_fields(&mut self, fields: &Fields) -> SchemaDefinition {
        let validation = fields.value("validation");
        let constraints = if self.dialect.has_expressions() {
            fields
                .get("constraints")
                .into_iter()
                .for_each(|entry| self.outdated_constraints(entry));
            validation.iter().flat_map(Constraint::of_clause).collect()
        } else {
            self.constraints(fields.get("constraints"))
        };
        SchemaDefinition {
            type_name: self.type_name(fields.get("type"), TypeKind::Data),
            constraints,
            validation,
            place: None,
            key_schema: self.schema(fields.get("key_schema")),
            entry_schema: self.schema(fields.get("entry_schema")),
        }
    }

    fn schema(&mut self, entry: Option<&Entry>) -> Option<Box<SchemaDefinition>> {
        entry.map(|entry| Box::new(self.schema_of(&entry.key, &entry.value)))
    }

    pub fn schema_of(&mut self, owner: &Node, node: &Node) -> SchemaDefinition {
        if node.scalar().is_some() {
            let type_name = self.item_name(node);
            type_name.iter().for_each(|name| self.refer(name, TypeKind::Data, true));
            let place = type_name.as_ref().map(|_| owner.span());
            return SchemaDefinition { type_name, place, ..Default::default() };
        }
        let fields = self.fields_of(owner.span(), node, &SCHEMA);
        self.description(&fields);
        let schema = self.schema_fields(&fields);
        let is_whole =
            !fields.has_errors && schema.type_name.is_some() == fields.get("type").is_some();
        SchemaDefinition { place: is_whole.then(|| owner.span()), ..schema }
    }

    /// Parameters that come in, whose short form is the path of an attribute.
    pub fn incoming_parameters(&mut self, section: Option<&Entry>) -> Vec<Arc<PropertyDefinition>> {
        let mut parameters = self.parameters(section);
        for parameter in parameters.iter_mut().filter_map(Arc::get_mut).filter(|it| it.bare) {
            parameter.mapping = parameter.value.take();
        }
        parameters
    }

    pub fn assignments(&mut self, section: Option<&Entry>) -> Vec<Assignment> {
        let assignment =
            |it: NamedEntry| Assignment { name: it.name, value: it.entry.value.clone() };
        self.map(section).into_iter().map(assignment).collect()
    }

    pub fn attribute_assignments(&mut self, section: Option<&Entry>) -> Vec<Assignment> {
        let mut assignments = self.assignments(section);
        for Assignment { value, .. } in assignments.iter_mut().filter(|_| !self.dialect.is_2_0()) {
            // 3.6.13.2.2: the long form.
            let size = 1 + usize::from(value.get("description").is_some());
            let long =
                value.get("value").filter(|_| value.entries().is_some_and(|it| it.len() == size));
            if let Some(inner) = long.cloned() {
                *value = inner;
            }
        }
        assignments
    }

    /// The inputs of an operation in a template are values. Some tools want definitions there
    /// too, which count as their value or default.
    pub fn input_assignments(&mut self, section: Option<&Entry>) -> Vec<Arc<PropertyDefinition>> {
        let dialect = self.dialect;
        let input = |Assignment { name, value }| {
            let keys = value.entries().unwrap_or_default().iter().map(|entry| entry.key.text());
            let definition = !dialect.is_2_0()
                && keys.clone().all(|key| key.is_some_and(|key| PARAMETER.has(key, dialect)));
            let inner = value.get("value").or(value.get("default")).filter(|_| definition);
            let mut input = PropertyDefinition::bare(name, inner.unwrap_or(&value).clone());
            input.has_errors = definition && keys.len() > 0;
            Arc::new(input)
        };
        self.assignments(section).into_iter().map(input).collect()
    }
}

impl PropertyDefinition {
    fn bare(name: Name, value: Node) -> Self {
        let (schema, value) = (SchemaDefinition::default(), Some(value));
        let (description, required, default, mapping) = (None, None, None, None);
        Self {
            name,
            schema,
            description,
            required,
            default,
            value,
            mapping,
            bare: true,
            has_errors: false,
        }
    }
}
