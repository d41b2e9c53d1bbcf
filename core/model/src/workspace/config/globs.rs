//! Patterns for paths.

use fast_glob::ErrorKind;

/// Matching tries every combination of the alternatives in braces.
const MAX_BRACES: usize = 3;
const MAX_COMMAS: usize = 30;

#[derive(Default)]
pub(super) struct Globs(Vec<String>);

impl Globs {
    /// `pattern` is normalized, and starts from the config's folder. The error says what is wrong.
    pub fn add(&mut self, pattern: &str) -> Result<(), &'static str> {
        if pattern.starts_with('!') {
            return Err("a pattern cannot be negated with `!`");
        }
        if pattern.matches('{').count() > MAX_BRACES || pattern.matches(',').count() > MAX_COMMAS {
            return Err("it has more than the limit of 3 groups in braces, or of 30 commas");
        }
        fast_glob::validate(pattern).map_err(|error| match error.kind {
            ErrorKind::UnclosedBrace => "a `{` is not closed",
            ErrorKind::UnclosedBracket => "a `[` is not closed",
            _ => "it is malformed",
        })?;
        self.0.push(if pattern.is_empty() { "**" } else { pattern }.into());
        Ok(())
    }

    /// Whether one of them matches `path`, or a folder that it lies in.
    pub fn cover(&self, path: &str) -> bool {
        let mut ends = path.match_indices('/').map(|(slash, _)| slash).chain([path.len()]);
        ends.any(|end| self.0.iter().any(|pattern| fast_glob::glob_match(pattern, &path[..end])))
    }
}
