//! Splits long edges at dummy nodes, so that every segment goes from one row to the next.

use rustc_hash::FxHashMap;
use toscope_base::sort::LeanSort;

use super::layered_graph::{Chain, DOWN, Endpoint, LayeredGraph, Segment, UP, Vertex};
use crate::flat_graph::{FlatEdge, FlatGraph, Port};
use crate::geometry::Size;

/// Bounds the time that a drawing takes.
const MAX_VERTICES: usize = 80_000;
/// The rows that edges pass, counting a trunk once for each of its edges.
const MAX_STEPS: usize = 4_000_000;

const LARGE_BUNDLE: usize = 12;

/// How much it matters that a segment is straight.
mod weight {
    pub const BRANCH: i64 = 1;
    /// At the end of an edge where more edges meet the node, and some must bend anyway.
    pub const CROWDED: i64 = 3;
    pub const END: i64 = 6;
    pub const INNER: i64 = 12;
    pub const STUB: i64 = 16;
    pub const TRUNK: i64 = 32;
}

/// The segments that the edges of a bundle share, from the hub on.
struct Trunk {
    hub: Endpoint,
    /// The side of the hub that it leaves.
    away: usize,
    net: usize,
    segments: Vec<usize>,
}

impl LayeredGraph {
    pub fn new(graph: &FlatGraph, layers: &[usize]) -> Option<Self> {
        let last_row = 2 * layers.iter().max()? + 4;
        let row = |port: Port| 2 * layers[port.node] + 2;
        let span = |edge: &FlatEdge| edge.to.map_or(last_row, row) - edge.from.map_or(0, row);
        let (mut steps, mut passes) = (0usize, 0usize);
        for edge in &graph.edges {
            steps = steps.saturating_add(span(edge));
            passes = passes.saturating_add(if edge.bundle.is_some() { 1 } else { span(edge) });
        }
        if steps > MAX_STEPS || passes > MAX_VERTICES {
            return None;
        }
        let mut layered = Self {
            vertices: Vec::with_capacity(layers.len() + passes),
            nodes: layers.len(),
            segments: Vec::with_capacity(passes),
            rows: vec![Vec::new(); last_row + 1],
            chains: Vec::with_capacity(graph.edges.len()),
        };
        for (node, layer) in graph.nodes.iter().zip(layers) {
            layered.add_vertex(2 * layer + 2, node.size);
        }
        let mut ports = vec![[0; 2]; layers.len()];
        for edge in &graph.edges {
            edge.from.inspect(|port| ports[port.node][DOWN] += 1);
            edge.to.inspect(|port| ports[port.node][UP] += 1);
        }
        let degree = |port: Option<Port>, side: usize| port.map_or(0, |it| ports[it.node][side]);
        let mut trunks: FxHashMap<usize, Trunk> = FxHashMap::default();
        for edge in &graph.edges {
            let ends = [(edge.from, 0), (edge.to, last_row)];
            let label = edge.label.unwrap_or_default();
            let chain = if let Some(bundle) = edge.bundle {
                let away = if bundle.hub_is_above { DOWN } else { UP };
                let trunk = trunks.entry(bundle.id).or_insert_with(|| Trunk {
                    hub: layered.endpoint(ends[1 - away]),
                    away,
                    net: graph.edges.len() + bundle.id,
                    segments: Vec::new(),
                });
                let far = layered.endpoint(ends[away]);
                layered.add_branch(trunk, far, label)
            } else {
                let weights = if degree(edge.from, DOWN) > degree(edge.to, UP) {
                    [weight::CROWDED, weight::END]
                } else {
                    [weight::END, weight::CROWDED]
                };
                let ends = ends.map(|end| layered.endpoint(end));
                layered.add_single(ends, weights, label)
            };
            layered.chains.push(chain);
            if layered.vertices.len() > layers.len() + 2 * MAX_VERTICES {
                return None;
            }
        }
        layered.mark_unordered_branches(graph);
        Some(layered)
    }

