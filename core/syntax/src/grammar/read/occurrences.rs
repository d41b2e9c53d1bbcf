//! Reads how many relationships there may be: `occurrences` in 1.x, and `count_range` in 2.0.

use toscope_base::diagnostic::{Diagnostic, Rule};
use toscope_yaml::{Node, ScalarType, integer_value};

use super::fields::Fields;
use super::reader::Reader;
use crate::grammar::ast::Occurrences;

impl Reader<'_> {
    pub fn occurrences(&mut self, fields: &Fields) -> Option<Occurrences> {
        let (min, max, span) = match fields.get("count_range").or(fields.get("occurrences")) {
            Some(entry) => match entry.value.items() {
                Some([min, max]) => (Some(min), Some(max), entry.value.span()),
                _ => {
                    self.wrong_shape(entry, "two bounds, such as `[0, UNBOUNDED]`");
                    return None;
                }
            },
            None => {
                let [min, max] =
                    self.special_forms().find_map(|it| it.occurrence_bounds(fields))?;
                (min, max, max.or(min)?.span())
            }
        };
        let min = min.map_or(Some(1), |node| self.bound(node, "an integer of 0 or more"))?;
        let max = match max {
            None => Some(min.max(1)),
            Some(node) if node.text().is_some_and(|it| it.eq_ignore_ascii_case("UNBOUNDED")) => {
                None
            }
            Some(node) => Some(self.bound(node, "an integer of 0 or more, or `UNBOUNDED`")?),
        };
        if max.is_some_and(|max| max < min) {
            let message = "the lower bound is greater than the upper bound";
            self.report(Diagnostic::error(Rule::InvalidOccurrences, span, message));
            return None;
        }
        Some(Occurrences { min, max, span })
    }

    fn bound(&mut self, node: &Node, expected: &str) -> Option<u64> {
        let bound = if self.dialect.has_exact_types() {
            let number = node.text().filter(|_| node.scalar_type() == Some(ScalarType::Integer));
            number.and_then(integer_value).and_then(|it| it.try_into().ok())
        } else {
            node.text().and_then(|text| text.parse().ok())
        };
        if bound.is_none() {
            let message = format!("this bound is {expected}, but here it is {}", node.describe());
            self.report(Diagnostic::error(Rule::InvalidOccurrences, node.span(), message));
        }
        bound
    }
}
