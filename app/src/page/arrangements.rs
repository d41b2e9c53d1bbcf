//! Keeps the arrangements of the project in step with the picture, and changes them.

use std::sync::Arc;

use leptos::prelude::*;
use wasm_bindgen::prelude::*;

use super::host::{Editor, Project, from_stored, to_js};
use super::session::Session;
use crate::picture::{Arrangements, KeyRename, Picture};
use crate::protocol::{RenameTarget, Renamed};

// `app/web/host/host.ts` and `app/web/project/project.ts` document these.
#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(method)]
    fn arrange(this: &Editor, path: &str, views: JsValue, front: &str);
    #[wasm_bindgen(method, js_name = arrangementsOf)]
    fn arrangements_of(this: &Project, path: &str) -> JsValue;
    #[wasm_bindgen(method, js_name = setArrangements)]
    fn set_arrangements(this: &Project, path: &str, views: JsValue);
}

#[derive(Clone, Copy)]
pub struct ArrangementStore {
    /// Those of the file that is to be drawn.
    pub latest: Memo<Arc<Arrangements>>,
    /// Those that go with the picture, which after a rename or a turn to another file still has
    /// the names of before.
    pub shown: Memo<Arc<Arrangements>>,
    /// What the picture is of.
    pub drawn: RwSignal<NameEpoch>,
    analysed: Memo<NameEpoch>,
    renames: RwSignal<u32>,
    session: Session,
}

/// While this stays the same, a name means the same box.
#[derive(Clone, Default, PartialEq)]
pub struct NameEpoch {
    pub file: String,
    renames: u32,
}

impl ArrangementStore {
    pub fn new(session: Session) -> Self {
        let (changes, renames) = (Trigger::new(), RwSignal::new(0));
        let on_change = Closure::<dyn Fn(String)>::new(move |change: String| {
            if change == "arrangement" || change == "load" {
                changes.notify();
            }
        });
        session.project().subscribe(on_change.into_js_value());
        let analysed = Memo::new(move |_| NameEpoch {
            file: session.report.get().map(|it| it.drawn.clone()).unwrap_or_default(),
            renames: renames.get(),
        });
        let latest = Memo::new(move |_| {
            changes.track();
            Arc::new(from_stored(session.project().arrangements_of(&analysed.read().file)))
        });
        let drawn = RwSignal::new(NameEpoch::default());
        let shown = Memo::new(move |earlier: Option<&Arc<Arrangements>>| {
            match *drawn.read() == *analysed.read() {
                true => latest.get(),
                false => earlier.cloned().unwrap_or_default(),
            }
        });
        Self { latest, shown, drawn, analysed, renames, session }
    }

    /// What a picture is of that the worker gives now.
    pub fn epoch(self) -> NameEpoch {
        self.analysed.get_untracked()
    }

    /// Replaces those that are shown, as a step of the undo history of the opened file.
    pub fn set(self, arrangements: &Arrangements) {
        let (file, opened) =
            (self.drawn.get_untracked().file, self.session.substitute.get_untracked());
        self.session.editor().arrange(&file, to_js(arrangements), opened.as_ref().unwrap_or(&file));
    }

    /// The same as part of the last such step.
    pub fn amend(self, arrangements: &Arrangements) {
        let file = self.drawn.get_untracked().file;
        self.session.project().set_arrangements(&file, to_js(arrangements));
    }

    pub fn follow(self, renamed: &Renamed) {
        self.renames.update(|count| *count += 1);
        // Those of a file go with it.
        let RenameTarget::Item { file, .. } = &renamed.what else { return };
        self.change(file, |arrangements| arrangements.follow(renamed));
    }

    /// The same for a node of a substitute that `picture` shows.
    pub fn follow_inside(self, rename: &KeyRename, picture: &Picture) {
        self.change(&self.drawn.get_untracked().file, |it| it.follow_inside(rename, picture));
    }

    fn change(self, file: &str, change: impl FnOnce(&mut Arrangements)) {
        let project = self.session.project();
        let before: Arrangements = from_stored(project.arrangements_of(file));
        let mut after = before.clone();
        change(&mut after);
        if after != before {
            project.set_arrangements(file, to_js(&after));
        }
    }
}
