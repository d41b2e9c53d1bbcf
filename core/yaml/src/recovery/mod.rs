//! Says what is wrong with text that cannot be read, and reads what can be had from it.
//!
//! The parser stops at the first token that cannot follow, which is often not the one at fault. So
//! each module here guesses at causes near that place, every guess comes with the patches that
//! would repair it, and the parser is the judge: the guess that lets it go furthest is reported. Of
//! several that repair the text, it is the one that leaves the fewest problems in the file's
//! language.

mod brackets;
mod cause;
mod diagnosis;
mod fallback;
mod indentation;
mod keys;
mod line;
mod not_yaml;
mod paste;
mod quotes;
mod regularity;
mod reparse;
mod typos;
mod values;
mod vocabulary;
mod window;

pub use typos::{Typo, typos_near};
pub use vocabulary::Vocabulary;

use toscope_base::diagnostic::Diagnostic;
use toscope_base::source::SourceFile;

use crate::load::Loaded;
use crate::tree::Node;
use diagnosis::Diagnosis;

/// The one reason why `file` is not readable, and the best tree that can be had in spite of it.
/// `None` for a valid file.
pub(super) fn diagnose(
    file: &SourceFile,
    loaded: &Loaded,
    vocabulary: Option<&dyn Vocabulary>,
) -> Option<(Diagnostic, Option<Node>)> {
    let Diagnosis { diagnostic, repair } = cause::find(file, loaded, vocabulary)?;
    Some((diagnostic, reparse::recover(file, repair, loaded.root.clone())))
}

#[cfg(test)]
mod mutation_tests;
#[cfg(test)]
mod tests;
