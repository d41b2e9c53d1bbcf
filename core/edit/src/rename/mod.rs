//! Gives a definition another name, and every reference with it.

mod called;
mod read_back;
mod renaming;
mod rewrite;
mod validate;

use serde::{Deserialize, Serialize};
use toscope_base::Segment::Named;
use toscope_base::source::Span;
use toscope_base::{ItemKind, ItemPath};
use toscope_check::Analysis;

use crate::edit::Edit;
use crate::refusal::Refusal;
use crate::symbols::{Symbols, Usage};
pub use called::item_called;
use renaming::Renaming;

/// A new name for an item, and for every reference to it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Rename {
    /// A top-level item of any of the user's files, a step or an input of a workflow, or a delta
    /// of a scaling aspect.
    pub item: ItemPath,
    /// The name that it is to have.
    pub new_name: String,
}

impl Rename {
    /// Renames `item`.
    pub fn new(item: ItemPath, new_name: impl Into<String>) -> Self {
        Self { item, new_name: new_name.into() }
    }

    /// Renames a node template of the entry file.
    pub fn node(name: impl Into<String>, new_name: impl Into<String>) -> Self {
        Self::new(ItemPath::node(&name.into()), new_name)
    }
}

/// The aspect, level or delta that is defined by the key at `place`, if one is.
pub(super) fn defined_at(analysis: &Analysis, place: Span) -> Option<ItemPath> {
    let symbols = Symbols::new(&analysis.types);
    let mut definitions = symbols.occurrences().iter().filter(|it| it.usage == Usage::Definition);
    let id = definitions.find(|it| it.name.span() == place)?.symbol;
    Some(symbols.path(&analysis.types, id))
}

/// The patches may lie in any of the user's files.
pub(super) fn edit(analysis: &Analysis, intent: &Rename) -> Result<Edit, Refusal> {
    let (types, Rename { item, new_name }) = (&analysis.types, intent);
    let (kind, name) = match item.segments() {
        [Named(kind, name)]
        | [Named(ItemKind::Aspect, _), Named(kind @ ItemKind::Delta, name)]
        | [Named(ItemKind::Workflow, _), Named(kind @ (ItemKind::Step | ItemKind::Input), name)] => {
            (kind, name)
        }
        _ => return Err(Refusal::new(format!("{item} cannot be renamed"))),
    };
    let symbols = &Symbols::new(types);
    let id = symbols.find(types, item).ok_or_else(|| {
        let known = symbols.peers(types, item).map(|id| symbols.definition(id).name.as_str());
        Refusal::unknown(&format!("there is no {kind}"), name, known)
    })?;
    if new_name == name {
        return Ok(Edit { patches: Vec::new(), caution: None });
    }
    let renaming = Renaming { types, symbols, id, new_name };
    renaming.check()?;
    let rewrite = renaming.rewrite();
    renaming.read_back(&rewrite)?;
    Ok(Edit { caution: renaming.caution(&rewrite), patches: rewrite.patches })
}
