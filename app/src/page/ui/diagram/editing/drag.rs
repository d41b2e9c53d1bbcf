//! Drags that start outside the canvas: a connection from the toolbar, and a type from the palette.

use std::sync::Arc;

use leptos::prelude::*;
use toscope_base::ItemPath;
use toscope_edit::{Candidate, PaletteItem};
use toscope_layout::Point;
use web_sys::{Element, PointerEvent};

use super::state::{DragItem, Editing, Mode, Press};
use super::target_picking::best;
use crate::protocol::queries::structure::{Candidates, Palette};

/// A press that moves fewer pixels than this is a click.
const DRAG_THRESHOLD: f64 = 4.0;

impl Editing {
    pub fn press(self, event: &PointerEvent, what: DragItem) {
        if event.button() == 0 && self.why_read_only().is_none() {
            _ = event_target::<Element>(event).set_pointer_capture(event.pointer_id());
            self.pressed.set_value(Some(Press::Pressed(what, self.stage.in_pane(event))));
        }
    }

    pub fn drag_move(self, event: &PointerEvent) {
        let now = self.stage.in_pane(event);
        if let Some(Press::Pressed(what, from)) = self.pressed.get_value()
            && (now.x - from.x).hypot(now.y - from.y) >= DRAG_THRESHOLD
        {
            self.pressed.set_value(Some(Press::Moved));
            self.dragged.set(Some(what));
        }
        if self.dragged.read_untracked().is_some() {
            self.pointer.set(Some(self.stage.in_scene(event)));
        }
    }

    pub fn release(self, event: &PointerEvent) {
        let dragged = self.dragged.get_untracked();
        self.end_drag();
        let (Point { x, y }, pane) =
            (self.stage.in_pane(event), self.stage.camera.pane.get_untracked());
        let is_inside = (0.0..pane.width).contains(&x) && (0.0..pane.height).contains(&y);
        let at = self.stage.in_scene(event);
        match dragged.filter(|_| is_inside) {
            Some(DragItem::Connection(target_query)) => self.pick_at(target_query, at),
            Some(DragItem::Type(item)) => self.place(item, at),
            None => {}
        }
    }

    pub fn end_drag(self) {
        self.pressed.write_value().take_if(|pressed| matches!(pressed, Press::Pressed(..)));
        self.dragged.maybe_update(|dragged| dragged.take().is_some());
    }

    /// Whether a click is the end of a drag. One by the keyboard never is.
    pub fn is_drag_click(self, event: &web_sys::MouseEvent) -> bool {
        matches!(self.pressed.write_value().take(), Some(Press::Moved)) && event.detail() > 0
    }

    /// A type goes into the topology that it is let go in, which may write it otherwise.
    fn place(self, item: Arc<PaletteItem>, at: Point) {
        let (session, picture) = (self.stage.session, self.stage.picture.get_untracked());
        let file = picture.file_at(at).into_iter().fold(ItemPath::entry_file(), ItemPath::in_file);
        if session.is_opened(&file) {
            return self.place_here(item, at);
        }
        let on_result = move |palette: Vec<PaletteItem>| {
            let same = palette.iter().find(|it| it.type_name == item.type_name);
            match same.or_else(|| palette.iter().find(|it| it.short_name == item.short_name)) {
                Some(same) => self.place_here(Arc::new(same.clone()), at),
                None => self
                    .notices
                    .show_briefly(format!("“{}” is not a type of that file", item.short_name)),
            }
        };
        session.open_at(&file, move |_| self.query(Palette { host: None }, Box::new(on_result)));
    }

    /// A type that is let go over a node that cannot host it is added all the same, beside it.
    fn place_here(self, item: Arc<PaletteItem>, at: Point) {
        let target_query = DragItem::Type(item.clone()).target_query();
        let nodes = self.nodes_at(&target_query, at);
        let on_result = move |candidates: Vec<Candidate>| {
            let host =
                best(&candidates, &nodes).filter(|it| it.options.is_ok()).map(|it| it.node.clone());
            self.mode.set(Mode::Add { item, host });
        };
        self.query(Candidates(target_query), Box::new(on_result));
    }
}
