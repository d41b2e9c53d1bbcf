//! What Mermaid and DOT have in common: the order of nested nodes, and their labels.

use crate::model::{Diagram, DiagramNode};
use crate::text::printable;

/// The parsers of both languages recurse, so deeper hosted nodes are listed side by side.
const MAX_DEPTH: usize = 32;
/// Graphviz refuses a string of 16 KB.
const MAX_LETTERS: usize = 500;

/// A step of the walk through hosts and hosted nodes.
pub(super) enum Visit {
    Leaf(usize),
    Enter(usize),
    Leave,
}

impl Diagram {
    /// Each step with its depth.
    pub(super) fn walk(&self) -> Vec<(Visit, usize)> {
        let outside = self.nodes.len();
        let mut hosted = vec![Vec::new(); outside + 1];
        for (index, node) in self.nodes.iter().enumerate().rev() {
            hosted[node.host.map_or(outside, |host| host.min(outside))].push(index);
        }
        let mut pending: Vec<_> = hosted[outside].iter().map(|&it| (Visit::Leaf(it), 0)).collect();
        let mut visits = Vec::new();
        while let Some((mut visit, depth)) = pending.pop() {
            if let Visit::Leaf(node) = visit {
                let opens = !hosted[node].is_empty() && depth < MAX_DEPTH;
                if opens {
                    visit = Visit::Enter(node);
                    pending.push((Visit::Leave, depth));
                }
                let inner = depth + usize::from(opens);
                pending.extend(
                    hosted[node].iter().map(|&hosted_node| (Visit::Leaf(hosted_node), inner)),
                );
            }
            visits.push((visit, depth));
        }
        visits
    }
}

/// The two lines of a node's label; the second may be empty.
pub(super) fn label(node: &DiagramNode) -> [String; 2] {
    let facts = node.facts.iter().map(|fact| format!(" · {fact}"));
    let shown = node.topologies.iter().filter(|it| it.is_shown);
    let facts = facts.chain(shown.map(|it| format!(" · {}", it.label)));
    [
        plain(node.alias().unwrap_or(&node.name)),
        plain(&(node.base_subtitle() + &facts.collect::<String>())),
    ]
}

pub(super) fn plain(text: &str) -> String {
    printable(text).chars().take(MAX_LETTERS).collect()
}
