//! Counts problems by severity, and says so in words.

use std::fmt;

use serde::Serialize;
use toscope_core::Severity;

use super::Problem;

#[derive(Default, Serialize)]
pub struct Tally {
    errors: usize,
    warnings: usize,
    notes: usize,
}

impl Tally {
    pub fn of<'a>(problems: impl IntoIterator<Item = &'a Problem>) -> Self {
        let mut tally = Self::default();
        for problem in problems {
            match problem.severity {
                Severity::Error => tally.errors += 1,
                Severity::Warning => tally.warnings += 1,
                Severity::Info => tally.notes += 1,
            }
        }
        tally
    }
}

impl fmt::Display for Tally {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let counts = [(self.errors, "error"), (self.warnings, "warning"), (self.notes, "note")];
        let counts: Vec<_> = counts.into_iter().filter(|it| it.0 > 0).map(counted).collect();
        out.write_str(&if counts.is_empty() { "No problems".into() } else { counts.join(", ") })
    }
}

pub fn counted((count, word): (usize, &str)) -> String {
    format!("{count} {word}{}", if count == 1 { "" } else { "s" })
}
