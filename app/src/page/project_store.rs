//! Which project is open, and how it stands. The work is done by `app/web/library/`, which outlives
//! a crash of this WebAssembly; here are its signals and its commands.

mod library;

use js_sys::{Function, Object, Reflect};
use leptos::prelude::*;
use serde::Serialize;
use serde_wasm_bindgen::Serializer;
use wasm_bindgen::prelude::*;

pub use library::Library;

use super::diagram_model::DiagramModel;
use super::host::{Host, from_js, from_stored, to_js};
use super::notices::Notices;
use super::session::Session;
use crate::glue::{Example, LibraryState, ShareLink, ShareOptions, Version};

#[derive(Clone, Copy)]
pub struct ProjectStore {
    pub title: RwSignal<String>,
    pub state: RwSignal<LibraryState>,
    session: Session,
    notices: Notices,
    host: StoredValue<Host, LocalStorage>,
}

impl ProjectStore {
    pub fn new(session: Session, host: Host) -> Self {
        let this = Self {
            title: RwSignal::default(),
            state: RwSignal::default(),
            session,
            notices: Notices::current(),
            host: StoredValue::new_local(host),
        };
        let diagram = DiagramModel::current();
        this.library().attach(&this.ui(session, diagram));
        Effect::new(move || {
            if let Ok(view) = diagram.view_state().serialize(&Serializer::json_compatible()) {
                this.library().set_diagram(view);
            }
        });
        this
    }

    pub fn current() -> Self {
        expect_context()
    }

    pub fn library(self) -> Library {
        self.host.read_value().library()
    }

    /// Switches to a new project. `opened` is an `Opened` of `app/web/files/data.ts`, or a
    /// promise of one.
    pub fn open_project(self, opened: JsValue) {
        self.library().open_new(opened);
    }

    pub fn examples(self) -> Vec<Example> {
        from_js(self.library().examples())
    }

    /// `then` is given the earlier versions of the open project, or why they cannot be read.
    pub fn versions(self, then: impl FnOnce(Result<Vec<Version>, String>) + 'static) {
        self.library().versions(Closure::once_into_js(|versions, failure: Option<String>| {
            then(failure.map_or_else(|| Ok(from_js(versions)), Err));
        }));
    }

    pub fn share(self, choices: ShareOptions, then: impl FnOnce(ShareLink) + 'static) {
        let then = Closure::once_into_js(|shared| then(from_js(shared)));
        self.library().share(to_js(&choices), then);
    }

    /// `then` is told whether the browser allowed it.
    pub fn copy(self, text: &str, then: impl FnOnce(bool) + 'static) {
        self.host.read_value().copy(text, Closure::once_into_js(then));
    }

    pub fn copy_text(self) {
        self.session.after_edits(move || {
            self.copy(&self.session.editor().text(), move |is_copied| match is_copied {
                true => self.notices.show_briefly("Copied the text."),
                false => {
                    self.notices.warn("The browser refused. Select the text and copy it instead.")
                }
            });
        });
    }

    /// The `Ui` of `app/web/host/library-ui.ts`.
    fn ui(self, session: Session, diagram: DiagramModel) -> Object {
        let show = move |state| self.show(from_js(state));
        let notify = move |message, is_warning, back_to| self.notify(message, is_warning, back_to);
        let after_edits =
            move |action: Function| session.after_edits(move || _ = action.call0(&JsValue::NULL));
        let queued_edits = move || session.queued_edits();
        let resume_edits = move |edits: Vec<u8>| session.resume_edits(&edits, self.notices);
        let restore_diagram = move |view| diagram.restore(from_stored(view));
        let find_missing = move |files, entry, then| {
            super::find_missing(&self.host.get_value(), files, entry, then);
        };

        let ui = Object::new();
        let offer = |name: &str, function: JsValue| _ = Reflect::set(&ui, &name.into(), &function);
        offer("show", Closure::<dyn Fn(JsValue)>::new(show).into_js_value());
        offer(
            "notify",
            Closure::<dyn Fn(String, bool, Option<String>)>::new(notify).into_js_value(),
        );
        offer("afterEdits", Closure::<dyn Fn(Function)>::new(after_edits).into_js_value());
        offer(
            "queuedEdits",
            Closure::<dyn Fn() -> Option<Vec<u8>>>::new(queued_edits).into_js_value(),
        );
        offer("resumeEdits", Closure::<dyn Fn(Vec<u8>)>::new(resume_edits).into_js_value());
        offer("restoreDiagram", Closure::<dyn Fn(JsValue)>::new(restore_diagram).into_js_value());
        offer(
            "findMissing",
            Closure::<dyn Fn(JsValue, String, Function)>::new(find_missing).into_js_value(),
        );
        ui
    }

    fn show(self, state: LibraryState) {
        if self.title.read_untracked() != state.title {
            self.title.set(state.title.clone());
        }
        self.state.set(state);
    }

    fn notify(self, message: String, is_warning: bool, back_to: Option<String>) {
        match back_to {
            Some(id) => self.notices.offer(message, "Go back to it", move || {
                self.notices.dismiss();
                self.library().open(&id);
            }),
            None if is_warning => self.notices.warn(message),
            None => self.notices.inform(message),
        }
    }
}
