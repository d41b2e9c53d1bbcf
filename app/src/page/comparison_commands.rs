//! Starts a comparison, and acts on its changes. `app/web/comparison/` reads the bases, and shows
//! two texts side by side.

use js_sys::Promise;
use leptos::prelude::*;
use leptos::task::spawn_local;
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;
use web_sys::{DataTransfer, HtmlElement};

use super::diagram_model::{Comparison, DiagramModel};
use super::host::{Host, from_js, to_js};
use super::notices::Notices;
use super::project_store::ProjectStore;
use super::session::Session;
use crate::glue::TextPair;
use crate::protocol::EditTask;
use crate::protocol::queries::comparison::{Base, ChangesAsMarkdown, SummarizeChanges};

// `app/web/comparison/comparisons.ts` documents these.
#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(method, getter)]
    fn comparisons(this: &Host) -> Comparisons;

    #[derive(Clone)]
    type Comparisons;
    #[wasm_bindgen(method, js_name = asOpened)]
    fn as_opened(this: &Comparisons) -> Promise;
    #[wasm_bindgen(method)]
    fn version(this: &Comparisons, revision: u32) -> Promise;
    #[wasm_bindgen(method)]
    fn project(this: &Comparisons, id: &str) -> Promise;
    #[wasm_bindgen(method)]
    fn picked(this: &Comparisons, is_folder: bool, drawn: Option<String>) -> Promise;
    #[wasm_bindgen(method)]
    fn dropped(this: &Comparisons, data: &DataTransfer, drawn: Option<String>) -> Promise;
    #[wasm_bindgen(method, js_name = showTexts)]
    fn show_texts(this: &Comparisons, parent: &HtmlElement, texts: JsValue);
}

/// What the project can be compared with.
pub enum Source<'a> {
    AsOpened,
    Version(u32),
    Project(&'a str),
    Files,
    Folder,
    Dropped(&'a DataTransfer),
}

#[derive(Clone, Copy)]
pub struct ComparisonCommands {
    comparison: Comparison,
    session: Session,
    store: ProjectStore,
    notices: Notices,
    glue: StoredValue<Comparisons, LocalStorage>,
    /// Counts the bases that were asked for and the projects that were opened.
    turn: StoredValue<u32>,
}

impl ComparisonCommands {
    pub fn new(session: Session, store: ProjectStore, diagram: DiagramModel, host: &Host) -> Self {
        let (glue, turn) = (StoredValue::new_local(host.comparisons()), StoredValue::default());
        let this = Self {
            comparison: diagram.comparison,
            session,
            store,
            notices: Notices::current(),
            glue,
            turn,
        };
        Effect::new(move || {
            session.loads.track();
            this.end();
        });
        this
    }

    pub fn current() -> Self {
        expect_context()
    }

    pub fn compare_with(self, source: Source) {
        let glue = self.glue.get_value();
        let drawn = self.session.report.get_untracked().map(|it| it.drawn.clone());
        let reading = match source {
            Source::AsOpened => glue.as_opened(),
            Source::Version(revision) => glue.version(revision),
            Source::Project(id) => glue.project(id),
            Source::Files => glue.picked(false, drawn),
            Source::Folder => glue.picked(true, drawn),
            Source::Dropped(data) => glue.dropped(data, drawn),
        };
        let turn = self.next_turn();
        spawn_local(async move {
            match base(reading).await {
                _ if self.turn.get_value() != turn => {}
                Ok(base) => self.comparison.start(Some(base)),
                Err(cause) => self.notices.warn(format!("Nothing was compared. {cause}")),
            }
        });
    }

    pub fn end(self) {
        self.next_turn();
        if self.comparison.base.read_untracked().is_some() {
            self.comparison.start(None);
        }
    }

    /// `then` is given one line on what has changed in meaning since a version, if that is known.
    pub fn summarize(self, revision: u32, then: impl FnOnce(Option<String>) + 'static) {
        let reading = self.glue.read_value().version(revision);
        spawn_local(async move {
            match base(reading).await {
                Ok(base) => {
                    self.session.query(SummarizeChanges(base), |it| then(it.ok().flatten()))
                }
                Err(_) => then(None),
            }
        });
    }

    /// As one step of undo.
    pub fn revert(self, key: String) {
        self.session.perform(EditTask::Revert(key), move |refusal| {
            if let Some(refusal) = refusal {
                self.notices.warn(format!("It cannot be reverted: {}.", refusal.message));
            }
        });
    }

    pub fn copy_as_markdown(self) {
        self.session.query(ChangesAsMarkdown, move |result| match result {
            Ok(Some(text)) => self.store.copy(&text, move |is_copied| match is_copied {
                true => self.notices.show_briefly("Copied the changes as Markdown."),
                false => self.notices.warn("The browser refused to copy."),
            }),
            _ => self.notices.warn("The copying was interrupted. Try again."),
        });
    }

    /// `None` takes them away.
    pub fn show_texts(self, parent: &HtmlElement, texts: Option<&TextPair>) {
        self.glue.try_with_value(|glue| glue.show_texts(parent, to_js(&texts)));
    }

    fn next_turn(self) -> u32 {
        *self.turn.write_value() += 1;
        self.turn.get_value()
    }
}

/// The error is a message for the user.
async fn base(reading: Promise) -> Result<Base, String> {
    JsFuture::from(reading).await.map(from_js).map_err(from_js)
}
