//! The files of a workspace as one whole: an archive whose texts are being edited, or may become one.

use std::sync::Arc;

use rustc_hash::FxHashSet;

use super::location;
use crate::archive::{Archive, EntryPoint};

#[derive(Clone)]
pub struct Project {
    /// Of all files but the fetched ones.
    pub paths: FxHashSet<String>,
    /// Names the files that an archive could hold. Their texts are the workspace's.
    pub listing: Arc<Archive>,
}

impl Project {
    /// Whether the rules of archives hold, such as that a path may start from the root.
    pub fn is_archive(&self) -> bool {
        self.listing.is_packed() || self.meta_path().is_some()
    }

    pub fn root(&self) -> String {
        location::normalize(if self.is_archive() { self.listing.wrapper() } else { "" })
    }

    /// The path of the project's file that `path` means, whose accents may be encoded otherwise.
    pub fn find(&self, path: &str) -> Option<String> {
        let wrapper = self.listing.wrapper();
        let alike =
            || Some(format!("{wrapper}{}", self.listing.find(path.strip_prefix(wrapper)?)?));
        self.paths.get(path).cloned().or_else(alike)
    }

    pub(crate) fn meta_path(&self) -> Option<String> {
        match self.listing.start() {
            Ok(EntryPoint::Meta(path)) => Some(location::join(self.listing.wrapper(), path)),
            _ => None,
        }
    }
}
