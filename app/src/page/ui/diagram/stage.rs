//! What the parts of the diagram pane share: the picture as it is shown, and what can be done to it.
//!
//! An id here is in the terms of the drawn file, and the name of a node in those of the opened one.

use std::collections::HashSet;
use std::sync::Arc;

use leptos::html;
use leptos::prelude::*;
use toscope_base::{ItemKind, ItemPath};
use toscope_diagram::{Arrangement, Badges, Magnification, Scene, SceneNode, View};
use toscope_layout::{Point, Rect};
use web_sys::{KeyboardEvent, MouseEvent};

use super::camera::Camera;
use super::substitution_path::SubstitutionPath;
use crate::page::diagram_model::DiagramModel;
use crate::page::notices::Notices;
use crate::page::session::Session;
use crate::picture::{Key, Picture};
use crate::viewport::Viewport;

#[derive(Clone, Copy)]
pub struct Stage {
    pub session: Session,
    pub diagram: DiagramModel,
    /// With the user's moves and overlays.
    pub picture: Memo<Arc<Picture>>,
    /// Without them.
    pub laid_out: Memo<Arc<Picture>>,
    /// With the moves alone, and what `picture` has besides.
    moved: Memo<Arc<Picture>>,
    emphasis: Memo<Arrangement>,
    /// How far each node has been moved, but for a drag that is under way. Empty if none has.
    pub moves: Memo<Vec<Point>>,
    pub badges: Memo<Badges>,
    pub camera: Camera,
    pub canvas: NodeRef<html::Div>,
    pub substitution_path: SubstitutionPath,
    /// The shape that stands for the selection.
    pub selected: Memo<Option<usize>>,
    /// The shape that was last gone to. It decides among the copies of a substitute.
    pub near: RwSignal<Option<Key>>,
    /// The node templates that Shift+click has added to the selected one.
    pub marked: RwSignal<Vec<String>>,
    /// While there are any, these are highlighted and all other nodes dimmed.
    pub highlighted: RwSignal<Option<HashSet<ItemPath>>>,
    pub drag: RwSignal<Option<Drag>>,
    /// What is to get the keyboard's focus, as soon as it is drawn.
    pub pending_focus: RwSignal<Option<ItemPath>>,
    /// What is to be brought close enough to be read, as soon as it is drawn.
    pub pending_zoom: RwSignal<Option<ItemPath>>,
    /// What is to get the keyboard's focus itself, and not through a host that is about to open.
    pub awaited: RwSignal<Option<ItemPath>>,
    notices: Notices,
    /// `None` in an element, which changes nothing and is embedded in someone else's page.
    pub editing: Option<&'static EditingHooks>,
}

/// What only the app does, so that the element links none of it.
pub struct EditingHooks {
    /// A click has selected just one thing, or nothing.
    pub clicked: fn(),
    /// This and the next two say whether editing has taken the gesture.
    pub key_down: fn(Stage, &KeyboardEvent) -> bool,
    pub double_click: fn(Stage, &MouseEvent, usize) -> bool,
    pub dropped: fn(&Drag) -> bool,
    /// What ends the menu of views.
    pub view_items: fn() -> AnyView,
}

/// Nodes on their way.
#[derive(Clone, Debug, PartialEq)]
pub struct Drag {
    /// The one under the pointer.
    pub id: Option<ItemPath>,
    /// The keys of its box and of those that are selected with it. None in the network view, where
    /// the nodes stay and a drag draws a connection.
    pub nodes: Vec<String>,
    /// Where in the scene the pointer is.
    pub at: Point,
    /// How far it has come.
    pub by: Point,
}

