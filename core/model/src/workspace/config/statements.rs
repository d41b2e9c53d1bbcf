//! Confines a syntax error to its statement. The parser alone would let an open bracket take in
//! the rest of the file, and would guess at values.

use std::ops::Range;

use toml::de::DeTable;

pub(super) struct SyntaxError {
    pub message: String,
    pub range: Range<usize>,
}

/// `text` with blanks for each statement that is not TOML, and the first error of each.
pub(super) fn without_broken_statements(text: &str) -> (String, Vec<SyntaxError>) {
    let (mut kept, mut errors) = (text.to_owned(), Vec::new());
    if DeTable::parse(text).is_ok() {
        return (kept, errors);
    }
    let mut is_under_broken_header = false;
    for range in statements(text) {
        let statement = &text[range.clone()];
        let error = DeTable::parse(statement).err();
        // What stands under it would else belong to the table before.
        if code_of(statement).starts_with('[') {
            is_under_broken_header = error.is_some();
        }
        if error.is_some() || is_under_broken_header {
            kept.replace_range(range.clone(), &" ".repeat(range.len()));
        }
        errors.extend(error.map(|error| SyntaxError::of(&error, range.start)));
    }
    (kept, errors)
}

impl SyntaxError {
    /// `offset` is where the text that was parsed starts in the file.
    pub fn of(error: &toml::de::Error, offset: usize) -> Self {
        let Range { start, end } = error.span().unwrap_or_default();
        Self { message: error.message().into(), range: offset + start..offset + end }
    }
}

/// Headers, and keys with their values, as the layout of the lines suggests them.
fn statements(text: &str) -> Vec<Range<usize>> {
    let mut found = Vec::<Range<usize>>::new();
    let (mut start, mut is_open) = (0, false);
    for line in text.split_inclusive('\n') {
        let (code, end) = (code_of(line), start + line.trim_end_matches(['\r', '\n']).len());
        let is_item = code.starts_with(['"', '\'']) && !code.contains('=');
        let goes_on = is_open && !code.starts_with('[') || is_item || code.starts_with([']', '}']);
        match found.last_mut() {
            _ if code.is_empty() => {}
            Some(last) if goes_on => last.end = end,
            _ => found.push(start..end),
        }
        if !code.is_empty() {
            is_open = code.ends_with([',', '[', '{']);
        }
        start += line.len();
    }
    found
}

/// Without its comment and the blanks around it.
fn code_of(line: &str) -> &str {
    line.split('#').next().unwrap_or_default().trim_start_matches('\u{feff}').trim()
}
