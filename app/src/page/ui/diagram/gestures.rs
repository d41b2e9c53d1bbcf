//! Turns drags, pinches and the wheel into moves of the camera, or of a node.

use leptos::prelude::*;
use toscope_diagram::{NodeShape, SceneNode};
use toscope_layout::Point;
use web_sys::{Element, MouseEvent, PointerEvent, WheelEvent};

use super::layers::DETAIL_SCALE;
use super::renderer::KEY;
use super::stage::{Drag, Stage};

/// A press that moves fewer pixels than this is a click.
const DRAG_THRESHOLD: f64 = 4.0;
/// A host is held by its header. Its inside may fill the pane, and pans.
const HEADER: f64 = 52.0;
/// Its name, its switch and two lines.
const BOUNDARY_HEADER: f64 = 76.0;

#[derive(Clone, Copy)]
pub struct Gestures {
    /// From the start of a drag to the next press, so that the drag's own click is ignored.
    pub has_dragged: StoredValue<bool>,
    pointers: StoredValue<Vec<(i32, Point)>>,
    /// The node that was pressed, and where in the scene.
    held: StoredValue<Option<(SceneNode, Point)>>,
    stage: Stage,
}

impl Gestures {
    pub fn new(stage: Stage) -> Self {
        let (has_dragged, pointers, held) = Default::default();
        Self { has_dragged, pointers, held, stage }
    }

    pub fn is_pressed(self) -> bool {
        !self.pointers.read_value().is_empty()
    }

    /// An overview's nodes have no elements of their own, and are found by their places. The inside
    /// of a boundary counts as the background.
    pub fn shape_of(self, event: &MouseEvent) -> Option<usize> {
        let picture = self.stage.picture.read_untracked();
        let (target, point) = (event_target::<Element>(event), self.stage.in_scene(event));
        let at = match target.closest(&format!("[{KEY}], .overview")).ok()??.get_attribute(KEY) {
            Some(key) => picture.with_key(&key),
            None => picture.node_at(point, &[]),
        }?;
        let is_background = |it: &SceneNode| {
            it.shape == NodeShape::Boundary && point.y > it.frame.y + BOUNDARY_HEADER
        };
        (!picture.shape(at).node().is_some_and(is_background)).then_some(at)
    }

    pub fn press(self, event: &PointerEvent) {
        // The right button opens a menu, and its release never arrives.
        if event.button() == 2 {
            return;
        }
        self.end_drag();
        let mut pointers = self.pointers.write_value();
        if event.is_primary() {
            pointers.clear();
            self.held.set_value(self.draggable_at(event));
        }
        self.has_dragged.set_value(!pointers.is_empty());
        pointers.push((event.pointer_id(), self.stage.in_pane(event)));
    }

    /// What a drag from here would move, if not the camera. A finger moves only the selected node.
    fn draggable_at(self, event: &PointerEvent) -> Option<(SceneNode, Point)> {
        let Stage { picture, camera, selected, .. } = self.stage;
        let (at, point) = (self.shape_of(event)?, self.stage.in_scene(event));
        let picture = picture.read_untracked();
        let node = picture.shape(at).node()?;
        let is_tiny = picture.is_large() && camera.view.get_untracked().scale < DETAIL_SCALE;
        let is_meant = event.pointer_type() != "touch" || selected.get_untracked() == Some(at);
        let is_handle = match node.shape {
            NodeShape::Bus | NodeShape::Chip => false,
            NodeShape::Boundary if node.host.is_none() => false,
            _ => !node.is_host || point.y <= node.frame.y + HEADER,
        };
        (event.button() == 0 && !self.stage.is_embedded() && !is_tiny && is_meant && is_handle)
            .then(|| (node.clone(), point))
    }

