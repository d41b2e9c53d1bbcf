//! Makes the scene of a diagram: measures its text, has it laid out, and fills in the details.

use super::card::{Header, Pill};
use super::geometry::{Point, Rect};
use super::layout::{self, Budget, LayoutError, PlacedEdge};
use super::model::{Diagram, DiagramEdge, DiagramNode};
use super::route;
use super::scene::{Scene, SceneEdge, SceneNode};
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

        let mut index_in_scene = vec![0; self.nodes.len()];
        let mut nodes: Vec<SceneNode> = Vec::with_capacity(self.nodes.len());
        for place in &placed.nodes {
            let (node, frame) = (&self.nodes[place.node], place.frame);
            let host = place.host.map(|host| index_in_scene[host]);
            let (tile, title, subtitle) = headers[place.node].place(frame.corner());
            index_in_scene[place.node] = nodes.len();
            nodes.push(SceneNode {
                name: node.name.clone(),
                family: node.family,
                host,
                depth: host.map_or(0, |host: usize| nodes[host].depth + 1),
                is_host: place.is_host,
                frame,
                tile,
                title,
                subtitle,
                tooltip: node_tooltip(node),
                badge: Point::new(frame.right() - 2.0, frame.y + 2.0),
            });
        }
        let edges = self.edges.iter().zip(&pills).zip(&placed.edges);
        let edges = edges.map(|((edge, pill), place)| self.draw_edge(edge, pill, place)).collect();
        Ok(Scene { width: placed.size.width, height: placed.size.height, nodes, edges })
    }

    fn draw_edge(&self, edge: &DiagramEdge, pill: &Pill, place: &PlacedEdge) -> SceneEdge {
        let (source, target) = (&self.nodes[edge.source].name, &self.nodes[edge.target].name);
        let points = route::corners(place.route.iter().copied());
        let (pill, label) = pill.place(place.label);
        let bounds = points.iter().copied().map(Rect::at).fold(pill, Rect::union);
        SceneEdge {
            id: edge.id.clone(),
            source: source.clone(),
            target: target.clone(),
            path: route::line(&points),
            arrow: route::arrowhead(&points),
            bounds: bounds.grown(EDGE_REACH),
            pill,
            label,
            tooltip: lines(&[&format!("{source} → {target}"), &edge.label, &edge.type_name]),
            badge: Point::new(pill.right() + 1.0, pill.y),
        }
    }
}

fn node_tooltip(node: &DiagramNode) -> String {
    let adds_nothing = node.type_name.ends_with(&node.subtitle);
    lines(&[&node.name, &node.type_name, if adds_nothing { "" } else { &node.subtitle }])
}

fn lines(lines: &[&str]) -> String {
    let lines = lines.iter().filter(|line| !line.is_empty()).map(|line| printable(line));
    lines.collect::<Vec<_>>().join("\n")
}
