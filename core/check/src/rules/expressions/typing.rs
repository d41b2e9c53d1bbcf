//! What is known of the type of an argument, and whether one type may fit another.

use toscope_model::types::{Primitive, Schema, TypeId, Types};
use toscope_model::value::Literal;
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

/// False only when a value of `given` is known not to be one of `wanted`.
pub(in crate::rules) fn may_fit(types: &Types, given: &Schema, wanted: &Schema) -> bool {
    let (mut given, mut wanted) = (given, wanted);
    // A list may be a list of its own type.
    for _ in 0..8 {
        let (Some(from), Some(to)) = (given.ty, wanted.ty) else { return true };
        let related = types.may_derive(from, to) || types.may_derive(to, from);
        let fits = match (primitive_of(types, given), primitive_of(types, wanted)) {
            (None, _) | (_, None) | (Some(Primitive::Integer), Some(Primitive::Float)) => true,
            _ if types[from].primitive.or(types[to].primitive).is_none() => {
                types.may_derive(from, to)
            }
            (Some(Primitive::Scalar), Some(Primitive::Scalar)) => {
                related || shares_units(types, from, to)
            }
            (a, b) => a == b,
        };
        match (fits, types.entry_schema(given), types.entry_schema(wanted)) {
            (true, Some(a), Some(b)) => (given, wanted) = (a, b),
            _ => return fits,
        }
    }
    true
}

fn shares_units(types: &Types, one: TypeId, other: TypeId) -> bool {
    let scales = types[one].scale.as_ref().zip(types[other].scale.as_ref());
    scales.is_none_or(|(one, other)| one.canonical == other.canonical)
}
