//! Reads the conditions that steps, preconditions and triggers have before 2.0 (1.3, 3.6.25).

use toscope_base::diagnostic::{Diagnostic, Rule};
use toscope_yaml::{Entry, Name, Node};

use super::reader::Reader;
use crate::grammar::ast::Assertion;

impl Reader<'_> {
    /// Every assertion in it, however they are combined.
    pub fn condition(&mut self, section: Option<&Entry>) -> Vec<Assertion> {
        let Some(section) = section else { return Vec::new() };
        let clauses = section.value.items().unwrap_or(std::slice::from_ref(&section.value));
        clauses.iter().flat_map(|clause| self.condition_clause(clause)).collect()
    }

    fn condition_clause(&mut self, clause: &Node) -> Vec<Assertion> {
        let Some(entries) = clause.entries() else {
            let message = format!("a condition is a map, but this is {}", clause.describe());
            self.report(Diagnostic::error(Rule::WrongShape, clause.span(), message));
            return Vec::new();
        };
        let (mut assertions, mut first) = (Vec::new(), None::<Name>);
        for entry in entries {
            let Some(key) = self.key_name(entry) else { continue };
            match (key.as_str(), &first) {
                ("and" | "or" | "not", Some(first)) => self.second_operator(first, &key),
                ("and" | "or" | "not", None) => first = Some(key),
                ("assert", _) => self.assert_keyname(&key, clause),
                _ => {
                    let constraints = self.clauses(&entry.value);
                    assertions.push(Assertion { attribute: key, constraints });
                    continue;
                }
            }
            assertions.extend(self.condition(Some(entry)));
        }
        assertions
    }

    /// 3.6.25.4.
    fn second_operator(&mut self, first: &Name, second: &Name) {
        let message = format!("a condition clause has `{first}` or `{second}`, not both");
        let error = Diagnostic::error(Rule::MisplacedKeyname, second.span(), message);
        self.report(error.hint("make each an item of one `and` or `or`"));
    }

    fn assert_keyname(&mut self, key: &Name, clause: &Node) {
        if self.dialect.deprecates_assert() {
            let message = format!("`assert` is deprecated in {}", self.dialect.title);
            let warning = Diagnostic::warning(Rule::DeprecatedForm, key.span(), message)
                .hint("`and` means the same");
            self.report(match clause.only_entry() {
                Some(_) => warning.safe_fix("Change to `and`", key.span(), "and"),
                None => warning,
            });
        }
    }
}
