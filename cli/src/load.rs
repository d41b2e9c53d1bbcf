//! Reads what a PATH names, and hands it to the core.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use toscope_core::{Analysis, Workspace};

use crate::outcome::Failure;

/// One byte more than the core takes: enough for it to say so, however long the input is.
const READ_LIMIT: u64 = 20_000_001;

/// A template, and the files that it needs.
pub struct Template {
    workspace: Workspace,
    entry: String,
    /// If not, the core has another text than the file, and to write that back would lose bytes.
    pub is_utf8: bool,
}

impl Template {
    pub fn open(path: &Path) -> Result<Self, Failure> {
        let bytes = read(path).map_err(|error| Failure::io("read", path, &error))?;
        let entry = if is_stdio(path) { "<stdin>".into() } else { path.display().to_string() };
        let is_utf8 = str::from_utf8(&bytes).is_ok();
        let mut workspace = Workspace::new();
        workspace.set_bytes(&entry, bytes);
        Ok(Self { workspace, entry, is_utf8 })
    }

    pub fn analyze(&mut self) -> Analysis {
        self.workspace.analyze(&self.entry)
    }

    /// Gives the entry file another text, in memory only.
    pub fn replace_text(&mut self, text: String) {
        self.workspace.set_file(&self.entry, text);
    }
}

/// Whether a path stands for standard input or output.
pub fn is_stdio(path: &Path) -> bool {
    path.as_os_str() == "-"
}

fn read(path: &Path) -> io::Result<Vec<u8>> {
    let source: Box<dyn Read> =
        if is_stdio(path) { Box::new(io::stdin().lock()) } else { Box::new(File::open(path)?) };
    let mut bytes = Vec::new();
    source.take(READ_LIMIT).read_to_end(&mut bytes)?;
    Ok(bytes)
}
