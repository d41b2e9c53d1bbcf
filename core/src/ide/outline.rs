//! Where each node and relationship stands in the text.

use serde::{Deserialize, Serialize};

use crate::selection::Selection;
use crate::source::Span;
use crate::topology::Topology;

/// The text of one node template or requirement assignment, from its name to its last value.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct OutlineItem {
    pub selection: Selection,
    pub span: Span,
}

/// Each node, followed by those of its requirement assignments that stand in its own text.
pub(crate) fn outline(topology: &Topology) -> Vec<OutlineItem> {
    let mut items = Vec::with_capacity(topology.nodes.len() + topology.relationships.len());
    for (index, node) in topology.nodes.iter().enumerate() {
        items.push(OutlineItem { selection: node.selection(), span: node.template.span });
        for relationship in topology.relationships_of(index) {
            let span = topology.assignment(relationship).span;
            if node.template.span.contains(span) {
                items.push(OutlineItem { selection: topology.selection(relationship), span });
            }
        }
    }
    items
}
