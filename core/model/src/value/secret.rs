//! Tells which names are those of passwords, tokens and the like. TOSCA has no type for them.

const ENDINGS: [&str; 6] = ["password", "passwd", "passphrase", "secret", "token", "apikey"];
const LAST_WORDS: [&str; 5] = ["pass", "pwd", "pw", "credential", "credentials"];
const KINDS_OF_KEY: [&str; 5] = ["private", "secret", "api", "access", "shared"];

/// The last word decides: `admin_password` is one, and `token_type` is not.
pub fn is_secret(name: &str) -> bool {
    let words = words(name);
    let mut words = words.iter().rev().map(String::as_str);
    let Some(last) = words.next() else { return false };
    let singular = last.strip_suffix('s').unwrap_or(last);
    ENDINGS.iter().any(|ending| singular.ends_with(ending))
        || LAST_WORDS.contains(&last)
        || singular == "key" && words.next().is_some_and(|kind| KINDS_OF_KEY.contains(&kind))
}

/// In lower case, of a name in `snake_case`, `kebab-case` or `camelCase`.
fn words(name: &str) -> Vec<String> {
    let (mut spaced, mut after_lower) = (String::new(), false);
    for letter in name.chars() {
        if letter.is_ascii_uppercase() && after_lower || !letter.is_alphabetic() {
            spaced.push(' ');
        }
        spaced.extend(Some(letter.to_ascii_lowercase()).filter(|it| it.is_alphabetic()));
        after_lower = letter.is_ascii_lowercase();
    }
    spaced.split_whitespace().map(Into::into).collect()
}
