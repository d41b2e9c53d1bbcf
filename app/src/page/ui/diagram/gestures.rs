//! Turns drags, pinches and the wheel into moves of the camera.

use leptos::prelude::*;
use toscope_core::Point;
use web_sys::{Element, MouseEvent, PointerEvent, WheelEvent};

use super::camera::Camera;

/// A press that moves fewer pixels than this is a click.
const SLOP: f64 = 4.0;

#[derive(Clone, Copy)]
pub struct Gestures {
    /// From the start of a drag to the next press, so that the drag's own click is ignored.
    pub has_dragged: StoredValue<bool>,
    pointers: StoredValue<Vec<(i32, Point)>>,
    camera: Camera,
}

impl Gestures {
    pub fn new(camera: Camera) -> Self {
        Self { has_dragged: StoredValue::default(), pointers: StoredValue::default(), camera }
    }

    pub fn is_pressed(self) -> bool {
        !self.pointers.read_value().is_empty()
    }

    pub fn press(self, event: &PointerEvent, canvas: &Element) {
        // The right button opens a menu, and its release is never heard of.
        if event.button() == 2 {
            return;
        }
        let mut pointers = self.pointers.write_value();
        if event.is_primary() {
            pointers.clear();
        }
        self.has_dragged.set_value(!pointers.is_empty());
        pointers.push((event.pointer_id(), place(event, canvas)));
    }

    pub fn drag(self, event: &PointerEvent, canvas: &Element) {
        if event.buttons() == 0 {
            return self.release(event);
        }
        let mut pointers = self.pointers.write_value();
        let Some(index) = pointers.iter().position(|it| it.0 == event.pointer_id()) else { return };
        let (from, to) = (pointers[index].1, place(event, canvas));
        if !self.has_dragged.get_value() && distance(from, to) < SLOP {
            return;
        }
        // Not at the press, since a captured pointer clicks the canvas and not the node.
        _ = canvas.set_pointer_capture(event.pointer_id());
        self.has_dragged.set_value(true);
        pointers[index].1 = to;

        let (dx, dy) = (to.x - from.x, to.y - from.y);
        match pointers.iter().find(|it| it.0 != event.pointer_id()) {
            None => self.camera.pan(dx, dy),
            Some(&(_, other)) => {
                let middle = Point { x: (to.x + other.x) / 2.0, y: (to.y + other.y) / 2.0 };
                self.camera.pan(dx / 2.0, dy / 2.0);
                self.camera
                    .zoom_at(distance(to, other).max(1.0) / distance(from, other).max(1.0), middle);
            }
        }
    }

    pub fn release(self, event: &PointerEvent) {
        self.pointers.write_value().retain(|it| it.0 != event.pointer_id());
    }

    pub fn wheel(self, event: &WheelEvent, canvas: &Element) {
        event.prevent_default();
        let unit = if event.delta_mode() == WheelEvent::DOM_DELTA_PIXEL { 1.0 } else { 32.0 };
        // A pinch on a touchpad arrives as a wheel with Ctrl, in much smaller steps.
        let rate = if event.ctrl_key() { 0.01 } else { 0.002 };
        let factor = (-event.delta_y() * unit * rate).clamp(-0.5, 0.5).exp();
        self.camera.zoom_at(factor, place(event, canvas));
    }
}

fn place(event: &MouseEvent, canvas: &Element) -> Point {
    let corner = canvas.get_bounding_client_rect();
    Point {
        x: f64::from(event.client_x()) - corner.left(),
        y: f64::from(event.client_y()) - corner.top(),
    }
}

fn distance(a: Point, b: Point) -> f64 {
    (a.x - b.x).hypot(a.y - b.y)
}
