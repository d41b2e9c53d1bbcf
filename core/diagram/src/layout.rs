//! Makes the scene of a diagram: measures its text, has it laid out, and fills in the details.

use toscope_base::ItemPath;
use toscope_layout::{
    CompoundGraph, Direction, LayoutError, PlacedEdge, PlacedNode, Placement, Point, Rect, Sizes,
    place, route,
};
use toscope_model::workspace::location::file_name;

use crate::measure::{EdgeLabel, Header};
use crate::model::{Diagram, DiagramEdge, DiagramNode, OVERRIDE_MARK, Resolution};
use crate::scene::{
    NodeShape, Scene, SceneEdge, SceneNode, SceneOverlay, SceneText, UnassignedMarker,
};
use crate::text::lines;

/// A tooltip lists no more of the relationships of a merged edge.
const MAX_LISTED: usize = 8;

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
            relationships: edge.relationships.clone(),
            source: source.clone(),
            target: placeholder.is_none().then(|| target.clone()),
            ends,
            family: edge.family,
            resolution: edge.resolution,
            is_of_parent,
            placeholder,
            points: Vec::new(),
            path: String::new(),
            arrow: String::new(),
            bounds: Rect::default(),
            label_box: Rect::new(place.label, label.size()),
            label: SceneText { text: label.text().into(), at: Point::default() },
            tooltip: edge_tooltip(edge, source, target),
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
    let marker = (!node.unassigned.is_empty()).then(|| UnassignedMarker {
        at: match direction {
            Direction::Down => Point::new(frame.x, tile.center().y),
            Direction::Right => Point::new(tile.center().x, frame.y),
        },
        tooltip: lines([format!("Required, but not assigned: {}", node.unassigned.join(", "))]),
    });
    SceneNode {
        id: node.id.clone(),
        name: node.name.clone(),
        family: node.family,
        shape: NodeShape::Box,
        host: None,
        depth: 0,
        is_host: place.is_cluster,
        hidden_nodes: node.hidden_nodes.clone(),
        hidden_ids: node.hidden_ids.clone(),
        within: node.within.clone(),
        topologies: header.switch(&node.topologies),
        substitute: node.substitute.clone(),
        host_matched: node.host_matched,
        is_multiple: node.multiplicity.is_some(),
        is_context: node.is_context,
        is_of_parent: node.parent_file.is_some(),
        frame,
        tile,
        title,
        subtitle,
        tooltip: node_tooltip(node, marker.as_ref()),
        marker,
    }
}

fn node_tooltip(node: &DiagramNode, marker: Option<&UnassignedMarker>) -> String {
    let adds_nothing =
        node.type_name.ends_with(&node.subtitle) || node.name.starts_with(&node.subtitle);
    let matched = node.host_matched.then(|| "Host matched: the only node that fits".into());
    let is_overridden =
        node.facts.iter().chain(&node.multiplicity).any(|it| it.ends_with(OVERRIDE_MARK));
    let parts = [
        Some(node.name.clone()),
        Some(node.type_name.clone()),
        (!adds_nothing).then(|| node.subtitle.clone()),
        Some(node.facts.join(" · ")),
        node.multiplicity.as_ref().map(|it| format!("Count: {it}")),
        is_overridden
            .then(|| format!("{OVERRIDE_MARK} With a tried value, which is not in the text")),
        matched,
        (!node.hidden_nodes.is_empty())
            .then(|| format!("Collapsed: {} inside", node.hidden_nodes.len())),
        node.substitute.as_deref().map(|it| format!("Substituted by {}", file_name(it))),
        node.is_past_limit.then(|| "Not drawn here: the picture is at its limit".into()),
        (!node.within.is_empty()).then(|| format!("In {}", node.within.join(" › "))),
        node.parent_file.as_ref().map(|it| format!("From the parent {it}")),
        marker.map(|marker| marker.tooltip.clone()),
    ];
    lines(parts.into_iter().flatten())
}

fn edge_tooltip(edge: &DiagramEdge, source: &str, target: &str) -> String {
    let what = match edge.resolution {
        _ if edge.relationships.is_empty() => edge.family.title(),
        Resolution::Explicit => "",
        Resolution::Matched => "Matched: the only node that fits",
        Resolution::Open => "Open: left to the orchestrator",
    };
    let is_moved = |id: &ItemPath| id.enclosing_node().is_some_and(|it| it != source);
    let is_merged = edge.relationships.len() > 1 || edge.relationships.iter().any(is_moved);
    let origins = edge.relationships.iter().take(if is_merged { MAX_LISTED } else { 0 });
    let origins = origins.filter_map(ItemPath::as_relationship);
    let origins = origins.map(|(source, requirement, _)| format!("{requirement} of {source}"));
    let head =
        [format!("{source} → {target}"), edge.label.clone(), edge.type_name.clone(), what.into()];
    lines(head.into_iter().chain(origins))
}
