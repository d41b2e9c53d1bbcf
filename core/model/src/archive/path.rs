//! The names of an archive's entries, as the tools of any system write them.

use icu_normalizer::DecomposingNormalizerBorrowed;
use toscope_base::diagnostic::excerpt;

/// How the name of a file ends that holds the signature of another.
pub(super) const SIGNATURES: [&str; 7] = ["cms", "sig.cms", "sig", "sm", "p7s", "p7b", "asc"];

/// `name` with `/` between its parts and no `.` or `..`; `None` if it leads out of the root.
pub(super) fn normalize(name: &str) -> Option<String> {
    let has_drive = matches!(name.as_bytes(), [letter, b':', ..] if letter.is_ascii_alphabetic());
    if has_drive || name.starts_with(['/', '\\']) {
        return None;
    }
    let mut parts = Vec::new();
    for part in name.split(['/', '\\']) {
        match part {
            "" | "." => {}
            ".." => drop(parts.pop()?),
            _ => parts.push(part),
        }
    }
    Some(parts.join("/"))
}

/// What macOS and Windows add to a folder on their own.
pub fn is_os_junk(path: &str) -> bool {
    let names = ["__MACOSX", ".DS_Store", "Thumbs.db", "ehthumbs.db", "desktop.ini"];
    let is_known = |part: &str| names.iter().any(|name| name.eq_ignore_ascii_case(part));
    path.split('/').any(|part| part.starts_with("._") || is_known(part))
}

pub(super) fn decomposed(path: &str) -> String {
    DecomposingNormalizerBorrowed::new_nfd().normalize(path).into_owned()
}

/// Whether two paths are the same but for how their accents are encoded.
pub(super) fn are_alike(a: &str, b: &str) -> bool {
    a == b || !a.is_ascii() && decomposed(a) == decomposed(b)
}

pub(crate) fn differ_in_case(a: &str, b: &str) -> bool {
    let are_equal = match a.is_ascii() || b.is_ascii() {
        true => a.eq_ignore_ascii_case(b),
        false => are_alike(&a.to_lowercase(), &b.to_lowercase()),
    };
    are_equal && !are_alike(a, b)
}

/// For a path that would lead to `meant` on Windows and macOS.
pub fn case_hint(meant: &str) -> String {
    format!(
        "`{}` differs only in case, which counts in an archive and on Linux",
        excerpt(meant, 120)
    )
}

/// A hidden file belongs to some other tool.
pub(super) fn is_root_template(path: &str) -> bool {
    !path.contains('/') && !path.starts_with('.') && is_yaml(path)
}

pub fn is_yaml(path: &str) -> bool {
    has_extension(path, &["yaml", "yml", "tosca"])
}

pub(super) fn has_extension(path: &str, extensions: &[&str]) -> bool {
    let own = path.rsplit_once('.').map(|(_, extension)| extension);
    own.is_some_and(|own| extensions.iter().any(|extension| own.eq_ignore_ascii_case(extension)))
}