impl Stage {
    pub fn new(
        session: Session,
        diagram: DiagramModel,
        editing: Option<&'static EditingHooks>,
    ) -> Self {
        let is_other = |a: Option<&Arc<Picture>>, b: Option<&Arc<Picture>>| {
            !a.zip(b).is_some_and(|(a, b)| Arc::ptr_eq(a, b))
        };
        let laid_out = Memo::new_with_compare(
            move |_| diagram.picture.get().and_then(Result::ok).unwrap_or_default(),
            is_other,
        );
        let drag = RwSignal::new(None::<Drag>);
        let saved = Memo::new(move |_| diagram.saved_view());
        let moves = Memo::new(move |_| {
            diagram.arrangements.shown.read().moves(&laid_out.read(), saved.read().as_ref())
        });
        let arrangement = Memo::new(move |_| {
            let (picture, mut arrangement) = (laid_out.get(), Arrangement::default());
            arrangement.moves = moves.get();
            if let Some(Drag { nodes, by, .. }) =
                drag.read().as_ref().filter(|it| !it.nodes.is_empty())
            {
                arrangement.dragged = picture.outermost(nodes);
                arrangement.moves = picture.shifted(moves.get(), &arrangement.dragged, *by);
            }
            arrangement
        });
        let arrange = move |picture: Memo<Arc<Picture>>, arrangement: Memo<Arrangement>| {
            let arranged = move |_: Option<&Arc<Picture>>| match arrangement.get() {
                none if none == Arrangement::default() => picture.get(),
                arrangement => Arc::new(picture.read().arranged(&arrangement)),
            };
            Memo::new_with_compare(arranged, is_other)
        };
        let (near, view) = (RwSignal::new(None), RwSignal::new(Viewport::default()));
        let selected = Memo::new(move |_| {
            laid_out.read().representative_near(&session.drawn_selection()?, near.read().as_ref())
        });
        // Apart from the moves, whose edges are then not routed again at each click.
        let emphasis = Memo::new(move |_| {
            let (picture, mut emphasis) = (laid_out.get(), Arrangement::default());
            if !picture.scene().overlays.is_empty() {
                let state = diagram.state.read();
                (emphasis.groups, emphasis.policies) = (state.groups, state.policies);
                emphasis.overlay = session.drawn_selection().filter(is_overlay);
            }
            if picture.scene().is_bundled {
                emphasis.selected = selected.get();
                emphasis.magnification = Magnification::at(view.get().scale);
            }
            emphasis
        });
        let moved = arrange(laid_out, arrangement);
        let picture = arrange(moved, emphasis);
        // A text that cannot be read says nothing of the picture, which keeps its badges.
        let badges = Memo::new(move |earlier: Option<&Badges>| match session.report.get() {
            _ if session.hides_problems.get() => Badges::default(),
            Some(report) if report.is_readable => {
                let problems = report.problems.iter();
                let problems = problems.filter_map(|it| Some((it.subject.as_ref()?, it.severity)));
                laid_out.read().scene().badges(problems)
            }
            _ => earlier.cloned().unwrap_or_default(),
        });
        let this = Self {
            session,
            diagram,
            picture,
            laid_out,
            moved,
            emphasis,
            moves,
            badges,
            camera: Camera::new(view, picture),
            canvas: NodeRef::new(),
            substitution_path: SubstitutionPath::new(session),
            selected,
            near,
            marked: RwSignal::default(),
            highlighted: RwSignal::default(),
            drag,
            pending_focus: RwSignal::default(),
            pending_zoom: RwSignal::default(),
            awaited: RwSignal::default(),
            notices: Notices::current(),
            editing,
        };
        let selection = Memo::new(move |_| session.selection.get());
        Effect::new(move || {
            let is_marked = |marked: &[String]| {
                let selected = selection.get();
                let name = selected.as_ref().and_then(ItemPath::as_node);
                marked.iter().any(|it| name == Some(it))
            };
            if !is_marked(&this.marked.read_untracked()) {
                this.unmark();
            }
        });
        this
    }

    pub fn current() -> Self {
        expect_context()
    }

    /// Selects, and gives the shape the keyboard's focus.
    pub fn go_to(self, id: ItemPath) {
        self.pending_focus.set(Some(id.clone()));
        self.session.select_drawn(&id);
    }

    /// The same for the shape at `at`, and not for another that shows the same.
    pub fn go_to_shape(self, at: usize) {
        let picture = self.picture.get_untracked();
        if let Some(id) = picture.shape(at).id() {
            self.near.set(Some(picture.key(at).clone()));
            self.go_to(id.clone());
        }
    }

    /// Gives the keyboard back to the diagram.
    pub fn focus(self) {
        _ = self.canvas.get_untracked().map(|canvas| canvas.focus());
        let selection = untrack(|| self.session.drawn_selection());
        self.pending_focus.set(selection.filter(|_| self.selected.get_untracked().is_some()));
    }

    /// The picture with nothing folded by the zoom, since nobody can unfold a still one.
    pub fn still_scene(self) -> Scene {
        let emphasis = Arrangement { magnification: None, ..self.emphasis.get_untracked() };
        self.moved.read_untracked().scene().arranged(&emphasis)
    }

