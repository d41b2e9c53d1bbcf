//! An import that waits for an on-demand profile, and what it leads to in the end.

use toscope_base::source::Span;
use toscope_syntax::on_demand::Request;

#[derive(Clone)]
pub(super) struct Waiting {
    pub unit: usize,
    /// Its index among the unit's imports.
    pub import: usize,
    pub span: Span,
    pub request: Request,
}

/// The unit that an import leads to in the place of its file.
#[derive(Clone, Copy)]
pub(super) enum Replaced {
    BuiltIn(usize),
    /// A file of the same name, from elsewhere.
    AtHand(usize),
}

impl Replaced {
    pub fn unit(self) -> usize {
        let (Self::BuiltIn(unit) | Self::AtHand(unit)) = self;
        unit
    }
}
