//! Files and built-in profiles, and the graph of imports that leads from an entry file to them.

pub mod config;
mod configured;
mod digests;
mod file_states;
mod folder;
mod fragment;
mod graph;
mod guess;
mod inputs;
mod library;
mod load;
pub mod location;
mod ownership;
mod package;
mod packing;
mod project;
mod project_files;
mod store;
mod supply;
mod survey;

pub use file_states::FileStates;
pub use graph::{ImportGraph, ImportTarget, Unit, UnitOrigin, UnloadedImport};
pub use inputs::InputValue;
pub use project::Project;
pub use store::Workspace;
pub use supply::Supply;
pub use survey::{Contents, Survey};
