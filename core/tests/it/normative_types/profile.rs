//! Reads a list of files into the types that it defines.

use std::collections::BTreeMap;

use serde_yaml::{Mapping, Value};
use toscope_syntax::dialect::ProfileFile;

#[derive(Default)]
pub struct Profile {
    /// Definitions by section (`node_types`) and full name.
    pub types: BTreeMap<(String, String), Value>,
}

impl Profile {
    pub fn of<'a>(files: impl IntoIterator<Item = &'a ProfileFile>) -> Self {
        let mut profile = Self::default();
        for file in files {
            profile.add(file.path, file.text);
        }
        profile
    }

    /// Adds the types of one file, each in place of any that has its name.
    pub fn add(&mut self, path: &str, text: &str) {
        let file: Value =
            serde_yaml::from_str(text).unwrap_or_else(|error| panic!("{path}: {error}"));
        for (section, types) in entries(&file) {
            if section.ends_with("_types") {
                for (name, definition) in entries(types) {
                    let key = (section.to_owned(), name.to_owned());
                    self.types.insert(key, definition.clone());
                }
            }
        }
    }

    pub fn get(&self, section: &str, name: &str) -> Option<&Value> {
        self.types.get(&(section.to_owned(), name.to_owned()))
    }
}

/// The entries of a map, or of a list of maps, which is how requirements are written.
pub fn entries(value: &Value) -> Vec<(&str, &Value)> {
    match value {
        Value::Sequence(items) => items.iter().flat_map(entries).collect(),
        _ => value
            .as_mapping()
            .into_iter()
            .flat_map(Mapping::iter)
            .map(|(key, value)| (key.as_str().expect("keys are strings"), value))
            .collect(),
    }
}
