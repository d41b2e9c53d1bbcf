//! A workspace folder, or a file that lies in none, as the core sees it.

mod files;
mod findings;
mod package;
mod reads;
mod roots;
mod search;
mod state;
mod tree;

pub use files::Files;
pub use reads::sources_in;
pub use search::{is_config, is_meta};
pub use state::{Folder, config_folder};
