//! Problems as JSON. Scripts depend on these fields: add to them, but change none.

use serde::Serialize;
use toscope_core::Severity;

use super::Problem;
use super::fix::Fix;

#[derive(Serialize)]
pub struct Report<'a> {
    diagnostics: Vec<JsonProblem<'a>>,
}

#[derive(Serialize)]
struct JsonProblem<'a> {
    file: &'a str,
    line: u32,
    column: u32,
    end_line: u32,
    end_column: u32,
    severity: Severity,
    code: &'a str,
    message: &'a str,
    hints: Vec<String>,
    fixes: &'a [Fix],
}

pub fn report(problems: &[Problem]) -> Report<'_> {
    let entries =
        problems.iter().map(|Problem { severity, code, message, place, hints, fixes, .. }| {
            JsonProblem {
                file: &place.file,
                line: place.start.line,
                column: place.start.column,
                end_line: place.end.line,
                end_column: place.end.column,
                severity: *severity,
                code,
                message,
                hints: hints.iter().map(ToString::to_string).collect(),
                fixes,
            }
        });
    Report { diagnostics: entries.collect() }
}
