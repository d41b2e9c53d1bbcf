//! A scene, indexed for a view: what is where, what is visible, and what lies in each direction.

mod arrangement;
mod index;
mod keys;
mod overview;
mod state;
#[cfg(test)]
mod tests;
mod toolbar_places;

use std::sync::Arc;

use toscope_base::ItemPath;
use toscope_diagram::{
    Arrangement, Badge, Badges, ChangeMark, Element, RenderMode, Scene, SceneEdge, SceneNode,
    SceneOverlay, ViewOptions,
};
use toscope_layout::{Point, Rect};

pub use arrangement::Arrangements;
use index::Index;
pub use index::Key;
pub use keys::KeyRename;
pub use state::ViewState;

/// Up to this many shapes, all are drawn in full wherever the view is.
const UNCULLED: usize = 400;
/// Of a host, only this much is not inside it.
const HEADER: f64 = 52.0;

/// Its shapes are numbered as they are drawn: the nodes, the edges, the overlays.
#[derive(Debug, Default)]
pub struct Picture {
    scene: Scene,
    bounds: Rect,
    /// Shared with all that are arranged from the same layout.
    index: Arc<Index>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Shape<'a> {
    Node(&'a SceneNode),
    Edge(&'a SceneEdge),
    Overlay(&'a SceneOverlay),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum NavigationStep {
    Left,
    Right,
    Up,
    Down,
    /// In the order of drawing, which reaches everything.
    Next,
    Previous,
}

impl Picture {
    /// `options` are those that the scene was drawn with.
    pub fn new(scene: Scene, options: ViewOptions) -> Self {
        Self { bounds: scene.bounds(), index: Arc::new(Index::new(&scene, options)), scene }
    }

    pub fn arranged(&self, arrangement: &Arrangement) -> Self {
        let scene = self.scene.arranged(arrangement);
        Self { bounds: scene.bounds(), index: self.index.clone(), scene }
    }

    pub fn scene(&self) -> &Scene {
        &self.scene
    }

    /// Whether a node template of this name or key is drawn.
    pub fn has_node(&self, name: &str) -> bool {
        self.scene().nodes.iter().any(|node| node.name == name || node.key() == name)
    }

    pub fn options(&self) -> &ViewOptions {
        &self.index.options
    }

    pub fn bounds(&self) -> Rect {
        self.bounds
    }

    pub fn is_large(&self) -> bool {
        self.index.keys.len() > UNCULLED
    }

    /// Whether the two differ only in how they are arranged.
    pub fn shares_layout(&self, other: &Picture) -> bool {
        Arc::ptr_eq(&self.index, &other.index)
    }

    /// Whether this looks like an edit of `earlier`, and not like another template or view.
    pub fn continues(&self, earlier: &Picture) -> bool {
        let frame = |it: &Picture| {
            let ViewOptions { flat, direction, collapse, focus, aspect, .. } = it.options().clone();
            let shown = (it.scene.view.clone(), it.scene.is_bundled, it.options().type_set);
            (shown, flat, direction, collapse, focus, aspect)
        };
        let (now, before) = (&self.index.templates, &earlier.index.templates);
        let kept = now.keys().filter(|name| before.contains_key(*name)).count();
        frame(self) == frame(earlier) && kept > 0 && kept * 2 >= now.len().max(before.len())
    }

    pub fn shape(&self, at: usize) -> Shape<'_> {
        let Scene { nodes, edges, overlays, .. } = &self.scene;
        match (at.checked_sub(nodes.len()), at.checked_sub(nodes.len() + edges.len())) {
            (None, _) => Shape::Node(&nodes[at]),
            (Some(edge), None) => Shape::Edge(&edges[edge]),
            (_, Some(overlay)) => Shape::Overlay(&overlays[overlay]),
        }
    }

    /// It is the same for a shape in the next picture.
    pub fn key(&self, at: usize) -> &Key {
        &self.index.keys[at]
    }

    pub fn with_key(&self, key: &str) -> Option<usize> {
        self.index.by_key.get(key).copied()
    }

    /// The first shape that shows `id` itself.
    pub fn with_id(&self, id: &ItemPath) -> Option<usize> {
        self.index.by_id.get(id)?.first().copied()
    }

    /// The shapes that stand for `id`: its own, the source of a relationship that has no arrow,
    /// or the collapsed host that hides it. Each copy of a substitute has one.
    pub fn representatives(&self, id: &ItemPath) -> &[usize] {
        let Index { by_id, hiding, templates, .. } = &*self.index;
        let of_node = || {
            let (name, node) = (id.enclosing_node()?, id.truncated(1));
            let in_substitute = by_id.get(&node).or_else(|| hiding.get(&node)).map(Vec::as_slice);
            in_substitute.or_else(|| {
                let host = templates.get(name).filter(|_| id.file().is_none())?;
                self.scene.nodes[*host].id.as_ref()?.as_node().map(|_| std::slice::from_ref(host))
            })
        };
        by_id.get(id).map(Vec::as_slice).or_else(of_node).unwrap_or_default()
    }

    /// The shape at `at`, or the folded host that hides it or its source.
    pub fn shown(&self, at: usize) -> usize {
        match self.shape(at) {
            Shape::Node(_) => self.scene.shown_node(at),
            Shape::Edge(edge) if edge.is_hidden() => self.scene.shown_node(edge.ends.0),
            _ => at,
        }
    }

    pub fn representative(&self, id: &ItemPath) -> Option<usize> {
        self.representatives(id).first().copied()
    }

    /// Of several, the shape with the key `near`, or else one in the same copy of its substitute.
    pub fn representative_near(&self, id: &ItemPath, near: Option<&Key>) -> Option<usize> {
        let near = near.and_then(|key| self.with_key(key));
        let is_apart = |at: usize| near.map(|it| self.within_of(it)) != Some(self.within_of(at));
        self.representatives(id).iter().copied().min_by_key(|&at| (near != Some(at), is_apart(at)))
    }

    /// The shapes that show or hide the change of this number, those that it is about first.
    pub fn with_change(&self, number: usize) -> impl Iterator<Item = usize> {
        let has = move |is_wanted: fn(&ChangeMark, &u32) -> bool| {
            let all = 0..self.index.keys.len();
            all.filter(move |&at| {
                self.shape(at).change().is_some_and(|it| is_wanted(it, &(number as u32)))
            })
        };
        has(|mark, it| mark.own.contains(it)).chain(has(|mark, it| mark.inside.contains(it)))
    }

    fn within_of(&self, at: usize) -> &[String] {
        match self.shape(at) {
            Shape::Node(node) => &node.within,
            Shape::Edge(edge) => &self.scene.nodes[edge.ends.0].within,
            Shape::Overlay(_) => &[],
        }
    }

    /// Whether the topology of this file is the substitute of a node that is drawn.
    pub fn shows_file(&self, path: &str) -> bool {
        self.scene.nodes.iter().any(|node| node.substitute.as_deref() == Some(path))
    }

    /// The nodes that have several substitutes to choose from.
    pub fn switches(&self) -> impl Iterator<Item = (usize, &SceneNode)> {
        self.scene.nodes.iter().enumerate().filter(|(_, node)| node.topologies.len() > 1)
    }

    /// The substitute that is drawn at a point of the scene. `None` outside all of them.
    pub fn file_at(&self, point: Point) -> Option<&str> {
        let mut around =
            self.scene.with_hosts(self.node_at(point, &[])?).map(|at| &self.scene.nodes[at]);
        around.find(|it| it.is_host && it.substitute.is_some())?.substitute.as_deref()
    }

    pub fn badge(&self, at: usize, badges: &Badges) -> Option<Badge> {
        match at.checked_sub(self.scene.nodes.len()) {
            Some(edge) => badges.of_edge(edge),
            None => badges.of_node(at),
        }
    }

    /// The first shape that can be selected.
    pub fn first(&self) -> Option<usize> {
        self.selectable().next()
    }

    /// What touches `area`, in the order of drawing.
    pub fn within(&self, area: Rect) -> Vec<usize> {
        let is_seen = |bounds: Rect| !self.is_large() || bounds.overlaps(area);
        (0..self.index.keys.len())
            .filter(|&at| self.shape(at).bounds().is_some_and(is_seen))
            .collect()
    }

    /// The innermost node at a point of the scene, passing over `except` and the nodes on them.
    pub fn node_at(&self, point: Point, except: &[usize]) -> Option<usize> {
        let nodes = &self.scene.nodes;
        let spot = Rect { x: point.x, y: point.y, width: 0.0, height: 0.0 };
        let is_passed = |at: usize| self.scene.with_hosts(at).any(|it| except.contains(&it));
        (0..nodes.len())
            .rfind(|&at| nodes[at].frame.holds(spot) && !nodes[at].is_hidden() && !is_passed(at))
    }

    /// The boxes with these keys, but for those that are inside another of them.
    pub fn outermost(&self, keys: &[String]) -> Vec<usize> {
        let is_named = |at: usize| keys.iter().any(|key| *key == self.scene.nodes[at].key());
        let named = (0..self.scene.nodes.len()).filter(|&at| is_named(at));
        named.filter(|&at| !self.scene.with_hosts(at).skip(1).any(is_named)).collect()
    }

    /// `moves`, with those of `nodes` longer by `by`.
    pub fn shifted(&self, mut moves: Vec<Point>, nodes: &[usize], by: Point) -> Vec<Point> {
        moves.resize(self.scene.nodes.len(), Point::default());
        for &at in nodes {
            moves[at] = Point { x: moves[at].x + by.x, y: moves[at].y + by.y };
        }
        moves
    }

    pub fn neighbour(&self, of: usize, step: NavigationStep) -> Option<usize> {
        let (x, y) = match step {
            NavigationStep::Next => return self.selectable().find(|&at| at > of).or(self.first()),
            NavigationStep::Previous => {
                return self.selectable().rfind(|&at| at < of).or(self.selectable().next_back());
            }
            NavigationStep::Left => (-1.0, 0.0),
            NavigationStep::Right => (1.0, 0.0),
            NavigationStep::Up => (0.0, -1.0),
            NavigationStep::Down => (0.0, 1.0),
        };
        let from = self.shape(of).anchor()?;
        let distance = |other: usize| {
            let to = self.shape(other).anchor()?;
            let (dx, dy) = (to.x - from.x, to.y - from.y);
            let (ahead, aside) = (dx * x + dy * y, (dx * y - dy * x).abs());
            // What lies in line is preferred to what is near but mostly to the side.
            let detour = if aside > ahead { 4.0 } else { 1.0 };
            (ahead > 1.0).then_some((other, (ahead + 2.0 * aside) * detour))
        };
        self.selectable().filter_map(distance).min_by(|a, b| a.1.total_cmp(&b.1)).map(|it| it.0)
    }

    fn selectable(&self) -> impl DoubleEndedIterator<Item = usize> {
        let is_selectable = |shape: Shape| shape.id().is_some() && shape.bounds().is_some();
        (0..self.index.keys.len()).filter(move |&at| is_selectable(self.shape(at)))
    }
}

impl<'a> Shape<'a> {
    /// What a click on it selects.
    pub fn id(self) -> Option<&'a ItemPath> {
        match self {
            Self::Node(node) => node.id.as_ref(),
            Self::Edge(edge) => edge.relationships.first(),
            Self::Overlay(overlay) => Some(&overlay.id),
        }
    }

    pub fn node(self) -> Option<&'a SceneNode> {
        if let Self::Node(node) = self { Some(node) } else { None }
    }

