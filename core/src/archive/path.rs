//! The names of an archive's entries, as the tools of any system write them.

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

/// What a desktop adds to a folder without being asked.
pub(super) fn is_litter(path: &str) -> bool {
    path.split('/').any(|part| part.starts_with("._") || matches!(part, "__MACOSX" | ".DS_Store"))
}

/// A hidden file belongs to some other tool.
pub(super) fn is_root_template(path: &str) -> bool {
    !path.contains('/') && !path.starts_with('.') && has_extension(path, &["yaml", "yml", "tosca"])
}

pub(super) fn has_extension(path: &str, extensions: &[&str]) -> bool {
    let own = path.rsplit_once('.').map(|(_, extension)| extension);
    own.is_some_and(|own| extensions.iter().any(|extension| own.eq_ignore_ascii_case(extension)))
}
