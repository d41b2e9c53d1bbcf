//! Draws a flat graph with ELK Layered. Nothing else knows that library.

use std::panic::catch_unwind;

use ferrigura_elk::json::{JsonEdge, JsonLabel, JsonNode, JsonPort, LayoutOptions};

use super::flat::{Drawing, Graph, Link, OpenEnds, Port, Trace};
use crate::diagram::geometry::Point;
use crate::diagram::route::corners;

const OPTIONS: &[(&str, &str)] = &[
    ("elk.algorithm", "elk.layered"),
    ("elk.direction", "DOWN"),
    ("elk.separateConnectedComponents", "false"),
    ("elk.spacing.nodeNode", "32"),
    ("elk.spacing.edgeNode", "20"),
    ("elk.spacing.edgeEdge", "14"),
    ("elk.layered.spacing.edgeNodeBetweenLayers", "18"),
    ("elk.layered.spacing.edgeEdgeBetweenLayers", "10"),
    ("elk.layered.considerModelOrder.strategy", "NODES_AND_EDGES"),
];

/// `None` when ELK fails.
pub(super) fn draw(graph: &Graph, open_ends: OpenEnds) -> Option<Drawing> {
    // Labels make a layer of their own, with this much room on each side.
    let has_labels = graph.links.iter().any(|link| link.label.is_some());
    let between =
        ("elk.layered.spacing.nodeNodeBetweenLayers", if has_labels { "24" } else { "44" });
    let layout_options = options(&[OPTIONS, &[between]].concat());
    let mut root = JsonNode { id: "root".into(), layout_options, ..default() };
    for (index, block) in graph.blocks.iter().enumerate() {
        let fixed = [("elk.portConstraints", "FIXED_POS")];
        root.children.push(JsonNode {
            id: format!("n{index}"),
            width: Some(block.size.width),
            height: Some(block.size.height),
            layout_options: options(if block.has_fixed_ports { &fixed } else { &[] }),
            ..default()
        });
    }
    let mut builder = Builder { graph, root, open_ends, rails: [None; 2] };
    graph.links.iter().for_each(|link| builder.add_link(link));

    let root = builder.root;
    // No graph is known to make it panic; should one, the picture is still drawn.
    let root = catch_unwind(|| ferrigura_elk::layout(&root, false)).ok()?.ok()?.graph;
    let blocks = root.children.iter().take(graph.blocks.len());
    let blocks = blocks.map(|node| point(node.x?, node.y?)).collect::<Option<_>>()?;
    let links = root.edges.iter().map(trace);
    Some(Drawing { blocks, links: links.collect::<Option<_>>()?, ..default() })
}

#[derive(Clone, Copy, PartialEq)]
enum Side {
    Top,
    Bottom,
}

struct Builder<'a> {
    graph: &'a Graph,
    root: JsonNode,
    open_ends: OpenEnds,
    /// The nodes above and below the drawing that hold open ends in their order.
    rails: [Option<usize>; 2],
}

impl Builder<'_> {
    fn add_link(&mut self, link: &Link) {
        let labels = link.label.map(|size| JsonLabel {
            // A label without text is not placed.
            text: Some("label".into()),
            width: Some(size.width),
            height: Some(size.height),
            layout_options: options(&[
                ("elk.edgeLabels.inline", "true"),
                ("elk.edgeLabels.placement", "CENTER"),
            ]),
            ..default()
        });
        let edge = JsonEdge {
            id: format!("e{}", self.root.edges.len()),
            sources: vec![self.add_end(link.from, Side::Bottom)],
            targets: vec![self.add_end(link.to, Side::Top)],
            labels: labels.into_iter().collect(),
            layout_options: options(&[("elk.edge.thickness", "0")]),
            ..default()
        };
        self.root.edges.push(edge);
    }

    /// The id of what an edge is to end at, on the given side of a node.
    fn add_end(&mut self, end: Option<Port>, side: Side) -> String {
        match end {
            Some(Port { block, x, .. }) if self.graph.blocks[block].has_fixed_ports => {
                self.add_port(block, x, side)
            }
            Some(Port { block, .. }) => self.root.children[block].id.clone(),
            None if self.open_ends == OpenEnds::Free => {
                let gate = self.add_gate(side);
                self.add_port(gate, 0.0, side)
            }
            None => {
                let rail = self.rails[side as usize].unwrap_or_else(|| self.add_gate(side));
                self.rails[side as usize] = Some(rail);
                let x = 10.0 * self.root.children[rail].ports.len() as f64;
                self.root.children[rail].width = Some(x + 1.0);
                self.add_port(rail, x, side)
            }
        }
    }

    /// A node above or below all others, for open ends to meet on the given side.
    fn add_gate(&mut self, side: Side) -> usize {
        let layer = if side == Side::Bottom { "FIRST_SEPARATE" } else { "LAST_SEPARATE" };
        let index = self.root.children.len();
        self.root.children.push(JsonNode {
            id: format!("n{index}"),
            width: Some(1.0),
            height: Some(1.0),
            layout_options: options(&[
                ("elk.layered.layering.layerConstraint", layer),
                ("elk.portConstraints", "FIXED_POS"),
            ]),
            ..default()
        });
        index
    }

    fn add_port(&mut self, node: usize, x: f64, side: Side) -> String {
        let node = &mut self.root.children[node];
        let id = format!("{}p{}", node.id, node.ports.len());
        let (y, side) =
            if side == Side::Top { (Some(0.0), "NORTH") } else { (node.height, "SOUTH") };
        let layout_options = options(&[("elk.port.side", side)]);
        node.ports.push(JsonPort { id: id.clone(), x: Some(x), y, layout_options, ..default() });
        id
    }
}

fn trace(edge: &JsonEdge) -> Option<Trace> {
    let section = edge.sections.first()?;
    let (start, end) = (section.start_point?, section.end_point?);
    let points = [&[start], &section.bend_points[..], &[end]].concat();
    let points = points.iter().map(|at| point(at.x, at.y)).collect::<Option<Vec<_>>>()?;
    let label = match edge.labels.first() {
        Some(label) => Some(point(label.x?, label.y?)?),
        None => None,
    };
    Some(Trace { points: corners(points), label })
}

/// Rounds to whole pixels, off the halves and thirds at which ELK's own rounding errors would
/// send two ends of one straight line different ways.
fn point(x: f64, y: f64) -> Option<Point> {
    let round = |value: f64| (value + 0.5137).floor();
    (x.is_finite() && y.is_finite()).then(|| Point::new(round(x), round(y)))
}

fn options(pairs: &[(&str, &str)]) -> Option<LayoutOptions> {
    Some(pairs.iter().map(|&(key, value)| (key.into(), value.into())).collect())
}

fn default<T: Default>() -> T {
    T::default()
}
