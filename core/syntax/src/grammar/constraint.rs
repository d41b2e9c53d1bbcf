//! Constraint clauses (1.3, section 3.6.3) and validation clauses (2.0, Validation Clause).

use toscope_base::diagnostic::{Diagnostic, Rule, closest, list_names};
use toscope_base::source::Span;
use toscope_yaml::{Entry, Node, Suggest};

use super::function::{Call, Function};
use super::reader::Reader;
use crate::dialect;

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

/// In the order of the variants.
const OPERATORS: [(&str, Operator); 12] = [
    ("equal", Operator::Equal),
    ("greater_than", Operator::GreaterThan),
    ("greater_or_equal", Operator::GreaterOrEqual),
    ("less_than", Operator::LessThan),
    ("less_or_equal", Operator::LessOrEqual),
    ("in_range", Operator::InRange),
    ("valid_values", Operator::ValidValues),
    ("length", Operator::Length),
    ("min_length", Operator::MinLength),
    ("max_length", Operator::MaxLength),
    ("pattern", Operator::Pattern),
    ("schema", Operator::Schema),
];

impl Operator {
    pub fn all() -> impl Iterator<Item = Operator> {
        OPERATORS.iter().map(|row| row.1)
    }

    pub fn keyname(self) -> &'static str {
        OPERATORS.get(self as usize).map_or("validation", |row| row.0)
    }
}

impl Constraint {
    /// A validation clause, as one constraint for each thing that it asks.
    pub fn of_clause(clause: &Node) -> Vec<Constraint> {
        match Call::of(clause, &dialect::V2_0) {
            Some(call) if call.function == Function::And => {
                call.arguments().iter().flat_map(Self::of_clause).collect()
            }
            Some(call) => vec![constraint(Operator::Clause, call.key, clause)],
            None => vec![constraint(Operator::Clause, clause, clause)],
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
pub fn anchored(pattern: &str) -> String {
    let source = pattern.trim_end_matches('\n');
    if source.starts_with('^') || source.ends_with('$') {
        source.into()
    } else {
        format!("^(?:{source})$")
    }
}

impl Reader<'_> {
    pub fn constraints(&mut self, section: Option<&Entry>) -> Vec<Constraint> {
        self.items(section).iter().flat_map(|clause| self.clause(clause)).collect()
    }

    /// One clause or a list of them, as filters and assertions have.
    pub fn clauses(&mut self, node: &Node) -> Vec<Constraint> {
        let clauses = node.items().unwrap_or(std::slice::from_ref(node));
        clauses.iter().flat_map(|clause| self.clause(clause)).collect()
    }

    fn clause(&mut self, clause: &Node) -> Vec<Constraint> {
        match clause.entries() {
            Some(entries) if Call::of(clause, self.dialect).is_none() => {
                entries.iter().filter_map(|entry| self.operation(entry)).collect()
            }
            _ if clause.is_null() => Vec::new(),
            // 3.6.3.3: a bare value means `equal`.
            _ => vec![constraint(Operator::Equal, clause, clause)],
        }
    }

    fn operation(&mut self, entry: &Entry) -> Option<Constraint> {
        let name = self.key_name(entry)?;
        let Some(&(_, operator)) = OPERATORS.iter().find(|(known, _)| *known == name.as_str())
        else {
            let known = || OPERATORS.iter().map(|(name, _)| *name);
            let message = format!("there is no constraint `{name}`");
            let error = Diagnostic::error(Rule::UnknownKeyname, name.span(), message);
            self.report(match closest(&name, known()) {
                Some(meant) => error.suggest(&name, meant),
                None => error.hint(format!("the constraints are {}", list_names(known(), "and"))),
            });
            return None;
        };
        let operand = &entry.value;
        let length = || operand.text().is_some_and(|text| text.parse::<u64>().is_ok());
        let expected = match operator {
            _ if Call::of(operand, self.dialect).is_some() => None,
            Operator::InRange if operand.items().is_none_or(|bounds| bounds.len() != 2) => {
                Some("a list of two bounds")
            }
            Operator::ValidValues if operand.items().is_none() => Some("a list"),
            Operator::Length | Operator::MinLength | Operator::MaxLength if !length() => {
                Some("an integer of 0 or more")
            }
            Operator::Pattern if operand.scalar().is_none() => Some("a string"),
            _ if operand.is_omitted() => Some("a value"),
            _ => None,
        };
        if let Some(expected) = expected {
            self.wrong_shape(entry, expected);
            return None;
        }
        Some(constraint(operator, &entry.key, operand))
    }
}

fn constraint(operator: Operator, place: &Node, operand: &Node) -> Constraint {
    Constraint { operator, place: place.span(), operand: operand.clone() }
}
