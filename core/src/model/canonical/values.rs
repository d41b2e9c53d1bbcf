//! Reads values by their types, and the assignments that hold them.

use toscope_base::ItemKind;
use toscope_model::types::{Members, Primitive, Property, Schema, TypeId};
use toscope_syntax::grammar::{path_word, unescape};
use toscope_yaml::{Node, ScalarType};

use super::reader::{Field, Reader};
use super::scalar::Scalar;
use super::term::{Namespace, Role, Term, Value};

/// The default of a field may be of the type that has the field, and so never end.
const NESTED_DEFAULTS: u8 = 8;

/// What is known of the type of a value.
#[derive(Clone, Copy, Default)]
pub(super) struct Expected<'a> {
    pub ty: Option<TypeId>,
    pub entry: Option<&'a Schema>,
}

impl<'a> Expected<'a> {
    pub fn of(schema: &'a Schema) -> Self {
        Self { ty: schema.ty, entry: schema.entry.as_deref() }
    }
}

/// The definitions that a section of values assigns to.
#[derive(Clone, Copy)]
pub(super) struct Assigned<'a> {
    pub kind: ItemKind,
    pub definitions: &'a Members<Property>,
    /// The type that has them.
    pub owner: TypeId,
    /// False for a node that an orchestrator selects.
    pub takes_defaults: bool,
}

impl<'a> Reader<'a> {
    /// Of no known type.
    pub fn data(&self, node: &'a Node) -> Value<'a> {
        self.value(node, Expected::default())
    }

    pub fn typed(&self, node: &'a Node, ty: TypeId) -> Value<'a> {
        self.value(node, Expected { ty: Some(ty), entry: None })
    }

    /// A scalar of which only the text counts, as in metadata, where `1.10` is not `1.1`.
    pub fn verbatim(&self, node: &'a Node) -> Value<'a> {
        match node.scalar_type() {
            None => self.data(node),
            Some(ScalarType::Boolean) => self.typed(node, Primitive::Boolean.id()),
            Some(_) => self.typed(node, Primitive::String.id()),
        }
    }

    /// The text of a scalar that is no call.
    pub fn word_of(&self, node: &'a Node) -> Option<&'a str> {
        path_word(node, self.dialect).filter(|_| !node.is_null())
    }

    pub fn value(&self, node: &'a Node, expected: Expected<'a>) -> Value<'a> {
        if let Some(call) = self.call(node) {
            return call;
        }
        let types = self.types();
        let ty = expected.ty.map(|it| &types[it]);
        if let Some(scalar) = node.scalar() {
            let is_text = self.dialect.untyped_scalars && scalar.ty != ScalarType::Boolean;
            return self.listed(node).unwrap_or_else(|| {
                Value::Scalar(Scalar {
                    text: unescape(&scalar.text, self.dialect),
                    yaml: scalar.ty,
                    primitive: ty
                        .and_then(|it| it.primitive)
                        .or(is_text.then_some(Primitive::String)),
                    scale: ty.and_then(|it| it.scale.as_deref()),
                })
            });
        }
        let entry = expected.entry.or_else(|| ty?.schema.entry.as_deref());
        let entry = entry.map(Expected::of).unwrap_or_default();
        if let Some(items) = node.items() {
            return Value::List(self.elements(items, |it| self.value(it, entry)));
        }
        let fields = node.entries().unwrap_or_default().iter().map(Field::of);
        let fields = fields.map(|it| it.called(unescape(it.key, self.dialect)));
        match expected.ty.filter(|it| !types[*it].properties.is_empty()) {
            Some(owner) => {
                self.values_of(fields, self.members(ItemKind::Property, owner), Role::Entry)
            }
            None => {
                let read = |it: Field<'a>| self.term(it, Role::Entry, self.value(it.value, entry));
                Value::map(fields.map(read).collect())
            }
        }
    }

    /// The properties or the attributes of a type.
    pub fn members(&self, kind: ItemKind, owner: TypeId) -> Assigned<'a> {
        let ty = &self.types()[owner];
        let definitions = if kind == ItemKind::Attribute { &ty.attributes } else { &ty.properties };
        Assigned { kind, definitions, owner, takes_defaults: true }
    }

    /// The section `properties` or `attributes` of a template.
    pub fn assignments(&self, field: Field<'a>, to: Assigned<'a>) -> Term<'a> {
        self.section_of(field, |named| {
            let named =
                named.into_iter().map(|it| Field { value: self.unwrapped(it, to.kind), ..it });
            self.values_of(named, to, Role::Item(to.kind))
        })
    }

    /// What holds where that section is not written.
    pub fn defaults(&self, to: Assigned<'a>) -> Value<'a> {
        self.values_of(std::iter::empty(), to, Role::Item(to.kind))
    }

    pub fn preset(&self, property: &'a Property) -> Option<Value<'a>> {
        let preset = property.preset.as_ref().filter(|_| self.defaults < NESTED_DEFAULTS)?;
        let reader = Self { defaults: self.defaults + 1, ..self.at(preset) };
        Some(reader.value(preset, Expected::of(&property.schema)))
    }

    /// 1.3, 3.6.13.2.2: an attribute's value has a long form.
    fn unwrapped(&self, field: Field<'a>, kind: ItemKind) -> &'a Node {
        let has_long_form = kind == ItemKind::Attribute && !self.dialect.has_exact_types();
        // 2.0 has no place for its description.
        let size = 1 + usize::from(self.root.is_across && field.value.get("description").is_some());
        let inner =
            field.value.entries().filter(|it| it.len() == size).and(field.value.get("value"));
        inner.filter(|_| has_long_form).unwrap_or(field.value)
    }

    fn values_of(
        &self,
        fields: impl Iterator<Item = Field<'a>>,
        to: Assigned<'a>,
        role: Role,
    ) -> Value<'a> {
        let namespace = Namespace::Member(ItemKind::Property, to.owner);
        // To the standard of 1.x, null is no value.
        let keeps_null = self.dialect.has_exact_types() || self.dialect.blueprint;
        let mut entries = Vec::with_capacity(fields.size_hint().0);
        entries.extend(fields.filter(|it| keeps_null || !it.value.is_null()).map(|it| {
            let expected = to.definitions.get(it.key).map(|it| Expected::of(&it.schema));
            let value = self.value(it.value, expected.unwrap_or_default());
            self.term(it, role, value).naming(Some(namespace))
        }));
        let reader = *self;
        Value::map_over(entries, move |name| {
            reader.preset(to.definitions.get(name).filter(|it| it.fixed || to.takes_defaults)?)
        })
    }
}
