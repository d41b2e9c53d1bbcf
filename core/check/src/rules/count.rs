//! A count or an index as the rules know it, whether it is written or computed.

use std::fmt;

use toscope_model::topology::count_of;
use toscope_yaml::Node;

#[derive(Clone, Copy, Default)]
pub(super) struct Count {
    pub value: u64,
    /// It comes from a secret, so a message does not quote it.
    pub is_secret: bool,
}

impl Count {
    /// One where nothing is said; `None` where a function says it.
    pub fn written(node: Option<&Node>) -> Option<Self> {
        count_of(node).map(Self::from)
    }

    pub fn plus(self, other: Self) -> Self {
        let value = self.value.saturating_add(other.value);
        Self { value, is_secret: self.is_secret || other.is_secret }
    }
}

impl From<u64> for Count {
    fn from(value: u64) -> Self {
        Self { value, is_secret: false }
    }
}

impl fmt::Display for Count {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        if self.is_secret { out.write_str("(secret)") } else { self.value.fmt(out) }
    }
}
