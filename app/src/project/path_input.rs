//! Checks the path that a user has typed for a file or a folder.

use super::{Contents, is_folder, is_yaml, name_of};

/// The path of a new file. A name with no ending is taken for YAML.
pub fn new_path(contents: &Contents, typed: &str) -> Result<String, String> {
    if typed.trim_end().ends_with(['/', '\\']) {
        return Err("add the file's name after its folder".into());
    }
    let mut path = normalize(typed)?;
    if !name_of(&path).contains('.') {
        path += ".yaml";
    }
    check_free(contents, &path, &[])?;
    Ok(path)
}

/// The old and new path of each file that renaming the file or folder `from` would move.
pub fn moves(
    contents: &Contents,
    from: &str,
    typed: &str,
) -> Result<Vec<(String, String)>, String> {
    let to = destination(from, typed)?;
    if is_yaml(from) && !is_yaml(&to) {
        return Err("the name of a YAML file ends in `.yaml` or `.yml`".into());
    }
    let leaving = if to == from { Vec::new() } else { contents.paths_at(from) };
    let moved = |path: &String| {
        let new = format!("{to}{}", &path[from.len()..]);
        check_free(contents, &new, &leaving).map(|()| (path.clone(), new))
    };
    leaving.iter().map(moved).collect()
}

/// The new path of the file or folder `from`. A file that is given a folder keeps its name.
pub fn destination(from: &str, typed: &str) -> Result<String, String> {
    Ok(match (is_folder(from), typed.trim_end().ends_with(['/', '\\'])) {
        (true, _) => normalize(typed)? + "/",
        (false, true) => format!("{}/{}", normalize(typed)?, name_of(from)),
        (false, false) => normalize(typed)?,
    })
}

/// A path that any system can unpack.
fn normalize(typed: &str) -> Result<String, String> {
    let parts = typed.split(['/', '\\']).map(str::trim);
    let parts: Vec<_> = parts.filter(|part| !matches!(*part, "" | ".")).collect();
    let is_forbidden = |c: &char| c.is_control() || "<>:\"|?*`".contains(*c);
    match typed.chars().find(is_forbidden) {
        Some(forbidden) => Err(format!("a path cannot hold {forbidden:?}")),
        None if parts.is_empty() => Err("type a name".into()),
        None if parts.contains(&"..") => Err("a path cannot lead out of the project".into()),
        None => Ok(parts.join("/")),
    }
}

/// Names that differ only in case are one name on many systems.
fn check_free(contents: &Contents, path: &str, leaving: &[String]) -> Result<(), String> {
    let is_in =
        |path: &str, folder: &str| path.strip_prefix(folder).is_some_and(|it| it.starts_with('/'));
    let clashes = |other: &&String| {
        other.eq_ignore_ascii_case(path) || is_in(other, path) || is_in(path, other)
    };
    let others = contents.files.iter().map(|file| &file.path);
    match others.filter(clashes).find(|other| !leaving.contains(other)) {
        Some(other) => Err(format!("there is already `{other}`")),
        None => Ok(()),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn contents() -> Contents {
        Contents::of(&["main.yaml", "types/a.yaml", "types/b.sh", "types2/a.yaml"])
    }

    #[test]
    fn a_new_path_is_tidied_and_must_be_free() {
        let new = |typed| new_path(&contents(), typed).unwrap_or_else(|why| why);
        assert_eq!(new(" ./types\\ c "), "types/c.yaml");
        assert_eq!(new("Main.yaml"), "there is already `main.yaml`");
        assert_eq!(new("main.yaml/x"), "there is already `main.yaml`");
        assert_eq!(new("../x"), "a path cannot lead out of the project");
        assert_eq!(new("https://x"), "a path cannot hold ':'");
    }

    #[test]
    fn a_folder_moves_with_its_files_and_no_others() {
        let moved = |from, typed| {
            let moves = moves(&contents(), from, typed)?;
            Ok(moves.into_iter().map(|(_, to)| to).collect::<Vec<_>>().join(" "))
        };
        assert_eq!(moved("types/", "lib/types"), Ok("lib/types/a.yaml lib/types/b.sh".into()));
        assert_eq!(moved("types/", "types2"), Err("there is already `types2/a.yaml`".to_owned()));
        assert_eq!(moved("main.yaml", "types/"), Ok("types/main.yaml".into()));
        assert_eq!(moved("main.yaml", "Main.yaml"), Ok("Main.yaml".into()));
        assert_eq!(moved("main.yaml", "main.yaml"), Ok(String::new()));
    }
}
