//! The images that a host has given, for the icons of a picture. No check reads them.

use std::sync::Arc;

use super::{ImportGraph, Workspace, location};

impl Workspace {
    /// Adds an image, or replaces it.
    pub fn set_image(&mut self, path: &str, bytes: Vec<u8>) {
        Arc::make_mut(&mut self.images).insert(location::normalize(path), bytes.into());
    }

    pub(super) fn retain_images(&mut self, stays: impl Fn(&str) -> bool) {
        if !self.images.keys().all(|path| stays(path)) {
            Arc::make_mut(&mut self.images).retain(|path, _| stays(path));
        }
    }
}

impl ImportGraph {
    /// One that the host has given, or that lies in the packed archive. `path` must be normalized.
    pub fn image(&self, path: &str) -> Option<&[u8]> {
        let packed = || self.package.as_ref().and_then(|it| it.archive.image(it.inner(path)?));
        self.images.get(path).map(|it| &**it).or_else(packed)
    }
}
