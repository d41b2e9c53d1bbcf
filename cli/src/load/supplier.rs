//! Answers the core when an import asks for a file.

use std::collections::HashMap;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use toscope_core::Supply;

use super::names::{Names, Place, is_url};
use super::{Mapping, read};
use crate::outcome::cause;

pub struct Supplier<'a> {
    pub names: Names,
    mappings: &'a [Mapping],
    /// The name under which the core has each file, by its canonical path.
    given: HashMap<PathBuf, String>,
}

impl<'a> Supplier<'a> {
    pub fn new(names: Names, mappings: &'a [Mapping]) -> Self {
        Self { names, mappings, given: HashMap::new() }
    }

    /// Notes that the core gets `file` as `name`. If it has it already, gives that name instead.
    pub fn claim(&mut self, file: &Path, name: &str) -> Option<String> {
        let canonical = dunce::canonicalize(file).ok()?;
        let known = self.given.get(&canonical).cloned();
        self.given.entry(canonical).or_insert_with(|| name.into());
        known
    }

    pub fn supply(&mut self, wanted: &str) -> Supply {
        let answer = if is_url(wanted) { self.remote(wanted) } else { self.local(wanted) };
        answer.unwrap_or_else(|error| match error.kind() {
            ErrorKind::NotFound | ErrorKind::NotADirectory => Supply::Absent,
            _ => Supply::Failed(cause(&error)),
        })
    }

    fn local(&mut self, wanted: &str) -> io::Result<Supply> {
        let Place { real, .. } = Place::of_file(Path::new(wanted))?;
        let name = self.names.for_core(&real);
        if name == wanted { self.give(&real, wanted) } else { Ok(Supply::SameAs(name)) }
    }

    fn remote(&mut self, url: &str) -> io::Result<Supply> {
        let Some(place) = Mapping::resolve(self.mappings, url).transpose()? else {
            return Ok(Supply::Absent);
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
