//! Reads constraint clauses (1.3, section 3.6.3) and validation clauses (2.0, Validation Clause).

use toscope_base::diagnostic::{Diagnostic, Rule, closest, list_names};
use toscope_yaml::{Entry, Node, Suggest};

use super::reader::Reader;
use crate::grammar::ast::{Constraint, Operator};
use crate::grammar::call::Call;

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
            Some(entries) if !self.is_call(clause) => {
                entries.iter().filter_map(|entry| self.operation(entry)).collect()
            }
            _ if clause.is_null() => Vec::new(),
            // 3.6.3.3: a bare value means `equal`.
            _ => vec![Constraint::new(Operator::Equal, clause, clause)],
        }
    }

    fn is_call(&self, node: &Node) -> bool {
        Call::of(node, self.dialect_of_calls).is_some()
    }

    fn operation(&mut self, entry: &Entry) -> Option<Constraint> {
        let name = self.key_name(entry)?;
        let Some(operator) = Operator::named(&name) else {
            let known = || Operator::all().map(Operator::keyname);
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
            _ if self.is_call(operand) => None,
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
        Some(Constraint::new(operator, &entry.key, operand))
    }
}
