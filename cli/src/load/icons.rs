//! Reads the icons of nodes and types.

use std::path::{self, Path};

use toscope_base::limits::{IMAGE_BYTES, KEPT_IMAGE_BYTES};

use super::read;

/// Those of the files with these names of the core that can be read. A box does without the others.
pub fn read(names: Vec<String>) -> Vec<(String, Vec<u8>)> {
    let mut room = KEPT_IMAGE_BYTES;
    let icons = names.into_iter().filter_map(|name| {
        let bytes = small_file(Path::new(&name), IMAGE_BYTES.min(room))?;
        room = room.checked_sub(bytes.len())?;
        Some((name, bytes))
    });
    icons.collect()
}

/// No symbolic link is followed, since it could lead out of the folder that the core has checked.
fn small_file(path: &Path, limit: usize) -> Option<Vec<u8>> {
    let is_direct = dunce::canonicalize(path).ok()? == path::absolute(path).ok()?;
    let is_small = path.metadata().ok()?.len() <= limit as u64;
    (is_direct && is_small).then(|| read::regular_file(path).ok())?
}
