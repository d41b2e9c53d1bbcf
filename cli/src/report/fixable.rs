//! Says how many of the problems `--fix` would fix.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use super::Problem;

/// Guesses alone are not advertised, unless the user `is_fixing`.
pub fn write_line(
    out: &mut dyn Write,
    problems: &[Problem],
    paths: &[PathBuf],
    is_fixing: bool,
) -> io::Result<()> {
    let real = |path: &Path| dunce::canonicalize(Path::new(".").join(path)).ok();
    let tops: Vec<_> = paths.iter().filter_map(|path| real(path)).collect();
    let fixable = problems.iter().filter_map(|problem| {
        let fix = problem.fixes.iter().find(|fix| fix.is_bulk && problem.archive.is_none())?;
        let file = real(&problem.place.location)?;
        tops.iter().any(|top| file.starts_with(top)).then_some(fix.is_safe)
    });
    let (safe, guesses): (Vec<bool>, _) = fixable.partition(|&is_safe| is_safe);
    match (safe.len(), guesses.len()) {
        // The safe ones that are left have been refused, with a word on why.
        (_, 0) if is_fixing => Ok(()),
        (_, guesses) if is_fixing => {
            writeln!(out, "{guesses} may be fixable with `--fix --unsafe-fixes`.")
        }
        (0, _) => Ok(()),
        (safe, 0) => writeln!(out, "{safe} fixable with `--fix`."),
        (safe, guesses) => {
            writeln!(
                out,
                "{safe} fixable with `--fix`, and up to {guesses} more with `--unsafe-fixes`."
            )
        }
    }
}
