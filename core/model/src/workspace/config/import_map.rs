//! Folders that stand in for URLs.

use percent_encoding::percent_decode_str;
use toscope_syntax::cloudify::CatalogImport;

use crate::workspace::location;

/// The URLs that start with `prefix` mean the files below `folder`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Mapping {
    pub prefix: String,
    pub folder: String,
}

/// The rest of a URL would lead out of the folder that it is mapped to.
#[derive(Debug, PartialEq, Eq)]
pub struct LeavesFolder;

impl Mapping {
    /// Whether it is the start of a URL, or Cloudify's `plugin:` or `blueprint:`.
    pub fn is_prefix(text: &str) -> bool {
        location::is_url(text) || CatalogImport::is_scheme(text)
    }

    /// The mapping with the longest prefix that covers `url`, and the way from its folder to the
    /// file. That is empty for the prefix itself, whose `folder` may thus be a file.
    pub fn find<'a>(
        all: &'a [Self],
        url: &str,
    ) -> Option<(&'a Self, Result<String, LeavesFolder>)> {
        let url = location::normalize(url.split(['?', '#']).next()?);
        let covering = all.iter().filter_map(|mapping| Some((mapping, mapping.rest(&url)?)));
        let (mapping, rest) = covering.min_by_key(|(_, rest)| rest.len())?;
        let rest = percent_decode_str(rest).decode_utf8_lossy();
        // On Windows, a part with a drive would start a new path.
        let leaves = |part: &str| part == ".." || part.get(1..2) == Some(":");
        let stays = !rest.starts_with(['/', '\\']) && !rest.split(['/', '\\']).any(leaves);
        Some((mapping, if stays { Ok(rest.into()) } else { Err(LeavesFolder) }))
    }

    /// A prefix ends between two parts of a path: `/types` does not cover `/types-old/a.yaml`.
    fn rest<'u>(&self, url: &'u str) -> Option<&'u str> {
        let rest = url.strip_prefix(location::normalize(&self.prefix).trim_end_matches('/'))?;
        if rest.is_empty() { Some(rest) } else { rest.strip_prefix('/') }
    }
}
