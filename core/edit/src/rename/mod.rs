//! Gives a definition another name, and every reference with it.

mod called;
mod intent;
mod project;
mod read_back;
mod renaming;
mod rewrite;
mod subject;
mod validate;

use toscope_base::ItemPath;
use toscope_base::source::Span;
use toscope_check::Analysis;

use crate::edit::Edit;
use crate::refusal::Refusal;
use crate::symbols::{Symbols, Usage};
pub use called::item_called;
pub use intent::Rename;
pub use project::ProjectRename;

/// The aspect, level or delta that is defined by the key at `place`, if one is.
pub(super) fn defined_at(analysis: &Analysis, place: Span) -> Option<ItemPath> {
    let symbols = Symbols::new(&analysis.types);
    let mut definitions = symbols.occurrences().iter().filter(|it| it.usage == Usage::Definition);
    let id = definitions.find(|it| it.name.span() == place)?.symbol;
    Some(symbols.path(&analysis.types, id))
}

/// The patches may lie in any of the user's files.
pub(super) fn edit(analysis: &Analysis, intent: &Rename) -> Result<Edit, Refusal> {
    ProjectRename::within(analysis, intent).map(ProjectRename::finish)
}
