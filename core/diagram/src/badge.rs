//! Counts the problems of each node and edge of a scene.

use rustc_hash::FxHashMap;
use toscope_base::ItemPath;
use toscope_base::diagnostic::Severity;

use crate::scene::Scene;

/// The badge of each node and edge that has problems, by their indices in the scene.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Badges {
    nodes: Vec<Option<Badge>>,
    edges: Vec<Option<Badge>>,
}

impl Badges {
    /// Those of what `scene` hides from afar go to the host that hides it, or its source.
    pub fn folded(&self, scene: &Scene) -> Self {
        let mut folded = self.clone();
        let nodes = scene.nodes.iter().zip(&self.nodes).enumerate();
        let nodes = nodes.filter(|(_, (node, _))| node.is_hidden()).map(|(at, it)| (at, it.1));
        let edges = scene.edges.iter().zip(&self.edges).filter(|it| it.0.is_hidden());
        for (node, badge) in nodes.chain(edges.map(|(edge, badge)| (edge.ends.0, badge))) {
            if let Some(Badge { errors, warnings }) = badge {
                let sum = folded.nodes[scene.shown_node(node)].get_or_insert_default();
                (sum.errors, sum.warnings) = (sum.errors + errors, sum.warnings + warnings);
            }
        }
        folded
    }

    pub fn of_node(&self, index: usize) -> Option<Badge> {
        *self.nodes.get(index)?
    }

    pub fn of_edge(&self, index: usize) -> Option<Badge> {
        *self.edges.get(index)?
    }
}

/// The errors and warnings of one node or edge.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Badge {
    pub errors: u32,
    pub warnings: u32,
}

impl Scene {
    /// Puts each error and warning on its subject. That of a relationship with no arrow, such as
    /// hosting, goes on its source, and that of a hidden node on the host that hides it.
    pub fn badges<'a>(
        &self,
        problems: impl IntoIterator<Item = (&'a ItemPath, Severity)>,
    ) -> Badges {
        let mut problems = problems.into_iter().filter(|it| it.1 != Severity::Info).peekable();
        if problems.peek().is_none() {
            return Badges::default();
        }
        // The copies of one substitute share their problems.
        let mut templates = FxHashMap::<_, Vec<usize>>::default();
        let mut boxes = FxHashMap::<_, Vec<usize>>::default();
        for (at, node) in self.nodes.iter().enumerate() {
            let Some(id) = &node.id else { continue };
            if id.as_node().is_none() {
                boxes.entry(id).or_default().push(at);
                continue;
            }
            let ids = node.hidden_ids.iter().chain([id]);
            let ids = ids.filter_map(|it| Some((it.file(), it.as_node()?)));
            for template in ids.chain(node.hidden_nodes.iter().map(|it| (None, it.as_str()))) {
                let places = templates.entry(template).or_default();
                places.extend((places.last() != Some(&at)).then_some(at));
            }
        }
        let mut edges = FxHashMap::<_, Vec<usize>>::default();
        for (at, edge) in self.edges.iter().enumerate() {
            edge.relationships.iter().for_each(|id| edges.entry(id).or_default().push(at));
        }
        let mut badges =
            Badges { nodes: vec![None; self.nodes.len()], edges: vec![None; self.edges.len()] };
        for (subject, severity) in problems {
            let nodes = match subject.enclosing_node() {
                Some(name) => templates.get(&(subject.file(), name)),
                None => boxes.get(subject),
            };
            let (all, places) = match (edges.get(subject), nodes) {
                (Some(edges), _) => (&mut badges.edges, edges),
                (None, Some(nodes)) => (&mut badges.nodes, nodes),
                (None, None) => continue,
            };
            for &at in places {
                let badge = all[at].get_or_insert_default();
                if severity == Severity::Error {
                    badge.errors += 1;
                } else {
                    badge.warnings += 1;
                }
            }
        }
        badges
    }
}

impl Badge {
    /// The class for the `<g>` of its node or edge.
    pub(crate) fn class(self) -> &'static str {
        if self.errors > 0 { "has-error" } else { "has-warning" }
    }

    /// Path data around the origin: a disc for errors and a triangle for warnings, so that colour
    /// is not all that tells them apart.
    pub(crate) fn shape(self) -> &'static str {
        if self.errors > 0 {
            "M-9 0a9 9 0 0 1 18 0a9 9 0 0 1-18 0z"
        } else {
            "M-2.2-10.2a2.5 2.5 0 0 1 4.4 0l8.2 14a2.5 2.5 0 0 1-2.2 3.7h-16.4a2.5 2.5 0 0 1-2.2-3.7z"
        }
    }

    /// The number of its most severe problems, or `!` when that takes more than one digit.
    pub(crate) fn text(self) -> String {
        match if self.errors > 0 { self.errors } else { self.warnings } {
            count @ ..=9 => count.to_string(),
            _ => "!".into(),
        }
    }

    /// Such as `1 error, 2 warnings`.
    pub(crate) fn description(self) -> String {
        let counts = [(self.errors, "error"), (self.warnings, "warning")];
        let parts = counts
            .into_iter()
            .filter(|&(count, _)| count > 0)
            .map(|(count, word)| format!("{count} {word}{}", if count == 1 { "" } else { "s" }));
        parts.collect::<Vec<_>>().join(", ")
    }
}
