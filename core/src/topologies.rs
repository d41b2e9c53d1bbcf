//! The topologies of a package, by name.

use toscope_check::NamedTopology;

/// Names one of the [topologies](crate::Analysis::topologies) of an analysis.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct TopologyFile<'a> {
    /// The id of its flavour, or `file` if it has none or shares it. No two have the same.
    pub name: &'a str,
    /// The path of its file in the package, or else from the folder of the entry file.
    pub file: &'a str,
}

impl<'a> TopologyFile<'a> {
    pub(crate) fn of(named: NamedTopology<'a>) -> Self {
        Self { name: named.name, file: named.path }
    }
}