    pub fn change(self) -> Option<&'a ChangeMark> {
        match self {
            Self::Node(node) => node.change.as_deref(),
            Self::Edge(edge) => edge.change.as_deref(),
            Self::Overlay(overlay) => overlay.change.as_deref(),
        }
    }

    pub fn markup(self, mode: RenderMode, badge: Option<Badge>) -> Element {
        match self {
            Self::Node(node) => node.markup(mode, badge),
            Self::Edge(edge) => edge.markup(mode, badge),
            Self::Overlay(overlay) => overlay.markup(),
        }
    }

    /// The part that must be visible for it to be recognised.
    pub fn landmark(self) -> Option<Rect> {
        match self {
            Self::Node(node) => Some(node.frame),
            Self::Edge(edge) => Some(edge.label_box),
            Self::Overlay(overlay) => overlay.tag_box(),
        }
    }

    /// Where one clicks it.
    pub fn handle(self) -> Option<Rect> {
        match self {
            Self::Node(node) if node.is_open() => Some(Rect { height: HEADER, ..node.frame }),
            _ => self.landmark(),
        }
    }

    /// `None` for an overlay that is switched off, and for what is folded away.
    fn bounds(self) -> Option<Rect> {
        match self {
            Self::Node(node) => (!node.is_hidden()).then_some(node.frame),
            Self::Edge(edge) => (!edge.is_hidden()).then_some(edge.bounds),
            Self::Overlay(overlay) => overlay.bounds(),
        }
    }

    /// A host's centre lies among the nodes on it, so a node is taken to be where its icon is.
    pub fn anchor(self) -> Option<Point> {
        self.node().map(|node| node.tile).or(self.landmark()).map(Rect::center)
    }
}
