//! The libraries that are kept for all projects. `app/web/storage/kept-libraries.ts` stores them.

use gloo_events::EventListener;
use js_sys::Promise;
use leptos::prelude::*;
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::{JsFuture, spawn_local};

use super::host::{Host, from_js};
use super::notices::Notices;
use super::session::Session;
use crate::glue::KeptLibrary;
use crate::project::name_of;
use crate::protocol::is_url;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(method, getter, js_name = keptLibraries)]
    fn kept_libraries(this: &Host) -> LibraryStorage;

    type LibraryStorage;
    #[wasm_bindgen(method)]
    fn list(this: &LibraryStorage) -> Promise;
    #[wasm_bindgen(method)]
    fn keep(this: &LibraryStorage, name: &str, path: &str) -> Promise;
    #[wasm_bindgen(method)]
    fn copy(this: &LibraryStorage, name: &str) -> Promise;
    #[wasm_bindgen(method)]
    fn remove(this: &LibraryStorage, name: &str) -> Promise;
}

#[derive(Clone, Copy)]
pub struct KeptLibraries {
    /// `None` until they have been asked for.
    kept: RwSignal<Option<Vec<KeptLibrary>>>,
    is_wanted: StoredValue<bool>,
    /// The imports that the user has added a file for since the project was opened, and its path.
    added: RwSignal<Vec<(String, String)>>,
    storage: StoredValue<LibraryStorage, LocalStorage>,
    session: Session,
    notices: Notices,
}

impl KeptLibraries {
    pub fn new(session: Session, host: &Host) -> Self {
        let this = Self {
            kept: RwSignal::default(),
            is_wanted: StoredValue::default(),
            added: RwSignal::default(),
            storage: StoredValue::new_local(host.kept_libraries()),
            session,
            notices: Notices::current(),
        };
        // Another tab may have kept one.
        StoredValue::new_local(EventListener::new(&window(), "focus", move |_| this.refresh()));
        Effect::new(move || {
            session.loads.track();
            this.added.write().clear();
            this.refresh();
        });
        this
    }

    pub fn current() -> Self {
        expect_context()
    }

    /// Reading it tracks it. The storage is left alone until the first call.
    pub fn all(self) -> Option<Vec<KeptLibrary>> {
        if !std::mem::replace(&mut *self.is_wanted.write_value(), true) {
            self.refresh();
        }
        self.kept.get()
    }

    pub fn has(self, name: &str) -> bool {
        self.all().is_some_and(|all| all.iter().any(|it| it.name == name))
    }

    /// The open project's files that were fetched or added for an import: its name, and their path.
    pub fn supplied(self) -> Vec<(String, String)> {
        let contents = self.session.contents.get();
        let fetched = contents.files.iter().map(|it| &it.path).filter(|path| is_url(path));
        let added = self.added.get().into_iter();
        let added = added.filter(|(_, path)| !is_url(path) && contents.file(path).is_some());
        fetched.map(|url| (url.clone(), url.clone())).chain(added).collect()
    }

    /// The file at `path` has just come for the imports of `name`.
    pub fn offer_to_keep(self, name: String, path: String) {
        self.added.update(|added| {
            added.retain(|it| it.0 != name);
            added.push((name.clone(), path.clone()));
        });
        let message = format!("This project now has `{}`.", name_of(&path));
        self.notices.offer(message, "Keep it for other projects", move || self.keep(&name, &path));
    }

    pub fn keep(self, name: &str, path: &str) {
        let message = format!("Kept `{}` for other projects.", name_of(path));
        let kept = self.storage.read_value().keep(name, path);
        self.after(kept, move |_| self.notices.show_briefly(message));
    }

    /// Gives the open project a copy, as a step that can be undone.
    pub fn add_to_project(self, name: &str) {
        let copied = self.storage.read_value().copy(name);
        self.after(copied, move |edit| {
            if !edit.is_undefined() {
                self.session.editor().apply_edit(edit);
            }
        });
    }

    pub fn remove(self, name: &str) {
        let removed = self.storage.read_value().remove(name);
        self.after(removed, drop);
    }

    fn after(self, work: Promise, then: impl FnOnce(JsValue) + 'static) {
        spawn_local(async move {
            match JsFuture::from(work).await {
                Ok(result) => then(result),
                Err(message) => self.notices.warn(from_js::<String>(message)),
            }
            self.refresh();
        });
    }

    /// Storage that cannot be read holds nothing to offer. Keeping a library says why.
    fn refresh(self) {
        if self.is_wanted.get_value() {
            let listed = JsFuture::from(self.storage.read_value().list());
            spawn_local(async move {
                let kept = Some(listed.await.map(from_js).unwrap_or_default());
                if *self.kept.read_untracked() != kept {
                    self.kept.set(kept);
                }
            });
        }
    }
}