    pub fn is_embedded(self) -> bool {
        self.editing.is_none()
    }

    pub fn is_empty(self) -> bool {
        self.picture.read().scene().nodes.is_empty()
    }

    pub fn shows_topology(self) -> bool {
        self.picture.read().scene().view == View::Topology
    }

    pub fn shows_network(self) -> bool {
        self.picture.read().scene().view == View::Network
    }

    pub fn shows_types(self) -> bool {
        self.picture.read().scene().view == View::Types
    }

    /// Whether the view is one in which nodes are edited.
    pub fn shows_nodes(self) -> bool {
        self.shows_topology() || self.shows_network()
    }

    /// The box that is selected, or that stands for what is.
    pub fn selected_node(self) -> Option<SceneNode> {
        self.picture.read().shape(self.selected.get()?).node().cloned()
    }

    /// Where a pointer is, from the pane's top left corner.
    pub fn in_pane(self, event: &MouseEvent) -> Point {
        let corner = self.canvas.get_untracked().map(|canvas| canvas.get_bounding_client_rect());
        let (left, top) = corner.map_or((0.0, 0.0), |corner| (corner.left(), corner.top()));
        Point { x: f64::from(event.client_x()) - left, y: f64::from(event.client_y()) - top }
    }

    pub fn in_scene(self, event: &MouseEvent) -> Point {
        self.camera.view.get_untracked().in_scene(self.in_pane(event))
    }

    /// Where in the pane a part of the scene is now. Reading it tracks the camera.
    pub fn on_screen(self, part: Rect) -> Rect {
        let view = self.camera.view.get();
        let Point { x, y } = view.in_pane(Point { x: part.x, y: part.y });
        Rect { x, y, width: part.width * view.scale, height: part.height * view.scale }
    }

    /// Opens the substitute of the node at `at`, or else collapses or expands it.
    pub fn open(self, at: usize) {
        let node = self.picture.read_untracked().shape(at).node().cloned();
        match node.and_then(|node| node.id.zip(node.substitute)) {
            Some((id, substitute)) => self.substitution_path.enter(id, &substitute),
            None => self.toggle_collapsed(at),
        }
    }

    /// Goes back to the abstract node at `depth` of the substitution path.
    pub fn leave_substitute(self, depth: usize) {
        if let Some(id) = self.substitution_path.go_back(depth) {
            self.focus();
            self.session.after_analysis(move || self.go_to(id));
        }
    }

    /// Collapses or expands the host at `at`, which stays where it is on screen, and the hosts
    /// that are selected with it. A type shows more, or less.
    pub fn toggle_collapsed(self, at: usize) {
        let picture = self.picture.get_untracked();
        let Some(node) = picture.shape(at).node() else { return };
        if node.can_be_chosen() {
            self.camera.pin(picture.key(at).clone());
            let is_chosen = picture.options().types.contains(&node.name);
            return self.diagram.state.write().set_chosen(&node.name, !is_chosen);
        }
        let group = self.boxes_with(node);
        let hosts = picture.scene().nodes.iter();
        let hosts: Vec<_> = hosts
            .filter(|it| it.can_collapse() && group.iter().any(|key| *key == it.key()))
            .collect();
        let Some(leader) = Some(node).filter(|it| it.can_collapse()).or(hosts.first().copied())
        else {
            return;
        };
        self.camera.pin(picture.key(at).clone());
        let mut state = self.diagram.state.write();
        hosts
            .iter()
            .for_each(|host| state.set_collapsed(&host.key(), leader.hidden_nodes.is_empty()));
    }

    /// Shows only the selected node and its neighbours, or everything again.
    pub fn toggle_focus(self) {
        let name = self
            .selected_node()
            .filter(|_| self.shows_topology())
            .map(|node| node.key().into_owned());
        let is_several = name.is_some() && self.selected_nodes().len() > 1;
        if is_several && self.diagram.state.read().focus.is_none() {
            return self.notices.show_briefly("Select just one node to focus on");
        }
        let mut state = self.diagram.state.write();
        state.focus = name.filter(|name| !is_several && state.focus.as_ref() != Some(name));
    }
}

fn is_overlay(id: &ItemPath) -> bool {
    matches!(id.kind(), Some(ItemKind::Group | ItemKind::Policy))
}
