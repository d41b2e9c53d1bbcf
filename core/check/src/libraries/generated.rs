//! The problems of the libraries that a tool writes into each package, which no user can mend.

use toscope_base::diagnostic::{Diagnostic, Rule, Severity};
use toscope_model::workspace::Unit;

/// Only what leaves whole types unchecked stays an error.
pub(super) fn soften(unit: &Unit, problem: Diagnostic) -> Diagnostic {
    let mut parents = unit.template.types.iter().filter_map(|it| it.derived_from.as_ref());
    match problem.rule {
        Rule::MissingImport | Rule::ImportNotLoaded => problem,
        Rule::DerivationCycle | Rule::LimitExceeded => problem,
        Rule::UnknownType if parents.any(|it| it.span() == problem.span) => problem,
        _ => problem.at_most(Severity::Warning),
    }
}

/// Whether a softened problem is worth a line, if it is in a part that is in use.
pub(super) fn may_matter(problem: &Diagnostic) -> bool {
    problem.severity == Severity::Error || problem.rule == Rule::UnknownType
}
