//! The web app and the element: a page that edits and draws, and a worker that asks the core.
//!
//! Only [`page`] needs a browser. The rest is plain Rust, and is tested natively.

pub mod field_order;
pub mod glue;
pub mod on_demand;
pub mod package;
#[cfg(target_arch = "wasm32")]
pub mod page;
pub mod picture;
pub mod problem_rows;
pub mod project;
pub mod protocol;
pub mod rebase;
pub mod scheduler;
pub mod table_copy;
pub mod viewport;
pub mod worker;
