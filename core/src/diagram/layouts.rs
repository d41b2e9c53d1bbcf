//! Remembers the last layout, for a diagram that has changed in no way that takes room.

use super::{Diagram, LayoutError, Scene};

#[derive(Default)]
pub struct Layouts {
    last: Option<(Diagram, Scene)>,
}

impl Layouts {
    /// The same as [`Diagram::layout`].
    pub fn draw(&mut self, diagram: &Diagram) -> Result<Scene, LayoutError> {
        let last = match self.last.take().filter(|last| last.0 == *diagram) {
            Some(last) => last,
            None => (diagram.clone(), diagram.layout()?),
        };
        Ok(self.last.insert(last).1.clone())
    }
}
