//! Constraint clauses (1.3, section 3.6.3).

use std::sync::{Arc, OnceLock};

use regex_lite::Regex;

use super::reader::Reader;
use crate::diagnostic::{Diagnostic, Rule, closest, list_names};
use crate::source::Span;
use crate::yaml::{Entry, Node};

#[derive(Clone, Debug)]
pub(crate) struct Constraint {
    pub operator: Operator,
    /// Of the operator, or of a bare value.
    pub place: Span,
    pub operand: Node,
    /// A pattern is compiled when it is first needed; `None` if it cannot be.
    pub compiled: Arc<OnceLock<Option<Regex>>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Operator {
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
    pub fn keyname(self) -> &'static str {
        OPERATORS[self as usize].0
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
            Some(entries) if super::Call::of(clause, self.dialect).is_none() => {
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
            _ if super::Call::of(operand, self.dialect).is_some() => None,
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
    Constraint { operator, place: place.span(), operand: operand.clone(), compiled: Arc::default() }
}
