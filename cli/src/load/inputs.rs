//! The values that `--input` and `--inputs` give to a template's inputs.

use std::fs::File;
use std::io;
use std::path::Path;
use std::str::FromStr;

use toscope_core::{NewValue, Workspace};

use super::names::{DiskPath, Names};
use super::read;
use crate::outcome::Failure;

#[derive(Clone)]
pub struct InputValue {
    name: String,
    value: NewValue,
}

impl FromStr for InputValue {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let parts = text.split_once('=').filter(|(name, _)| !name.is_empty());
        let (name, value) = parts.ok_or("expected NAME=VALUE, such as `cpus=4`")?;
        let value = match value {
            "" => NewValue::Text(String::new()),
            _ => NewValue::Yaml(value.into()),
        };
        Ok(Self { name: name.into(), value })
    }
}

#[derive(Clone)]
pub struct GivenInputs<'a> {
    values: &'a [InputValue],
    /// Read once for all PATHs, since it may be a pipe.
    file: Option<(DiskPath, Vec<u8>)>,
}

impl<'a> GivenInputs<'a> {
    pub fn read(values: &'a [InputValue], file: Option<&Path>) -> Result<Self, Failure> {
        let read = |path| read_file(path).map_err(|error| Failure::io("read", path, &error));
        let file = file.map(read).transpose()?;
        Ok(Self { values, file })
    }

    pub fn bind(&self, workspace: &mut Workspace, names: &mut Names) {
        if let Some((place, bytes)) = &self.file {
            let name = names.for_core(&place.real);
            workspace.set_bytes(&name, bytes.clone());
            workspace.set_inputs_file(Some(&name));
            names.add(&name, place.clone());
        }
        for InputValue { name, value } in self.values {
            workspace.try_input(name, Some(value.clone()));
        }
    }
}

fn read_file(path: &Path) -> io::Result<(DiskPath, Vec<u8>)> {
    let bytes = read::limited(File::open(path)?)?;
    Ok((DiskPath::of_file(path)?, bytes))
}
