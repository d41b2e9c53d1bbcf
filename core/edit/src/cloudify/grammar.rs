//! Keeps out of a blueprint what its DSL has no way to say.

use rustc_hash::FxHashSet;
use toscope_base::diagnostic::{Diagnostic, Severity};
use toscope_base::source::SourceFile;
use toscope_check::Analysis;

use crate::edit::Edit;
use crate::refusal::Refusal;

/// Reads a blueprint as `edit` leaves it, which must break no more of the grammar than it did.
pub fn refuse_if_ungrammatical(analysis: &Analysis, edit: &Edit) -> Result<(), Refusal> {
    let (entry, dialect) = (analysis.entry(), analysis.topology.dialect);
    if !dialect.blueprint || edit.patches.is_empty() {
        return Ok(());
    }
    let errors = |source: &SourceFile| -> Vec<Diagnostic> {
        let document = toscope_yaml::parse(source);
        let read = toscope_syntax::read(source, document.root.as_ref(), dialect);
        read.problems.iter().filter(|it| it.severity == Severity::Error).cloned().collect()
    };
    let own = edit.patches.iter().filter(|it| it.span.file == entry.id());
    let text = entry.patched(&own.cloned().collect::<Vec<_>>());
    let after = errors(&SourceFile::new(entry.id(), entry.path().into(), text));
    if after.is_empty() {
        return Ok(());
    }
    let before = errors(entry);
    let known: FxHashSet<_> = before.iter().map(|it| &it.message).collect();
    // A message may have changed only because it quotes a name.
    match after.iter().find(|it| !known.contains(&it.message)) {
        Some(new) if after.len() > before.len() => {
            Err(Refusal::new(format!("a blueprint cannot say this: {}", new.message)))
        }
        _ => Ok(()),
    }
}
