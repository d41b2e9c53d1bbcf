//! How many relationships there may be.

use std::fmt;

use toscope_base::source::Span;

#[derive(Clone, Copy, Debug)]
pub struct Occurrences {
    pub min: u64,
    /// `None` is unbounded.
    pub max: Option<u64>,
    pub span: Span,
}

impl Occurrences {
    pub fn is_within(&self, outer: &Occurrences) -> bool {
        self.min >= outer.min && self.max.unwrap_or(u64::MAX) <= outer.max.unwrap_or(u64::MAX)
    }
}

impl fmt::Display for Occurrences {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.max {
            Some(max) => write!(f, "[{}, {max}]", self.min),
            None => write!(f, "[{}, UNBOUNDED]", self.min),
        }
    }
}
