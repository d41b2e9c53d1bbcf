//! SOL001's own rules, the names that its policies use, and the totals of a flavour.

mod limits;
mod mistakes;
mod names;
mod totals;
