//! Where a part of a topology is: in which analysis, and in which of its topologies.

use toscope_base::ItemPath;
use toscope_check::Analysis;
use toscope_model::topology::Topology;

#[derive(Clone, Copy)]
pub(super) struct Place<'a> {
    pub analysis: &'a Analysis,
    pub topology: &'a Topology,
    /// `None` for the entry file.
    pub file: Option<&'a str>,
}

impl Place<'_> {
    pub fn path(self, path: ItemPath) -> ItemPath {
        self.file.into_iter().fold(path, ItemPath::in_file)
    }
}
