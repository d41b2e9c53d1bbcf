//! Values, whose keys may be the properties of a data type, and the constraints and filters on them.

use std::sync::Arc;

use toscope_base::TypeKind;
use toscope_model::topology::{Entity, PathEnd, named_type};
use toscope_model::types::{Members, Property, Schema, TypeId};
use toscope_syntax::grammar::{
    ArtifactDefinition, Assignment, Call, Constraint, NodeFilter, Operator, PropertyDefinition,
    PropertyFilter, SchemaDefinition,
};
use toscope_yaml::{Entry, Name, Node};

use super::finder::{Finder, Values};

impl<'a> Finder<'a> {
    /// `this` is what `SELF` may mean: the first, or else any of the others.
    pub fn value(&mut self, this: &[Entity<'a>], schema: &Schema, node: &Node) {
        let (types, any) = (self.types, &Schema::default());
        let field = |key: &Node| types[schema.ty?].properties.get(key.text()?);
        let dialect = types.graph().dialect_at(node);
        let call = Call::of(node, dialect).or_else(|| Call::outdated(node, dialect));
        // A field hides a function of its name: a credential has a `token`.
        if let Some(call) = call.filter(|it| field(it.key).is_none()) {
            self.call(this, schema, call);
            // Of a call that is a whole map, as in Unfurl, the entries are still to be read.
            if !call.is_bare() {
                return;
            }
        }
        let entry = types.entry_schema(schema).unwrap_or(any);
        node.items().unwrap_or_default().iter().for_each(|item| self.value(this, entry, item));
        for Entry { key, value } in node.entries().unwrap_or_default() {
            match field(key).zip(Name::of(key)) {
                Some((field, name)) => self.assignment(this, &name, value, Some(field)),
                None => {
                    self.value(this, any, key);
                    self.value(this, entry, value);
                }
            }
        }
    }

    /// Each is for one of `members`, which are searched in their order.
    pub fn assignments(
        &mut self,
        this: &[Entity<'a>],
        written: &[Assignment],
        members: &[&Members<Property>],
    ) {
        for Assignment { name, value } in written {
            let member = members.iter().find_map(|it| it.get(name));
            self.assignment(this, name, value, member.map(|it| &**it));
        }
    }

    /// What is assigned to the properties and to the attributes.
    pub fn assigned_values(
        &mut self,
        this: &[Entity<'a>],
        written: [&[Assignment]; 2],
        [properties, attributes]: Values,
    ) {
        self.assignments(this, written[0], &[properties, attributes]);
        self.assignments(this, written[1], &[attributes, properties]);
    }

    fn assignment(
        &mut self,
        this: &[Entity<'a>],
        name: &Name,
        value: &Node,
        member: Option<&Property>,
    ) {
        self.refer(name, member.map(Property::name));
        self.value(this, member.map_or(&Schema::default(), |it| &it.schema), value);
    }

    pub fn artifact_properties(&mut self, this: &[Entity<'a>], artifact: &ArtifactDefinition) {
        let ty = named_type(self.types, TypeKind::Artifact, artifact.type_name.as_ref());
        self.assignments(this, &artifact.properties, &[&self.types[ty].properties]);
    }

    /// The values in definitions, and not their names.
    pub fn parameters(
        &mut self,
        this: &[Entity<'a>],
        written: &[Arc<PropertyDefinition>],
        resolved: &Members<Property>,
    ) {
        for definition in written {
            self.parameter(this, definition, resolved.get(&definition.name).map(|it| &**it));
        }
    }

    pub fn parameter(
        &mut self,
        this: &[Entity<'a>],
        written: &PropertyDefinition,
        resolved: Option<&Property>,
    ) {
        let any = Schema::default();
        let schema = resolved.map_or(&any, |it| &it.schema);
        written.default.iter().chain(&written.value).for_each(|it| self.value(this, schema, it));
        self.schema_definition(this, &written.schema, schema);
        if let Some(path) = written.mapping.as_ref().and_then(Node::items) {
            self.path(this, path, PathEnd::Attribute);
        }
    }

    pub fn schema_definition(
        &mut self,
        this: &[Entity<'a>],
        written: &SchemaDefinition,
        schema: &Schema,
    ) {
        self.constraints(this, schema, &written.constraints);
        let keys = written.key_schema.as_deref().zip(self.types.key_schema(schema));
        let entries = written.entry_schema.as_deref().zip(self.types.entry_schema(schema));
        keys.into_iter().chain(entries).for_each(|(a, b)| self.schema_definition(this, a, b));
    }

    pub fn constraints(&mut self, this: &[Entity<'a>], schema: &Schema, all: &[Constraint]) {
        for constraint in all {
            self.schema_of_value = schema.clone();
            match constraint.plain() {
                Some((Operator::Equal, operand)) => self.value(this, schema, operand),
                Some((Operator::ValidValues, operand)) if operand.items().is_some() => {
                    let all = operand.items().unwrap_or_default();
                    all.iter().for_each(|it| self.value(this, schema, it));
                }
                _ => self.value(this, &Schema::default(), &constraint.operand),
            }
            self.schema_of_value = Schema::default();
        }
    }

    /// `wanted` are the types of the nodes that it chooses among, the most certain first.
    pub fn filter(&mut self, this: &[Entity<'a>], wanted: &[TypeId], filter: &NodeFilter) {
        let types = self.types;
        filter.condition.iter().for_each(|it| self.value(this, &Schema::default(), it));
        let values = |&ty: &TypeId| [&types[ty].properties, &types[ty].attributes];
        self.property_filters(
            this,
            &Vec::from_iter(wanted.iter().flat_map(values)),
            &filter.properties,
        );
        for (name, filters) in &filter.capabilities {
            let named = wanted.iter().find_map(|&ty| types[ty].capabilities.get(name));
            let members = match (named, types.lookup(TypeKind::Capability, name)) {
                (None, Some(ty)) => values(&ty),
                _ => {
                    self.refer(name, named.map(|it| &it.name));
                    named.map_or(values(&TypeId::UNKNOWN), |it| [&it.properties, &it.attributes])
                }
            };
            self.property_filters(this, &members, filters);
        }
    }

    fn property_filters(
        &mut self,
        this: &[Entity<'a>],
        members: &[&Members<Property>],
        filters: &[PropertyFilter],
    ) {
        for PropertyFilter { name, constraints } in filters {
            let member = members.iter().find_map(|it| it.get(name));
            self.refer(name, member.map(|it| it.name()));
            self.constraints(this, member.map_or(&Schema::default(), |it| &it.schema), constraints);
        }
    }
}
