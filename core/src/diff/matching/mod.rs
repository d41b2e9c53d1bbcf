//! Which term of one side stands for which of the other, and whether two mean the same.

mod alignment;
mod equality;
mod leaves;
mod symbols;

pub(super) use alignment::align;
pub(super) use equality::{counterpart, lacking, same};
pub(super) use leaves::{Visitor, mix, name_hash, visit, visit_value};
pub(super) use symbols::{Renames, Symbols};
