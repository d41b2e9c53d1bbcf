//! Shows how 2.0 writes the constraints, filters and conditions of 1.x.

use toscope_base::diagnostic::{Diagnostic, Rule, excerpt};
use toscope_yaml::{Entry, Node};

use super::reader::{Grammar, Reader};
use crate::dialect;
use crate::grammar::ast::{Constraint, NodeFilter, Operator, anchored};

/// An operand longer than this is not written out again.
const LONGEST: usize = 4_000;

impl Reader<'_> {
    pub fn outdated_constraints(&mut self, entry: &Entry) {
        let constraints = self.as_1_3(|reader| reader.constraints(Some(entry)));
        let clause =
            constraints.and_then(|all| conjunction(all.iter().map(|it| ("$value".into(), it))));
        let message =
            format!("{} has `validation` in the place of `constraints`", self.dialect.title);
        self.outdated(entry, message, "validation", clause, "{ $greater_than: [$value, 0] }");
    }

    /// `to_node` is the path from what `SELF` means in the filter to the node that it is about.
    pub fn outdated_filter(&mut self, entry: &Entry, to_node: &str) {
        let filter = self.as_1_3(|reader| reader.node_filter(Some(entry), to_node)).flatten();
        let clause = filter.and_then(|filter| filter_clause(&filter, to_node));
        let keyname = entry.key.text().unwrap_or_default();
        let message = format!(
            "in {}, `{keyname}` is a condition, not a list of properties",
            self.dialect.title
        );
        let example = format!("{{ $equal: [{{ $get_property: [{to_node}, port] }}, 80] }}");
        self.outdated(entry, message, keyname, clause, &example);
    }

    /// What `read` makes of the text as 1.3, if it finds no problem.
    fn as_1_3<T>(&mut self, read: impl FnOnce(&mut Reader) -> T) -> Option<T> {
        let mut reader = Reader::new(self.file, Grammar::of(&dialect::V1_3));
        let result = read(&mut reader);
        reader.problems.into_vec().is_empty().then_some(result)
    }

    fn outdated(
        &mut self,
        entry: &Entry,
        message: String,
        keyname: &str,
        clause: Option<String>,
        example: &str,
    ) {
        let error = Diagnostic::error(Rule::OutdatedForm, entry.key.span(), message);
        self.report(match clause {
            None => error.hint(format!("it is written like `{keyname}: {example}`")),
            Some(clause) => {
                let text = format!("{keyname}: {clause}");
                let error = error.hint(format!("write `{}`", excerpt(&text, 200)));
                // The fix would drop comments and anchors.
                let loses_nothing = !self.file.slice(entry.span()).contains(['#', '&']);
                if loses_nothing {
                    error.fix("Rewrite it for TOSCA 2.0", entry.span(), text)
                } else {
                    error
                }
            }
        });
    }
}

fn filter_clause(filter: &NodeFilter, to_node: &str) -> Option<String> {
    let own = filter.properties.iter().map(|it| (to_node.to_owned(), it));
    let mut all: Vec<_> = own.collect();
    for (capability, filters) in &filter.capabilities {
        // A capability's type, or its mere presence, is nothing that a path can ask for.
        if filters.is_empty() || capability.contains('.') {
            return None;
        }
        let path = format!("{to_node}, CAPABILITY, {}", capability.node().flow_text(LONGEST));
        all.extend(filters.iter().map(|it| (path.clone(), it)));
    }
    conjunction(all.iter().flat_map(|(path, filter)| {
        let subject =
            format!("{{ $get_property: [{path}, {}] }}", filter.name.node().flow_text(LONGEST));
        filter.constraints.iter().map(move |it| (subject.clone(), it))
    }))
}

fn conjunction<'c>(constraints: impl Iterator<Item = (String, &'c Constraint)>) -> Option<String> {
    let clauses: Option<Vec<_>> = constraints.map(|(subject, it)| clauses(&subject, it)).collect();
    match &clauses?.concat()[..] {
        [] => None,
        [only] => Some(only.clone()),
        all => Some(format!("{{ $and: [{}] }}", all.join(", "))),
    }
}

fn clauses(
    subject: &str,
    Constraint { operator, operand, .. }: &Constraint,
) -> Option<Vec<String>> {
    let call = |name: &str, subject: &str, operand: &Node| {
        let operand = Some(operand.flow_text(LONGEST)).filter(|it| it.len() <= LONGEST)?;
        Some(format!("{{ ${name}: [{subject}, {operand}] }}"))
    };
    let length = format!("{{ $length: [{subject}] }}");
    Some(match (operator, operand.items()) {
        (Operator::InRange, Some([low, high])) if high.text() == Some("UNBOUNDED") => {
            vec![call("greater_or_equal", subject, low)?]
        }
        (Operator::InRange, Some([low, high])) => {
            vec![call("greater_or_equal", subject, low)?, call("less_or_equal", subject, high)?]
        }
        (Operator::InRange | Operator::Schema | Operator::Clause, _) => return None,
        (Operator::Length, _) => vec![call("equal", &length, operand)?],
        (Operator::MinLength, _) => vec![call("greater_or_equal", &length, operand)?],
        (Operator::MaxLength, _) => vec![call("less_or_equal", &length, operand)?],
        (Operator::Pattern, _) => {
            let pattern = serde_json::Value::from(anchored(operand.text()?));
            vec![format!("{{ $matches: [{subject}, {pattern}] }}")]
        }
        _ => vec![call(operator.keyname(), subject, operand)?],
    })
}
