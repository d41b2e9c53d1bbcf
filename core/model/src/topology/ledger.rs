//! What relationships have taken from the properties of capabilities.

use rustc_hash::FxHashMap;
use toscope_yaml::Name;

use crate::types::Amount;

/// By the node, its capability and the property.
pub(super) type Ledger = FxHashMap<(usize, Name, Name), Taken>;

#[derive(Clone, Default)]
pub(super) struct Taken {
    pub amount: Amount,
    /// More may be taken, by amounts or counts that only a deployment has.
    pub is_partial: bool,
}
