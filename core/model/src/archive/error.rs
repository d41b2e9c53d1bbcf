//! What is wrong with an archive as a whole, or with how it stores a file. It has no place in any text.

use serde::{Deserialize, Serialize};
use toscope_base::diagnostic::{Diagnostic, Rule, excerpt};
use toscope_base::source::Span;

pub(super) const KINDS_HINT: &str =
    "a CSAR is a zip, tar or tar.gz file; a YAML file needs a name that ends in `.yaml`";

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ArchiveError {
    rule: Rule,
    pub(super) message: String,
    hint: Option<String>,
}

/// What reading all entries of a packed archive has shown.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct EntryProblems {
    /// The paths that several entries have.
    pub duplicates: Vec<String>,
    /// Those whose bytes do not unpack, or not to their CRC.
    pub damaged: Vec<String>,
    /// There was too much to read, so only the texts were.
    pub is_past_limit: bool,
}

impl ArchiveError {
    pub fn at(&self, span: Span) -> Diagnostic {
        let error = Diagnostic::error(self.rule, span, &self.message);
        self.hint.iter().fold(error, Diagnostic::hint)
    }

    pub(super) fn new(message: impl Into<String>) -> Self {
        Self { rule: Rule::InvalidArchive, message: message.into(), hint: None }
    }

    pub(super) fn limit(message: &str) -> Self {
        Self { rule: Rule::LimitExceeded, ..Self::new(message) }
    }

    pub(super) fn damaged(path: &str) -> Self {
        Self::new(format!("`{}` is damaged in the archive", excerpt(path, 120)))
            .hint("download or pack it again")
    }

    pub(super) fn hint(self, hint: impl Into<String>) -> Self {
        Self { hint: Some(hint.into()), ..self }
    }
}

impl EntryProblems {
    pub(crate) fn at(&self, span: Span) -> impl Iterator<Item = Diagnostic> {
        let duplicates = self.duplicates.iter().map(|path| {
            ArchiveError::new(format!("the archive has two entries named `{}`", excerpt(path, 120)))
                .hint("tools differ in which they take, and the last is read here; pack it again with one")
        });
        let errors = duplicates.chain(self.damaged.iter().map(|path| ArchiveError::damaged(path)));
        let limit = self.is_past_limit.then(|| {
            let message =
                "the archive unpacks to more than the limit of 1 GB and 50 times its size";
            Diagnostic::error(Rule::LimitExceeded, span, message)
                .hint("only its texts are verified")
        });
        errors.map(move |error| error.at(span)).chain(limit)
    }
}
