//! Quotes the user's text in a message, cut to a readable length.

use std::borrow::Cow;

use super::displayed;

/// `text` on one line, safe to show, and cut short after `most` characters.
pub fn excerpt(text: &str, most: usize) -> Cow<'_, str> {
    let (line, below) = text.split_once(['\n', '\r']).unwrap_or((text, ""));
    // Before the cut, which may fall within a password and leave nothing to know it by.
    let line = displayed(line);
    let end = line.char_indices().nth(most).map_or(line.len(), |(at, _)| at);
    match (end == line.len(), line[end..].trim().is_empty() && below.trim().is_empty()) {
        (true, true) => line,
        (false, true) => line[..end].to_owned().into(),
        (_, false) => format!("{}…", &line[..end]).into(),
    }
}

/// "`a`, `b` and `c`", cut short when there are many.
pub fn list_names<'a>(names: impl IntoIterator<Item = &'a str>, last_word: &str) -> String {
    const MOST: usize = 12;
    let mut names = names.into_iter();
    let mut shown: Vec<_> =
        names.by_ref().take(MOST).map(|name| format!("`{}`", excerpt(name, 120))).collect();
    let last = match names.count() {
        0 => shown.pop().unwrap_or_default(),
        more => format!("{more} more"),
    };
    if shown.is_empty() { last } else { format!("{} {last_word} {last}", shown.join(", ")) }
}

/// "the cycle is `a` → `b` → `a`", with the middle of a long one left out.
pub fn describe_cycle(names: &[&str]) -> String {
    let quoted = |name: &&str| format!("`{}`", excerpt(name, 120));
    let mut steps: Vec<_> = names.iter().take(8).map(quoted).collect();
    if names.len() > 8 {
        steps.push(format!("{} more", names.len() - 8));
    }
    steps.extend(names.first().map(quoted));
    format!("the cycle is {}", steps.join(" → "))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn excerpts_are_one_short_line() {
        assert_eq!(
            [excerpt("ab\n", 5), excerpt("ab\ncd", 5), excerpt("éééé", 2)],
            ["ab", "ab…", "éé…"]
        );
    }

    #[test]
    fn lists_read_as_prose() {
        assert_eq!(list_names(["a"], "or"), "`a`");
        assert_eq!(list_names(["a", "b", "c"], "and"), "`a`, `b` and `c`");
        assert!(list_names(["x"; 15], "and").ends_with("`x` and 3 more"));
    }
}
