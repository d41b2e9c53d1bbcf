//! Templates to nodes and relationships.

mod build;
mod candidate;
mod copy;
mod count;
mod describe;
mod expansion_budget;
mod filter;
mod graph;
mod hosting;
mod input_use;
mod lifecycle;
mod lookup;
mod matching;
mod order;
mod property_path;
mod relate;
mod resolver;
mod scope;
mod substitution;
mod tosca_path;
mod type_names;
mod value_cycles;

pub use count::count_of;
pub use graph::{OpenReason, Relationship, Target, Topology, TopologyNode};
pub use lookup::{Lookup, PathError, PathErrorKind};
pub use matching::Mismatch;
pub use order::{DeploymentStage, cycles};
pub use resolver::TopologyResolver;
pub use scope::{Entity, Scope};
pub use tosca_path::PathEnd;
pub use type_names::{full_type_name, named_type, template_type};
pub use value_cycles::DependentValue;
