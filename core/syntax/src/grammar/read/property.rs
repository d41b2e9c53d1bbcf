//! Reads definitions and assignments of properties, attributes and parameters (1.3, 3.6.9 to
//! 3.6.14).

use std::sync::Arc;

use toscope_base::TypeKind;
use toscope_base::diagnostic::{Diagnostic, Rule};
use toscope_yaml::{Entry, Node};

use super::fields::Fields;
use super::named_entry::NamedEntry;
use super::reader::Reader;
use crate::dialect::Tolerance;
use crate::grammar::ast::{Assignment, Constraint, Operator, PropertyDefinition, SchemaDefinition};
use crate::keynames::{DefinitionKind, STATUSES};

impl Reader<'_> {
    pub fn properties(&mut self, section: Option<&Entry>) -> Vec<Arc<PropertyDefinition>> {
        self.definitions(section, DefinitionKind::Property)
    }

    pub fn attributes(&mut self, section: Option<&Entry>) -> Vec<Arc<PropertyDefinition>> {
        self.definitions(section, DefinitionKind::Attribute)
    }

    pub fn parameters(&mut self, section: Option<&Entry>) -> Vec<Arc<PropertyDefinition>> {
        self.definitions(section, DefinitionKind::Parameter)
    }

    fn definitions(
        &mut self,
        section: Option<&Entry>,
        definition_kind: DefinitionKind,
    ) -> Vec<Arc<PropertyDefinition>> {
        self.map(section)
            .into_iter()
            .map(|named| self.definition(named, definition_kind).into())
            .collect()
    }

    fn definition(
        &mut self,
        named: NamedEntry,
        definition_kind: DefinitionKind,
    ) -> PropertyDefinition {
        let NamedEntry { name, entry, .. } = named;
        if !entry.value.is_omitted() && !self.keynames(definition_kind).is_definition(&entry.value)
        {
            return PropertyDefinition::bare(name, entry.value.clone());
        }
        let fields = self.fields(entry, definition_kind);
        self.status(fields.get("status").filter(|_| !self.dialect.is_2_0()));
        if let (Some(_), Some(second)) = (fields.get("value"), fields.get("mapping")) {
            let message = "a parameter has a `value` or a `mapping`, not both";
            self.report(Diagnostic::error(Rule::MisplacedKeyname, second.key.span(), message));
        }
        let schema = self.schema_fields(&fields);
        let has_bad_type = fields.get("type").is_some() && schema.type_name.is_none();
        let mut property = PropertyDefinition {
            name,
            schema,
            description: self.description(&fields),
            required: self.boolean(fields.get("required")).zip(fields.value("required")),
            default: fields.nullable_value("default", self.dialect),
            value: fields.nullable_value("value", self.dialect),
            mapping: fields.value("mapping"),
            bare: false,
            has_errors: fields.has_errors || has_bad_type,
        };
        self.special_forms().for_each(|it| it.extend_property(self, &mut property));
        property
    }

    fn status(&mut self, entry: Option<&Entry>) {
        let Some(word) = self.name(entry) else { return };
        match STATUSES.iter().find(|it| it.eq_ignore_ascii_case(&word)) {
            None => self.word_among(&word, STATUSES),
            Some(&meant) if meant == word.as_str() => {}
            Some(_) if self.dialect.tolerates(Tolerance::StatusInAnyCase) => {}
            Some(&meant) => {
                let message = format!("the standard spells it `{meant}`, not `{word}`");
                let warning = Diagnostic::warning(Rule::NonstandardForm, word.span(), message);
                self.report(warning.safe_fix(format!("Change to `{meant}`"), word.span(), meant));
            }
        }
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
            let mut constraints = self.constraints(fields.get("constraints"));
            // 3.6.10.2: it asks what the constraint `schema` does.
            let external = fields.get("external-schema").filter(|it| it.value.is_string());
            constraints
                .extend(external.map(|it| Constraint::new(Operator::Schema, &it.key, &it.value)));
            constraints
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
        let fields = self.fields_of(owner.span(), node, DefinitionKind::Schema);
        self.description(&fields);
        let schema = self.schema_fields(&fields);
        let is_understood =
            !fields.has_errors && schema.type_name.is_some() == fields.get("type").is_some();
        SchemaDefinition { place: is_understood.then(|| owner.span()), ..schema }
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
        let (dialect, keynames) = (self.dialect, self.keynames(DefinitionKind::Parameter));
        let input = |Assignment { name, value }| {
            let keys = value.entries().unwrap_or_default().iter().map(|entry| entry.key.text());
            let definition = !dialect.is_2_0()
                && keys.clone().all(|key| key.is_some_and(|key| keynames.has(key)));
            let inner = value.get("value").or(value.get("default")).filter(|_| definition);
            let mut input = PropertyDefinition::bare(name, inner.unwrap_or(&value).clone());
            input.has_errors = definition && keys.len() > 0;
            Arc::new(input)
        };
        self.assignments(section).into_iter().map(input).collect()
    }
}
