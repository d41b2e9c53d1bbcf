//! Keeps the problems of the whole project usable between an edit and the next check.

use std::collections::HashSet;

use crate::protocol::{Problem, Report};

/// `findings` after the files at the `changed` paths have. Those that `report` is about get its
/// problems. No fix is left that was made for an earlier text.
pub fn bring_up_to_date(findings: &Report, changed: &[String], report: &Report) -> Report {
    let changed: HashSet<_> = changed.iter().collect();
    let fresh = report.problems.iter().filter_map(|it| it.path.as_ref()).chain([&report.entry]);
    let fresh: HashSet<_> = fresh.filter(|path| changed.contains(path)).collect();
    let is_fresh = |problem: &Problem| problem.path.as_ref().is_some_and(|it| fresh.contains(it));

    let mut problems = findings.problems.clone();
    for problem in &mut problems {
        problem.fixes.retain(|fix| !fix.changes.iter().any(|it| changed.contains(&it.path)));
    }
    let at = problems.iter().position(is_fresh).unwrap_or_default();
    problems.retain(|it| !is_fresh(it));
    let new = report.problems.iter().filter(|it| is_fresh(it));
    problems.splice(at..at, new.map(|it| Problem { subject: None, ..it.clone() }));

    let mut explanations = findings.explanations.clone();
    explanations.retain(|known| !report.explanations.contains(known));
    explanations.extend(report.explanations.iter().cloned());
    Report { problems, explanations, ..Report::default() }
}
