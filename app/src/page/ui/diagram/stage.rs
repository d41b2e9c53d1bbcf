//! What the parts of the diagram pane share: the picture as it is shown, and what can be done to it.

use std::collections::HashSet;
use std::sync::Arc;

use leptos::html;
use leptos::prelude::*;
use toscope_core::{Arrangement, Badges, Point, Rect, SceneNode, Selection, View};
use web_sys::{KeyboardEvent, MouseEvent};

use super::camera::Camera;
use super::trail::Trail;
use crate::page::drafting::Drafting;
use crate::page::session::Session;
use crate::picture::Picture;

#[derive(Clone, Copy)]
pub struct Stage {
    pub session: Session,
    pub drafting: Drafting,
    /// With the user's moves and overlays.
    pub picture: Memo<Arc<Picture>>,
    pub arrangement: Memo<Arrangement>,
    pub badges: Memo<Badges>,
    pub camera: Camera,
    pub canvas: NodeRef<html::Div>,
    pub trail: Trail,
    /// The shape that stands for the selection.
    pub selected: Memo<Option<usize>>,
    /// The node templates that Shift+click has added to the selected one.
    pub marked: RwSignal<Vec<String>>,
    /// While there are any, these are lit and all other nodes dimmed.
    pub lit: RwSignal<Option<HashSet<Selection>>>,
    pub drag: RwSignal<Option<Drag>>,
    /// What is to get the keyboard's focus, as soon as it is drawn.
    pub wants_focus: RwSignal<Option<Selection>>,
    /// What is to be brought close enough to be read, as soon as it is drawn.
    pub wants_reading: RwSignal<Option<Selection>>,
    /// `None` in an element, which changes nothing and is a guest in its page.
    pub editing: Option<&'static Hooks>,
}

/// What only the app does, so that the element links none of it.
pub struct Hooks {
    pub arrange: fn(&Picture, &Arrangement) -> Picture,
    /// This and the next two say whether editing has taken the gesture.
    pub key_down: fn(Stage, &KeyboardEvent) -> bool,
    pub double_click: fn(Stage, &MouseEvent, usize) -> bool,
    pub dropped: fn(&Drag) -> bool,
}

/// A node on its way.
#[derive(Clone, Debug, PartialEq)]
pub struct Drag {
    pub node: String,
    /// Where in the scene the pointer is.
    pub at: Point,
    /// How far it has come.
    pub by: Point,
}

impl Stage {
    pub fn new(session: Session, drafting: Drafting, editing: Option<&'static Hooks>) -> Self {
        let is_other = |a: Option<&Arc<Picture>>, b: Option<&Arc<Picture>>| {
            !a.zip(b).is_some_and(|(a, b)| Arc::ptr_eq(a, b))
        };
        let laid_out = Memo::new_with_compare(
            move |_| drafting.picture.get().and_then(Result::ok).unwrap_or_default(),
            is_other,
        );
        let drag = RwSignal::new(None::<Drag>);
        let arrangement = Memo::new(move |_| {
            arrangement(session, drafting, &laid_out.read(), drag.read().as_ref())
        });
        let picture = Memo::new_with_compare(
            move |_| match (editing, &*arrangement.read()) {
                (Some(hooks), moved) if *moved != Arrangement::default() => {
                    Arc::new((hooks.arrange)(&laid_out.read(), moved))
                }
                _ => laid_out.get(),
            },
            is_other,
        );
        // A text that cannot be read says nothing of the picture, which keeps its badges.
        let badges = Memo::new(move |earlier: Option<&Badges>| match session.report.get() {
            Some(report) if report.is_readable => {
                let problems = report.problems.iter();
                let problems = problems.filter_map(|it| Some((it.subject.as_ref()?, it.severity)));
                laid_out.read().scene().badges(problems)
            }
            _ => earlier.cloned().unwrap_or_default(),
        });
        let this = Self {
            session,
            drafting,
            picture,
            arrangement,
            badges,
            camera: Camera::new(picture),
            canvas: NodeRef::new(),
            trail: Trail::new(session),
            selected: Memo::new(move |_| {
                laid_out.read().stand_in(session.selection.read().as_ref()?)
            }),
            marked: RwSignal::default(),
            lit: RwSignal::default(),
            drag,
            wants_focus: RwSignal::default(),
            wants_reading: RwSignal::default(),
            editing,
        };
        let selection = Memo::new(move |_| session.selection.get());
        Effect::new(move || {
            selection.with(|_| ());
            this.marked.maybe_update(|marked| !std::mem::take(marked).is_empty());
        });
        this
    }

