//! Reads constraints and filters as 1.3 has them, with the calls of 2.0 in them, and
//! shows a file of 2.0 how it writes them.

use std::sync::Arc;

use toscope_base::diagnostic::{Diagnostic, Rule, Severity, excerpt};
use toscope_base::source::SourceFile;
use toscope_yaml::patch::reshape::Form;
use toscope_yaml::{Entry, Node};

use super::reader::{Grammar, Reader};
use crate::dialect;
use crate::grammar::ast::{Constraint, NodeFilter};
use crate::grammar::clause;

/// A clause longer than this is not written out.
const LONGEST: usize = 4_000;

/// What one constraint clause of 1.3 or a list of them asks, unless it has an error.
pub fn constraints_of_1_3(file: &SourceFile, clauses: &Node) -> Option<Vec<Constraint>> {
    as_1_3(file, |reader| reader.clauses(clauses))
}

/// The same for a node filter.
pub fn filter_of_1_3(file: &SourceFile, entry: &Entry) -> Option<Arc<NodeFilter>> {
    as_1_3(file, |reader| reader.node_filter(Some(entry), "")).flatten()
}

fn as_1_3<T>(file: &SourceFile, read: impl FnOnce(&mut Reader) -> T) -> Option<T> {
    let mut reader = Reader::new(file, Grammar::of(&dialect::V1_3));
    reader.dialect_of_calls = &dialect::V2_0;
    let result = read(&mut reader);
    reader.problems.into_vec().iter().all(|it| it.severity != Severity::Error).then_some(result)
}

impl Reader<'_> {
    pub fn outdated_constraints(&mut self, entry: &Entry) {
        let constraints = as_1_3(self.file, |reader| reader.constraints(Some(entry)));
        let clauses = constraints.and_then(|it| clause::of_constraints(&Form::text("$value"), &it));
        let message =
            format!("{} has `validation` in the place of `constraints`", self.dialect.title);
        self.outdated(entry, message, "validation", clauses, "{ $greater_than: [$value, 0] }");
    }

    /// `to_node` is the path from what `SELF` means in the filter to the node that it is about.
    pub fn outdated_filter(&mut self, entry: &Entry, to_node: &str) {
        let clauses =
            filter_of_1_3(self.file, entry).and_then(|it| clause::of_filter(&it, to_node));
        let keyname = entry.key.text().unwrap_or_default();
        let message = format!(
            "in {}, `{keyname}` is a condition, not a list of properties",
            self.dialect.title
        );
        let example = format!("{{ $equal: [{{ $get_property: [{to_node}, port] }}, 80] }}");
        self.outdated(entry, message, keyname, clauses, &example);
    }

    fn outdated(
        &mut self,
        entry: &Entry,
        message: String,
        keyname: &str,
        clauses: Option<Vec<Form>>,
        example: &str,
    ) {
        let error = Diagnostic::error(Rule::OutdatedForm, entry.key.span(), message);
        let clause = clauses.and_then(|all| clause::joined("and", all));
        self.report(
            match clause.map(|it| it.flow_text(LONGEST)).filter(|it| it.len() <= LONGEST) {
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
            },
        );
    }
}
