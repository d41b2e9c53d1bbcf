//! Keeps out of a blueprint what its DSL has no way to say.

use toscope_check::Analysis;

use crate::edit::Edit;
use crate::new_errors::new_grammar_error;
use crate::refusal::Refusal;

/// Reads a blueprint as `edit` leaves it, which must break no more of the grammar than it did.
pub fn refuse_if_ungrammatical(analysis: &Analysis, edit: &Edit) -> Result<(), Refusal> {
    let dialect = analysis.topology.dialect;
    match dialect.blueprint.then(|| new_grammar_error(analysis.entry(), dialect, &edit.patches)) {
        Some(Some(message)) => Err(Refusal::new(format!("a blueprint cannot say this: {message}"))),
        _ => Ok(()),
    }
}
