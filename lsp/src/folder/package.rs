//! Reads an unpacked package from disk.

use toscope_base::limits;
use toscope_model::archive::Archive;

use super::files::read;
use super::tree::Links;
use crate::editor::Editor;
use crate::place::Place;

/// Its digests are those of the files as they are saved.
pub fn read_package(editor: &Editor, root: &Place) -> Archive {
    let (mut links, mut pending) = (Links::new(editor, root), vec![String::new()]);
    let mut entries = Vec::new();
    // One entry past the limit has the core say so.
    while let Some(folder) = pending.pop().filter(|_| entries.len() <= limits::ARCHIVE_ENTRIES) {
        for entry in editor.host.list(&root.child(&folder)).unwrap_or_default() {
            let path = format!("{folder}{}", entry.name);
            let place = root.child(&path);
            if entry.name == ".git" || entry.is_link && !links.may_follow(&place) {
                continue;
            }
            let path = if entry.is_folder { path + "/" } else { path };
            pending.extend(entry.is_folder.then(|| path.clone()));
            entries.push((path, place));
        }
    }
    let mut archive = Archive::from_entries(entries.into_iter().map(|(path, place)| {
        let bytes = Archive::is_text(&path).then(|| read(editor, &place).ok()).flatten();
        (path, bytes)
    }));
    archive.read_digests(|path| editor.host.open(&root.child(path)));
    archive
}
