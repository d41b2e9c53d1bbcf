//! Makes the scene of a diagram: measures its text, has it laid out, and fills in the details.

use toscope_layout::{
    CompoundGraph, Direction, LayoutError, PlacedEdge, PlacedNode, Placement, Point, Rect, Sizes,
    grid, place, route,
};

use crate::bundled::{is_clearly_dense, is_tangled, target_lines};
use crate::measure::{EdgeLabel, Header};
use crate::model::{Diagram, DiagramEdge, DiagramNode};
use crate::network;
use crate::options::{Bundling, View};
use crate::scene::{
    Bundled, Scene, SceneEdge, SceneNode, SceneOverlay, SceneText, UnassignedMarker,
};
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
        let mut scene = self.place_shapes(diagram)?;
        // A group or a policy that has changed shows without being switched on.
        scene.show_overlays(false, false, None);
        Ok(scene)
    }

    fn place_shapes(&mut self, diagram: &Diagram) -> Result<Scene, LayoutError> {
        if diagram.view == View::Network {
            return Ok(network::scene(diagram));
        }
        let may_be_dense = diagram.bundling == Some(Bundling::WhenDense);
        let mut headers: Vec<_> = diagram.nodes.iter().map(Header::of).collect();
        if diagram.bundling != Some(Bundling::Always)
            && !(may_be_dense && is_clearly_dense(diagram))
        {
            let label = if diagram.view == View::Types { EdgeLabel::uncut } else { EdgeLabel::of };
            let labels: Vec<_> = diagram.drawn_labels().into_iter().map(label).collect();
            let placement = self.layers(diagram.graph(&headers, &labels))?;
            if !(may_be_dense && is_tangled(placement)) {
                return diagram.to_scene(&headers, &labels, placement);
            }
        }
        headers.iter_mut().zip(target_lines(diagram)).for_each(|(it, line)| it.targets = line);
        diagram.bundled_scene(&headers)
    }

    fn layers(&mut self, graph: CompoundGraph) -> Result<&Placement, LayoutError> {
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
        Ok(&self.last.insert((graph, placement)).1)
    }
}

impl Diagram {
    /// Gives everything its place: nodes inside their hosts, and other relationships as labelled
    /// arrows that mostly point one way.
    pub fn layout(&self) -> Result<Scene, LayoutError> {
        LayoutCache::default().lay_out(self)
    }

    fn graph(&self, headers: &[Header], labels: &[EdgeLabel]) -> CompoundGraph {
        CompoundGraph {
            parents: self.nodes.iter().map(|node| node.host).collect(),
            edges: self.edges.iter().map(|edge| (edge.source, edge.target)).collect(),
            sizes: Sizes {
                headers: headers.iter().map(Header::size).collect(),
                labels: labels.iter().map(EdgeLabel::size).collect(),
            },
            direction: self.direction,
            aspect: self.aspect,
        }
    }

    /// No label could say which edge of a bundle it is of, and none need run against the flow.
    fn bundled_scene(&self, headers: &[Header]) -> Result<Scene, LayoutError> {
        let labels: Vec<_> = self.edges.iter().map(|_| EdgeLabel::of("")).collect();
        let edges = self.edges.iter().map(DiagramEdge::ends).collect();
        let mut placement = grid::place(&CompoundGraph { edges, ..self.graph(headers, &labels) })?;
        let reversed = placement.edges.iter_mut().zip(&self.edges).filter(|it| it.1.is_reversed);
        reversed.for_each(|(placed, _)| placed.route.reverse());
        let mut scene = self.to_scene(headers, &labels, &placement)?;
        scene.edges.iter_mut().for_each(|edge| edge.bundled = Some(Bundled::Plain));
        Ok(Scene { is_bundled: true, ..scene })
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
            images: self.images.clone(),
            left_out: self.left_out,
            nodes,
            ..Scene::default()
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
        targets: header.place_targets(frame.corner()),
        ..SceneNode::new(node, frame, tile, title, subtitle)
    }
}
