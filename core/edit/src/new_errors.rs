//! Reads a file as an edit leaves it, to tell whether its grammar has a way to say that.

use rustc_hash::FxHashSet;
use toscope_base::diagnostic::{Diagnostic, Severity};
use toscope_base::source::{Patch, SourceFile};
use toscope_syntax::dialect::Dialect;

/// The message of an error in the grammar of `file` that `patches` bring, if they bring one.
pub(crate) fn new_grammar_error(
    file: &SourceFile,
    dialect: &'static Dialect,
    patches: &[Patch],
) -> Option<String> {
    let errors = |source: &SourceFile| -> Vec<Diagnostic> {
        let document = toscope_yaml::parse(source);
        let read = toscope_syntax::read(source, document.root.as_ref(), dialect);
        read.problems.iter().filter(|it| it.severity == Severity::Error).cloned().collect()
    };
    let own: Vec<_> = patches.iter().filter(|it| it.span.file == file.id()).cloned().collect();
    if own.is_empty() {
        return None;
    }
    let after = errors(&SourceFile::new(file.id(), file.path().into(), file.patched(&own)));
    if after.is_empty() {
        return None;
    }
    let before = errors(file);
    let known: FxHashSet<_> = before.iter().map(|it| &it.message).collect();
    // A message may have changed only because it quotes a name.
    let new = after.iter().find(|it| !known.contains(&it.message));
    new.filter(|_| after.len() > before.len()).map(|it| it.message.clone())
}
