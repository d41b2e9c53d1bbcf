//! The commands that lead from file to file.

use leptos::prelude::*;

use super::host::{Project, to_js};
use super::session::Session;
use crate::protocol::queries::files::ReadBuiltIn;
use crate::protocol::{Location, Range, is_built_in};

impl Session {
    pub(super) fn project(self) -> Project {
        self.editor().project()
    }

    /// An edit brings its own file to the front, so this waits for those that were asked for before.
    pub fn open_tab(self, path: &str) {
        let path = path.to_owned();
        self.after_edits(move || _ = self.project().open_tab(&path));
    }

    pub fn close_tab(self, path: &str) {
        self.project().close_tab(path);
    }

    /// Draws the file at `path` as if it were the entry file, and opens its tab. `None` goes
    /// back to the project's entry file, and so does opening a tab that `path` does not import.
    pub fn override_entry(self, path: Option<String>) {
        self.after_edits(move || {
            self.entry_override.set_value(path.clone());
            if let Some(path) = path.or_else(|| self.contents.read_untracked().entry.clone()) {
                self.project().open_tab(&path);
            }
            self.analyze_again();
        });
    }

    /// Puts the cursor at a range of the opened file.
    pub fn go_to(self, range: Range, focus: bool) {
        if let Some(report) = self.report.get_untracked() {
            self.reveal(report.entry.clone(), range, focus);
        }
    }

    /// Opens the tab of `place`, and puts the cursor there.
    pub fn go_to_location(self, place: &Location, focus: bool) {
        self.go_to_range(&place.path, place.range, focus);
    }

    pub fn go_to_range(self, path: &str, range: Range, focus: bool) {
        let path = path.to_owned();
        match self.contents.get_untracked().active.as_ref() == Some(&path) {
            true => self.reveal(path, range, focus),
            false => self.after_edits(move || self.reveal(path, range, focus)),
        }
    }

    fn reveal(self, path: String, range: Range, focus: bool) {
        if self.project().open_tab(&path) {
            self.editor().reveal(&path, to_js(&range), focus);
        } else if is_built_in(&path) {
            self.query(ReadBuiltIn { path: path.clone() }, move |text| {
                if let Ok(Some(text)) = text {
                    self.project().open_built_in(&path, &text);
                    self.editor().reveal(&path, to_js(&range), focus);
                }
            });
        }
    }
}
