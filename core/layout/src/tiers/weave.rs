//! Makes the mesh of a graph whose blocks have layers.

use rustc_hash::FxHashMap;
use toscope_base::sort::LeanSort;

use super::mesh::{DOWN, Mesh, Path, Pin, Segment, UP, Vertex};
use crate::flat::{Graph, Link, Port};
use crate::geometry::Size;

/// Bounds the time that a drawing takes.
const MAX_VERTICES: usize = 80_000;
/// The tiers that links pass, counting a trunk once for each of its links.
const MAX_STEPS: usize = 4_000_000;

const LARGE_BUNDLE: usize = 12;

/// How much it matters that a segment is straight.
mod weight {
    pub const BRANCH: i64 = 1;
    /// At the end of a link where more links meet the block, and some must bend anyway.
    pub const CROWDED: i64 = 3;
    pub const END: i64 = 6;
    pub const INNER: i64 = 12;
    pub const STUB: i64 = 16;
    pub const TRUNK: i64 = 32;
}

/// The segments that the links of a bundle share, from the hub on.
struct Trunk {
    hub: Pin,
    /// The side of the hub that it leaves.
    away: usize,
    wire: usize,
    segments: Vec<usize>,
}

impl Mesh {
    pub fn new(graph: &Graph, layers: &[usize]) -> Option<Self> {
        let last_tier = 2 * layers.iter().max()? + 4;
        let tier = |port: Port| 2 * layers[port.block] + 2;
        let span = |link: &Link| link.to.map_or(last_tier, tier) - link.from.map_or(0, tier);
        let (mut steps, mut passes) = (0usize, 0usize);
        for link in &graph.links {
            steps = steps.saturating_add(span(link));
            passes = passes.saturating_add(if link.bundle.is_some() { 1 } else { span(link) });
        }
        if steps > MAX_STEPS || passes > MAX_VERTICES {
            return None;
        }
        let mut mesh = Self {
            vertices: Vec::with_capacity(layers.len() + passes),
            blocks: layers.len(),
            segments: Vec::with_capacity(passes),
            tiers: vec![Vec::new(); last_tier + 1],
            paths: Vec::with_capacity(graph.links.len()),
        };
        for (block, layer) in graph.blocks.iter().zip(layers) {
            mesh.add_vertex(2 * layer + 2, block.size);
        }
        let mut ports = vec![[0; 2]; layers.len()];
        for link in &graph.links {
            link.from.inspect(|port| ports[port.block][DOWN] += 1);
            link.to.inspect(|port| ports[port.block][UP] += 1);
        }
        let crowd = |port: Option<Port>, side: usize| port.map_or(0, |it| ports[it.block][side]);
        let mut trunks: FxHashMap<usize, Trunk> = FxHashMap::default();
        for link in &graph.links {
            let ends = [(link.from, 0), (link.to, last_tier)];
            let label = link.label.unwrap_or_default();
            let path = if let Some(bundle) = link.bundle {
                let away = if bundle.hub_is_above { DOWN } else { UP };
                let trunk = trunks.entry(bundle.id).or_insert_with(|| Trunk {
                    hub: mesh.pin(ends[1 - away]),
                    away,
                    wire: graph.links.len() + bundle.id,
                    segments: Vec::new(),
                });
                let far = mesh.pin(ends[away]);
                mesh.add_branch(trunk, far, label)
            } else {
                let weights = if crowd(link.from, DOWN) > crowd(link.to, UP) {
                    [weight::CROWDED, weight::END]
                } else {
                    [weight::END, weight::CROWDED]
                };
                let ends = ends.map(|end| mesh.pin(end));
                mesh.add_single(ends, weights, label)
            };
            mesh.paths.push(path);
            if mesh.vertices.len() > layers.len() + 2 * MAX_VERTICES {
                return None;
            }
        }
        mesh.loosen_branches(graph);
        Some(mesh)
    }

