//! One rename under way, which the other files here check and write.

use toscope_base::ItemPath;
use toscope_base::diagnostic::excerpt;
use toscope_base::source::Span;
use toscope_model::types::Types;
use toscope_model::workspace::Unit;

use crate::symbols::{Definition, SymbolId, Symbols};

#[derive(Clone, Copy)]
pub(super) struct Renaming<'a> {
    pub types: &'a Types,
    pub symbols: &'a Symbols,
    pub id: SymbolId,
    pub new_name: &'a str,
}

impl<'a> Renaming<'a> {
    pub fn definition(self) -> &'a Definition {
        self.symbols.definition(self.id)
    }

    pub fn item(self) -> ItemPath {
        self.symbols.path(self.types, self.id)
    }

    pub fn unit_at(self, place: Span) -> &'a Unit {
        let graph = self.types.graph();
        graph.unit(place.file).unwrap_or(graph.entry())
    }

    /// For a message. Where there is a choice of files, it names the one.
    pub fn line_of(self, place: Span) -> String {
        let (file, entry) = (&self.unit_at(place).source, &self.types.graph().entry().source);
        let line = file.position(place.start).line;
        if file.id() == entry.id() && file.id() == self.definition().name.span().file {
            format!("line {line}")
        } else {
            format!("line {line} of `{}`", excerpt(file.path(), 200))
        }
    }
}
