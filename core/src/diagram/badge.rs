//! Counts the problems of each node and edge of a scene.

use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use super::scene::Scene;
use crate::diagnostic::{Diagnostic, Severity};
use crate::selection::Selection;

/// The badge of each node and edge that has problems, by their indices in the scene.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Badges {
    pub nodes: Vec<Option<Badge>>,
    pub edges: Vec<Option<Badge>>,
}

/// The errors and warnings of one node or edge.
///
/// ```text
/// <g class="dg-badge" transform="translate({badge.x} {badge.y})">
///   <path d={shape()}/>
///   <text y={BASELINE}>{text()}</text>
/// </g>
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Badge {
    pub errors: u32,
    pub warnings: u32,
}

impl Scene {
    /// Puts each error and warning on its subject. That of a relationship with no arrow, such as
    /// hosting, goes on its source.
    pub fn badges(&self, diagnostics: &[Diagnostic]) -> Badges {
        let nodes: FxHashMap<&str, usize> =
            self.nodes.iter().enumerate().map(|(at, node)| (node.name.as_str(), at)).collect();
        let edges: FxHashMap<&Selection, usize> =
            self.edges.iter().enumerate().map(|(at, edge)| (&edge.id, at)).collect();
        let mut badges =
            Badges { nodes: vec![None; self.nodes.len()], edges: vec![None; self.edges.len()] };
        for diagnostic in diagnostics.iter().filter(|it| it.severity != Severity::Info) {
            let Some(subject) = &diagnostic.subject else { continue };
            let (Selection::Node { name } | Selection::Relationship { source: name, .. }) = subject
            else {
                continue;
            };
            let slot = match (edges.get(subject), nodes.get(name.as_str())) {
                (Some(&edge), _) => &mut badges.edges[edge],
                (None, Some(&node)) => &mut badges.nodes[node],
                (None, None) => continue,
            };
            let badge = slot.get_or_insert_default();
            if diagnostic.severity == Severity::Error {
                badge.errors += 1;
            } else {
                badge.warnings += 1;
            }
        }
        badges
    }
}

impl Badge {
    pub const BASELINE: f64 = 4.0;

    /// The class for the `<g>` of its node or edge.
    pub fn class(self) -> &'static str {
        if self.errors > 0 { "has-error" } else { "has-warning" }
    }

    /// Path data around the origin: a disc for errors and a triangle for warnings, so that colour
    /// is not all that tells them apart.
    pub fn shape(self) -> &'static str {
        if self.errors > 0 {
            "M-9 0a9 9 0 0 1 18 0a9 9 0 0 1-18 0z"
        } else {
            "M-2.2-10.2a2.5 2.5 0 0 1 4.4 0l8.2 14a2.5 2.5 0 0 1-2.2 3.7h-16.4a2.5 2.5 0 0 1-2.2-3.7z"
        }
    }

    /// The number of its gravest problems, or `!` when that takes more than one digit.
    pub fn text(self) -> String {
        match if self.errors > 0 { self.errors } else { self.warnings } {
            count @ ..=9 => count.to_string(),
            _ => "!".into(),
        }
    }

    /// Such as `1 error, 2 warnings`.
    pub fn description(self) -> String {
        let counts = [(self.errors, "error"), (self.warnings, "warning")];
        let parts = counts
            .into_iter()
            .filter(|&(count, _)| count > 0)
            .map(|(count, word)| format!("{count} {word}{}", if count == 1 { "" } else { "s" }));
        parts.collect::<Vec<_>>().join(", ")
    }
}
