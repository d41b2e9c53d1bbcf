//! What each built-in function takes (1.3, section 4; 2.0, TOSCA Built-In Functions).

use std::ops::RangeInclusive;

use toscope_model::types::Primitive;
use toscope_model::types::Primitive::*;
use toscope_syntax::dialect::Dialect;
use toscope_syntax::grammar::Function;
use toscope_syntax::grammar::Function::*;

pub(super) struct Parameters {
    pub counts: RangeInclusive<usize>,
    /// For each position; the last holds for all further ones.
    pub primitives: &'static [AllowedTypes],
    pub relation: Relation,
    /// What it takes, where a count alone would not help.
    pub usage: Option<&'static str>,
}

/// The types that an argument may have, and the words for them. None allows all.
pub(super) type AllowedTypes = (&'static [Primitive], &'static str);

/// What the arguments have to do with each other.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Relation {
    Unrelated,
    /// All are of one type.
    SameType,
    /// The second lists values of the type of the first.
    Choices,
    /// The second is like an entry of the first.
    Entry,
    Entries,
    /// The second is like a key of the first.
    Key,
    Keys,
}

const ANY: AllowedTypes = (&[], "");
const BOOLEAN: AllowedTypes = (&[Boolean], "a boolean");
const STRING: AllowedTypes = (&[String], "a string");
const INTEGER: AllowedTypes = (&[Integer], "an integer");
const LIST: AllowedTypes = (&[List], "a list");
const MAP: AllowedTypes = (&[Map], "a map");
const NUMBER: AllowedTypes = (&[Integer, Float], "a number");
const AMOUNT: AllowedTypes = (&[Integer, Float, Scalar], "a number or a scalar");
const SEQUENCE: AllowedTypes = (&[String, List], "a string or a list");
const COLLECTION: AllowedTypes = (&[List, Map], "a list or a map");
const STEP: AllowedTypes = (&[String, Integer], "a name or an index");
const ORDERED: AllowedTypes =
    (&[Integer, Float, String, Timestamp, Version, Scalar], "a value of a type that has an order");

/// 1.x takes the spelling of any of these for a string.
const SPELT: &[Primitive] = &[String, Integer, Float, Boolean, Null, Timestamp, Version, Scalar];
pub(super) const TEXT: AllowedTypes = (SPELT, "a string");
const NAME: AllowedTypes = (SPELT, "a name");

const MANY: usize = usize::MAX;

pub(super) fn parameters_of(function: Function, dialect: &Dialect) -> Parameters {
    if dialect.has_expressions() { built_in(function) } else { intrinsic(function) }
}

/// The functions of 1.x.
fn intrinsic(function: Function) -> Parameters {
    let (counts, primitives, usage): (_, &'static [AllowedTypes], _) = match function {
        GetInput => (1..=MANY, &[NAME], "the name of an input, or a list that starts with one"),
        GetProperty => (2..=MANY, &[NAME], "a list such as `[SELF, property]`"),
        GetAttribute => (2..=MANY, &[NAME], "a list such as `[SELF, attribute]`"),
        GetOperationOutput => {
            (4..=4, &[NAME], "a list such as `[SELF, interface, operation, output]`")
        }
        GetArtifact => (
            2..=4,
            &[NAME, NAME, NAME, (&[Boolean], "`true` or `false`")],
            "a list such as `[SELF, artifact]`, then perhaps a location and a boolean",
        ),
        GetNodesOfType => (1..=1, &[NAME], "the name of a node type"),
        Concat => (1..=MANY, &[TEXT], "a list of one or more strings"),
        Join => (1..=2, &[LIST, TEXT], "a list of strings, then perhaps a delimiter"),
        Token => (
            3..=3,
            &[TEXT, (&[String], "a string of separators"), (&[Integer], "an index from 0")],
            "a string, its separators and an index",
        ),
        _ => return built_in(function),
    };
    Parameters { counts, primitives, relation: Relation::Unrelated, usage: Some(usage) }
}

/// The functions of 2.0.
fn built_in(function: Function) -> Parameters {
    let (counts, primitives, relation): (_, &'static [AllowedTypes], _) = match function {
        GetInput => (1..=MANY, &[STRING, STEP], Relation::Unrelated),
        GetProperty | GetAttribute | GetArtifact | AvailableAllocation => {
            (2..=MANY, &[STRING, STEP], Relation::Unrelated)
        }
        Value => (0..=MANY, &[STEP], Relation::Unrelated),
        NodeIndex | RelationshipIndex => (0..=0, &[ANY], Relation::Unrelated),
        And | Or => (2..=MANY, &[BOOLEAN], Relation::Unrelated),
        Not => (1..=1, &[BOOLEAN], Relation::Unrelated),
        Xor => (2..=2, &[BOOLEAN], Relation::Unrelated),
        Equal => (2..=2, &[ANY], Relation::SameType),
        GreaterThan | GreaterOrEqual | LessThan | LessOrEqual => {
            (2..=2, &[ORDERED], Relation::SameType)
        }
        InRange => (2..=2, &[ORDERED, LIST], Relation::Choices),
        ValidValues => (2..=2, &[ANY, LIST], Relation::Choices),
        Matches => (2..=2, &[STRING], Relation::Unrelated),
        HasSuffix | HasPrefix | Contains => (2..=2, &[SEQUENCE], Relation::SameType),
        HasEntry => (2..=2, &[COLLECTION, ANY], Relation::Entry),
        HasKey => (2..=2, &[MAP, ANY], Relation::Key),
        HasAllEntries | HasAnyEntry => (2..=2, &[COLLECTION, LIST], Relation::Entries),
        HasAllKeys | HasAnyKey => (2..=2, &[MAP, LIST], Relation::Keys),
        Length => (
            1..=1,
            &[(&[String, Bytes, List, Map], "a string, a list or a map")],
            Relation::Unrelated,
        ),
        Concat => (1..=MANY, &[SEQUENCE], Relation::SameType),
        Join => (1..=2, &[LIST, STRING], Relation::Unrelated),
        Token => (3..=3, &[STRING, STRING, INTEGER], Relation::Unrelated),
        Union | Intersection => (1..=MANY, &[LIST], Relation::SameType),
        Sum => (1..=MANY, &[AMOUNT], Relation::SameType),
        Difference => (2..=2, &[AMOUNT], Relation::SameType),
        Product => (1..=MANY, &[AMOUNT, NUMBER], Relation::Unrelated),
        Quotient => (2..=2, &[AMOUNT, NUMBER], Relation::Unrelated),
        Remainder => {
            (2..=2, &[(&[Integer, Scalar], "an integer or a scalar"), INTEGER], Relation::Unrelated)
        }
        Round | Floor | Ceil => (1..=1, &[NUMBER], Relation::Unrelated),
        GetOperationOutput | GetNodesOfType | Merge | StringFind | StringReplace | StringSplit
        | StringLower | StringUpper | Extra => (0..=MANY, &[ANY], Relation::Unrelated),
    };
    Parameters { counts, primitives, relation, usage: None }
}

/// "2 arguments", "at least one argument".
pub(super) fn describe_counts(counts: &RangeInclusive<usize>) -> std::string::String {
    let arguments = |count: usize| match count {
        0 => "no argument".into(),
        1 => "one argument".into(),
        count => format!("{count} arguments"),
    };
    match (*counts.start(), *counts.end()) {
        (min, usize::MAX) => format!("at least {}", arguments(min)),
        (min, max) if min == max => arguments(min),
        (min, max) => format!("from {min} to {max} arguments"),
    }
}
