//! Constraints, and the validation clauses of 2.0 as constraints.

use toscope_base::source::Span;
use toscope_yaml::Node;

use crate::dialect;
use crate::function::Function;
use crate::grammar::call::Call;

#[derive(Clone, Debug)]
pub struct Constraint {
    pub operator: Operator,
    /// Of the operator, or of a bare value.
    pub place: Span,
    pub operand: Node,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Operator {
    Equal,
    GreaterThan,
    GreaterOrEqual,
    LessThan,
    LessOrEqual,
    InRange,
    ValidValues,
    Length,
    MinLength,
    MaxLength,
    Pattern,
    Schema,
    /// The operand is an expression about `$value`, which has to be true.
    Clause,
}

/// Each with its keyname and one line on it, in the order of the variants.
const OPERATORS: [(&str, Operator, &str); 12] = [
    ("equal", Operator::Equal, "The value has to be this one."),
    ("greater_than", Operator::GreaterThan, "The value has to be more than this."),
    ("greater_or_equal", Operator::GreaterOrEqual, "The value has to be this or more."),
    ("less_than", Operator::LessThan, "The value has to be less than this."),
    ("less_or_equal", Operator::LessOrEqual, "The value has to be this or less."),
    ("in_range", Operator::InRange, "The value has to lie between two bounds, or on one."),
    ("valid_values", Operator::ValidValues, "The value has to be one of these."),
    ("length", Operator::Length, "The value has to have this length."),
    ("min_length", Operator::MinLength, "The value has to have this length or more."),
    ("max_length", Operator::MaxLength, "The value has to have this length or less."),
    ("pattern", Operator::Pattern, "The value has to match this regular expression."),
    ("schema", Operator::Schema, "The value has to fit this schema in another language."),
];

impl Operator {
    pub fn all() -> impl Iterator<Item = Operator> {
        OPERATORS.iter().map(|row| row.1)
    }

    pub fn named(keyname: &str) -> Option<Operator> {
        Self::all().find(|it| it.keyname() == keyname)
    }

    pub fn documentation(self) -> Option<&'static str> {
        OPERATORS.get(self as usize).map(|row| row.2)
    }

    pub fn keyname(self) -> &'static str {
        OPERATORS.get(self as usize).map_or("validation", |row| row.0)
    }
}

impl Constraint {
    pub(crate) fn new(operator: Operator, place: &Node, operand: &Node) -> Self {
        Self { operator, place: place.span(), operand: operand.clone() }
    }

    /// A validation clause, as one constraint for each thing that it asks.
    pub fn of_clause(clause: &Node) -> Vec<Constraint> {
        match Call::of(clause, &dialect::V2_0) {
            Some(call) if call.function == Function::And => {
                call.arguments().iter().flat_map(Self::of_clause).collect()
            }
            Some(call) => vec![Constraint::new(Operator::Clause, call.key, clause)],
            None => vec![Constraint::new(Operator::Clause, clause, clause)],
        }
    }

    /// What it asks of the value itself, also when a clause says no more than an operator would.
    pub fn plain(&self) -> Option<(Operator, &Node)> {
        if self.operator != Operator::Clause {
            return Some((self.operator, &self.operand));
        }
        let call = Call::of(&self.operand, &dialect::V2_0)?;
        let [subject, operand] = call.arguments() else { return None };
        let subject = Call::of(subject, &dialect::V2_0)?;
        let is_value = |call: Call| call.function == Function::Value && call.arguments().is_empty();
        let of_length = subject.function == Function::Length
            && matches!(subject.arguments(), [only] if Call::of(only, &dialect::V2_0).is_some_and(is_value));
        let operator = match call.function {
            Function::Equal if of_length => Operator::Length,
            Function::GreaterOrEqual if of_length => Operator::MinLength,
            Function::LessOrEqual if of_length => Operator::MaxLength,
            _ if !is_value(subject) => return None,
            Function::Equal => Operator::Equal,
            Function::GreaterThan => Operator::GreaterThan,
            Function::GreaterOrEqual => Operator::GreaterOrEqual,
            Function::LessThan => Operator::LessThan,
            Function::LessOrEqual => Operator::LessOrEqual,
            Function::InRange => Operator::InRange,
            Function::ValidValues => Operator::ValidValues,
            Function::Matches => Operator::Pattern,
            _ => return None,
        };
        Some((operator, operand))
    }
}

/// 1.3 does not say whether a pattern must match the whole value. It must, unless its author has
/// anchored one end and so shows that the other is meant to be open.
pub fn is_for_whole_value(pattern: &str) -> bool {
    let flags = pattern.strip_prefix("(?").map(|it| it.trim_start_matches(char::is_alphabetic));
    let start = flags.and_then(|it| it.strip_prefix(')')).unwrap_or(pattern);
    let backslashes = |text: &str| text.len() - text.trim_end_matches('\\').len();
    let is_end_anchored = pattern.strip_suffix('$').is_some_and(|it| backslashes(it) % 2 == 0)
        || pattern.strip_suffix(['Z', 'z']).is_some_and(|it| backslashes(it) % 2 == 1);
    !(start.starts_with('^') || start.starts_with(r"\A") || is_end_anchored)
}

/// The pattern of a constraint, as `$matches` takes it.
pub fn anchored(pattern: &str) -> String {
    let source = pattern.trim_end_matches('\n');
    if is_for_whole_value(source) { format!("^(?:{source})$") } else { source.into() }
}
