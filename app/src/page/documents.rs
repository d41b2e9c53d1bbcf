//! Which text is in the editor. Opening another sets the user's work aside; it never replaces it.

use leptos::prelude::*;
use serde::{Deserialize, Serialize};
use wasm_bindgen::prelude::*;

use super::host::{Host, to_js};
use super::session::Session;
use super::ui::Notices;
use crate::protocol::File;

pub struct Example {
    pub title: &'static str,
    pub summary: &'static str,
    text: &'static str,
}

/// The first visit shows the first.
pub const EXAMPLES: &[Example] = &[
    Example {
        title: "Web shop",
        summary: "Two tiers, with inputs and outputs",
        text: include_str!("../../../static/examples/web-shop.yaml"),
    },
    Example {
        title: "Sensor pipeline",
        summary: "Types of its own, and YAML anchors",
        text: include_str!("../../../static/examples/sensor-pipeline.yaml"),
    },
    Example {
        title: "Render farm",
        summary: "TOSCA 2.0: a count, validation and units",
        text: include_str!("../../../static/examples/render-farm.yaml"),
    },
    Example {
        title: "Single server",
        summary: "The least that is worth drawing",
        text: include_str!("../../../static/examples/single-server.yaml"),
    },
];

const DEFAULT_NAME: &str = "service.yaml";

#[derive(Clone, Copy)]
pub struct Documents {
    pub title: RwSignal<String>,
    /// Whether the text is the user's: opened from a file, or edited.
    pub is_draft: RwSignal<bool>,
    shelf: RwSignal<Vec<Shelved>, LocalStorage>,
    session: Session,
    notices: Notices,
    host: StoredValue<Host, LocalStorage>,
}

#[derive(Clone, Serialize, Deserialize)]
struct Draft {
    /// No two drafts have the same.
    title: String,
    name: String,
    text: String,
}

struct Shelved {
    draft: Draft,
    /// With the undo history, which a reload loses.
    editor_state: Option<JsValue>,
}

impl Documents {
    pub fn new(session: Session, host: Host) -> Self {
        let this = Self {
            title: RwSignal::default(),
            is_draft: RwSignal::default(),
            shelf: RwSignal::new_local(Vec::new()),
            session,
            notices: Notices::current(),
            host: StoredValue::new_local(host.clone()),
        };
        let all = Closure::<dyn Fn() -> JsValue>::new(move || to_js(&this.all_drafts()));
        let kept =
            serde_wasm_bindgen::from_value::<Vec<Draft>>(host.keep_drafts(all.into_js_value()));
        let shelved = kept.into_iter().flatten().map(|draft| Shelved { draft, editor_state: None });
        let mut shelf: Vec<_> = shelved.collect();
        let last = shelf.pop();
        this.shelf.set(shelf);
        match last {
            Some(shelved) => this.load(shelved, true),
            None => this.open_example(&EXAMPLES[0]),
        }
        Effect::new(move || {
            if session.history.get().can_undo && !this.is_draft.get_untracked() {
                this.title.set(this.free_title("Draft"));
                this.is_draft.set(true);
            }
        });
        this
    }

    pub fn current() -> Self {
        expect_context()
    }

    /// The titles of the drafts that are set aside, the latest first.
    pub fn set_aside(self) -> Vec<String> {
        self.shelf.read().iter().rev().map(|it| it.draft.title.clone()).collect()
    }

    pub fn open_example(self, example: &Example) {
        self.open(example.title.into(), DEFAULT_NAME.into(), example.text.into(), false);
    }

    pub fn open_blank(self) {
        self.open("Untitled".into(), DEFAULT_NAME.into(), String::new(), false);
    }

    pub fn open_file(self, file: &web_sys::File) {
        let name = file.name();
        let on_text = Closure::once(move |text, encoding: String| {
            self.open(name.clone(), name.clone(), text, true);
            if encoding != "UTF-8" {
                self.notices
                    .warn(format!("`{name}` was read as {encoding}, and downloads as UTF-8."));
            }
        });
        let on_error = Closure::once(move |message: String| self.notices.warn(message));
        self.host.read_value().read_file(file, on_text.into_js_value(), on_error.into_js_value());
    }

    /// Tries the values in `file` for the inputs of the open text.
    pub fn open_inputs_file(self, file: &web_sys::File) {
        let name = file.name();
        let on_text = Closure::once(move |text, _encoding: String| {
            self.session.set_inputs_file(Some(File { name, text }));
        });
        let on_error = Closure::once(move |message: String| self.notices.warn(message));
        self.host.read_value().read_file(file, on_text.into_js_value(), on_error.into_js_value());
    }

    pub fn go_back_to(self, title: String) {
        self.session.after_edits(move || {
            let index = self.shelf.read_untracked().iter().position(|it| it.draft.title == title);
            let Some(index) = index else { return };
            let shelved = self.shelf.write().remove(index);
            self.notices.dismiss();
            self.shelve();
            self.load(shelved, true);
        });
    }

    pub fn download(self) {
        self.session.after_edits(move || {
            let Draft { name, text, .. } = self.in_editor();
            self.host.read_value().download(&name, &text);
        });
    }

    pub fn copy(self) {
        let on_done = Closure::once(move |copied: bool| match copied {
            true => self.notices.say("Copied the text."),
            false => self.notices.warn("The browser refused. Select the text and copy it instead."),
        });
        self.session.after_edits(move || {
            self.host.read_value().copy(&self.in_editor().text, on_done.into_js_value());
        });
    }

    fn open(self, title: String, name: String, text: String, is_draft: bool) {
        self.session.after_edits(move || {
            if let Some(kept) = self.shelve() {
                let message = format!("“{kept}” is set aside.");
                self.notices.offer(message, "Go back to it", move || self.go_back_to(kept.clone()));
            }
            let title = if is_draft { self.free_title(&title) } else { title };
            self.load(Shelved { draft: Draft { title, name, text }, editor_state: None }, is_draft);
        });
    }

    /// Sets the text aside if it is the user's, and returns its title.
    fn shelve(self) -> Option<String> {
        let draft = self.draft_in_editor()?;
        let title = draft.title.clone();
        let editor_state = Some(self.session.editor().suspend());
        self.shelf.write().push(Shelved { draft, editor_state });
        Some(title)
    }

    fn load(self, Shelved { draft, editor_state }: Shelved, is_draft: bool) {
        self.title.set(draft.title);
        self.is_draft.set(is_draft);
        self.session.switch_to(draft.name, |editor| match &editor_state {
            Some(state) => editor.resume(state),
            None => editor.open(&draft.text),
        });
    }

    fn in_editor(self) -> Draft {
        let name = self.session.file_name.get_untracked();
        Draft { title: self.title.get_untracked(), name, text: self.session.editor().text() }
    }

    fn draft_in_editor(self) -> Option<Draft> {
        self.is_draft.get_untracked().then(|| self.in_editor())
    }

    fn all_drafts(self) -> Vec<Draft> {
        let shelf = self.shelf.read_untracked();
        shelf.iter().map(|it| it.draft.clone()).chain(self.draft_in_editor()).collect()
    }

    fn free_title(self, wanted: &str) -> String {
        let shelf = self.shelf.read_untracked();
        let mut title = wanted.to_owned();
        for number in 2.. {
            if shelf.iter().all(|it| it.draft.title != title) {
                break;
            }
            title = format!("{wanted} {number}");
        }
        title
    }
}
