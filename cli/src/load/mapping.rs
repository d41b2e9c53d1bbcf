//! `--map-import`: reads the flag, and finds on the disk the file that it maps a URL to.

use std::io;
use std::path::Path;

use toscope_model::config::{LeavesFolder, Mapping};

use super::names::DiskPath;
use crate::outcome::Failure;

pub fn parse(text: &str) -> Result<Mapping, &'static str> {
    match text.split_once('=') {
        Some((prefix, folder)) if Mapping::is_prefix(prefix) && !folder.is_empty() => {
            Ok(Mapping { prefix: prefix.into(), folder: folder.into() })
        }
        _ => Err("expected a URL, `=` and a folder, as in `https://example.org/types=vendor`"),
    }
}

pub fn check(mapping: &Mapping) -> Result<(), Failure> {
    let folder = Path::new(&mapping.folder);
    DiskPath::of_folder(folder).map(drop).map_err(|error| Failure::io("search", folder, &error))
}

/// The file that stands in for `url`; `None` if no mapping covers it.
pub fn resolve(all: &[Mapping], url: &str) -> Option<io::Result<DiskPath>> {
    Mapping::find(all, url).map(|(mapping, rest)| file(&mapping.folder, rest))
}

fn file(folder: &str, rest: Result<String, LeavesFolder>) -> io::Result<DiskPath> {
    let outside = || io::Error::other(format!("it leads out of `{folder}`"));
    let spelled = Path::new(folder).join(rest.map_err(|LeavesFolder| outside())?);
    let missing = |_| io::Error::other(format!("there is no `{}`", spelled.display()));
    let real = dunce::canonicalize(&spelled).map_err(missing)?;
    if !real.starts_with(dunce::canonicalize(folder)?) {
        return Err(outside());
    }
    Ok(DiskPath { real, spelled })
}
