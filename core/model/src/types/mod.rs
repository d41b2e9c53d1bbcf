//! Names to types, with inheritance and refinement resolved once.

mod amount;
mod built_in;
mod cloudify;
mod derive;
mod gaps;
mod id;
mod imported;
mod member;
mod member_table;
mod names;
mod namespace;
mod open_questions;
mod patched;
mod primitive;
mod refine;
mod resolved;
mod scale;
mod schema;
mod scopes;
mod short_name;
mod table;

pub use amount::Amount;
pub use id::TypeId;
pub use member::{Capability, Interface, Operation, Property, RelationshipMembers, Requirement};
pub use member_table::Members;
pub use open_questions::Sought;
pub use primitive::{Primitive, Quantity};
pub use resolved::Type;
pub use scale::Scale;
pub use schema::Schema;
pub use short_name::short_name;
pub use table::{ImportedTypes, Types};
