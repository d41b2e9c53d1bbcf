//! Follows the imports of an entry file, and gives the graph of all that it draws on.

mod cloudify;
mod config;
mod digests;
mod import_path;
mod imports;
mod inputs;
mod loader;
mod package;
mod parents;
mod profiles;
mod project;
mod stand_in_notes;
mod stand_ins;
mod steps;
mod substitutes;
mod waiting;
