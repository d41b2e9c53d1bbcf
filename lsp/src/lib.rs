//! The language server: carries the Language Server Protocol to the core and back.
//!
//! It knows no TOSCA, and has no thread, no clock and no I/O. A host hands it messages, lets it
//! [work](Server::work) and sends what it has to say, so the CLI and the WebAssembly run one server.

mod capabilities;
mod editor;
mod folder;
mod host;
mod markup;
mod place;
mod positions;
mod project;
mod publish;
mod requests;
mod server;
mod translator;

pub use host::{FolderEntry, Host};
pub use place::Place;
pub use server::{Next, Server};
