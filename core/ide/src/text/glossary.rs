//! One line on each keyword and function.

/// Of a path, such as `SELF`.
pub(super) fn keyword(name: &str) -> Option<&'static str> {
    line_on(name, include_str!("keywords.txt"))
}

/// With or without its `$`.
pub(super) fn function(name: &str) -> Option<&'static str> {
    line_on(name.trim_start_matches('$'), include_str!("functions.txt"))
}

/// Each line of `table` is some names, a colon and their text.
fn line_on(name: &str, table: &'static str) -> Option<&'static str> {
    let mut rows = table.lines().filter_map(|line| line.split_once(": "));
    rows.find(|(names, _)| names.split(' ').any(|it| it == name)).map(|(_, text)| text)
}
