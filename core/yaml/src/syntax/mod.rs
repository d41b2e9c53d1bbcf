//! Says what is wrong with text that cannot be read, and reads what can be had from it.
//!
//! The parser stops at the first token that cannot follow, which is often not the one at fault.
//! So each module here guesses at causes near that place, every guess comes with the patches that
//! would mend it, and the parser is the judge: the guess that lets it go furthest is reported. Of
//! several that mend the text, it is the one that leaves the fewest faults in the file's language.

mod brackets;
mod fallback;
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
mod window;

use granit_parser::ScanError;
use toscope_base::diagnostic::{Diagnostic, Rule};
use toscope_base::source::{Patch, SourceFile, Span};

use super::Vocabulary;
use super::load::{Failure, Loaded};
use super::tree::Node;
pub use slips::{Slip, slips_near};
use window::Window;

/// The one reason why `file` is not readable, and the best tree that can be had in spite of it.
/// `None` for a sound file.
pub(super) fn diagnose(
    file: &SourceFile,
    loaded: &Loaded,
    vocabulary: Option<&dyn Vocabulary>,
) -> Option<(Diagnostic, Option<Node>)> {
    let Finding { diagnostic, mend } = find(file, loaded, vocabulary)?;
    Some((diagnostic, recovery::recover(file, mend, loaded.root.clone())))
}

/// A cause, and how to get past it.
struct Finding {
    diagnostic: Diagnostic,
    /// Lets reading go on. Unlike a fix, it may lose text or guess at the meaning.
    mend: Vec<Patch>,
}

impl Finding {
    /// A cause whose patches the user is offered as well.
    fn fixed(diagnostic: Diagnostic, label: impl Into<String>, mend: Vec<Patch>) -> Self {
        Self { diagnostic: diagnostic.fix_with(label, mend.clone()), mend }
    }

    /// A cause that leaves nothing worth reading.
    fn unreadable(file: &SourceFile, diagnostic: Diagnostic) -> Self {
        Self { diagnostic, mend: vec![replace(file.span(0..file.text().len()), "")] }
    }

    fn without_fix(mut self) -> Self {
        self.diagnostic.fixes.clear();
        self
    }
}

fn find(
    file: &SourceFile,
    loaded: &Loaded,
    vocabulary: Option<&dyn Vocabulary>,
) -> Option<Finding> {
    match &loaded.failure {
        None => paste::find(file, None),
        Some(Failure::Explained(cause)) => paste::find(file, None)
            .or_else(|| Some(Finding { diagnostic: (**cause).clone(), mend: Vec::new() })),
        Some(Failure::Syntax(error)) => {
            let understood = loaded.root.as_ref().map_or(0, last_value_start);
            Some(explain(file, error, understood, vocabulary))
        }
    }
}

/// Unquoted text takes in the lines below it, so the last value that was read may be the cause.
fn last_value_start(node: &Node) -> usize {
    let last_entry = node.written_entries().and_then(|entries| Some(&entries.last()?.value));
    let last_item = node.items().filter(|_| node.alias_target().is_none()).and_then(<[_]>::last);
    last_entry.or(last_item).map_or(node.span().start as usize, last_value_start)
}

/// `understood` is where the last value that was read starts.
fn explain(
    file: &SourceFile,
    error: &ScanError,
    understood: usize,
    vocabulary: Option<&dyn Vocabulary>,
) -> Finding {
    let stop = window::place_of(error, file.text());
    let whole_file = foreign::binary(file)
        .or_else(|| foreign::merge_conflict(file))
        .or_else(|| paste::find(file, Some(file.line_of(stop))))
        .or_else(|| foreign::other_language(file))
        .or_else(|| foreign::control_character(file, stop));
    whole_file.unwrap_or_else(|| {
        let window = Window::around(file, understood, stop, vocabulary);
        let guessers = [
            quotes::guesses,
            keys::before_structure,
            brackets::guesses,
            values::guesses,
            keys::guesses,
            indentation::guesses,
        ];
        let guesses = guessers.into_iter().flat_map(|guesser| guesser(&window));
        window.best(guesses).unwrap_or_else(|| fallback::describe(&window, error.kind()))
    })
}

fn error(span: Span, message: impl Into<String>) -> Diagnostic {
    Diagnostic::error(Rule::YamlSyntax, span, message)
}

fn replace(span: Span, text: impl Into<String>) -> Patch {
    Patch { span, text: text.into() }
}

#[cfg(test)]
mod mutation_tests;
#[cfg(test)]
mod tests;
