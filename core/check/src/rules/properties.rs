//! Definitions of properties, attributes and parameters, and what a refinement may do (1.3,
//! 3.6.10).

use std::sync::Arc;

use toscope_base::TypeKind;
use toscope_base::diagnostic::{Diagnostic, Rule, Severity};
use toscope_model::topology::{Entity, Topology};
use toscope_model::types::{Members, Property, Schema, TypeId};
use toscope_model::value::{ValueLabel, equal_values};
use toscope_syntax::dialect::Tolerance;
use toscope_syntax::grammar::PropertyDefinition;
use toscope_yaml::Suggest;

use super::context::Context;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum PropertyKind {
    Property,
    Attribute,
    /// Needs no type.
    Parameter,
}

impl<'a> Context<'a> {
    pub(super) fn parameters(&mut self, topology: &'a Topology) {
        let none = Members::default();
        self.definitions(
            PropertyKind::Parameter,
            &topology.template.inputs,
            &none,
            &topology.inputs,
            None,
        );
        self.definitions(
            PropertyKind::Parameter,
            &topology.template.outputs,
            &none,
            &topology.outputs,
            None,
        );
        self.directions(&topology.template.inputs, &topology.template.outputs);
    }

    /// 2.0, Parameter Definition: what comes in has no value, and what goes out no mapping.
    pub(super) fn directions(
        &mut self,
        incoming: &[Arc<PropertyDefinition>],
        outgoing: &[Arc<PropertyDefinition>],
    ) {
        for input in
            incoming.iter().filter(|it| it.value.is_some() && self.dialect.binds_parameters())
        {
            let message =
                format!("`{}` gets its value from outside, so it cannot have one here", input.name);
            let error = Diagnostic::error(Rule::MisplacedKeyname, input.name.span(), message);
            let error = error.hint("`default` gives the value to use when there is no other");
            self.report.push(if input.bare { error } else { error.at_most(Severity::Warning) });
        }
        for output in outgoing.iter().filter(|it| it.mapping.is_some() && it.value.is_none()) {
            let message =
                format!("`{}` goes out, so it has a `value` and no `mapping`", output.name);
            self.report.push(Diagnostic::warning(
                Rule::MisplacedKeyname,
                output.name.span(),
                message,
            ));
        }
    }

    /// `refined` is `inherited` with `own` laid over it.
    pub(super) fn definitions(
        &mut self,
        value_kind: PropertyKind,
        own: &'a [Arc<PropertyDefinition>],
        inherited: &Members<Property>,
        refined: &Members<Property>,
        this: Option<Entity<'a>>,
    ) {
        for definition in own {
            let Some(property) = refined.get(&definition.name) else { continue };
            let base = inherited.get(&definition.name);
            base.iter().for_each(|base| self.refinement(value_kind, definition, base, property));
            self.refined_schema(value_kind, this, definition, base.map(|it| &**it), property);
            for value in definition.default.iter().chain(&definition.value) {
                let of_topology = self.topology.filter(|_| value_kind == PropertyKind::Parameter);
                let is_secret = of_topology.is_some_and(|it| {
                    it.secret_inputs(self.types).contains(definition.name.as_str())
                });
                self.value(
                    this,
                    ValueLabel::Named(&definition.name).secret_if(is_secret),
                    &property.schema,
                    value,
                );
            }
            // The standard forbids it, and its own example and test suite do it.
            if let Some((false, written)) = definition
                .required
                .as_ref()
                .filter(|_| self.dialect.must_narrow() && definition.default.is_some())
            {
                let message =
                    format!("`{}` is not required, so its default is never used", definition.name);
                let warning = Diagnostic::warning(Rule::MisplacedKeyname, written.span(), message);
                self.report.push(warning.fix("Change to `true`", written.span(), "true"));
            }
        }
    }

    fn refined_schema(
        &mut self,
        value_kind: PropertyKind,
        this: Option<Entity<'a>>,
        own: &'a PropertyDefinition,
        base: Option<&Property>,
        refined: &Property,
    ) {
        // An unrelated type has a message of its own, and inherits no schemas.
        let is_related = |base: &&Schema| {
            base.ty.zip(refined.schema.ty).is_none_or(|(old, new)| self.types.may_derive(new, old))
        };
        let before = self.report.len();
        let base_schema = base.map(|it| &it.schema).filter(is_related);
        self.schema(this, &own.schema, base_schema, &refined.schema);
        if base.is_some() && self.has_refinement_rules(value_kind) {
            let problems = self.report.since(before).iter_mut();
            for problem in problems.filter(|it| it.rule == Rule::InvalidRefinement) {
                problem.severity = Severity::Error;
            }
        }
    }

