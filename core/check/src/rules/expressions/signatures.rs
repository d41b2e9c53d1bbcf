//! What each built-in function takes (2.0, TOSCA Built-In Functions).

use std::ops::RangeInclusive;

use toscope_model::types::Primitive;
use toscope_model::types::Primitive::*;
use toscope_syntax::grammar::Function;
use toscope_syntax::grammar::Function::*;

pub(super) struct Takes {
    pub counts: RangeInclusive<usize>,
    /// For each position; the last holds for all further ones.
    pub sorts: &'static [Sorts],
    pub tie: Tie,
}

/// The types that an argument may have, and the words for them. None allows all.
pub(super) type Sorts = (&'static [Primitive], &'static str);

/// What the arguments have to do with each other.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Tie {
    Loose,
    /// All are of one type.
    Alike,
    /// The second lists values of the type of the first.
    Choices,
    /// The second is like an entry of the first.
    Entry,
    Entries,
    /// The second is like a key of the first.
    Key,
    Keys,
}

const ANY: Sorts = (&[], "");
const BOOLEAN: Sorts = (&[Boolean], "a boolean");
const STRING: Sorts = (&[String], "a string");
const INTEGER: Sorts = (&[Integer], "an integer");
const LIST: Sorts = (&[List], "a list");
const MAP: Sorts = (&[Map], "a map");
const NUMBER: Sorts = (&[Integer, Float], "a number");
const AMOUNT: Sorts = (&[Integer, Float, Scalar], "a number or a scalar");
const SEQUENCE: Sorts = (&[String, List], "a string or a list");
const COLLECTION: Sorts = (&[List, Map], "a list or a map");
const STEP: Sorts = (&[String, Integer], "a name or an index");
const ORDERED: Sorts =
    (&[Integer, Float, String, Timestamp, Version, Scalar], "a value of a type that has an order");

pub(super) fn takes(function: Function) -> Takes {
    const MANY: usize = usize::MAX;
    let (counts, sorts, tie): (_, &'static [Sorts], _) = match function {
        GetInput => (1..=MANY, &[STRING, STEP], Tie::Loose),
        GetProperty | GetAttribute | GetArtifact | AvailableAllocation => {
            (2..=MANY, &[STRING, STEP], Tie::Loose)
        }
        Value => (0..=MANY, &[STEP], Tie::Loose),
        NodeIndex | RelationshipIndex => (0..=0, &[ANY], Tie::Loose),
        And | Or => (2..=MANY, &[BOOLEAN], Tie::Loose),
        Not => (1..=1, &[BOOLEAN], Tie::Loose),
        Xor => (2..=2, &[BOOLEAN], Tie::Loose),
        Equal => (2..=2, &[ANY], Tie::Alike),
        GreaterThan | GreaterOrEqual | LessThan | LessOrEqual => (2..=2, &[ORDERED], Tie::Alike),
        InRange => (2..=2, &[ORDERED, LIST], Tie::Choices),
        ValidValues => (2..=2, &[ANY, LIST], Tie::Choices),
        Matches => (2..=2, &[STRING], Tie::Loose),
        HasSuffix | HasPrefix | Contains => (2..=2, &[SEQUENCE], Tie::Alike),
        HasEntry => (2..=2, &[COLLECTION, ANY], Tie::Entry),
        HasKey => (2..=2, &[MAP, ANY], Tie::Key),
        HasAllEntries | HasAnyEntry => (2..=2, &[COLLECTION, LIST], Tie::Entries),
        HasAllKeys | HasAnyKey => (2..=2, &[MAP, LIST], Tie::Keys),
        Length => {
            (1..=1, &[(&[String, Bytes, List, Map], "a string, a list or a map")], Tie::Loose)
        }
        Concat => (1..=MANY, &[SEQUENCE], Tie::Alike),
        Join => (1..=2, &[LIST, STRING], Tie::Loose),
        Token => (3..=3, &[STRING, STRING, INTEGER], Tie::Loose),
        Union | Intersection => (1..=MANY, &[LIST], Tie::Alike),
        Sum => (1..=MANY, &[AMOUNT], Tie::Alike),
        Difference => (2..=2, &[AMOUNT], Tie::Alike),
        Product => (1..=MANY, &[AMOUNT, NUMBER], Tie::Loose),
        Quotient => (2..=2, &[AMOUNT, NUMBER], Tie::Loose),
        Remainder => {
            (2..=2, &[(&[Integer, Scalar], "an integer or a scalar"), INTEGER], Tie::Loose)
        }
        Round | Floor | Ceil => (1..=1, &[NUMBER], Tie::Loose),
        GetOperationOutput | GetNodesOfType | Extra => (0..=MANY, &[ANY], Tie::Loose),
    };
    Takes { counts, sorts, tie }
}

/// "2 arguments", "at least one argument".
pub(super) fn describe_counts(counts: &RangeInclusive<usize>) -> std::string::String {
    let arguments = |count: usize| match count {
        0 => "no argument".into(),
        1 => "one argument".into(),
        count => format!("{count} arguments"),
    };
    match (*counts.start(), *counts.end()) {
        (least, usize::MAX) => format!("at least {}", arguments(least)),
        (least, most) if least == most => arguments(least),
        (least, most) => format!("from {least} to {most} arguments"),
    }
}
