//! The flags that every command has for loading. The doc comments here are the help text.

use std::path::{Path, PathBuf};

use clap::Args;
use toscope_model::config::Mapping;

use super::checkout::Checkout;
use super::inputs::InputValue;
use super::mapping;

#[derive(Args, Default)]
#[command(next_help_heading = "Inputs")]
pub struct Inputs {
    /// Give an input a value, as YAML; for a string input, a plain scalar is that text
    #[arg(long = "input", value_name = "NAME=VALUE", global = true)]
    pub input_values: Vec<InputValue>,
    /// Read values of inputs from a YAML or JSON map; --input wins over it
    #[arg(long = "inputs", value_name = "FILE", global = true)]
    pub inputs_file: Option<PathBuf>,
}

#[derive(Args)]
#[command(next_help_heading = "Imports")]
pub struct Imports {
    /// Look below DIR for imports, and for types that no import brings
    #[arg(long = "import-path", value_name = "DIR", global = true)]
    pub import_paths: Vec<PathBuf>,
    /// Read the imports whose URL starts with URL_PREFIX from DIR
    #[arg(long = "map-import", value_name = "URL_PREFIX=DIR", global = true)]
    #[arg(value_parser = mapping::parse)]
    pub mappings: Vec<Mapping>,
    /// Download the other imports that are http or https URLs
    #[arg(long, global = true)]
    pub fetch: bool,
}

impl Imports {
    /// With each folder as `checkout` has it. One that git does not have is read from the disk.
    pub fn at(&self, checkout: &Checkout) -> Self {
        let folder = |path: &Path| checkout.prepare(path).unwrap_or_else(|| path.into());
        let mapping = |it: &Mapping| Mapping {
            prefix: it.prefix.clone(),
            folder: folder(it.folder.as_ref()).to_string_lossy().into(),
        };
        Self {
            import_paths: self.import_paths.iter().map(|it| folder(it)).collect(),
            mappings: self.mappings.iter().map(mapping).collect(),
            fetch: self.fetch,
        }
    }
}
