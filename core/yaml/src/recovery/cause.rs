//! Asks each kind of guess in turn for the cause of an error.

use granit_parser::ScanError;
use toscope_base::source::SourceFile;

use super::diagnosis::Diagnosis;
use super::vocabulary::Vocabulary;
use super::window::{self, Window};
use super::{brackets, fallback, indentation, keys, not_yaml, paste, quotes, values};
use crate::load::{Failure, Loaded};
use crate::tree::Node;

/// `None` for a valid file.
pub(super) fn find(
    file: &SourceFile,
    loaded: &Loaded,
    vocabulary: Option<&dyn Vocabulary>,
) -> Option<Diagnosis> {
    match &loaded.failure {
        None => paste::find(file, None),
        Some(Failure::Explained(cause)) => paste::find(file, None)
            .or_else(|| Some(Diagnosis { diagnostic: (**cause).clone(), repair: Vec::new() })),
        Some(Failure::Syntax(error)) => {
            let last_read = loaded.root.as_ref().map_or(0, last_value_start);
            Some(explain(file, error, last_read, vocabulary))
        }
    }
}

/// Unquoted text takes in the lines below it, so the last value that was read may be the cause.
fn last_value_start(node: &Node) -> usize {
    let last_entry = node.written_entries().and_then(|entries| Some(&entries.last()?.value));
    let last_item = node.items().filter(|_| node.alias_target().is_none()).and_then(<[_]>::last);
    last_entry.or(last_item).map_or(node.span().start as usize, last_value_start)
}

/// `last_read` is where the last value that was read starts.
fn explain(
    file: &SourceFile,
    error: &ScanError,
    last_read: usize,
    vocabulary: Option<&dyn Vocabulary>,
) -> Diagnosis {
    let stop = window::place_of(error, file.text());
    let whole_file = not_yaml::binary(file)
        .or_else(|| not_yaml::merge_conflict(file))
        .or_else(|| paste::find(file, Some(file.line_of(stop))))
        .or_else(|| not_yaml::other_language(file))
        .or_else(|| not_yaml::control_character(file, stop));
    whole_file.unwrap_or_else(|| {
        let window = Window::around(file, last_read, stop, vocabulary);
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
