//! What a scene takes from a diagram's nodes and edges whatever the layout: ids, flags and tooltips.

use toscope_base::ItemPath;
use toscope_layout::{Point, Rect};
use toscope_model::workspace::location::file_name;

use crate::change::is_gone;
use crate::model::{DiagramEdge, DiagramNode, OVERRIDE_MARK, Resolution};
use crate::scene::{Distance, NodeShape, SceneEdge, SceneNode, SceneText};
use crate::text::lines;

/// A tooltip lists no more of the relationships of a merged edge.
const MAX_LISTED: usize = 8;
const CONDITIONAL: &str = "Conditional: only in some variants";

impl SceneNode {
    /// A box with no host and nothing inside.
    pub(crate) fn new(
        node: &DiagramNode,
        frame: Rect,
        tile: Rect,
        title: SceneText,
        subtitle: SceneText,
    ) -> Self {
        Self {
            id: node.id.clone().filter(|_| !is_gone(&node.change)),
            name: node.name.clone(),
            family: node.family,
            shape: if node.terminal.is_some() { NodeShape::Terminal } else { NodeShape::Box },
            host: None,
            depth: 0,
            is_host: false,
            hidden_nodes: node.hidden_nodes.clone(),
            hidden_ids: node.hidden_ids.clone(),
            within: node.within.clone(),
            topologies: Vec::new(),
            substitute: node.substitute.clone(),
            host_matched: node.host_matched,
            is_multiple: node.multiplicity.is_some(),
            is_context: node.is_context,
            is_of_parent: node.parent_file.is_some(),
            is_conditional: node.is_conditional,
            frame,
            tile,
            title,
            subtitle,
            tooltip: node_tooltip(node),
            marker: None,
            change: node.change.clone(),
            targets: None,
            distance: Distance::Near,
            image: node.image.clone(),
            class: node.class.clone(),
            terminal: node.terminal,
            figure: None,
        }
    }
}

impl SceneEdge {
    /// With no route and no label.
    pub(crate) fn new(edge: &DiagramEdge, source: &str, target: &str) -> Self {
        Self {
            relationships: if is_gone(&edge.change) {
                Vec::new()
            } else {
                edge.relationships.clone()
            },
            source: source.into(),
            target: Some(target.into()),
            ends: (0, None),
            family: edge.family,
            resolution: edge.resolution,
            is_of_parent: false,
            is_conditional: edge.is_conditional,
            placeholder: None,
            points: Vec::new(),
            path: String::new(),
            arrow: String::new(),
            bounds: Rect::default(),
            label_box: Rect::default(),
            label: SceneText { text: String::new(), at: Point::default() },
            tooltip: edge_tooltip(edge, source, target),
            change: edge.change.clone(),
            bundled: None,
            figure: None,
        }
    }
}

impl DiagramNode {
    pub(crate) fn unassigned_note(&self) -> Option<String> {
        let names = Some(&self.unassigned).filter(|it| !it.is_empty())?;
        Some(format!("Required, but not assigned: {}", names.join(", ")))
    }
}

fn node_tooltip(node: &DiagramNode) -> String {
    let adds_nothing =
        node.type_name.ends_with(&node.subtitle) || node.name.starts_with(&node.subtitle);
    let matched = node.host_matched.then(|| "Host matched: the only node that fits".into());
    let is_overridden =
        node.facts.iter().chain(&node.multiplicity).any(|it| it.ends_with(OVERRIDE_MARK));
    let parts = [
        node.display_name.clone(),
        Some(node.name.clone()),
        Some(node.type_name.clone()),
        (!adds_nothing).then(|| node.subtitle.clone()),
        Some(node.facts.join(" · ")),
        node.multiplicity.as_ref().map(|it| format!("Count: {it}")),
        is_overridden
            .then(|| format!("{OVERRIDE_MARK} With a tried value, which is not in the text")),
        matched,
        node.is_conditional.then(|| CONDITIONAL.into()),
        (!node.hidden_nodes.is_empty())
            .then(|| format!("Collapsed: {} inside", node.hidden_nodes.len())),
        node.substitute.as_deref().map(|it| format!("Substituted by {}", file_name(it))),
        node.is_past_limit.then(|| "Not drawn here: the picture is at its limit".into()),
        (!node.within.is_empty()).then(|| format!("In {}", node.within.join(" › "))),
        node.parent_file.as_ref().map(|it| format!("From the parent {it}")),
        node.unassigned_note(),
    ];
    lines(parts.into_iter().flatten())
}

fn edge_tooltip(edge: &DiagramEdge, source: &str, target: &str) -> String {
    let what = match edge.resolution {
        _ if edge.relationships.iter().all(|it| it.enclosing_node().is_none()) => {
            edge.family.title()
        }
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
    let conditional = edge.is_conditional.then(|| CONDITIONAL.into());
    lines(head.into_iter().chain(conditional).chain(origins).chain(edge.details.iter().cloned()))
}