    fn loosen_branches(&mut self, graph: &Graph) {
        let mut sizes: FxHashMap<usize, usize> = FxHashMap::default();
        let bundles = graph.links.iter().filter_map(|link| link.bundle);
        bundles.for_each(|bundle| *sizes.entry(bundle.id).or_default() += 1);
        // Of large bundles: the block at the end of each branch, the bundle, and the branch.
        let branches = graph.links.iter().zip(&self.paths).filter_map(|(link, path)| {
            let bundle = link.bundle.filter(|bundle| sizes[&bundle.id] >= LARGE_BUNDLE)?;
            let (far, at) = if bundle.hub_is_above {
                (link.to, path.segments.len() - 2)
            } else {
                (link.from, 1)
            };
            Some((far?.block, bundle.id, path.segments[at]))
        });
        let mut branches: Vec<_> = branches.collect();
        branches.lean_sort();
        for of_block in branches.chunk_by(|a, b| a.0 == b.0) {
            let has_several = of_block.iter().any(|it| it.1 != of_block[0].1);
            of_block.iter().for_each(|it| self.segments[it.2].is_loose = has_several);
        }
    }

    fn pin(&mut self, (port, open_tier): (Option<Port>, usize)) -> Pin {
        match port {
            Some(Port { block, x, slides }) => Pin { vertex: block, x, slides },
            None => self.add_vertex(open_tier, Size::default()),
        }
    }

    fn tier(&self, pin: Pin) -> usize {
        self.vertices[pin.vertex].tier
    }

    fn add_single(&mut self, [from, to]: [Pin; 2], weights: [i64; 2], label: Size) -> Path {
        let (wire, first) = (self.paths.len(), self.tier(from) + 1);
        // Just below its block is where the labels of short links crowd.
        let label_tier = if first + 2 < self.tier(to) { first + 2 } else { first };
        let mut path = Path { segments: Vec::new(), label: 0 };
        let mut last = from;
        for tier in first..self.tier(to) {
            let next =
                self.add_vertex(tier, if tier == label_tier { label } else { Size::default() });
            let weight = if tier == first { weights[UP] } else { weight::INNER };
            path.segments.push(self.add_segment(last, next, wire, weight));
            path.label = if tier == label_tier { next.vertex } else { path.label };
            last = next;
        }
        path.segments.push(self.add_segment(last, to, wire, weights[DOWN]));
        path
    }

    /// A link that follows a trunk, and leaves it just before its `far` end.
    fn add_branch(&mut self, trunk: &mut Trunk, far: Pin, label: Size) -> Path {
        let Trunk { hub, away, wire, .. } = *trunk;
        let (hub_tier, length) = (self.tier(hub), self.tier(hub).abs_diff(self.tier(far)) - 2);
        let tier_at = |steps: usize| if away == DOWN { hub_tier + steps } else { hub_tier - steps };
        let tip = |mesh: &Self, segments: &[usize]| {
            segments.last().map_or(hub, |&last| mesh.segments[last].ends[away])
        };
        while trunk.segments.len() < length {
            let next = self.add_vertex(tier_at(trunk.segments.len() + 1), Size::default());
            let segment = self.add_segment(tip(self, &trunk.segments), next, wire, weight::TRUNK);
            trunk.segments.push(segment);
        }
        let mut segments = trunk.segments[..length].to_vec();
        let label = self.add_vertex(tier_at(length + 1), label);
        let branch = self.add_segment(tip(self, &segments), label, wire, weight::BRANCH);
        self.segments[branch].is_branch = true;
        segments.push(branch);
        segments.push(self.add_segment(label, far, self.paths.len(), weight::STUB));
        if away == UP {
            segments.reverse();
        }
        Path { segments, label: label.vertex }
    }

    /// Gives the pin at its middle.
    fn add_vertex(&mut self, tier: usize, size: Size) -> Pin {
        let (vertex, position) = (self.vertices.len(), self.tiers[tier].len());
        self.tiers[tier].push(vertex);
        self.vertices.push(Vertex { tier, position, size, ..Vertex::default() });
        Pin { vertex, x: (size.width / 2.0).round(), slides: None }
    }

    fn add_segment(&mut self, a: Pin, b: Pin, wire: usize, weight: i64) -> usize {
        let ends = if self.tier(a) < self.tier(b) { [a, b] } else { [b, a] };
        self.vertices[ends[UP].vertex].segments[DOWN].push(self.segments.len());
        self.vertices[ends[DOWN].vertex].segments[UP].push(self.segments.len());
        self.segments.push(Segment { ends, wire, weight, is_branch: false, is_loose: false });
        self.segments.len() - 1
    }
}
