//! Gives a definition another name, and every reference with it.

mod objections;
mod read_back;
mod respell;

use serde::{Deserialize, Serialize};
use toscope_base::selection::Selection;
use toscope_check::Analysis;
use toscope_model::types::Types;

use super::{Edit, Refusal};
use crate::symbols::{Symbol, SymbolId, Symbols};

/// A new name for a node template, or for anything else that a [`Symbol`] stands for.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Rename {
    #[doc(hidden)]
    pub symbol: Symbol,
    pub new_name: String,
}

impl Rename {
    #[doc(hidden)]
    pub fn new(symbol: Symbol, new_name: impl Into<String>) -> Self {
        Self { symbol, new_name: new_name.into() }
    }

    pub fn node(name: impl Into<String>, new_name: impl Into<String>) -> Self {
        Self::new(Symbol::node(name), new_name)
    }

    /// `None` for a relationship, which has no name of its own.
    #[doc(hidden)]
    pub fn selection(selection: &Selection, new_name: impl Into<String>) -> Option<Self> {
        Some(Self::new(Symbol::selected(selection)?, new_name))
    }
}

/// The patches may lie in any of the user's files.
pub(super) fn edit(analysis: &Analysis, intent: &Rename) -> Result<Edit, Refusal> {
    let (types, Rename { symbol, new_name }) = (&analysis.types, intent);
    let symbols = &Symbols::new(types);
    let id = symbols.find(types, symbol).ok_or_else(|| {
        let known = symbols.peers(types, symbol).map(|id| symbols.definition(id).name.as_str());
        Refusal::unknown(&format!("there is no {}", symbol.kind), &symbol.name, known)
    })?;
    if *new_name == symbol.name {
        return Ok(Edit { patches: Vec::new(), caution: None });
    }
    let renaming = Renaming { types, symbols, id, new_name };
    renaming.check()?;
    let respelt = renaming.respell();
    renaming.read_back(&respelt)?;
    Ok(Edit { caution: renaming.caution(&respelt), patches: respelt.patches })
}

#[derive(Clone, Copy)]
struct Renaming<'a> {
    types: &'a Types,
    symbols: &'a Symbols,
    id: SymbolId,
    new_name: &'a str,
}
