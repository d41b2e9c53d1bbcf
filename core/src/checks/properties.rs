//! Definitions of properties, attributes and parameters, and what a refinement may do (1.3, 3.6.10).

use std::sync::Arc;

use super::Context;
use crate::diagnostic::{Diagnostic, Rule, Severity};

use crate::grammar::{PropertyDefinition, SchemaDefinition, TypeKind};
use crate::topology::{Entity, Topology};
use crate::types::{Members, Primitive, Property, Schema};
use crate::value::{Label, same_value};

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Role {
    Property,
    Attribute,
    /// Needs no type.
    Parameter,
}

impl<'a> Context<'a> {
    pub(super) fn parameters(&mut self, topology: &'a Topology) {
        let none = Members::default();
        self.definitions(Role::Parameter, &topology.template.inputs, &none, &topology.inputs, None);
        self.definitions(
            Role::Parameter,
            &topology.template.outputs,
            &none,
            &topology.outputs,
            None,
        );
    }

    /// `refined` is `inherited` with `own` laid over it.
    pub(super) fn definitions(
        &mut self,
        role: Role,
        own: &'a [Arc<PropertyDefinition>],
        inherited: &Members<Property>,
        refined: &Members<Property>,
        this: Option<Entity<'a>>,
    ) {
        for definition in own {
            let Some(property) = refined.get(&definition.name) else { continue };
            if let Some(base) = inherited.get(&definition.name) {
                self.refinement(role, definition, base, property);
            }
            self.schema(&definition.schema, &property.schema);
            for value in definition.default.iter().chain(&definition.value) {
                self.values().value(Label::Named(&definition.name), &property.schema, value);
                self.calls(this, value);
            }
        }
    }

    /// Reports those of `own` that neither name a type nor refine anything. All that they could
    /// refine must be known.
    pub(super) fn untyped(
        &mut self,
        role: Role,
        own: &[Arc<PropertyDefinition>],
        inherited: &Members<Property>,
    ) {
        let new = own.iter().filter(|it| {
            it.schema.type_name.is_none() && !it.garbled && inherited.get(&it.name).is_none()
        });
        for PropertyDefinition { name, bare, value, .. } in
            new.filter(|_| !self.dialect.draft_forms).map(|it| &**it)
        {
            let what = if role == Role::Attribute { "attribute" } else { "property" };
            let error = Diagnostic::error(
                Rule::MissingKeyname,
                name.span(),
                format!("the {what} `{name}` needs a `type`"),
            );
            let type_name = value
                .as_ref()
                .and_then(crate::yaml::Name::of)
                .filter(|it| self.types.lookup(TypeKind::Data, it).is_some());
            self.report.push(match (self.closest(name, inherited.names()), type_name) {
                (Some(meant), _) => {
                    error.hint(format!("it refines no inherited {what}")).suggest(name, meant)
                }
                (None, Some(ty)) => error.fix(
                    format!("Change to `{{ type: {ty} }}`"),
                    ty.span(),
                    format!("{{ type: {ty} }}"),
                ),
                (None, None) if *bare => {
                    error.hint(format!("a bare value only refines an inherited {what}"))
                }
                (None, None) => error,
            });
        }
    }

    pub(super) fn schema(&mut self, written: &SchemaDefinition, schema: &Schema) {
        self.values().constraints(&written.constraints, schema.ty);
        let known = schema.ty.map(|ty| &self.types[ty]).filter(|ty| ty.complete);
        let parts = [
            (&written.key_schema, &schema.key, "key_schema", &[Primitive::Map][..]),
            (
                &written.entry_schema,
                &schema.entry,
                "entry_schema",
                &[Primitive::Map, Primitive::List],
            ),
        ];
        for (inner, resolved, keyname, collections) in parts {
            let Some((inner, resolved)) = inner.as_ref().zip(resolved.as_ref()) else { continue };
            self.schema(inner, resolved);
            if let Some((ty, place)) = known.zip(inner.type_name.as_ref())
                && ty.primitive.is_none_or(|primitive| !collections.contains(&primitive))
            {
                let message =
                    format!("`{keyname}` has no effect on a value of type `{}`", ty.name());
                self.report.push(Diagnostic::warning(
                    Rule::MisplacedKeyname,
                    place.span(),
                    message,
                ));
            }
        }
    }

    fn refinement(
        &mut self,
        role: Role,
        own: &PropertyDefinition,
        base: &Property,
        refined: &Property,
    ) {
        let name = &own.name;
        let inherited =
            |problem: Diagnostic| problem.hint_at(base.name().span(), "it refines this definition");
        // Only 1.3 says what a refinement may do; before it, tools let a child say anything.
        let strict = self.dialect.refines && role == Role::Property;
        let severity = if strict { Severity::Error } else { Severity::Warning };
        let problem = |span, message| {
            inherited(Diagnostic::new(Rule::InvalidRefinement, severity, span, message))
        };
        if let (Some(written), Some(old), Some(new)) =
            (&own.schema.type_name, base.schema.ty, refined.schema.ty)
            && !self.types.may_derive(new, old)
        {
            let message = format!(
                "`{name}` is inherited as `{}`, and `{written}` does not derive from that",
                self.name_of(old)
            );
            self.report.push(problem(written.span(), message));
        }
        if let Some((false, written)) =
            own.required.as_ref().filter(|_| base.required && role == Role::Property)
        {
            let error = problem(
                written.span(),
                format!("`{name}` is inherited as required, and cannot be made optional"),
            );
            // With a default to fall back on, it was never needed in practice.
            self.report.push(if base.preset.is_some() {
                error.at_most(Severity::Warning)
            } else {
                error
            });
        }
        if let Some((fixed, new)) =
            base.preset.as_ref().zip(own.value.as_ref().or(own.default.as_ref()))
            && base.fixed
            && role == Role::Property
            && !same_value(self.types.primitive(&base.schema), fixed, new)
        {
            let error = Diagnostic::error(
                Rule::FixedValue,
                new.span(),
                format!("`{name}` has a fixed value, which cannot be changed"),
            );
            self.report
                .push(error.hint_at(fixed.span(), format!("it is fixed to {}", fixed.describe())));
        }
    }
}
