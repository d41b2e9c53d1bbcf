//! One rename under way, which the other files here check and write.

use toscope_model::types::Types;

use crate::symbols::{SymbolId, Symbols};

#[derive(Clone, Copy)]
pub(super) struct Renaming<'a> {
    pub types: &'a Types,
    pub symbols: &'a Symbols,
    pub id: SymbolId,
    pub new_name: &'a str,
}
