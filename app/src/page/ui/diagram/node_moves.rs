//! Turns a drag, a nudge or Tidy into another arrangement.

use leptos::prelude::*;
use toscope_layout::Point;

use super::stage::Stage;
use crate::picture::Arrangements;

impl Stage {
    /// Moves boxes, as one step of the undo history. What lies where they land makes way.
    pub fn shift(self, nodes: &[String], by: Point) {
        self.arrangements_after(nodes, by).inspect(|it| self.diagram.arrangements.set(it));
    }

    /// The same as part of the last step, for a key that is held down.
    pub fn shift_further(self, nodes: &[String], by: Point) {
        self.arrangements_after(nodes, by).inspect(|it| self.diagram.arrangements.amend(it));
    }

    fn arrangements_after(self, nodes: &[String], by: Point) -> Option<Arrangements> {
        let picture = self.laid_out.get_untracked();
        let moved = picture.outermost(nodes);
        (!moved.is_empty() && by != Point::default()).then(|| {
            let moves = picture.shifted(self.moves.get_untracked(), &moved, by);
            let moves = picture.scene().without_overlaps(moves, &moved);
            self.diagram.arrangements.shown.get_untracked().with(&picture, &moves)
        })
    }

    /// Leaves this view to the layout again, as one step of the undo history.
    pub fn tidy(self) {
        let arrangements = self.diagram.arrangements;
        let before = arrangements.shown.get_untracked();
        let picture = self.laid_out.get_untracked();
        let mut after = before.without(&picture);
        // Else it would go back to the positions that it was saved with.
        if picture.options().name.is_some() {
            after = after.with(&picture, &[]);
        }
        if after != *before {
            arrangements.set(&after);
        }
    }
}
