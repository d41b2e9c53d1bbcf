//! Where a picture or a document goes: to the file that `-o` names, or to standard output.

use std::path::Path;

use crate::load::{Inputs, Template, is_stdio};
use crate::outcome::Failure;
use crate::output::print;
use crate::write::{is_same_file, write_output};

pub struct Destination<'a>(Option<&'a Path>);

impl<'a> Destination<'a> {
    pub fn of(output: Option<&'a Path>) -> Self {
        Self(output.filter(|path| !is_stdio(path)))
    }

    /// Refuses a file that was read for `template`, which `path` names. `result` is a noun.
    pub fn spare_sources(
        &self,
        result: &str,
        template: &Template,
        path: &Path,
        inputs: &Inputs,
    ) -> Result<(), Failure> {
        let Some(output) = self.0.filter(|it| it.is_file()) else { return Ok(()) };
        let files = template.analysis.as_ref().files().map(|file| template.location(file));
        let mut read = files.chain([path.into()]).chain(inputs.inputs_file.clone());
        if read.any(|file| is_same_file(output, &file)) {
            let path = output.display();
            return Err(Failure(format!("the {result} would overwrite its own source `{path}`")));
        }
        Ok(())
    }

    pub fn write(&self, content: impl Into<Vec<u8>>) -> Result<(), Failure> {
        match self.0 {
            Some(path) => write_output(path, content.into()),
            None => print(|out| out.write_all(&content.into())),
        }
    }
}
