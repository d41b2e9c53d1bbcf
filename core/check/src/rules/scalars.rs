//! The definition of a scalar type: its units, prefixes and canonical unit (2.0, scalar).

use toscope_base::diagnostic::{Diagnostic, Rule, Severity, list_names};
use toscope_base::source::Span;
use toscope_base::{TypeKind, limits};
use toscope_model::types::{Amount, Primitive, Scale, Type};
use toscope_model::value::ValueLabel;
use toscope_syntax::grammar::{Multiplier, ScalarDefinition, TypeDefinition};

use super::context::Context;

impl Context<'_> {
    pub(super) fn scalar_type(&mut self, ty: &Type, base: &Type, definition: &TypeDefinition) {
        let name = &definition.name;
        let lacks_units = || {
            Diagnostic::error(
                Rule::MissingKeyname,
                name.span(),
                format!("the scalar type `{name}` needs `units`"),
            )
        };
        let is_first = base.definition.is_none();
        let problem = match (&definition.scalar, &ty.scale, &base.scale) {
            (Some(own), None, _) => {
                let message =
                    format!("only a type that derives from `scalar` has `{}`", own.keyname);
                Some(Diagnostic::error(Rule::MisplacedKeyname, own.keyname.span(), message))
            }
            (None, ..) => is_first.then(lacks_units),
            (Some(own), Some(_), base)
                if let Some(error) = too_many_units(own, base.as_deref()) =>
            {
                Some(error)
            }
            (Some(own), Some(scale), _) if own.has_errors || !self.types[scale.number].complete => {
                None
            }
            (Some(own), Some(_), None) if own.units.is_none() => is_first.then(lacks_units),
            (Some(own), Some(scale), None) => {
                self.first_units(own, scale).or_else(|| self.multipliers(own, scale))
            }
            (Some(own), Some(scale), Some(base)) => {
                self.further_units(own, base).or_else(|| self.multipliers(own, scale))
            }
        };
        self.report.extend(problem);
    }

    fn first_units(&self, own: &ScalarDefinition, scale: &Scale) -> Option<Diagnostic> {
        let is_number = matches!(
            self.types[scale.number].primitive,
            Some(Primitive::Integer | Primitive::Float)
        );
        if let Some(name) = own.data_type.as_ref().filter(|_| !is_number) {
            return invalid(
                name.span(),
                format!(
                    "the number in a scalar is an `integer` or a `float`, and `{name}` derives from neither"
                ),
            );
        }
        for (section, what) in [(&own.units, "unit"), (&own.prefixes, "prefix")] {
            if let Some(section) =
                section.as_ref().filter(|it| it.entries.iter().all(|it| it.factor != 1.0))
            {
                let error = invalid(
                    section.keyname.span(),
                    format!("one {what} has to have the multiplier 1"),
                )?;
                return Some(if what == "prefix" {
                    error.hint("`\"\": 1` allows the unit without a prefix")
                } else {
                    error
                });
            }
        }
        let (units, base_units) = (own.units.as_ref()?, scale.base_units());
        let base_units = || base_units.iter().map(String::as_str);
        match own.canonical_unit.as_ref().map(|name| (name, scale.factor(name))) {
            Some((name, None)) => Some(self.unknown_name(
                Rule::InvalidScalarType,
                name,
                format!("there is no unit `{name}`"),
                base_units(),
            )),
            Some((name, Some(factor))) if factor != Amount::from(1.0) => {
                let error = invalid(
                    name.span(),
                    format!("the canonical unit has the multiplier 1, but `{name}` has {factor}"),
                )?;
                Some(error.hint(format!("{} would do", list_names(base_units(), "or"))))
            }
            None if base_units().count() > 1 => {
                let message = format!(
                    "{} have the multiplier 1, so a `canonical_unit` has to choose",
                    list_names(base_units(), "and")
                );
                invalid(units.keyname.span(), message)
            }
            _ => None,
        }
    }

    fn further_units(&self, own: &ScalarDefinition, base: &Scale) -> Option<Diagnostic> {
        let forbidden =
            |span, message: String| Some(Diagnostic::error(Rule::InvalidRefinement, span, message));
        if let Some(name) = own
            .data_type
            .as_ref()
            .filter(|it| self.types.lookup(TypeKind::Data, it).is_some_and(|ty| ty != base.number))
        {
            return forbidden(
                name.span(),
                format!(
                    "the `data_type` is inherited as `{}`, and may not be changed",
                    self.name_of(base.number)
                ),
            );
        }
        if let Some(name) =
            own.canonical_unit.as_ref().filter(|it| base.canonical.as_deref() != Some(it.as_str()))
        {
            return forbidden(
                name.span(),
                "the canonical unit is inherited, and may not be changed".into(),
            );
        }
        if let Some(added) =
            own.prefixes.as_ref().filter(|_| base.prefixes.is_empty() && !base.has_errors)
        {
            return forbidden(
                added.keyname.span(),
                "prefixes may only be added to a type that has some".into(),
            );
        }
        let sections = [(&own.units, &base.units), (&own.prefixes, &base.prefixes)];
        let changed = sections.into_iter().find_map(|(own, old)| {
            own.as_ref()?.entries.iter().find(|new| {
                old.iter().any(|it| {
                    it.name == new.name && Scale::multiplier(it) != Scale::multiplier(new)
                })
            })
        })?;
        forbidden(
            changed.written.span(),
            format!("`{}` is inherited with another multiplier", changed.name),
        )
    }

    fn multipliers(&mut self, own: &ScalarDefinition, scale: &Scale) -> Option<Diagnostic> {
        let mut all = own.units.iter().chain(&own.prefixes).flat_map(|it| &it.entries);
        let checker = self.values();
        let wrong_type = all.find_map(|Multiplier { name, written, .. }| {
            checker.number_problem(ValueLabel::MultiplierOf(name), scale, written.text()?, written)
        });
        // The standard's table forbids it, and its own example does it.
        let too_many_units =
            own.prefixes.as_ref().filter(|_| scale.units.len() > 1).and_then(|prefixes| {
                invalid(
                    prefixes.keyname.span(),
                    "a type with `prefixes` should have just one unit".into(),
                )
            });
        wrong_type.or(too_many_units.map(|it| it.at_most(Severity::Warning)))
    }
}

fn invalid(span: Span, message: String) -> Option<Diagnostic> {
    Some(Diagnostic::error(Rule::InvalidScalarType, span, message))
}

fn too_many_units(own: &ScalarDefinition, base: Option<&Scale>) -> Option<Diagnostic> {
    let inherited = base.map_or([0, 0], |it| [it.units.len(), it.prefixes.len()]);
    let mut sections = [&own.units, &own.prefixes].into_iter().zip(inherited);
    let first = sections
        .find_map(|(own, inherited)| own.as_ref()?.entries.get(limits::UNITS - inherited))?;
    let message =
        format!("the type has more units or prefixes than the limit of {}", limits::UNITS);
    let error = Diagnostic::error(Rule::LimitExceeded, first.name.span(), message);
    Some(error.hint("values in this and the later ones are not checked"))
}
