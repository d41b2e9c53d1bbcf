//! One of the named things in a section.

use toscope_base::source::Span;
use toscope_yaml::{Entry, Name};

#[derive(Clone)]
pub struct NamedEntry<'n> {
    pub name: Name,
    pub entry: &'n Entry,
    /// The other entries of its list item, where the drafts put its keynames.
    pub siblings: &'n [Entry],
}

impl<'n> NamedEntry<'n> {
    /// The entries that define it, whether they stand under its name or beside it.
    pub fn body(&self) -> impl Iterator<Item = &'n Entry> + use<'n> {
        self.entry.value.entries().unwrap_or_default().iter().chain(self.siblings)
    }

    pub fn span(&self) -> Span {
        self.entry.key.span().to(self.siblings.last().unwrap_or(self.entry).value.span())
    }
}