    pub fn drag(self, event: &PointerEvent) {
        if event.buttons() == 0 {
            return self.cancel(event);
        }
        let mut pointers = self.pointers.write_value();
        let Some(index) = pointers.iter().position(|it| it.0 == event.pointer_id()) else { return };
        let (from, to) = (pointers[index].1, self.stage.in_pane(event));
        if !self.has_dragged.get_value() && distance(from, to) < DRAG_THRESHOLD {
            return;
        }
        // Not at the press, since a captured pointer clicks the canvas and not the node.
        _ = self.stage.canvas.get_untracked().map(|it| it.set_pointer_capture(event.pointer_id()));
        self.has_dragged.set_value(true);
        pointers[index].1 = to;

        let (camera, dx, dy) = (self.stage.camera, to.x - from.x, to.y - from.y);
        match (pointers.iter().find(|it| it.0 != event.pointer_id()), self.held.get_value()) {
            (None, None) => camera.pan(dx, dy),
            (None, Some((node, start))) => {
                let at = self.stage.in_scene(event);
                let by = Point { x: (at.x - start.x).round(), y: (at.y - start.y).round() };
                self.carry(node, at, by);
            }
            (Some(&(_, other)), _) => {
                let middle = Point { x: (to.x + other.x) / 2.0, y: (to.y + other.y) / 2.0 };
                camera.pan(dx / 2.0, dy / 2.0);
                camera
                    .zoom_at(distance(to, other).max(1.0) / distance(from, other).max(1.0), middle);
            }
        }
    }

    fn carry(self, node: SceneNode, at: Point, by: Point) {
        let stage = self.stage;
        // Where it may go is for its own file to say.
        if stage.drag.read_untracked().is_none()
            && let Some(id) = node.id.as_ref().filter(|id| id.as_node().is_some())
        {
            let picture = stage.picture.get_untracked();
            let mut copies = picture.representatives(id).iter();
            let pressed = copies.find(|&&at| picture.shape(at).node() == Some(&node));
            stage.near.set(pressed.map(|&at| picture.key(at).clone()));
            if !stage.session.is_opened(id) {
                stage.session.select_drawn(id);
            }
        }
        let nodes = if stage.shows_network() { Vec::new() } else { stage.boxes_with(&node) };
        stage.drag.set(Some(Drag { id: node.id, nodes, at, by }));
    }

    pub fn release(self, event: &PointerEvent) {
        if let Some(drag) = self.stage.drag.get_untracked()
            && !self.stage.editing.is_some_and(|hooks| (hooks.dropped)(&drag))
        {
            self.stage.shift(&drag.nodes, drag.by);
        }
        self.cancel(event);
    }

    pub fn cancel(self, event: &PointerEvent) {
        self.end_drag();
        self.pointers.write_value().retain(|it| it.0 != event.pointer_id());
    }

    /// Takes a dragged node back. False if there is none.
    pub fn abandon(self) -> bool {
        let is_dragging = self.stage.drag.read_untracked().is_some();
        if is_dragging {
            self.end_drag();
            self.pointers.write_value().clear();
        }
        is_dragging
    }

    fn end_drag(self) {
        self.held.set_value(None);
        self.stage.drag.maybe_update(|drag| drag.take().is_some());
    }

    pub fn wheel(self, event: &WheelEvent) {
        let is_full_screen = || event_target::<Element>(event).closest(".is-full-screen");
        let is_meant = event.ctrl_key() || event.meta_key() || !self.stage.is_embedded();
        if !is_meant && !matches!(is_full_screen(), Ok(Some(_))) {
            return;
        }
        event.prevent_default();
        let unit = if event.delta_mode() == WheelEvent::DOM_DELTA_PIXEL { 1.0 } else { 32.0 };
        // A pinch on a touchpad arrives as a wheel with Ctrl, in much smaller steps.
        let rate = if event.ctrl_key() { 0.01 } else { 0.002 };
        let factor = (-event.delta_y() * unit * rate).clamp(-0.5, 0.5).exp();
        self.stage.camera.zoom_at(factor, self.stage.in_pane(event));
    }
}

fn distance(a: Point, b: Point) -> f64 {
    (a.x - b.x).hypot(a.y - b.y)
}
