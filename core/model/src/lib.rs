//! What files mean together: archives, imports, types, values and the topology.
//!
//! It does no I/O, and knows nothing of edits, diagrams or editors. In the order `encoding`,
//! `archive`, `workspace`, `types`, `value`, `topology`, `nfv`, a module uses only those before it.
//! Once built, types and topologies change no answer: what evaluation spends is counted in the
//! caller's [`EvalBudget`](value::EvalBudget).

pub mod archive;
pub mod encoding;
pub mod family;
mod new_value;
pub mod nfv;
pub mod outline;
pub mod topology;
pub mod types;
pub mod value;
pub mod workspace;

pub use new_value::NewValue;
pub use workspace::config;
