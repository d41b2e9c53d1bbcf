//! Makes the scene of a diagram: measures its text, has it laid out, and fills in the details.

use super::card::{Header, Pill};
use super::geometry::{Point, Rect};
use super::layout::{self, Budget, LayoutError, PlacedEdge, PlacedNode};
use super::model::{Diagram, DiagramEdge, DiagramNode, Resolution};
use super::route;
use super::scene::{Scene, SceneEdge, SceneMark, SceneNode};
use super::text::printable;

/// How far an edge's halo, arrowhead and badge reach beyond its route and label.
const EDGE_REACH: f64 = 14.0;

impl Diagram {
    /// Gives everything its place: nodes inside their hosts, and other relationships as labelled
    /// arrows that mostly point down.
    ///
    /// Parts that are too large or too tangled for a layered layout are set out in plain rows.
    pub fn layout(&self) -> Result<Scene, LayoutError> {
        self.layout_within(Budget::FULL)
    }

    pub(super) fn layout_within(&self, budget: Budget) -> Result<Scene, LayoutError> {
        let headers: Vec<_> = self.nodes.iter().map(Header::of).collect();
        let pills: Vec<_> = self.edges.iter().map(Pill::of).collect();
        let sizes = layout::Sizes {
            headers: headers.iter().map(Header::size).collect(),
            labels: pills.iter().map(Pill::size).collect(),
        };
        let placed = layout::place(self, &sizes, budget)?;

        let mut index_in_scene: Vec<Option<usize>> = vec![None; self.nodes.len()];
        let mut placeholders = vec![None; self.nodes.len()];
        let mut nodes: Vec<SceneNode> = Vec::with_capacity(self.nodes.len());
        for place in &placed.nodes {
            let node = &self.nodes[place.node];
            let host = place.host.and_then(|host| index_in_scene[host]);
            let depth = host.map_or(0, |host| nodes[host].depth + 1);
            let drawn = SceneNode { host, depth, ..draw_node(node, &headers[place.node], place) };
            if node.placeholder_for.is_some() {
                placeholders[place.node] = Some(Box::new(drawn));
            } else {
                index_in_scene[place.node] = Some(nodes.len());
                nodes.push(drawn);
            }
        }
        let edges =
            self.edges.iter().zip(&pills).zip(&placed.edges).map(|((edge, pill), place)| {
                self.draw_edge(edge, pill, place, placeholders[edge.target].clone())
            });
        let edges = edges.collect();
        Ok(Scene { width: placed.size.width, height: placed.size.height, nodes, edges })
    }

    fn draw_edge(
        &self,
        edge: &DiagramEdge,
        pill: &Pill,
        place: &PlacedEdge,
        placeholder: Option<Box<SceneNode>>,
    ) -> SceneEdge {
        let (source, target) = (&self.nodes[edge.source].name, &self.nodes[edge.target].name);
        let points = route::corners(place.route.iter().copied());
        let (pill, label) = pill.place(place.label);
        let parts = points.iter().copied().map(Rect::at);
        let bounds = parts.chain(placeholder.as_ref().map(|it| it.frame)).fold(pill, Rect::union);
        let resolution = match edge.resolution {
            Resolution::Explicit => "",
            Resolution::Matched => "Matched: the only node that fits",
            Resolution::Open => "Open: left to the orchestrator",
        };
        let ends = format!("{source} → {target}");
        SceneEdge {
            id: edge.id.clone(),
            source: source.clone(),
            target: placeholder.is_none().then(|| target.clone()),
            resolution: edge.resolution,
            placeholder,
            path: route::line(&points),
            arrow: route::arrowhead(&points),
            bounds: bounds.grown(EDGE_REACH),
            pill,
            label,
            tooltip: lines(&[&ends, &edge.label, &edge.type_name, resolution]),
            badge: Point::new(pill.right() + 1.0, pill.y),
        }
    }
}

/// As if it had no host.
fn draw_node(node: &DiagramNode, header: &Header, place: &PlacedNode) -> SceneNode {
    let frame = place.frame;
    let (tile, title, subtitle) = header.place(frame.corner());
    let mark = (!node.wanting.is_empty()).then(|| SceneMark {
        at: Point::new(frame.x, tile.center().y),
        tooltip: printable(&format!("Required, but not assigned: {}", node.wanting.join(", "))),
    });
    SceneNode {
        name: node.name.clone(),
        family: node.family,
        host: None,
        depth: 0,
        is_host: place.is_host,
        host_matched: node.host_matched,
        is_multiple: node.multiplicity.is_some(),
        frame,
        tile,
        title,
        subtitle,
        tooltip: node_tooltip(node, mark.as_ref()),
        badge: Point::new(frame.right() - 2.0, frame.y + 2.0),
        mark,
    }
}

fn node_tooltip(node: &DiagramNode, mark: Option<&SceneMark>) -> String {
    let adds_nothing = node.type_name.ends_with(&node.subtitle);
    lines(&[
        &node.name,
        &node.type_name,
        if adds_nothing { "" } else { &node.subtitle },
        &node.multiplicity.as_ref().map(|it| format!("Count: {it}")).unwrap_or_default(),
        if node.host_matched { "Host matched: the only node that fits" } else { "" },
        mark.map_or("", |mark| &mark.tooltip),
    ])
}

fn lines(lines: &[&str]) -> String {
    let lines = lines.iter().filter(|line| !line.is_empty()).map(|line| printable(line));
    lines.collect::<Vec<_>>().join("\n")
}
