//! Shows a named view of the config, and keeps it in step with its text.

use leptos::prelude::*;
use toscope_diagram::ViewSettings;

use super::DiagramModel;
use crate::page::notices::Notices;

impl DiagramModel {
    /// What the config says of the named view that is shown. Reading it tracks it.
    pub fn saved_view(self) -> Option<ViewSettings> {
        let name = self.state.read().name.clone();
        self.saved.read().iter().find(|it| it.options.name == name).cloned()
    }

    pub fn show_saved(self, settings: &ViewSettings) {
        self.state.write().take_on(settings);
        self.choose(&settings.options.substitutes);
    }

    pub(super) fn follow_saved_view(self) {
        let (saved, notices) = (Memo::new(move |_| self.saved_view()), Notices::current());
        Effect::new(move |earlier: Option<Option<ViewSettings>>| {
            let (earlier, now) = (earlier.flatten(), saved.get());
            let is_shown = |it: &ViewSettings| it.options.name == self.state.read_untracked().name;
            match (earlier.as_ref().filter(|it| is_shown(it)), &now) {
                (Some(_), Some(changed)) => untrack(|| self.show_saved(changed)),
                (Some(_), None) => self.state.write().name = None,
                (None, _) => {}
            }
            let problem = now.as_ref().and_then(|it| it.problem.as_ref());
            if let Some(problem) =
                problem.filter(|&it| earlier.and_then(|it| it.problem).as_ref() != Some(it))
            {
                notices.warn(format!("The picture is not the one that was saved: {problem}."));
            }
            now
        });
    }
}