    pub fn current() -> Self {
        expect_context()
    }

    /// Selects, and gives the shape the keyboard's focus.
    pub fn go_to(self, id: Selection) {
        self.wants_focus.set(Some(id.clone()));
        self.session.select(Some(id));
    }

    /// Gives the keyboard back to the diagram.
    pub fn focus(self) {
        _ = self.canvas.get_untracked().map(|canvas| canvas.focus());
        let selection = self.session.selection.get_untracked();
        self.wants_focus.set(selection.filter(|_| self.selected.get_untracked().is_some()));
    }

    pub fn is_guest(self) -> bool {
        self.editing.is_none()
    }

    pub fn is_empty(self) -> bool {
        self.picture.read().scene().nodes.is_empty()
    }

    pub fn shows_topology(self) -> bool {
        self.picture.read().scene().view == View::Topology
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

    /// Looks into the substitute of the node at `at`, or else collapses or expands it.
    pub fn open(self, at: usize) {
        let node = self.picture.read_untracked().shape(at).node().cloned();
        match node.and_then(|node| Some((node.name, node.substitute?))) {
            Some((name, substitute)) => self.trail.enter(&name, &substitute),
            None => self.fold(at),
        }
    }

    /// Collapses or expands the host at `at`, which stays where it is on screen.
    pub fn fold(self, at: usize) {
        let picture = self.picture.get_untracked();
        if let Some(node) = picture.shape(at).node().filter(|node| node.can_collapse()) {
            self.camera.pin(picture.key(at).clone());
            self.drafting.state.write().set_collapsed(&node.name, node.folded.is_empty());
        }
    }

    /// Shows only the selected node and its neighbours, or everything again.
    pub fn toggle_focus(self) {
        let name = self.selected_node().filter(|_| self.shows_topology()).map(|node| node.name);
        let mut state = self.drafting.state.write();
        state.focus = name.filter(|name| state.focus.as_ref() != Some(name));
    }

    pub fn shift(self, node: &str, by: Point) {
        let picture = self.picture.get_untracked();
        self.drafting.state.write().shift(&picture, node, by);
    }

    /// Puts one node, or all, back where the layout has them.
    pub fn tidy(self, node: Option<&str>) {
        let picture = self.picture.get_untracked();
        self.drafting.state.write().tidy(&picture, node);
    }
}

fn arrangement(
    session: Session,
    drafting: Drafting,
    picture: &Picture,
    drag: Option<&Drag>,
) -> Arrangement {
    let mut state = drafting.state.get();
    let mut arrangement = Arrangement::default();
    if let Some(Drag { node, by, .. }) = drag {
        state.shift(picture, node, *by);
        arrangement.lifted = Some(node.clone());
    }
    arrangement.moves = state.moves_in(picture);
    arrangement.moves.retain(|(name, _)| picture.scene().nodes.iter().any(|it| it.name == *name));
    if !picture.scene().overlays.is_empty() {
        (arrangement.groups, arrangement.policies) = (state.groups, state.policies);
        let is_overlay =
            |id: &Selection| matches!(id, Selection::Group { .. } | Selection::Policy { .. });
        arrangement.overlay = session.selection.get().filter(is_overlay);
    }
    arrangement
}