    /// Only from 1.3 on does a standard say what a refinement may do; before it, tools let a child
    /// say anything.
    fn has_refinement_rules(&self, value_kind: PropertyKind) -> bool {
        self.dialect.must_narrow() || self.dialect.refines && value_kind == PropertyKind::Property
    }

    /// Reports those of `own` that refine nothing, where nothing may be added to the type `ty`.
    pub(super) fn added_members(
        &mut self,
        value_kind: PropertyKind,
        ty: TypeId,
        own: &[Arc<PropertyDefinition>],
        inherited: &Members<Property>,
    ) {
        let (rule, what) = if value_kind == PropertyKind::Attribute {
            (Rule::UnknownAttribute, "attribute")
        } else {
            (Rule::UnknownProperty, "property")
        };
        for added in own.iter().filter(|it| inherited.get(&it.name).is_none()) {
            self.unknown_member(rule, what, ty, &added.name, inherited.names());
        }
    }

    /// Reports those of `own` that neither name a type nor refine anything. All that they could
    /// refine must be known.
    pub(super) fn untyped_members(
        &mut self,
        value_kind: PropertyKind,
        own: &[Arc<PropertyDefinition>],
        inherited: &Members<Property>,
    ) {
        let new = own.iter().filter(|it| {
            it.schema.type_name.is_none() && !it.has_errors && inherited.get(&it.name).is_none()
        });
        for PropertyDefinition { name, bare, value, .. } in
            new.filter(|_| !self.dialect.tolerates(Tolerance::UntypedDefinitions)).map(|it| &**it)
        {
            let what = if value_kind == PropertyKind::Attribute { "attribute" } else { "property" };
            let error = Diagnostic::error(
                Rule::MissingKeyname,
                name.span(),
                format!("the {what} `{name}` needs a `type`"),
            );
            let type_name = value
                .as_ref()
                .and_then(toscope_yaml::Name::of)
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

    fn refinement(
        &mut self,
        value_kind: PropertyKind,
        own: &PropertyDefinition,
        base: &Property,
        refined: &Property,
    ) {
        let name = &own.name;
        let inherited =
            |problem: Diagnostic| problem.hint_at(base.name().span(), "it refines this definition");
        let narrows = self.dialect.must_narrow();
        let strict = self.has_refinement_rules(value_kind);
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
        if let Some((false, written)) = own
            .required
            .as_ref()
            .filter(|_| base.required && (narrows || value_kind == PropertyKind::Property))
            // SDC writes `required: false` wherever it repeats a property.
            .filter(|_| !self.dialect.tolerates(Tolerance::ExportHabits))
        {
            let error = problem(
                written.span(),
                format!("`{name}` is inherited as required, and cannot be made optional"),
            );
            // With a default to fall back on, it was never needed in practice.
            self.report.push(if base.preset.is_some() && !narrows {
                error.at_most(Severity::Warning)
            } else {
                error
            });
        }
        if let Some((fixed, new)) =
            base.preset.as_ref().zip(own.value.as_ref().or(own.default.as_ref()))
            && base.fixed
            && (narrows || value_kind == PropertyKind::Property)
            && !equal_values(self.types, self.budget, &base.schema, fixed, new)
        {
            let error = Diagnostic::error(
                Rule::FixedValue,
                new.span(),
                format!("`{name}` has a fixed value, which cannot be changed"),
            );
            self.report
                .push(error.hint_at(fixed.span(), format!("it is fixed to {}", fixed.describe())));
        } else if narrows
            && (base.mapped && own.mapping.is_some() || base.fixed && own.value.is_none())
        {
            let what = if base.mapped { "mapping" } else { "fixed value" };
            let message = format!("`{name}` has a {what}, and cannot be refined further");
            self.report.push(inherited(Diagnostic::error(Rule::FixedValue, name.span(), message)));
        }
    }
}
