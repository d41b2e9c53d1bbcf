//! The files that an edit changes, with their new bytes.

use std::path::{Path, PathBuf};

use toscope_check::Analysis;
use toscope_core::{Patch, Refusal, SourceFile, Workspace};
use toscope_model::config::FILE_NAME;
use toscope_model::workspace::location;

use super::names::{Names, is_local};

pub struct ChangedFile {
    pub location: PathBuf,
    pub before: Vec<u8>,
    pub after: Vec<u8>,
}

/// The files of one PATH.
pub(super) struct Files<'a> {
    pub workspace: &'a Workspace,
    pub names: &'a Names,
    /// The folder or archive outside which nothing is changed, by the core's name.
    pub within: Option<&'a str>,
}

impl Files<'_> {
    /// All that `patches` lie in, or the reason why one of those cannot be changed.
    pub fn changed(
        &self,
        analyses: &[&Analysis],
        patches: &[Patch],
    ) -> Result<Vec<ChangedFile>, Refusal> {
        let mut ids = Vec::from_iter(patches.iter().map(|it| it.span.file));
        ids.sort();
        ids.dedup();
        let files = ids.into_iter().filter_map(|id| analyses.iter().find_map(|it| it.file(id)));
        let change = |file: &SourceFile| {
            let (path, shown) = (file.path(), self.names.for_user(file.path()));
            let is_entry = analyses.iter().any(|it| it.entry().id() == file.id());
            let is_library = analyses.iter().any(|it| it.types.graph().is_library(file.id()));
            let is_config = Path::new(path).ends_with(FILE_NAME);
            let is_outside = self.within.is_some_and(|it| !location::is_inside(path, it));
            if !is_entry && (is_library || !is_local(path) || is_outside && !is_config) {
                let message = format!(
                    "this would have to change `{shown}`, which is a library or lies outside"
                );
                return Err(Refusal::new(message)
                    .hint("if it is yours, name a folder that holds all the files"));
            }
            let after = self.encoded(file, &file.patched(patches))?;
            let before = self.encoded(file, file.text())?;
            Ok(ChangedFile { location: self.names.location(path), before, after })
        };
        files.map(change).collect()
    }

    /// `text` in the encoding of `file`.
    pub fn encoded(&self, file: &SourceFile, text: &str) -> Result<Vec<u8>, Refusal> {
        let encoding = self.workspace.encoding(file.id());
        encoding.encode(text).ok_or_else(|| {
            let lacking = text.chars().find(|c| encoding.encode(&c.to_string()).is_none());
            let reason = match lacking.filter(|_| encoding.encode(file.text()).is_some()) {
                Some(c) => format!("its encoding, {}, has no `{c}`", encoding.name()),
                None => "some of its bytes stand for no character, and would be lost".into(),
            };
            let message = format!("cannot edit `{}`: {reason}", self.names.for_user(file.path()));
            Refusal::new(message).hint("save it as UTF-8 first")
        })
    }
}
