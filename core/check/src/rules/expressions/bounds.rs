//! Whether the constraints on what a call gives rule out all that is wanted of it.

use std::cmp::Ordering;

use toscope_base::diagnostic::{Diagnostic, Rule};
use toscope_model::types::{Primitive, Schema, Types};
use toscope_model::value::{
    Datum, EvalBudget, NoTopology, ValueLabel, describe_constraint, violated_constraint,
};
use toscope_syntax::grammar::{Call, Constraint, Operator};
use toscope_yaml::Node;

/// A constraint of `given` and one of `wanted` that no value meets together.
pub(super) fn contradiction<'s>(
    types: &'s Types,
    budget: &EvalBudget,
    given: &'s Schema,
    wanted: &'s Schema,
) -> Option<(&'s Constraint, &'s Constraint)> {
    use Primitive::{Float, Integer};
    let is_comparable = match (types.primitive(given)?, types.primitive(wanted)?) {
        (Integer, Float) => true,
        (a, b) => a == b && a != Primitive::Range,
    };
    if !is_comparable || given.ty == wanted.ty && wanted.constraints.is_empty() {
        return None;
    }
    let one_way = |a, b| bounds_cross(types, a, b).or_else(|| no_choice_fits(types, budget, a, b));
    one_way(given, wanted).or_else(|| one_way(wanted, given).map(|(theirs, own)| (own, theirs)))
}

pub(super) fn describe_contradiction(
    label: ValueLabel,
    call: Call,
    given: &Constraint,
    wanted: &Constraint,
) -> Diagnostic {
    let message = format!(
        "{label} must be {}, but what this `{}` gives is {}",
        describe_constraint(wanted),
        call.name(),
        describe_constraint(given)
    );
    let error = Diagnostic::error(Rule::ConstraintViolated, call.key.span(), message);
    error.hint_at(wanted.operand.span(), "no value can meet both; this is what is wanted")
}

/// A lower bound of `low` that lies past an upper bound of `high`.
fn bounds_cross<'s>(
    types: &'s Types,
    low: &'s Schema,
    high: &'s Schema,
) -> Option<(&'s Constraint, &'s Constraint)> {
    let bounds = |schema, side| {
        types
            .constraints(schema)
            .filter_map(move |it| Some((it, Bound::of(types, schema, it, side)?)))
    };
    bounds(low, Ordering::Greater).find_map(|(lower, least)| {
        let (upper, _) = bounds(high, Ordering::Less).find(|(_, most)| least.exceeds(most))?;
        Some((lower, upper))
    })
}

/// The list of valid values of `listed`, if `other` allows none of them.
fn no_choice_fits<'s>(
    types: &'s Types,
    budget: &EvalBudget,
    listed: &'s Schema,
    other: &'s Schema,
) -> Option<(&'s Constraint, &'s Constraint)> {
    types.constraints(other).next()?;
    let (constraint, choices) = choices(types, listed)?;
    let mut violated =
        choices.iter().map(|it| violated_constraint(types, budget, &NoTopology, other, it));
    let first = violated.next()??;
    // The message names one constraint, which has to be the reason for all.
    violated.all(|it| it.is_some_and(|it| std::ptr::eq(it, first))).then_some((constraint, first))
}

/// All the values that a scalar of this schema can have, and the constraint that lists them.
pub(in crate::rules) fn choices<'s>(
    types: &'s Types,
    schema: &'s Schema,
) -> Option<(&'s Constraint, &'s [Node])> {
    use Primitive::{List, Map, Range};
    types.primitive(schema).filter(|it| !matches!(it, List | Map | Range))?;
    types.constraints(schema).find_map(|constraint| {
        let values = match constraint.plain()? {
            (Operator::Equal, only) => std::slice::from_ref(only),
            (Operator::ValidValues, all) => all.items()?,
            _ => return None,
        };
        values.iter().all(|it| is_plain(types, it)).then_some((constraint, values))
    })
}

fn is_plain(types: &Types, node: &Node) -> bool {
    node.scalar().is_some() && Call::of(node, types.graph().dialect_at(node)).is_none()
}

struct Bound {
    limit: Datum,
    is_strict: bool,
    is_of_length: bool,
}

impl Bound {
    /// What `constraint` says that a value is to this `side` of.
    fn of(types: &Types, schema: &Schema, constraint: &Constraint, side: Ordering) -> Option<Self> {
        use Operator::*;
        let (operator, operand) = constraint.plain()?;
        let limit = match (operator, side, operand.items()) {
            (InRange, Ordering::Greater, Some([limit, _])) | (InRange, _, Some([_, limit])) => {
                limit
            }
            (Length, ..) | (GreaterThan | GreaterOrEqual | MinLength, Ordering::Greater, _) => {
                operand
            }
            (LessThan | LessOrEqual | MaxLength, Ordering::Less, _) => operand,
            _ => return None,
        };
        let is_of_length = matches!(operator, Length | MinLength | MaxLength);
        let ty = if is_of_length { Primitive::Integer.id() } else { schema.ty? };
        let is_limit = is_plain(types, limit) && limit.text() != Some("UNBOUNDED");
        let limit = Datum::read(Some(&types[ty]), limit).filter(|_| is_limit)?;
        Some(Self { limit, is_strict: matches!(operator, GreaterThan | LessThan), is_of_length })
    }

    fn exceeds(&self, upper: &Bound) -> bool {
        self.is_of_length == upper.is_of_length
            && match self.limit.compare(&upper.limit).flatten() {
                Some(Ordering::Greater) => true,
                Some(Ordering::Equal) => self.is_strict || upper.is_strict,
                _ => false,
            }
    }
}
