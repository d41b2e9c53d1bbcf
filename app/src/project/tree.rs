//! Sets the project's files out as the rows of a tree.

use toscope_base::diagnostic::displayed;

use super::{Contents, is_folder};
use crate::protocol::is_url;

/// The folder that fetched imports are shown in. No file's path can start so.
pub const FETCHED: &str = "<fetched>/";

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Row {
    /// That of a folder ends in `/`.
    pub path: String,
    pub label: String,
    /// How many folders it is in.
    pub depth: usize,
}

/// Folders come before files, and fetched imports last. What a closed folder holds is left out.
pub fn rows(contents: &Contents, is_open: &dyn Fn(&str) -> bool) -> Vec<Row> {
    let (fetched, own): (Vec<_>, Vec<_>) =
        contents.files.iter().map(|file| file.path.as_str()).partition(|path| is_url(path));
    let mut rows = Vec::new();
    add_folder(&mut rows, "", &own, is_open);
    if !fetched.is_empty() {
        rows.push(Row { path: FETCHED.into(), label: "Fetched".into(), depth: 0 });
        let row = |url: &str| {
            let shown = displayed(url);
            let label = shown.split_once("://").map_or(&*shown, |(_, rest)| rest).into();
            Row { path: url.into(), label, depth: 1 }
        };
        rows.extend(fetched.into_iter().filter(|_| is_open(FETCHED)).map(row));
    }
    rows
}

/// Whether the row of `path` is somewhere below that of `folder`.
pub fn contains(folder: &str, path: &str) -> bool {
    match is_url(path) {
        true => folder == FETCHED,
        false => is_folder(folder) && path != folder && path.starts_with(folder),
    }
}

/// `paths` are in order, and all in `folder`.
fn add_folder(rows: &mut Vec<Row>, folder: &str, paths: &[&str], is_open: &dyn Fn(&str) -> bool) {
    /// Deeper folders are shown as part of the file's name.
    const DEEPEST: usize = 32;
    let depth = folder.matches('/').count();
    let end_of_child = |path: &str| {
        path[folder.len()..]
            .find('/')
            .filter(|_| depth < DEEPEST)
            .map(|slash| folder.len() + slash + 1)
    };
    let row = |path: &str| {
        let label = path[folder.len()..].trim_end_matches('/').into();
        Row { path: path.into(), label, depth }
    };
    let mut files = Vec::new();
    let mut rest = paths;
    while let Some(first) = rest.first() {
        let Some(child) = end_of_child(first).map(|end| &first[..end]) else {
            files.push(row(first));
            rest = &rest[1..];
            continue;
        };
        let (inside, after) = rest.split_at(rest.partition_point(|path| path.starts_with(child)));
        rows.push(row(child));
        if is_open(child) {
            add_folder(rows, child, inside, is_open);
        }
        rest = after;
    }
    rows.extend(files);
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn folders_come_first_and_a_closed_one_hides_its_files() {
        let paths = ["a.yaml", "b/c/d.yaml", "b/e.yaml", "f/g.sh", "https://h.example/i.yaml"];
        let rows = rows(&Contents::of(&paths), &|folder| folder != "f/");
        let shown: Vec<_> = rows.iter().map(|row| ">".repeat(row.depth) + &row.label).collect();
        assert_eq!(shown.join(" "), "b >c >>d.yaml >e.yaml f a.yaml Fetched >h.example/i.yaml");
    }
}