    fn mark_unordered_branches(&mut self, graph: &FlatGraph) {
        let mut sizes: FxHashMap<usize, usize> = FxHashMap::default();
        let bundles = graph.edges.iter().filter_map(|edge| edge.bundle);
        bundles.for_each(|bundle| *sizes.entry(bundle.id).or_default() += 1);
        // Of large bundles: the node at the end of each branch, the bundle, and the branch.
        let branches = graph.edges.iter().zip(&self.chains).filter_map(|(edge, chain)| {
            let bundle = edge.bundle.filter(|bundle| sizes[&bundle.id] >= LARGE_BUNDLE)?;
            let (far, at) = if bundle.hub_is_above {
                (edge.to, chain.segments.len() - 2)
            } else {
                (edge.from, 1)
            };
            Some((far?.node, bundle.id, chain.segments[at]))
        });
        let mut branches: Vec<_> = branches.collect();
        branches.lean_sort();
        for of_node in branches.chunk_by(|a, b| a.0 == b.0) {
            let has_several = of_node.iter().any(|it| it.1 != of_node[0].1);
            of_node.iter().for_each(|it| self.segments[it.2].is_unordered = has_several);
        }
    }

    fn endpoint(&mut self, (port, open_row): (Option<Port>, usize)) -> Endpoint {
        match port {
            Some(Port { node, x, x_range }) => Endpoint { vertex: node, x, x_range },
            None => self.add_vertex(open_row, Size::default()),
        }
    }

    fn row(&self, endpoint: Endpoint) -> usize {
        self.vertices[endpoint.vertex].row
    }

    fn add_single(&mut self, [from, to]: [Endpoint; 2], weights: [i64; 2], label: Size) -> Chain {
        let (net, first) = (self.chains.len(), self.row(from) + 1);
        // Just below its node is where the labels of short edges crowd.
        let label_row = if first + 2 < self.row(to) { first + 2 } else { first };
        let mut chain = Chain { segments: Vec::new(), label: 0 };
        let mut last = from;
        for row in first..self.row(to) {
            let next = self.add_vertex(row, if row == label_row { label } else { Size::default() });
            let weight = if row == first { weights[UP] } else { weight::INNER };
            chain.segments.push(self.add_segment(last, next, net, weight));
            chain.label = if row == label_row { next.vertex } else { chain.label };
            last = next;
        }
        chain.segments.push(self.add_segment(last, to, net, weights[DOWN]));
        chain
    }

    /// An edge that follows a trunk, and leaves it just before its `far` end.
    fn add_branch(&mut self, trunk: &mut Trunk, far: Endpoint, label: Size) -> Chain {
        let Trunk { hub, away, net, .. } = *trunk;
        let (hub_row, length) = (self.row(hub), self.row(hub).abs_diff(self.row(far)) - 2);
        let row_at = |steps: usize| if away == DOWN { hub_row + steps } else { hub_row - steps };
        let tip = |layered: &Self, segments: &[usize]| {
            segments.last().map_or(hub, |&last| layered.segments[last].ends[away])
        };
        while trunk.segments.len() < length {
            let next = self.add_vertex(row_at(trunk.segments.len() + 1), Size::default());
            let segment = self.add_segment(tip(self, &trunk.segments), next, net, weight::TRUNK);
            trunk.segments.push(segment);
        }
        let mut segments = trunk.segments[..length].to_vec();
        let label = self.add_vertex(row_at(length + 1), label);
        let branch = self.add_segment(tip(self, &segments), label, net, weight::BRANCH);
        self.segments[branch].is_branch = true;
        segments.push(branch);
        segments.push(self.add_segment(label, far, self.chains.len(), weight::STUB));
        if away == UP {
            segments.reverse();
        }
        Chain { segments, label: label.vertex }
    }

    /// Gives the endpoint at its middle.
    fn add_vertex(&mut self, row: usize, size: Size) -> Endpoint {
        let (vertex, position) = (self.vertices.len(), self.rows[row].len());
        self.rows[row].push(vertex);
        self.vertices.push(Vertex { row, position, size, ..Vertex::default() });
        Endpoint { vertex, x: (size.width / 2.0).round(), x_range: None }
    }

    fn add_segment(&mut self, a: Endpoint, b: Endpoint, net: usize, weight: i64) -> usize {
        let ends = if self.row(a) < self.row(b) { [a, b] } else { [b, a] };
        self.vertices[ends[UP].vertex].segments[DOWN].push(self.segments.len());
        self.vertices[ends[DOWN].vertex].segments[UP].push(self.segments.len());
        self.segments.push(Segment { ends, net, weight, is_branch: false, is_unordered: false });
        self.segments.len() - 1
    }
}
