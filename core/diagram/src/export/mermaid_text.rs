//! The user's text in Mermaid's labels.

/// Mermaid reads a label as Markdown and as HTML, so all that is not plainly harmless becomes an
/// entity code.
pub(super) fn escaped(text: &str) -> String {
    let mut result = String::new();
    for (at, c) in text.char_indices() {
        let (before, after) = (&text[..at], &text[at + c.len_utf8()..]);
        let is_in_word =
            before.ends_with(char::is_alphanumeric) && after.starts_with(char::is_alphanumeric);
        let is_harmless = match c {
            // Its lexer finds `direction TB` even inside quotes.
            _ if c.is_whitespace() => {
                c == ' ' && !before.is_empty() && !before.ends_with("direction")
            }
            '_' | '-' | '.' => is_in_word,
            // It holds entity codes in these while it parses.
            'ﬂ' | '°' | '¶' => false,
            _ => !c.is_ascii() || c.is_alphanumeric() || [',', '/'].contains(&c),
        };
        match is_harmless {
            true => result.push(c),
            false => result += &format!("#{};", u32::from(c)),
        }
    }
    result
}
