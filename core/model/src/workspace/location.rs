//! Paths and URLs as text.

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode};

const ESCAPED: &AsciiSet =
    &NON_ALPHANUMERIC.remove(b'/').remove(b'-').remove(b'.').remove(b'_').remove(b'~');

pub fn is_url(location: &str) -> bool {
    let scheme = location.split_once("://").map(|(scheme, _)| scheme);
    scheme
        .is_some_and(|it| it.len() > 1 && it.chars().all(|c| c.is_ascii_alphanumeric() || c == '+'))
}

/// With `/` for `\`, and without `.` and `..` wherever they can go. Equal for all spellings.
pub fn normalize(location: &str) -> String {
    let location = location.replace('\\', "/");
    let (root, path) = location.split_at(root_length(&location));
    let mut parts = Vec::new();
    for part in path.split('/') {
        match part {
            "" | "." => {}
            ".." if parts.last().is_some_and(|last| *last != "..") => drop(parts.pop()),
            ".." if !root.is_empty() => {}
            _ => parts.push(part),
        }
    }
    format!("{root}{}", parts.join("/"))
}

/// Where `reference` leads from inside `folder`.
pub fn join(folder: &str, reference: &str) -> String {
    let reference =
        reference.strip_prefix("file://").or(reference.strip_prefix("file:")).unwrap_or(reference);
    if reference.starts_with('/') && is_url(folder) {
        normalize(&format!("{}/{reference}", &folder[..root_length(folder)]))
    } else if folder.is_empty() || root_length(&reference.replace('\\', "/")) > 0 {
        normalize(reference)
    } else {
        normalize(&format!("{folder}/{reference}"))
    }
}

/// Where a URI reference may lead from inside `folder`. A local file is looked for with the escapes
/// decoded (RFC 3986, section 2.1), and then as written, since its name may well hold a `%`.
pub fn resolve(folder: &str, reference: &str) -> impl Iterator<Item = String> + use<> {
    let written = join(folder, reference);
    let decoded = decode(reference).map(|it| join(folder, &it));
    decoded.filter(|it| !is_url(it)).into_iter().chain([written])
}

/// `None` if `reference` has no escapes, or one that no file's name can hold, such as `%2F`.
pub fn decode(reference: &str) -> Option<String> {
    let decoded = percent_decode_str(reference).decode_utf8().ok()?;
    let reserved = |text: &str| text.matches(['/', '\\', '\0']).count();
    (decoded != reference && reserved(&decoded) == reserved(reference)).then(|| decoded.into())
}

/// A path as a URI reference.
pub fn encode(path: &str) -> String {
    utf8_percent_encode(path, ESCAPED).to_string()
}

/// The folder that references start from in the file at `url` (RFC 3986, section 5.2.3).
pub(super) fn folder_of_url(url: &str) -> String {
    let bare = url.split(['?', '#']).next().unwrap_or_default();
    if bare.ends_with('/') { normalize(bare) } else { folder_of(bare) }
}

pub fn folder_of(path: &str) -> String {
    let path = normalize(path);
    path[..path.rfind('/').unwrap_or(0).max(root_length(&path))].to_owned()
}

/// Each folder that the normalized `path` lies in, from the outermost, which is the empty path.
pub fn folders_around(path: &str) -> impl Iterator<Item = &str> {
    [""].into_iter().chain(path.match_indices('/').map(|(at, _)| &path[..at]))
}

pub fn file_name(path: &str) -> &str {
    path.rsplit('/').next().unwrap_or_default()
}

/// The reference that leads from inside `folder` to `path`. Both must be normalized.
pub fn relative(folder: &str, path: &str) -> String {
    let from: Vec<_> = folder.split_terminator('/').collect();
    let to: Vec<_> = path.split('/').collect();
    let shared = from.iter().zip(&to[..to.len() - 1]).take_while(|(a, b)| a == b).count();
    "../".repeat(from.len() - shared) + &to[shared..].join("/")
}

/// Both must be normalized.
pub fn is_inside(path: &str, folder: &str) -> bool {
    match path.strip_prefix(folder) {
        Some(rest) if folder.is_empty() => root_length(rest) == 0 && !rest.starts_with("../"),
        Some(rest) => rest.starts_with('/') || folder.ends_with('/'),
        None => false,
    }
}

/// Of the part that `..` cannot leave: `/`, `C:/` or `https://host/`.
fn root_length(location: &str) -> usize {
    if is_url(location) {
        let host = location.find("://").unwrap_or_default() + 3;
        return location[host..].find('/').map_or(location.len(), |slash| host + slash + 1);
    }
    match location.as_bytes() {
        [b'/', ..] => 1,
        [drive, b':', b'/', ..] if drive.is_ascii_alphabetic() => 3,
        _ => 0,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn references_start_from_the_folder_of_their_file() {
        for (from, reference, expected) in [
            ("a/b.yaml", "./c/../d.yaml", "a/d.yaml"),
            ("b.yaml", "../c\\d.yaml", "../c/d.yaml"),
            ("/b.yaml", "../c.yaml", "/c.yaml"),
            ("a/b.yaml", "file:///c.yaml", "/c.yaml"),
            ("a/b.yaml", "https://h.example/c.yaml", "https://h.example/c.yaml"),
            ("https://h.example/a/b.yaml", "../../c.yaml", "https://h.example/c.yaml"),
            ("https://h.example/a/b.yaml", "/c.yaml", "https://h.example/c.yaml"),
        ] {
            assert_eq!(join(&folder_of(from), reference), expected);
        }
    }

    #[test]
    fn only_the_escapes_of_a_local_name_are_decoded() {
        for (folder, reference, expected) in [
            ("a%20b", "c%20d/%C3%a9.yaml", "a%20b/c d/é.yaml, a%20b/c%20d/%C3%a9.yaml"),
            ("", "file:///a%20b.yaml", "/a b.yaml, /a%20b.yaml"),
            ("", "100%.yaml", "100%.yaml"),
            ("", "..%2Fa.yaml", "..%2Fa.yaml"),
            ("", "%FF.yaml", "%FF.yaml"),
            ("", "http%3A//h.example/a.yaml", "http%3A/h.example/a.yaml"),
            ("https://h.example/", "a%20b.yaml", "https://h.example/a%20b.yaml"),
        ] {
            assert_eq!(Vec::from_iter(resolve(folder, reference)).join(", "), expected);
        }
    }

    #[test]
    fn a_query_is_no_part_of_a_folder() {
        for url in ["https://h.example/a/b.yaml?key=c/d", "https://h.example/a/"] {
            assert_eq!(folder_of_url(url), "https://h.example/a");
        }
    }

    #[test]
    fn the_way_to_a_file_is_the_same_under_any_root() {
        for root in ["", "/", "/home/", "C:/", "https://h.example/"] {
            let at = |path| normalize(&format!("{root}{path}"));
            assert_eq!(relative(&at("a/b"), &at("a/c/d.yaml")), "../c/d.yaml");
            assert_eq!(relative(&at(""), &at("a/d.yaml")), "a/d.yaml");
        }
    }

    #[test]
    fn a_folder_holds_only_what_is_below_it() {
        assert!(is_inside("a/b", "a") && is_inside("b", "") && is_inside("/b", "/"));
        assert!(!is_inside("ab/c", "a") && !is_inside("../b", "") && !is_inside("/b", ""));
    }
}
