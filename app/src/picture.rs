//! A scene, indexed for a view: what is where, what is in sight, and what lies in each direction.

use std::collections::HashMap;

use toscope_core::{Badge, Badges, Point, Rect, Scene, SceneEdge, SceneNode, Selection};

use crate::viewport::Size;

/// Up to this many nodes and edges, all are drawn in full wherever the view is.
const UNCULLED: usize = 400;

#[derive(Debug, Default)]
pub struct Picture {
    scene: Scene,
    /// The nodes, then the edges, as they are drawn.
    ids: Vec<Selection>,
    indices: HashMap<Selection, usize>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Shape {
    Node(SceneNode),
    Edge(SceneEdge),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Direction {
    Left,
    Right,
    Up,
    Down,
    /// In the order of drawing, which reaches everything.
    Next,
    Previous,
}

impl Picture {
    pub fn new(scene: Scene) -> Self {
        let nodes = scene.nodes.iter().map(|node| Selection::Node { name: node.name.clone() });
        let ids: Vec<_> = nodes.chain(scene.edges.iter().map(|edge| edge.id.clone())).collect();
        let indices = ids.iter().cloned().zip(0..).collect();
        Self { scene, ids, indices }
    }

    pub fn scene(&self) -> &Scene {
        &self.scene
    }

    pub fn size(&self) -> Size {
        Size { width: self.scene.width, height: self.scene.height }
    }

    pub fn is_large(&self) -> bool {
        self.ids.len() > UNCULLED
    }

    pub fn first(&self) -> Option<Selection> {
        self.ids.first().cloned()
    }

    pub fn shape(&self, id: &Selection) -> Option<Shape> {
        let index = *self.indices.get(id)?;
        Some(match self.edge(index) {
            Some(edge) => Shape::Edge(edge.clone()),
            None => Shape::Node(self.scene.nodes[index].clone()),
        })
    }

    pub fn badge(&self, id: &Selection, badges: &Badges) -> Option<Badge> {
        let index = *self.indices.get(id)?;
        match index.checked_sub(self.scene.nodes.len()) {
            Some(edge) => *badges.edges.get(edge)?,
            None => *badges.nodes.get(index)?,
        }
    }

    /// What stands for `selection`: itself, or the source of a relationship that has no arrow.
    pub fn stand_in(&self, selection: &Selection) -> Option<Selection> {
        match selection {
            _ if self.indices.contains_key(selection) => Some(selection.clone()),
            Selection::Relationship { source, .. } => {
                self.stand_in(&Selection::Node { name: source.clone() })
            }
            _ => None,
        }
    }

    /// The part of `id` that must be in sight for it to be recognised.
    pub fn landmark(&self, id: &Selection) -> Option<Rect> {
        let index = *self.indices.get(id)?;
        Some(self.edge(index).map_or_else(|| self.scene.nodes[index].frame, |edge| edge.pill))
    }

    /// What touches `area`, and `also`, in the order of drawing.
    pub fn within(&self, area: Rect, also: Option<&Selection>) -> Vec<Selection> {
        let frames = self.scene.nodes.iter().map(|node| node.frame);
        let bounds = frames.chain(self.scene.edges.iter().map(|edge| edge.bounds));
        (self.ids.iter().zip(bounds))
            .filter(|&(id, bounds)| !self.is_large() || bounds.overlaps(area) || also == Some(id))
            .map(|(id, _)| id.clone())
            .collect()
    }

    pub fn neighbour(&self, of: &Selection, direction: Direction) -> Option<Selection> {
        let (index, count) = (*self.indices.get(of)?, self.ids.len());
        let (x, y) = match direction {
            Direction::Next => return Some(self.ids[(index + 1) % count].clone()),
            Direction::Previous => return Some(self.ids[(index + count - 1) % count].clone()),
            Direction::Left => (-1.0, 0.0),
            Direction::Right => (1.0, 0.0),
            Direction::Up => (0.0, -1.0),
            Direction::Down => (0.0, 1.0),
        };
        let from = self.anchor(index);
        let distance = |other: usize| {
            let to = self.anchor(other);
            let (dx, dy) = (to.x - from.x, to.y - from.y);
            let (ahead, aside) = (dx * x + dy * y, (dx * y - dy * x).abs());
            // What lies in line is preferred to what is near but mostly to the side.
            let detour = if aside > ahead { 4.0 } else { 1.0 };
            (ahead > 1.0).then_some((other, (ahead + 2.0 * aside) * detour))
        };
        let (nearest, _) = (0..count).filter_map(distance).min_by(|a, b| a.1.total_cmp(&b.1))?;
        Some(self.ids[nearest].clone())
    }

    /// Whether this looks like an edit of `earlier`, and not like another template.
    pub fn continues(&self, earlier: &Picture) -> bool {
        let nodes = &self.ids[..self.scene.nodes.len()];
        let kept = nodes.iter().filter(|id| earlier.indices.contains_key(id)).count();
        kept > 0 && kept * 2 >= nodes.len().max(earlier.scene.nodes.len())
    }

    fn edge(&self, index: usize) -> Option<&SceneEdge> {
        self.scene.edges.get(index.checked_sub(self.scene.nodes.len())?)
    }

    /// A host's centre lies among its guests, so a node is taken to be where its icon is.
    fn anchor(&self, index: usize) -> Point {
        self.edge(index).map_or_else(|| self.scene.nodes[index].tile, |edge| edge.pill).center()
    }
}

#[cfg(test)]
mod tests {
    use toscope_core::Workspace;

    use super::*;

    fn picture(nodes: &str) -> Picture {
        let head = "tosca_definitions_version: tosca_simple_yaml_1_3
topology_template:
  node_templates:
";
        let mut workspace = Workspace::new();
        workspace.set_file("a.yaml", head.to_owned() + nodes);
        Picture::new(workspace.analyze("a.yaml").diagram().layout().unwrap())
    }

    fn machines(numbers: std::ops::Range<usize>) -> Picture {
        picture(&numbers.map(|n| format!("    n{n}: {{ type: Compute }}\n")).collect::<String>())
    }

    fn node(name: &str) -> Selection {
        Selection::Node { name: name.into() }
    }

    #[test]
    fn arrows_lead_into_a_host_and_hosting_is_shown_on_the_guest() {
        let picture = picture(
            "    vm: { type: Compute }\n    db: { type: DBMS, requirements: [ host: vm ] }\n",
        );
        assert_eq!(picture.neighbour(&node("vm"), Direction::Down), Some(node("db")));
        assert_eq!(picture.neighbour(&node("vm"), Direction::Up), None);
        assert_eq!(picture.neighbour(&node("db"), Direction::Next), Some(node("vm")));
        let hosting =
            Selection::Relationship { source: "db".into(), requirement: "host".into(), index: 0 };
        assert_eq!(picture.stand_in(&hosting), Some(node("db")));
    }

    #[test]
    fn only_a_large_picture_is_culled_and_never_of_what_has_focus() {
        assert_eq!(machines(0..3).within(Rect::default(), None).len(), 3);
        let large = machines(0..UNCULLED + 1);
        let area = large.landmark(&node("n7")).unwrap();
        assert_eq!(large.within(area, None), [node("n7")]);
        assert_eq!(large.within(area, Some(&node("n300"))).len(), 2);
    }

    #[test]
    fn a_picture_continues_one_with_which_it_shares_half_its_nodes() {
        assert!(machines(0..4).continues(&machines(0..2)));
        assert!(!machines(0..4).continues(&machines(3..7)));
        assert!(!machines(0..1).continues(&Picture::default()));
    }
}
