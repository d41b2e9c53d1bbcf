//! `toscope.toml`: what a repository says of how it is to be checked and drawn.

mod globs;
mod import_map;
mod levels;
mod read;
mod read_views;
mod reader;
mod settings;
mod state;
mod statements;
mod view;
mod write;

pub use import_map::{LeavesFolder, Mapping};
pub use levels::{Level, Levels, is_adjustable};
pub use settings::{Config, FILE_NAME};
pub(super) use state::Configs;
pub use view::{KEY_SEPARATOR, Layer, Mention, Mentioned, NamedView};
pub use write::with_mapping;
