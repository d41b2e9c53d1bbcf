//! Keeps the small images of a packed archive, which may be the icons of its types.

use std::io::Read;

use toscope_base::limits::{IMAGE_BYTES, KEPT_IMAGE_BYTES};

use super::builder::Builder;
use super::{Archive, path};

impl Archive {
    /// Whether a file of this name may be an icon.
    pub fn is_image(path: &str) -> bool {
        path::has_extension(path, &["png", "jpg", "jpeg", "gif", "webp", "svg"])
    }

    pub(crate) fn image(&self, path: &str) -> Option<&[u8]> {
        self.images.get(&format!("{}{}", self.wrapper, self.find(path)?)).map(Vec::as_slice)
    }
}

impl Builder {
    /// `size` is what the entry's header claims.
    pub fn wants_image(&self, path: &str, size: u64) -> bool {
        Archive::is_image(path) && size <= IMAGE_BYTES as u64 && self.image_bytes < KEPT_IMAGE_BYTES
    }

    /// One that is damaged is left out here, and reported when the archive is verified.
    pub fn add_image(&mut self, path: &str, entry: impl Read) {
        let mut bytes = Vec::new();
        let is_whole = entry.take(IMAGE_BYTES as u64 + 1).read_to_end(&mut bytes).is_ok();
        self.image_bytes += bytes.len();
        if is_whole {
            self.archive.images.insert(path.into(), bytes);
        }
    }
}
