//! Makes the scene of a diagram: measures its text, has it laid out, and fills in the details.

use toscope_layout::{
    CompoundGraph, Direction, LayoutError, PlacedEdge, PlacedNode, Placement, Point, Rect, Sizes,
    place, route,
};

use crate::measure::{EdgeLabel, Header};
use crate::model::{Diagram, DiagramEdge, DiagramNode};
use crate::network;
use crate::options::View;
use crate::scene::{Scene, SceneEdge, SceneNode, SceneOverlay, SceneText, UnassignedMarker};
use crate::text::lines;

/// Lays diagrams out, and remembers the last layout for one that has the same structure.
#[derive(Default)]
pub struct LayoutCache {
    last: Option<(CompoundGraph, Placement)>,
    #[cfg(test)]
    pub(crate) runs: u32,
}

impl LayoutCache {
    /// Gives the same as [`Diagram::layout`].
    pub fn lay_out(&mut self, diagram: &Diagram) -> Result<Scene, LayoutError> {
        if diagram.view == View::Network {
            return Ok(network::scene(diagram));
        }
        let headers: Vec<_> = diagram.nodes.iter().map(Header::of).collect();
        let labels: Vec<_> = diagram.edges.iter().map(EdgeLabel::of).collect();
        let graph = CompoundGraph {
            parents: diagram.nodes.iter().map(|node| node.host).collect(),
            edges: diagram.edges.iter().map(|edge| (edge.source, edge.target)).collect(),
            sizes: Sizes {
                headers: headers.iter().map(Header::size).collect(),
                labels: labels.iter().map(EdgeLabel::size).collect(),
            },
            direction: diagram.direction,
            aspect: diagram.aspect,
        };
        let placement = match self.last.take() {
            Some((last, placement)) if last == graph => placement,
            _ => {
                #[cfg(test)]
                {
                    self.runs += 1;
                }
                place(&graph)?
            }
        };
        let scene = diagram.to_scene(&headers, &labels, &placement);
        self.last = Some((graph, placement));
        scene
    }
}

impl Diagram {
    /// Gives everything its place: nodes inside their hosts, and other relationships as labelled
    /// arrows that mostly point one way.
    pub fn layout(&self) -> Result<Scene, LayoutError> {
        LayoutCache::default().lay_out(self)
    }

    fn to_scene(
        &self,
        headers: &[Header],
        labels: &[EdgeLabel],
        placed: &Placement,
    ) -> Result<Scene, LayoutError> {
        let mut index_in_scene: Vec<Option<usize>> = vec![None; self.nodes.len()];
        let mut placeholders = vec![None; self.nodes.len()];
        let mut nodes: Vec<SceneNode> = Vec::with_capacity(self.nodes.len());
        for place in &placed.nodes {
            let node = &self.nodes[place.node];
            let host = place.parent.and_then(|host| index_in_scene[host]);
            let depth = host.map_or(0, |host| nodes[host].depth + 1);
            let drawn = SceneNode {
                host,
                depth,
                ..scene_node(node, &headers[place.node], place, self.direction)
            };
            if node.placeholder_for.is_some() {
                placeholders[place.node] = Some(Box::new(drawn));
            } else {
                index_in_scene[place.node] = Some(nodes.len());
                nodes.push(drawn);
            }
        }
        let edges =
            self.edges.iter().zip(labels).zip(&placed.edges).map(|((edge, label), place)| {
                let (source, target) = edge.ends();
                let ends = (index_in_scene[source]?, index_in_scene[target]);
                Some(self.scene_edge(edge, ends, label, place, placeholders[target].clone()))
            });
        let overlays = self.overlays.iter().enumerate().map(|(number, overlay)| {
            let members = overlay.members.iter().filter_map(|&it| *index_in_scene.get(it)?);
            SceneOverlay::new(overlay, number, members.collect())
        });
        Ok(Scene {
            view: self.view.clone(),
            width: placed.size.width,
            height: placed.size.height,
            edges: edges.collect::<Option<_>>().ok_or(LayoutError::MissingNode)?,
            overlays: overlays.collect(),
            is_arranged: false,
            nodes,
        })
    }

    fn scene_edge(
        &self,
        edge: &DiagramEdge,
        ends: (usize, Option<usize>),
        label: &EdgeLabel,
        place: &PlacedEdge,
        placeholder: Option<Box<SceneNode>>,
    ) -> SceneEdge {
        let (source, target) = edge.ends();
        let mut points = route::corners(place.route.iter().copied());
        if edge.is_reversed {
            points.reverse();
        }
        let is_of_parent = self.nodes[source].parent_file.is_some();
        let (source, target) = (&self.nodes[source].name, &self.nodes[target].name);
        let mut drawn = SceneEdge {
            target: placeholder.is_none().then(|| target.clone()),
            ends,
            is_of_parent,
            placeholder,
            label_box: Rect::new(place.label, label.size()),
            label: SceneText { text: label.text().into(), at: Point::default() },
            ..SceneEdge::new(edge, source, target)
        };
        drawn.set_route(points, place.label);
        drawn
    }
}

/// As if it had no host.
fn scene_node(
    node: &DiagramNode,
    header: &Header,
    place: &PlacedNode,
    direction: Direction,
) -> SceneNode {
    let frame = place.frame;
    let (tile, title, subtitle) = header.place(frame.corner());
    let marker = node.unassigned_note().map(|note| UnassignedMarker {
        at: match direction {
            Direction::Down => Point::new(frame.x, tile.center().y),
            Direction::Right => Point::new(tile.center().x, frame.y),
        },
        tooltip: lines([note]),
    });
    SceneNode {
        is_host: place.is_cluster,
        topologies: header.switch(&node.topologies),
        marker,
        ..SceneNode::new(node, frame, tile, title, subtitle)
    }
}
