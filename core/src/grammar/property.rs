//! Definitions and assignments of properties, attributes and parameters (1.3, 3.6.9 to 3.6.14).

use std::sync::Arc;

use super::constraint::Constraint;
use super::function::Call;
use super::keynames::{Fields, Keynames, draft, habit, habit_before, key, keynames, since};
use super::reader::{Named, Reader};
use super::types::TypeKind;
use crate::dialect::Level::{V1_2, V1_3};
use crate::yaml::{Entry, Name, Node};

/// Of a property, an attribute or a parameter, or a refinement of one.
#[derive(Debug)]
pub(crate) struct PropertyDefinition {
    pub name: Name,
    pub schema: SchemaDefinition,
    pub description: Option<Name>,
    /// The flag, and the node that says so.
    pub required: Option<(bool, Node)>,
    pub default: Option<Node>,
    /// A fixed value.
    pub value: Option<Node>,
    /// It is written as nothing but its value.
    pub bare: bool,
    /// Part of it was not understood, and that is reported.
    pub garbled: bool,
}

#[derive(Debug, Default)]
pub(crate) struct SchemaDefinition {
    pub type_name: Option<Name>,
    pub constraints: Vec<Constraint>,
    pub key_schema: Option<Box<SchemaDefinition>>,
    pub entry_schema: Option<Box<SchemaDefinition>>,
}

/// A value given to a property, an attribute or an input.
#[derive(Clone, Debug)]
pub(crate) struct Assignment {
    pub name: Name,
    pub value: Node,
}

impl Assignment {
    pub fn find<'a>(assignments: &'a [Assignment], name: &str) -> Option<&'a Assignment> {
        assignments.iter().find(|assignment| assignment.name.as_str() == name)
    }
}

const PROPERTY: Keynames = keynames(
    "a property definition",
    &[
        key("type"),
        key("description"),
        key("required"),
        key("default"),
        habit_before(V1_3, "value"),
        key("status"),
        key("constraints"),
        key("entry_schema"),
        since(V1_3, "key_schema"),
        habit_before(V1_2, "metadata"),
        since(V1_2, "external-schema"),
        draft("password"),
    ],
);

const PARAMETER: Keynames = keynames(
    "a parameter definition",
    &[
        key("type"),
        key("description"),
        key("required"),
        key("default"),
        key("value"),
        key("status"),
        key("constraints"),
        key("entry_schema"),
        since(V1_3, "key_schema"),
        habit_before(V1_2, "metadata"),
        since(V1_2, "external-schema"),
        draft("password"),
    ],
);

const ATTRIBUTE: Keynames = keynames(
    "an attribute definition",
    &[
        key("type"),
        key("description"),
        key("default"),
        key("status"),
        key("entry_schema"),
        since(V1_3, "key_schema"),
        habit("required"),
        habit("constraints"),
        habit("metadata"),
    ],
);

const SCHEMA: Keynames = keynames(
    "a schema",
    &[
        key("type"),
        key("description"),
        key("constraints"),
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

    fn definition(&mut self, named: Named, keynames: &'static Keynames) -> PropertyDefinition {
        let Named { name, entry, .. } = named;
        if !entry.value.is_omitted() && !self.is_definition(&entry.value, keynames) {
            return PropertyDefinition::bare(name, entry.value.clone());
        }
        let fields = self.fields(entry, keynames);
        self.one_of(
            fields.get("status"),
            &["supported", "unsupported", "experimental", "deprecated"],
        );
        PropertyDefinition {
            name,
            schema: self.schema_fields(&fields),
            description: self.description(&fields),
            required: self.boolean(fields.get("required")).zip(fields.value("required")),
            default: fields.value("default"),
            value: fields.value("value"),
            bare: false,
            garbled: fields.garbled
                || fields.get("type").is_some_and(|it| it.value.text().is_none()),
        }
    }

    /// A refinement or a parameter may be a bare value, and that value may be a map.
    fn is_definition(&self, node: &Node, keynames: &Keynames) -> bool {
        let Some(entries) = node.entries().filter(|_| Call::of(node, self.dialect).is_none())
        else {
            return false;
        };
        let keys = || entries.iter().filter_map(|entry| entry.key.text());
        if keys().all(|key| keynames.has(key)) {
            return true;
        }
        let near = keys().filter(|key| keynames.meant_by(key, self.dialect).is_some()).count();
        near * 2 > entries.len() || near * 2 == entries.len() && node.get("type").is_some()
    }

    /// The keynames that a schema shares with a property definition and a data type.
    pub fn schema_fields(&mut self, fields: &Fields) -> SchemaDefinition {
        SchemaDefinition {
            type_name: self.type_name(fields.get("type"), TypeKind::Data),
            constraints: self.constraints(fields.get("constraints")),
            key_schema: self.schema(fields.get("key_schema")),
            entry_schema: self.schema(fields.get("entry_schema")),
        }
    }

    fn schema(&mut self, entry: Option<&Entry>) -> Option<Box<SchemaDefinition>> {
        let entry = entry?;
        if entry.value.scalar().is_some() {
            let type_name = self.type_name(Some(entry), TypeKind::Data);
            return Some(Box::new(SchemaDefinition { type_name, ..Default::default() }));
        }
        let fields = self.fields(entry, &SCHEMA);
        self.description(&fields);
        Some(Box::new(self.schema_fields(&fields)))
    }

    pub fn assignments(&mut self, section: Option<&Entry>) -> Vec<Assignment> {
        let assignment = |it: Named| Assignment { name: it.name, value: it.entry.value.clone() };
        self.map(section).into_iter().map(assignment).collect()
    }

    pub fn attribute_assignments(&mut self, section: Option<&Entry>) -> Vec<Assignment> {
        let mut assignments = self.assignments(section);
        for Assignment { value, .. } in &mut assignments {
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
        let input = |Assignment { name, value }| {
            let keys = value.entries().unwrap_or_default().iter().map(|entry| entry.key.text());
            let definition = keys.clone().all(|key| key.is_some_and(|key| PARAMETER.has(key)));
            let inner = value.get("value").or(value.get("default")).filter(|_| definition);
            let mut input = PropertyDefinition::bare(name, inner.unwrap_or(&value).clone());
            input.garbled = definition && keys.len() > 0;
            Arc::new(input)
        };
        self.assignments(section).into_iter().map(input).collect()
    }
}

impl PropertyDefinition {
    fn bare(name: Name, value: Node) -> Self {
        let (schema, value) = (SchemaDefinition::default(), Some(value));
        let (description, required, default) = (None, None, None);
        Self { name, schema, description, required, default, value, bare: true, garbled: false }
    }
}
