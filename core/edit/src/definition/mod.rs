//! The definitions in the text of a type: where each stands, what it means and what it inherits.

mod constraints;
mod grammar;
mod home;
mod meaning;
mod place;
mod spelling;

pub use constraints::WrittenConstraint;
pub(crate) use constraints::operand_schema;
pub use grammar::is_in_type;
pub(crate) use grammar::{head_keyname, part_kind};
pub(crate) use home::home_of;
pub use home::{type_at, why_types_are_fixed};
pub use meaning::Meaning;
pub use place::Definition;
pub use spelling::{can_name, nameable_types};
pub(crate) use spelling::{lookup, spell, spell_given};
