//! The files of a project that one of them could import.

use toscope_model::workspace::location;

/// Those of `files` that may be TOSCA, by their paths from the folder of the file at `own`.
pub(crate) fn importable_files(own: &str, files: &[String]) -> impl Iterator<Item = String> {
    let is_yaml =
        |path: &&String| [".yaml", ".yml", ".tosca"].iter().any(|end| path.ends_with(end));
    let (others, folder) =
        (files.iter().filter(is_yaml).filter(move |path| *path != own), location::folder_of(own));
    others.map(
        move |path| {
            if path.contains("://") { path.clone() } else { location::relative(&folder, path) }
        },
    )
}
