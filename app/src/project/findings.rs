//! Keeps the problems of the whole project usable between an edit and the next check.

use std::collections::HashSet;

use crate::protocol::{Problem, Report};

/// `findings` after the files at the `changed` paths have. Those that `report` is about get its
/// problems. No fix is left that was made for an earlier text.
pub fn bring_up_to_date(findings: &Report, changed: &[String], report: &Report) -> Report {
    let changed: HashSet<_> = changed.iter().collect();
    let fresh = report
        .problems
        .iter()
        .filter_map(|it| it.path.as_ref())
        .chain([&report.drawn, &report.entry]);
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

#[cfg(test)]
mod tests {
    use toscope_base::diagnostic::{Rule, Severity};
    use toscope_base::source::Position;

    use super::*;
    use crate::protocol::{Fix, Range, TextEdit};

    fn problem(path: &str, message: &str) -> Problem {
        let changes = vec![TextEdit { path: path.into(), from: 0, to: 1, insert: String::new() }];
        Problem {
            rule: Rule::UnknownKeyname,
            severity: Severity::Error,
            message: message.into(),
            path: Some(path.into()),
            range: Range { from: 0, to: 1 },
            position: Position { line: 1, column: 1 },
            override_origin: None,
            hints: Vec::new(),
            fixes: vec![Fix { label: String::new(), changes, is_safe: true, is_bulk: true }],
            missing: None,
            unloaded: None,
            subject: None,
        }
    }

    #[test]
    fn a_changed_file_has_the_problems_of_the_report_or_else_no_fixes() {
        let problems = ["same", "front", "behind"].map(|path| problem(path, "old")).into();
        let findings = Report { problems, ..Report::default() };
        let problems = vec![problem("front", "new"), problem("same", "new")];
        let report = Report { entry: "front".into(), problems, ..Report::default() };
        let now = bring_up_to_date(&findings, &["front".into(), "behind".into()], &report).problems;
        let now = now.iter().map(|it| (it.path.as_deref().unwrap(), &*it.message, it.fixes.len()));
        assert_eq!(
            Vec::from_iter(now),
            [("same", "old", 1), ("front", "new", 1), ("behind", "old", 0)]
        );
    }
}
