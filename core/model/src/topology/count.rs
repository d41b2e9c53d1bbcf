//! How many nodes a template stands for, and how many relationships an assignment (2.0, chapter 14).

use std::ops::Range;

use toscope_yaml::{Node, integer_value};

use super::{Relationship, Topology};

/// One where nothing is said; `None` where a function says it.
pub fn count_of(written: Option<&Node>) -> Option<u64> {
    written.map_or(Some(1), |node| integer_value(node.text()?)?.try_into().ok())
}

impl Topology {
    pub fn count(&self, node: usize) -> Option<u64> {
        count_of(self.nodes[node].template.count.as_ref())
    }

    /// The indices, among all those of its requirement, of the relationships that it stands for.
    pub fn indices(&self, relationship: &Relationship) -> Option<Range<u64>> {
        let (first, count) =
            (relationship.preceding?, count_of(self.assignment(relationship).count.as_ref())?);
        Some(first..first.saturating_add(count))
    }
}
