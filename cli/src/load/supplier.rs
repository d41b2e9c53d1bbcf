//! Answers the core when an import asks for a file.

use std::collections::{BTreeSet, HashMap};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use toscope_core::Supply;
use toscope_model::config::Mapping;

use super::checkout::Checkout;
use super::fetch::{Download, Fetcher};
use super::names::{DiskPath, Names, is_url};
use super::{mapping, read, tree};
use crate::outcome::cause;

/// How many files, of what size each, are worth reading for a suggestion.
const BESIDE_FILES: usize = 200;
const BESIDE_BYTES: u64 = 500_000;

pub struct Supplier<'a> {
    pub names: Names,
    mappings: &'a [Mapping],
    fetcher: Option<&'a Fetcher>,
    checkout: Option<&'a Checkout>,
    /// The name under which the core has each file, by its canonical path.
    given: HashMap<PathBuf, String>,
}

impl<'a> Supplier<'a> {
    pub fn new(
        names: Names,
        mappings: &'a [Mapping],
        fetcher: Option<&'a Fetcher>,
        checkout: Option<&'a Checkout>,
    ) -> Self {
        Self { names, mappings, fetcher, checkout, given: HashMap::new() }
    }

    /// Notes that the core gets `file` as `name`. If it has it already, gives that name instead.
    pub fn claim(&mut self, file: &Path, name: &str) -> Option<String> {
        let canonical = dunce::canonicalize(file).ok()?;
        let known = self.given.get(&canonical).cloned();
        self.given.entry(canonical).or_insert_with(|| name.into());
        known
    }

    /// Whether `name` is what `wanted` is called, whichever files have been given before it.
    pub fn is_own_name(&self, wanted: &str, name: &str) -> bool {
        let place = DiskPath::of_file(Path::new(wanted)).ok().filter(|_| !is_url(wanted));
        place.is_some_and(|it| self.names.for_core(&it.real) == name)
    }

    pub fn supply(&mut self, wanted: &str) -> Supply {
        let answer = if is_url(wanted) { self.remote(wanted) } else { self.local(wanted) };
        answer.unwrap_or_else(|error| match error.kind() {
            ErrorKind::NotFound | ErrorKind::NotADirectory => Supply::Absent,
            _ => Supply::Failed(cause(&error)),
        })
    }

    /// The options that are left to try for a file that was not loaded.
    pub fn advice(&self, wanted: &str) -> Option<&'static str> {
        if !is_url(wanted) || mapping::resolve(self.mappings, wanted).is_some() {
            None
        } else if self.fetcher.is_some() {
            Some("read a copy with `--map-import URL_PREFIX=DIR`")
        } else {
            Some("download it with `--fetch`, or read a copy with `--map-import URL_PREFIX=DIR`")
        }
    }

    /// The YAML files in the folders of `missing` ones that the core does not have yet.
    pub fn files_beside(&mut self, missing: &[String]) -> Vec<(String, Vec<u8>)> {
        let places = missing.iter().filter(|it| !is_url(it));
        let places = places.filter_map(|it| DiskPath::of_file(Path::new(it)).ok());
        let folders: BTreeSet<_> =
            places.filter_map(|it| Some(it.real.parent()?.to_owned())).collect();
        let items = folders.iter().flat_map(|folder| tree::list(folder).unwrap_or_default());
        let is_small = |path: &Path| path.metadata().is_ok_and(|it| it.len() < BESIDE_BYTES);
        let items =
            items.filter(|it| it.is_definitions() && it.target.is_none() && is_small(&it.path));
        let files = items.take(BESIDE_FILES).filter_map(|item| {
            let (name, bytes) =
                (self.names.for_core(&item.path), read::regular_file(&item.path).ok()?);
            self.claim(&item.path, &name).is_none().then_some((name, bytes))
        });
        files.collect()
    }

    fn local(&mut self, wanted: &str) -> io::Result<Supply> {
        let path = self.checkout.map_or_else(|| wanted.into(), |it| it.locate(wanted));
        if wanted.ends_with('/') {
            let files = tree::list(&path)?.into_iter().filter(|item| !item.is_folder);
            let names = files.filter_map(|item| item.path.file_name()?.to_str().map(Into::into));
            return Ok(Supply::Folder(names.collect()));
        }
        let DiskPath { real, .. } = DiskPath::of_file(&path)?;
        let name = self.names.for_core(&real);
        if name == wanted { self.give(&real, wanted) } else { Ok(Supply::SameAs(name)) }
    }

    fn remote(&mut self, url: &str) -> io::Result<Supply> {
        let Some(place) = mapping::resolve(self.mappings, url).transpose()? else {
            return Ok(match self.fetcher.map(|fetcher| fetcher.fetch(url)) {
                Some(Ok(Download { bytes, redirected_to: None })) => Supply::Bytes(bytes),
                Some(Ok(Download { bytes, redirected_to: Some(url) })) => {
                    Supply::Redirected { url, bytes }
                }
                Some(Err(reason)) => Supply::Failed(reason),
                None => Supply::Absent,
            });
        };
        self.names.add(url, place.clone());
        self.give(&place.real, url)
    }

    fn give(&mut self, file: &Path, name: &str) -> io::Result<Supply> {
        match self.claim(file, name).filter(|known| known != name) {
            Some(known) => Ok(Supply::SameAs(known)),
            None => read::regular_file(file).map(Supply::Bytes),
        }
    }
}
