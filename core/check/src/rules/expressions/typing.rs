//! What is known of the type of an argument, and whether one type may fit another.

use std::sync::Arc;

use toscope_model::types::{Primitive, Schema, Type, TypeId, Types};
use toscope_model::value::Literal;
use toscope_syntax::dialect::name_in_simple_2_0;
use toscope_syntax::dialect::{self, Dialect, Tolerance};
use toscope_syntax::grammar::{Call, Function};
use toscope_yaml::Node;

/// An argument whose own calls have been checked.
pub(super) struct Argument<'a> {
    pub node: &'a Node,
    pub is_call: bool,
    /// What it gives, if it is a call and that is known.
    pub result: Option<Schema>,
}

impl Argument<'_> {
    /// The built-in type that it is of, if that is known. A complex value counts as a map.
    pub fn primitive(&self, types: &Types) -> Option<Primitive> {
        if self.is_call {
            primitive_of(types, self.result.as_ref()?)
        } else {
            Some(Literal::type_of(self.node))
        }
    }

    pub fn describe(&self, types: &Types) -> String {
        match self.result.as_ref().and_then(|it| it.ty) {
            Some(ty) => format!("of type `{}`", types[ty].name()),
            None => self.node.describe(),
        }
    }
}

pub(super) fn primitive_of(types: &Types, schema: &Schema) -> Option<Primitive> {
    let ty = &types[schema.ty?];
    match ty.primitive {
        None => (ty.complete && !ty.properties.is_empty()).then_some(Primitive::Map),
        Some(Primitive::ScalarUnit(_)) => Some(Primitive::Scalar),
        Some(Primitive::Range) => Some(Primitive::List),
        Some(Primitive::Nil) => Some(Primitive::Null),
        primitive => primitive,
    }
}

pub(super) fn list_of(entry: Option<Schema>) -> Schema {
    Schema { entry: entry.map(Arc::new), ..Primitive::List.schema() }
}

/// Whether the values of one type are values of another. The worse is the greater.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Fit {
    /// As far as is known.
    Always,
    /// Some are, for a tool that goes by the value and not by its declared type.
    IfConverted,
    Never,
}

/// False only when a value of `given` is known not to be one of `wanted`, with nothing converted.
pub(in crate::rules) fn may_fit(types: &Types, given: &Schema, wanted: &Schema) -> bool {
    fits_in(types, &dialect::V2_0, given, wanted)
}

/// False only when no value of `given` will do for `wanted`, even as `dialect` converts it.
pub(in crate::rules) fn fits_in(
    types: &Types,
    dialect: &Dialect,
    given: &Schema,
    wanted: &Schema,
) -> bool {
    fit(types, dialect, given, wanted) != Fit::Never
}

pub(super) fn fit(types: &Types, dialect: &Dialect, given: &Schema, wanted: &Schema) -> Fit {
    let (mut pair, mut worst) = (Some((given, wanted)), Fit::Always);
    // A list may be a list of its own type, and no value is nested deeper than the limit.
    let mut seen = Vec::new();
    while let Some((given, wanted)) = pair.filter(|_| worst != Fit::Never) {
        let addresses = [given, wanted].map(|it| std::ptr::from_ref(it).addr());
        if seen.len() > toscope_base::limits::NESTING || seen.contains(&addresses) {
            break;
        }
        seen.push(addresses);
        worst = worst.max(outer_fit(types, dialect, given, wanted));
        pair = types.entry_schema(given).zip(types.entry_schema(wanted));
    }
    worst
}

/// With no regard for their entries.
fn outer_fit(types: &Types, dialect: &Dialect, given: &Schema, wanted: &Schema) -> Fit {
    use Primitive::*;
    let (Some(from), Some(to)) = (given.ty, wanted.ty) else { return Fit::Always };
    let (Some(a), Some(b)) = (primitive_of(types, given), primitive_of(types, wanted)) else {
        return Fit::Always;
    };
    let is_complex = types[from].primitive.or(types[to].primitive).is_none();
    let is_entry_of_other = || {
        let holds = |list, one| types.entry_schema(list).is_some_and(|it| it.ty == Some(one));
        holds(given, to) || holds(wanted, from)
    };
    let is_exact = match (a, b) {
        _ if is_complex => types.may_derive(from, to),
        (Scalar, Scalar) => shares_units(types, from, to),
        _ => a == b || (a, b) == (Integer, Float),
    };
    match (a, b) {
        _ if is_exact => Fit::Always,
        _ if dialect.has_exact_types() => Fit::Never,
        (Null, _) | (_, Null) => Fit::Always,
        _ if is_complex && share_fields(&types[from], &types[to]) => Fit::IfConverted,
        // SDC puts the values of scaled nodes in lists, and declares the entries as those of one.
        (List, _) | (_, List)
            if dialect.tolerates(Tolerance::ExportHabits) && is_entry_of_other() =>
        {
            Fit::IfConverted
        }
        (List | Map, _) | (_, List | Map) => Fit::Never,
        _ if dialect.untyped_scalars => Fit::Always,
        (_, String) | (Integer | Float, Version) | (String, Version | Timestamp | Scalar) => {
            Fit::Always
        }
        (String, _) | (Float, Integer) | (Version, Integer | Float) => Fit::IfConverted,
        _ => Fit::Never,
    }
}

fn shares_units(types: &Types, one: TypeId, other: TypeId) -> bool {
    let scales = types[one].scale.as_ref().zip(types[other].scale.as_ref());
    let is_related = types.may_derive(one, other) || types.may_derive(other, one);
    // A library of 1.x has its own types for those of the Simple Profile for 2.0.
    let stands_for = |scalar, older: TypeId| {
        let name = types[older].primitive.and_then(|it| name_in_simple_2_0(it.name()));
        types.ancestors(scalar).any(|it| types[it].built_in && Some(types[it].name()) == name)
    };
    is_related
        || stands_for(one, other)
        || stands_for(other, one)
        || types[one].primitive == types[other].primitive
            && scales.is_none_or(|(one, other)| one.canonical == other.canonical)
}

/// Whether each has every field that the other cannot do without.
fn share_fields(one: &Type, other: &Type) -> bool {
    let lacks = |a: &Type, b: &Type| {
        b.properties.any(&|it| it.needs_value() && a.properties.get(it.name()).is_none())
    };
    !lacks(one, other) && !lacks(other, one)
}

/// False for a `concat` whose written parts are no parts of any number, whatever its calls give.
pub(super) fn may_spell_number(call: Call, dialect: &Dialect) -> bool {
    let parts = call.arguments();
    let is_digit_or_mark = |c: char| c.is_ascii_hexdigit() || "+-._xo".contains(c);
    call.function != Function::Concat
        || !parts.iter().any(|it| Call::of(it, dialect).is_some())
        || parts.iter().filter_map(Node::text).all(|it| it.chars().all(is_digit_or_mark))
            && parts[0].text().is_none_or(|it| !it.starts_with(char::is_alphabetic))
}
