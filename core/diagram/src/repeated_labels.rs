//! Drops the labels that say no more than the style of their line.

use rustc_hash::FxHashMap;

use crate::model::{Diagram, DiagramEdge};
use crate::options::View;

/// A label only repeats if this many edges have it, and three in four of their family.
const MANY: usize = 16;

impl Diagram {
    /// The label to draw on each edge. A merged edge keeps its count.
    pub(crate) fn drawn_labels(&self) -> Vec<&str> {
        let (mut labels, mut families) = (FxHashMap::default(), FxHashMap::default());
        for edge in self.edges.iter().filter(|it| !it.relationships.is_empty()) {
            *labels.entry((edge.family, edge.count_and_name().1)).or_insert(0) += 1;
            *families.entry(edge.family).or_insert(0) += 1;
        }
        let repeats = |edge: &DiagramEdge| {
            let count = labels.get(&(edge.family, edge.count_and_name().1));
            edge.change.is_none()
                && count.is_some_and(|&it| it >= MANY && 4 * it >= 3 * families[&edge.family])
        };
        let drawn =
            self.edges.iter().map(|edge| match self.view == View::Topology && repeats(edge) {
                true => edge.count_and_name().0,
                false => edge.label.as_str(),
            });
        drawn.collect()
    }
}

impl DiagramEdge {
    /// The two parts of a label such as `3 × host`. The first may be empty.
    fn count_and_name(&self) -> (&str, &str) {
        match self.label.split_once("× ").filter(|_| self.relationships.len() > 1) {
            Some((count, name)) => (&self.label[..count.len() + '×'.len_utf8()], name),
            None => ("", &self.label),
        }
    }
}
