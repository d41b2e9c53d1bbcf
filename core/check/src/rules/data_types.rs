//! Data types and schemas (1.3, sections 3.6.9 and 3.7.6; 2.0, Data Type and Schema Definition).

use toscope_base::TypeKind;
use toscope_base::diagnostic::{Diagnostic, Rule};
use toscope_model::topology::Entity;
use toscope_model::types::{Primitive, Schema, Type, TypeId};
use toscope_syntax::dialect::Tolerance;
use toscope_syntax::grammar::{SchemaDefinition, TypeDefinition};
use toscope_yaml::Name;

use super::context::Context;

impl<'a> Context<'a> {
    pub(super) fn data_type(&mut self, id: TypeId, base: &Type, definition: &'a TypeDefinition) {
        let (ty, name) = (&self.types[id], &definition.name);
        let schema = Schema { ty: Some(id), ..ty.schema.clone() };
        self.schema(
            Some(Entity::AnyOf(TypeId::UNKNOWN)),
            &definition.schema,
            Some(&base.schema),
            &schema,
        );
        if let Some((primitive, first)) = ty.primitive.zip(definition.properties.first()) {
            let message = format!(
                "a data type that derives from `{}` cannot have properties",
                primitive.name()
            );
            self.report.push(Diagnostic::error(
                Rule::InvalidRefinement,
                first.name.span(),
                message,
            ));
        }
        // Files of 1.x declare the primitives and the root again, which have neither of the two.
        let is_restated =
            !self.dialect.has_namespaces() && self.types.built_in(TypeKind::Data, name).is_some();
        if !ty.complete || is_restated || self.dialect.tolerates(Tolerance::UntypedDefinitions) {
            return;
        }
        // Before 2.0, an empty section counts as none.
        let is_empty = self.dialect.has_exact_types()
            && definition.body.get("properties").is_some()
            && definition.properties.is_empty();
        if definition.scalar.is_some() || ty.primitive == Some(Primitive::Scalar) {
            self.scalar_type(ty, base, definition);
        } else if definition.derived_from.is_none() && definition.properties.is_empty() || is_empty
        {
            let missing = if is_empty {
                "at least one property under `properties`"
            } else {
                "`derived_from` or `properties`"
            };
            let message = format!("the data type `{name}` needs {missing}");
            let error = Diagnostic::error(Rule::MissingKeyname, name.span(), message);
            self.report.push(error.at_most(self.dialect.unenforced_rule()));
        } else if let Some(parent) = definition
            .derived_from
            .as_ref()
            .filter(|_| base.definition.is_none() && self.dialect.has_exact_types())
        {
            self.entries_are_typed(parent, &schema);
        }
    }

    /// `schema` is `base` with `written` laid over it.
    pub(super) fn schema(
        &mut self,
        this: Option<Entity<'a>>,
        written: &'a SchemaDefinition,
        base: Option<&Schema>,
        schema: &Schema,
    ) {
        let types = self.types;
        self.values().constraints(&written.constraints, schema.ty);
        written.validation.iter().for_each(|clause| self.validation(this, schema, clause));
        let known = schema.ty.map(|ty| &types[ty]).filter(|ty| ty.complete);
        if let Some(name) = written.type_name.as_ref().filter(|_| self.dialect.has_exact_types()) {
            if schema.ty == Some(Primitive::Scalar.id()) {
                let error = Diagnostic::error(
                    Rule::InvalidScalarType,
                    name.span(),
                    "`scalar` has no units, so no value can be of this type",
                );
                self.report
                    .push(error.hint("define a data type that derives from it and has `units`"));
            } else if known.is_some_and(|ty| ty.definition.is_none()) {
                self.entries_are_typed(name, schema);
            }
        }
        // What a property says of the entries refines what its data type says.
        let of_type = known.filter(|_| written.type_name.is_some()).map(|ty| &ty.schema);
        let inherited = |part: fn(&Schema) -> Option<&Schema>| {
            base.and_then(part).or(of_type.and_then(part)).cloned()
        };
        let parts = [
            (
                &written.key_schema,
                &schema.key,
                inherited(|it| it.key.as_deref()),
                "key_schema",
                &[Primitive::Map][..],
            ),
            (
                &written.entry_schema,
                &schema.entry,
                inherited(|it| it.entry.as_deref()),
                "entry_schema",
                &[Primitive::Map, Primitive::List],
            ),
        ];
        for (inner, resolved, base, keyname, collections) in parts {
            let Some((inner, resolved)) = inner.as_ref().zip(resolved.as_ref()) else { continue };
            // A type that is not known in full may be where the type of the entries comes from.
            if known.is_some() || resolved.ty.is_some() {
                self.inner_schema(this, inner, base.as_ref(), resolved);
            }
            let Some((ty, place)) = known.zip(inner.type_name.as_ref()) else { continue };
            let is_string =
                resolved.ty.is_none_or(|key| types.may_derive(key, Primitive::String.id()));
            if ty.primitive.is_none_or(|primitive| !collections.contains(&primitive)) {
                let message =
                    format!("`{keyname}` has no effect on a value of type `{}`", ty.name());
                self.report.push(Diagnostic::new(
                    Rule::MisplacedKeyname,
                    self.dialect.unenforced_rule(),
                    place.span(),
                    message,
                ));
            } else if keyname == "key_schema" && self.dialect.has_exact_types() && !is_string {
                let message = format!(
                    "the keys of a map are strings, and `{place}` does not derive from `string`"
                );
                self.report.push(Diagnostic::error(Rule::WrongValueType, place.span(), message));
            }
        }
    }

    /// A schema that stands by itself: that of a key, an entry, an argument or a result.
    pub(super) fn inner_schema(
        &mut self,
        this: Option<Entity<'a>>,
        written: &'a SchemaDefinition,
        base: Option<&Schema>,
        schema: &Schema,
    ) {
        let schema = &Schema { ty: schema.ty.or_else(|| base?.ty), ..schema.clone() };
        self.schema(this, written, base, schema);
        match (&written.type_name, base.and_then(|it| it.ty), schema.ty) {
            (Some(name), Some(old), Some(new))
                if !self.types.may_derive(new, old)
                    && !self.dialect.tolerates(Tolerance::UnrelatedRefinements) =>
            {
                let message = format!(
                    "this schema is inherited as `{}`, and `{name}` does not derive from that",
                    self.name_of(old)
                );
                let error = Diagnostic::error(Rule::InvalidRefinement, name.span(), message);
                self.report.push(error.at_most(self.widening_severity()));
            }
            (_, _, None) if !self.dialect.tolerates(Tolerance::UntypedDefinitions) => {
                let error = |place| {
                    Diagnostic::error(
                        Rule::MissingKeyname,
                        place,
                        "a schema needs the keyname `type`",
                    )
                    .at_most(self.dialect.unenforced_rule())
                };
                self.report.extend(written.place.map(error));
            }
            _ => {}
        }
    }

    /// The standard demands it, but its test suite has valid files that leave it out.
    fn entries_are_typed(&mut self, written: &Name, schema: &Schema) {
        if matches!(self.types.primitive(schema), Some(Primitive::List | Primitive::Map))
            && schema.entry.is_none()
        {
            let message =
                format!("a `{written}` needs an `entry_schema`, or its entries cannot be checked");
            self.report.push(Diagnostic::warning(Rule::MissingKeyname, written.span(), message));
        }
    }
}
