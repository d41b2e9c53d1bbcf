//! Says what is wrong with text that cannot be read, and reads what can be had from it.
//!
//! The parser stops at the first token that cannot follow, which is often not the one at fault.
//! So each module here guesses at causes near that place, every guess comes with the patches that
//! would mend it, and the parser is the judge: the guess that lets it go furthest is reported. Of
//! several that mend the text, it is the one that leaves the fewest faults in the file's language.

mod brackets;
mod cause;
mod fallback;
mod finding;
mod foreign;
mod indentation;
mod keys;
mod line;
mod paste;
mod quotes;
mod recovery;
mod shape;
mod slips;
mod values;
mod vocabulary;
mod window;

pub use slips::{Slip, slips_near};
pub use vocabulary::Vocabulary;

use toscope_base::diagnostic::Diagnostic;
use toscope_base::source::SourceFile;

use crate::load::Loaded;
use crate::tree::Node;
use finding::Finding;

/// The one reason why `file` is not readable, and the best tree that can be had in spite of it.
/// `None` for a sound file.
pub(super) fn diagnose(
    file: &SourceFile,
    loaded: &Loaded,
    vocabulary: Option<&dyn Vocabulary>,
) -> Option<(Diagnostic, Option<Node>)> {
    let Finding { diagnostic, mend } = cause::find(file, loaded, vocabulary)?;
    Some((diagnostic, recovery::recover(file, mend, loaded.root.clone())))
}

#[cfg(test)]
mod mutation_tests;
#[cfg(test)]
mod tests;
