//! Makes the user's text safe to show: without the credentials of URLs, and without the characters
//! that reorder a line.

use std::borrow::Cow;
use std::ops::Range;

/// Stands for a credential of any length.
pub const HIDDEN: &str = "***";

/// A parameter of a URL whose name ends like this grants access.
const SECRET_PARAMETERS: [&str; 11] = [
    "token",
    "secret",
    "password",
    "passwd",
    "pass",
    "pwd",
    "key",
    "sig",
    "signature",
    "auth",
    "credential",
];

/// For a message, a name or a path.
pub fn displayed(text: &str) -> Cow<'_, str> {
    match without_credentials(text) {
        shown if shown.is_ascii() || !shown.contains(is_bidi_control) => shown,
        shown => shown.replace(is_bidi_control, "\u{fffd}").into(),
    }
}

pub fn without_credentials(text: &str) -> Cow<'_, str> {
    let (mut shown, mut done) = (String::new(), 0);
    for range in credentials_in(text) {
        shown.extend([&text[done..range.start], HIDDEN]);
        done = range.end;
    }
    if done == 0 { text.into() } else { (shown + &text[done..]).into() }
}

/// Unicode's `Bidi_Control`, and the deprecated controls of mirroring and of the shapes of digits.
/// `app/web/platform/bidi-controls.ts` has the same.
pub fn is_bidi_control(c: char) -> bool {
    matches!(c, '\u{61c}' | '\u{200e}' | '\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{206f}')
}

/// Of each URL in `text`, in order: all before its `@`, since a token may stand for the user's name,
/// and the values of parameters such as `token`.
pub fn credentials_in(text: &str) -> Vec<Range<usize>> {
    let after_scheme = |(at, _): (usize, &str)| {
        let rest = text[at + 1..].trim_start_matches(['/', '\\']);
        let slashes = text.len() - rest.len() - at - 1;
        let is_http = text[..at].ends_with("http") || text[..at].ends_with("https");
        (slashes > usize::from(!is_http)).then_some((at, text.len() - rest.len()))
    };
    let mut urls = text.match_indices(':').filter_map(after_scheme).peekable();
    let mut found = Vec::new();
    while let Some((_, start)) = urls.next() {
        let rest = &text[start..urls.peek().map_or(text.len(), |(next, _)| *next)];
        let user = user_length(rest);
        found.extend(user.map(|length| start..start + length));
        let host = start + user.unwrap_or(0);
        let values = secret_values(&rest[host - start..]);
        found.extend(values.map(|value| host + value.start..host + value.end));
    }
    found
}

/// People leave `@`, `/`, `#` and spaces in a password unescaped, though no URL may have them.
fn user_length(rest: &str) -> Option<usize> {
    let rest = rest.split(['`', '\n', '\r']).next()?;
    let authority = rest.split(['/', '?', '#', ' ', '\t']).next()?;
    let host = authority.rsplit(['@', ']']).next()?;
    let port = host.split_once(':').map(|(_, port)| port.split(['"', '\'', ',', '}']).next());
    let is_cut_short = port.flatten().is_some_and(|it| it.parse::<u16>().is_err());
    let later = || {
        let first = authority.len() + rest[authority.len()..].find('@')?;
        Some(first + rest[first..].split(['/', ' ']).next()?.rfind('@')?)
    };
    is_cut_short.then(later).flatten().or(authority.rfind('@')).filter(|length| *length > 0)
}

fn secret_values(url: &str) -> impl Iterator<Item = Range<usize>> {
    let url = url.split([' ', '\t', '\n', '\r', '`', '"', '\'']).next().unwrap_or_default();
    let mut end = 0;
    url.split(['?', '&', '#', ';']).enumerate().filter_map(move |(index, part)| {
        end += part.len() + usize::from(index > 0);
        let (name, value) = part.split_once('=').filter(|it| index > 0 && !it.1.is_empty())?;
        let name = name.to_ascii_lowercase();
        SECRET_PARAMETERS.iter().any(|it| name.ends_with(it)).then(|| end - value.len()..end)
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn credentials_go_however_they_are_written() {
        for (text, expected) in [
            ("`https://me:pw@h/a` and ftp://t@h:21", "`https://***@h/a` and ftp://***@h:21"),
            ("https://me@corp:p@ss@h/a@1", "https://***@h/a@1"),
            ("https://me:p/w#x y@z@h/a@1", "https://***@h/a@1"),
            ("https://me:/pw@h/a", "https://***@h/a"),
            ("https:/me:pw@h https:\\\\me:pw@h", "https:/***@h https:\\\\***@h"),
            ("git+ssh://me:pw@[::1]:22/a", "git+ssh://***@[::1]:22/a"),
            ("'https://h/a?ref=1&private_token=é'", "'https://h/a?ref=1&private_token=***'"),
            ("https://t@h/?X-Amz-Signature=a&b=c", "https://***@h/?X-Amz-Signature=***&b=c"),
        ] {
            assert_eq!(displayed(text), expected);
            assert_eq!(displayed(expected), expected);
        }
    }

    #[test]
    fn other_text_stays() {
        for text in [
            "https://h:8080/@scope/a@1.yaml",
            "http://[::1]/a@b",
            "\"http://h:80\", me@example.org",
            "file:///home/me@corp/a.yaml",
            "C:/a@b",
            "key=1, שלום",
        ] {
            assert_eq!(displayed(text), text);
        }
    }
}
