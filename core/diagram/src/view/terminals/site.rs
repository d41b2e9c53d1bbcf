//! The place of one topology in a diagram.

use toscope_model::topology::Topology;

use crate::model::{Diagram, DiagramNode};
use crate::terminal::Terminal;

pub(in crate::view) struct Site<'a> {
    pub topology: &'a Topology,
    /// The index in the diagram of its first node.
    pub first: usize,
    /// That of the node that it stands in for.
    pub host: Option<usize>,
    /// The names of that node and of those around it.
    pub within: &'a [String],
}

impl Site<'_> {
    /// Its name, such as `inputs.port`, is not that of the node `port`.
    pub(super) fn add_terminal<'d>(
        &self,
        diagram: &'d mut Diagram,
        terminal: Terminal,
        name: &str,
    ) -> &'d mut DiagramNode {
        diagram.nodes.push_mut(DiagramNode {
            name: format!("{}.{name}", terminal.plural()),
            heading: Some(name.into()),
            subtitle: terminal.singular().into(),
            terminal: Some(terminal),
            host: self.host,
            within: self.within.to_vec(),
            ..DiagramNode::default()
        })
    }
}
