//! All that the server asks of the program that runs it.

use std::io::{self, Read};

use serde::Deserialize;
use toscope_model::workspace::Workspace;

use crate::place::Place;

/// A host that has to wait for something gives any error for now, and says that it
/// [is waiting](Self::is_waiting). The server then throws away what it has made, and does it again.
///
/// It tells [`Server::file_changed`](crate::Server::file_changed) of each change in a folder that it
/// was asked about.
pub trait Host {
    /// Its folders and regular files.
    fn list(&self, folder: &Place) -> io::Result<Vec<FolderEntry>>;

    /// What is no regular file gives an error.
    fn open(&self, file: &Place) -> io::Result<Box<dyn Read>>;

    /// What resolves the symbolic links in a path, and gives `None` where there is no such file.
    fn real_path(&self) -> Option<fn(&Place) -> Option<Place>>;

    /// The URI at which the editor can read a built-in file.
    fn show_built_in(&self, name: &str, text: &str) -> Option<String>;

    fn workspace(&self) -> Workspace {
        Workspace::new()
    }

    /// Whether it has lacked an answer since the last call of [`Server::work`](crate::Server::work).
    fn is_waiting(&self) -> bool {
        false
    }
}

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct FolderEntry {
    pub name: String,
    /// Of a symbolic link, this is about what it leads to.
    pub is_folder: bool,
    pub is_link: bool,
}
