//! `--map-import`: folders that stand in for URLs.

use std::io;
use std::path::{Component, Path, PathBuf};
use std::str::FromStr;

use percent_encoding::percent_decode_str;

use super::names::{DiskPath, is_url};
use crate::outcome::Failure;

#[derive(Clone)]
pub struct UrlMapping {
    prefix: String,
    folder: PathBuf,
}

impl FromStr for UrlMapping {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        match text.split_once('=') {
            Some((prefix, folder)) if is_url(prefix) && !folder.is_empty() => {
                Ok(Self { prefix: prefix.into(), folder: folder.into() })
            }
            _ => Err("expected a URL, `=` and a folder, as in `https://example.org/types=vendor`"),
        }
    }
}

impl UrlMapping {
    pub(super) fn check(&self) -> Result<(), Failure> {
        let place = DiskPath::of_folder(&self.folder);
        place.map(drop).map_err(|error| Failure::io("search", &self.folder, &error))
    }

    /// The file that stands in for `url`; `None` if no mapping covers it.
    pub(super) fn resolve(all: &[Self], url: &str) -> Option<io::Result<DiskPath>> {
        let covering = all.iter().filter_map(|mapping| Some((mapping, mapping.rest(url)?)));
        let (mapping, rest) = covering.min_by_key(|(_, rest)| rest.len())?;
        Some(mapping.file(rest))
    }

    /// A prefix ends between two parts of a path: `/types` does not cover `/types-old/a.yaml`.
    fn rest<'u>(&self, url: &'u str) -> Option<&'u str> {
        let url = url.split(['?', '#']).next()?;
        let prefix = self.prefix.strip_suffix('/').unwrap_or(&self.prefix);
        url.strip_prefix(prefix)?.strip_prefix('/')
    }

    fn file(&self, rest: &str) -> io::Result<DiskPath> {
        let outside = || io::Error::other(format!("it leads out of `{}`", self.folder.display()));
        let rest = percent_decode_str(rest).decode_utf8_lossy();
        if !Path::new(&*rest).components().all(|part| matches!(part, Component::Normal(_))) {
            return Err(outside());
        }
        let spelled = self.folder.join(&*rest);
        let missing = |_| io::Error::other(format!("there is no `{}`", spelled.display()));
        let real = dunce::canonicalize(&spelled).map_err(missing)?;
        if !real.starts_with(dunce::canonicalize(&self.folder)?) {
            return Err(outside());
        }
        Ok(DiskPath { real, spelled })
    }
}
