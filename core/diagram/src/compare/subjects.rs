//! Finds the shapes of one side that each difference is about.

use rustc_hash::FxHashMap;
use toscope_base::{ItemKind, ItemPath, Segment};
use toscope_check::Analysis;

use super::difference::Difference;
use crate::model::{Diagram, Part};
use crate::options::ViewOptions;
use crate::view::substitutes::outermost;

/// A diagram, and the numbers of the differences of each of its shapes.
pub(super) struct Side {
    pub diagram: Diagram,
    pub of_nodes: Vec<Vec<u32>>,
    /// By node: those elsewhere that give it another value.
    pub reaching: Vec<Vec<u32>>,
    pub of_edges: Vec<Vec<u32>>,
    pub of_overlays: Vec<Vec<u32>>,
}

type Shapes = FxHashMap<ItemPath, Vec<usize>>;

impl Side {
    pub fn new(
        analysis: &Analysis,
        options: &ViewOptions,
        diagram: Diagram,
        differences: &[Difference],
        is_old: bool,
    ) -> Self {
        let (nodes, edges, overlays) = index(&diagram);
        let mut this = Self {
            of_nodes: vec![Vec::new(); diagram.nodes.len()],
            reaching: vec![Vec::new(); diagram.nodes.len()],
            of_edges: vec![Vec::new(); diagram.edges.len()],
            of_overlays: vec![Vec::new(); diagram.overlays.len()],
            diagram,
        };
        let id = |path| Self::id(analysis, options, path);
        for (difference, number) in differences.iter().zip(0..) {
            let note = |lists: &mut [Vec<u32>], shapes: &[usize]| {
                shapes.iter().for_each(|&at| lists[at].push(number));
            };
            for node in difference.reaches.iter().filter(|_| !is_old) {
                nodes.get(&id(node)).inspect(|it| note(&mut this.reaching, it));
            }
            let path = if is_old { &difference.old } else { &difference.new };
            let Some(path) = path.as_ref().map(id) else { continue };
            let is_numbered = matches!(path.segments().get(2), Some(Segment::Assignment(_)));
            let mut around = [2, 1, 0].into_iter().map(|length| path.truncated(length));
            if let Some(shapes) = edges.get(&path.truncated(if is_numbered { 3 } else { 2 })) {
                note(&mut this.of_edges, shapes);
            } else if let Some(shapes) = overlays.get(&path.truncated(1)) {
                note(&mut this.of_overlays, shapes);
            } else if let Some(shapes) = around.find_map(|it| nodes.get(&it)) {
                note(&mut this.of_nodes, shapes);
            }
        }
        this
    }

    /// `path` as the shapes have it: only what lies in a substitute names its file.
    pub fn id(analysis: &Analysis, options: &ViewOptions, path: &ItemPath) -> ItemPath {
        let file = path.file().unwrap_or(analysis.entry().path());
        let is_type = matches!(path.top_level(), Some((ItemKind::Type(_), _)));
        let id = ItemPath::entry_file().join(path.segments());
        if is_type || file == outermost(analysis, options).file { id } else { id.in_file(file) }
    }
}

/// A substituted node also stands for its substitute's file, and an edge for its requirement.
fn index(diagram: &Diagram) -> (Shapes, Shapes, Shapes) {
    let (mut nodes, mut edges, mut overlays) = <(Shapes, Shapes, Shapes)>::default();
    for (at, node) in diagram.nodes.iter().enumerate().filter(|it| it.1.part != Part::Exposure) {
        let is_open = node.hidden_nodes.is_empty();
        let file = node.substitute.as_deref().filter(|_| is_open);
        for id in
            node.id.clone().into_iter().chain(file.map(|it| ItemPath::entry_file().in_file(it)))
        {
            nodes.entry(id).or_default().push(at);
        }
    }
    for (at, edge) in diagram.edges.iter().enumerate() {
        for id in edge.relationships.iter().flat_map(|it| [it.clone(), it.truncated(2)]) {
            edges.entry(id).or_default().push(at);
        }
    }
    for (at, overlay) in diagram.overlays.iter().enumerate() {
        overlays.entry(overlay.id.clone()).or_default().push(at);
    }
    (nodes, edges, overlays)
}
