//! A change, as far as a picture needs to know it.

use toscope_base::ItemPath;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Difference {
    /// What it is about on the old side. `None` for an addition.
    pub old: Option<ItemPath>,
    /// `None` for a removal.
    pub new: Option<ItemPath>,
    /// Whether those two are one item under two names.
    pub is_rename: bool,
    /// The nodes of the new side that get another value by it.
    pub reaches: Vec<ItemPath>,
    /// One line for a tooltip.
    pub text: String,
}
