//! Follows a rename in the keys of boxes, which have the names of the substituted nodes around.

use toscope_diagram::KEY_SEPARATOR;

use super::Picture;
use crate::protocol::Renamed;

/// A rename of a node, and where in a picture that node is.
pub struct KeyRename<'a> {
    renamed: &'a Renamed,
    /// For each copy of its topology, what the keys there start with.
    prefixes: Vec<String>,
}

impl<'a> KeyRename<'a> {
    /// For the pictures of the file that has the node.
    pub fn outermost(renamed: &'a Renamed) -> Self {
        Self { renamed, prefixes: vec![String::new()] }
    }

    /// For a picture that has `file`, and with it the node, as a substitute.
    pub fn inside(renamed: &'a Renamed, file: &str, picture: &Picture) -> Self {
        let nodes = picture.scene().nodes.iter();
        let hosts = nodes.filter(|node| node.substitute.as_deref() == Some(file));
        Self { renamed, prefixes: hosts.map(|it| format!("{}{KEY_SEPARATOR}", it.key())).collect() }
    }

    pub fn apply(&self, key: &mut String) {
        let Some(prefix) = self.prefixes.iter().find(|it| key.starts_with(*it)) else { return };
        let rest = &key[prefix.len()..];
        let mut name = rest.split(KEY_SEPARATOR).next().unwrap_or(rest).to_owned();
        let place = prefix.len()..prefix.len() + name.len();
        self.renamed.apply(&mut name);
        key.replace_range(place, &name);
    }
}
