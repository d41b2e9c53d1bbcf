//! Problems as the workflow commands that GitHub Actions turns into annotations.

use std::io::{self, Write};

use toscope_core::Severity;

use super::Problem;
use super::excerpt::harmless;

pub fn write_report(out: &mut dyn Write, problems: &[Problem]) -> io::Result<()> {
    for problem in problems {
        let command = match problem.severity {
            Severity::Error => "error",
            Severity::Warning => "warning",
            Severity::Info => "notice",
        };
        let (start, end) = (problem.place.start, problem.place.end);
        let file = problem.place.file.trim_start_matches("./");
        let file = escape(file).replace(':', "%3A").replace(',', "%2C");
        write!(out, "::{command} file={file},line={},endLine={}", start.line, end.line)?;
        // GitHub takes columns only for an annotation within one line.
        if start.line == end.line {
            write!(out, ",col={},endColumn={}", start.column, end.column)?;
        }
        writeln!(out, ",title={}::{}", problem.code, escape(&problem.full_text()))?;
    }
    Ok(())
}

/// Keeps the user's text from ending the command, and so from starting another.
fn escape(text: &str) -> String {
    let text = text.replace('%', "%25").replace('\r', "%0D").replace('\n', "%0A");
    text.chars().map(harmless).collect()
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_line_break_starts_no_command() {
        assert_eq!(super::escape("1%\r\n::notice::x"), "1%25%0D%0A::notice::x");
    }
}
