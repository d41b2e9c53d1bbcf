//! Chooses the substitutes that the picture shows, and has it show the one that is opened.

use leptos::prelude::*;
use toscope_base::ItemPath;

use super::DiagramModel;
use crate::protocol::queries::diagram::ChoicesFor;
use crate::scheduler::QueryError;

impl DiagramModel {
    /// Each node is to show the topology of the name beside it. Gives the file of the last.
    pub fn choose(self, choices: &[(ItemPath, String)]) -> Option<String> {
        let report = self.session.report.get_untracked()?;
        let mut last = None;
        for (node, name) in choices {
            let file = report.substitutes.iter().find(|it| it.name == *name)?;
            self.state.write().choose(node, last.insert(file.path.clone()));
        }
        last
    }

    pub(super) fn show_opened_substitutes(self) {
        Effect::new(move || self.to_show.set(self.session.substitute.get()));
        // Not before the picture has the choices that came with the turn to that file.
        let due = Memo::new(move |_| self.to_show.get().filter(|_| self.is_drawn()));
        Effect::new(move || {
            let Some(file) = due.get() else { return };
            match self.picture.get_untracked() {
                Some(Ok(picture)) if !picture.shows_file(&file) => self.ask_for_choices(file),
                _ => self.to_show.set(None),
            }
        });
    }

    fn ask_for_choices(self, file: String) {
        self.session.query(ChoicesFor(file.clone()), move |result| {
            if self.to_show.try_get_untracked().flatten().as_ref() != Some(&file) {
                return;
            }
            match result {
                Ok(choices) => _ = self.choose(&choices),
                Err(QueryError::Stale) => return self.ask_for_choices(file),
                Err(QueryError::Failed(_)) => {}
            }
            self.to_show.set(None);
        });
    }
}
