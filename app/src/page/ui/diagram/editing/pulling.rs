//! Drags that start outside the canvas: a connection from the pad, and a type from the palette.

use std::sync::Arc;

use leptos::prelude::*;
use toscope_core::{Aim, PaletteItem, Point, Verdict};
use web_sys::{Element, PointerEvent};

use super::aiming::best;
use super::state::{Editing, Task};
use crate::queries::structure::Verdicts;

/// A press that moves fewer pixels than this is a click.
const SLOP: f64 = 4.0;

#[derive(Clone)]
pub enum Pulled {
    Connection(Aim),
    Type(Arc<PaletteItem>),
}

#[derive(Clone)]
pub enum Grip {
    /// Where in the pane.
    Pressed(Pulled, Point),
    /// The click that follows is part of the drag.
    Moved,
}

impl Pulled {
    pub fn aim(&self) -> Aim {
        match self {
            Self::Connection(aim) => aim.clone(),
            Self::Type(item) => Aim::Place { type_name: item.type_name.clone() },
        }
    }
}

impl Editing {
    pub fn press(self, event: &PointerEvent, what: Pulled) {
        if event.button() == 0 && self.why_read_only().is_none() {
            _ = event_target::<Element>(event).set_pointer_capture(event.pointer_id());
            self.grip.set_value(Some(Grip::Pressed(what, self.stage.in_pane(event))));
        }
    }

    pub fn pull(self, event: &PointerEvent) {
        let now = self.stage.in_pane(event);
        if let Some(Grip::Pressed(what, from)) = self.grip.get_value()
            && (now.x - from.x).hypot(now.y - from.y) >= SLOP
        {
            self.grip.set_value(Some(Grip::Moved));
            self.pulled.set(Some(what));
        }
        if self.pulled.read_untracked().is_some() {
            self.pointer.set(Some(self.stage.in_scene(event)));
        }
    }

    pub fn release(self, event: &PointerEvent) {
        let pulled = self.pulled.get_untracked();
        self.let_go();
        let (Point { x, y }, pane) =
            (self.stage.in_pane(event), self.stage.camera.pane.get_untracked());
        let is_inside = (0.0..pane.width).contains(&x) && (0.0..pane.height).contains(&y);
        let at = self.stage.in_scene(event);
        match pulled.filter(|_| is_inside) {
            Some(Pulled::Connection(aim)) => self.hit(aim, at),
            Some(Pulled::Type(item)) => self.place(item, at),
            None => {}
        }
    }

    pub fn let_go(self) {
        self.grip.write_value().take_if(|grip| matches!(grip, Grip::Pressed(..)));
        self.pulled.maybe_update(|pulled| pulled.take().is_some());
    }

    /// Whether a click is the end of a drag. One by the keyboard never is.
    pub fn ends_drag(self, event: &web_sys::MouseEvent) -> bool {
        matches!(self.grip.write_value().take(), Some(Grip::Moved)) && event.detail() > 0
    }

    /// A type that is let go over a node that cannot host it is added all the same, beside it.
    fn place(self, item: Arc<PaletteItem>, at: Point) {
        let aim = Pulled::Type(item.clone()).aim();
        let nodes = self.nodes_at(&aim, at);
        let answered = move |verdicts: Vec<Verdict>| {
            let host =
                best(&verdicts, &nodes).filter(|it| it.fits.is_ok()).map(|it| it.node.clone());
            self.task.set(Task::Add { item, host });
        };
        self.ask(Verdicts(aim), Box::new(answered));
    }
}
