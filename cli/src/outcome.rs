//! How a run ends.

use std::io;
use std::path::Path;

use toscope_core::{Diagnostic, Severity};

pub type Outcome = Result<Status, Failure>;

/// The exit status. Of two, the greater is the worse.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Status {
    Success = 0,
    /// The template has errors, or the edit was refused.
    Rejected = 1,
    CouldNotRun = 2,
}

impl Status {
    /// Rejects what has a problem that is at least as grave as `least`.
    pub fn of(diagnostics: &[Diagnostic], least: Severity) -> Self {
        let is_rejected = diagnostics.iter().any(|diagnostic| diagnostic.severity <= least);
        if is_rejected { Self::Rejected } else { Self::Success }
    }
}

/// Why the command could not run. What a template says is never such a reason.
pub struct Failure(pub String);

impl Failure {
    pub fn io(verb: &str, path: &Path, error: &io::Error) -> Self {
        Self(format!("cannot {verb} `{}`: {}", path.display(), cause(error)))
    }
}

/// In words, without the system's number for it.
pub fn cause(error: &io::Error) -> String {
    error.to_string().split(" (os error").next().unwrap_or_default().into()
}
