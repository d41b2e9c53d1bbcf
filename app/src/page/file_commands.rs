//! The commands on whole files: opening and saving, adding, renaming and deleting.
//! `app/web/transfer/transfers.ts` does the reading and writing.

use gloo_events::EventListener;
use leptos::prelude::*;
use wasm_bindgen::prelude::*;
use web_sys::{DataTransfer, HtmlInputElement};

use super::host::{Host, to_js};
use super::kept_libraries::KeptLibraries;
use super::notices::Notices;
use super::project_store::ProjectStore;
use super::session::Session;
use crate::glue::SaveStatus;
use crate::project::import_mapping::ImportMapping;
use crate::project::{is_yaml, name_of};
use crate::protocol::queries::document::{Format, WriteDocument, WrittenDocument};
use crate::protocol::{EditTask, Refusal, is_url};
use crate::scheduler::QueryError;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(method, getter)]
    fn transfers(this: &Host) -> Transfers;

    #[derive(Clone)]
    pub type Transfers;
    #[wasm_bindgen(method, setter = onOpened)]
    fn set_on_opened(this: &Transfers, listener: JsValue);
    #[wasm_bindgen(method, setter = onNotice)]
    fn set_on_notice(this: &Transfers, listener: JsValue);
    #[wasm_bindgen(method, setter = onActivity)]
    fn set_on_activity(this: &Transfers, listener: JsValue);
    #[wasm_bindgen(method, setter = onConflict)]
    fn set_on_conflict(this: &Transfers, listener: JsValue);
    #[wasm_bindgen(method, setter = onSigned)]
    fn set_on_signed(this: &Transfers, listener: JsValue);
    #[wasm_bindgen(method, setter = onAdd)]
    fn set_on_add(this: &Transfers, listener: JsValue);
    #[wasm_bindgen(method, setter = onSupplied)]
    fn set_on_supplied(this: &Transfers, listener: JsValue);
    #[wasm_bindgen(method, setter = onRemove)]
    fn set_on_remove(this: &Transfers, listener: JsValue);
    #[wasm_bindgen(method, js_name = reloadFromDisk)]
    fn reload_from_disk(this: &Transfers, then: JsValue);
    #[wasm_bindgen(method, js_name = pickFiles)]
    pub fn pick_files(this: &Transfers, input: &HtmlInputElement);
    #[wasm_bindgen(method, js_name = pickFolder)]
    pub fn pick_folder(this: &Transfers);
    #[wasm_bindgen(method, js_name = openPicked)]
    pub fn open_picked(this: &Transfers, input: &HtmlInputElement);
    #[wasm_bindgen(method, js_name = openDropped)]
    pub fn open_dropped(this: &Transfers, data: &DataTransfer);
    #[wasm_bindgen(method, js_name = addInto)]
    pub fn add_into(this: &Transfers, folder: &str);
    #[wasm_bindgen(method, js_name = addAs)]
    pub fn add_as(this: &Transfers, path: &str);
    #[wasm_bindgen(method, js_name = addFor)]
    pub fn add_for(this: &Transfers, name: &str);
    #[wasm_bindgen(method)]
    pub fn fetch(this: &Transfers, url: &str);
    #[wasm_bindgen(method, js_name = openAsText)]
    pub fn open_as_text(this: &Transfers, path: &str);
    #[wasm_bindgen(method)]
    fn create(this: &Transfers, path: &str, text: &str);
    #[wasm_bindgen(method, js_name = downloadFile)]
    fn download_file(this: &Transfers);
    #[wasm_bindgen(method, js_name = downloadText)]
    fn download_text(this: &Transfers, name: &str, text: &str, media_type: &str);
    #[wasm_bindgen(method, js_name = downloadArchive)]
    fn download_archive(this: &Transfers, title: &str, packing: JsValue);
    #[wasm_bindgen(method)]
    fn save(this: &Transfers, title: &str, packing: JsValue);
    #[wasm_bindgen(method, js_name = resolveConflict)]
    fn resolve_conflict(this: &Transfers, choice: &str);
    #[wasm_bindgen(method, js_name = confirmSignatureLoss)]
    fn confirm_signature_loss(this: &Transfers, is_given_up: bool);
}

#[derive(Clone, Copy)]
pub struct FileCommands {
    /// What is being read or written, in words.
    pub activity: RwSignal<Option<String>>,
    /// What another program has done to files that have changed here too, until [`FileCommands::resolve_conflict`] is called.
    pub conflict: RwSignal<Option<String>>,
    /// The files whose signatures saving would break, until [`FileCommands::confirm_signature_loss`] is called.
    pub signatures: RwSignal<Option<String>>,
    transfers: StoredValue<Transfers, LocalStorage>,
    /// Brings back what was last deleted.
    restore: StoredValue<Option<js_sys::Function>, LocalStorage>,
    session: Session,
    store: ProjectStore,
    notices: Notices,
}

/// What to do about a conflict.
#[derive(Clone, Copy)]
pub enum ConflictChoice {
    Overwrite,
    TakeFromDisk,
    Cancel,
}

impl FileCommands {
    pub fn new(session: Session, store: ProjectStore, host: &Host) -> Self {
        let transfers = host.transfers();
        let (activity, conflict) = (RwSignal::default(), RwSignal::default());
        let notices = Notices::current();
        let on_opened = move |opened| store.open_project(opened);
        let on_notice = move |message: String, is_warning| match is_warning {
            true => notices.warn(message),
            false => notices.show_briefly(message),
        };
        let on_activity = move |label| activity.set(label);
        let on_conflict = move |what| conflict.set(Some(what));
        let signatures = RwSignal::default();
        let on_signed = move |paths| signatures.set(Some(paths));
        let on_add = move |edit| session.editor().apply_edit(edit);
        let on_remove = move |paths| _ = session.editor().remove(paths);
        let libraries = KeptLibraries::current();
        let on_supplied = move |name, path| libraries.offer_to_keep(name, path);
        transfers
            .set_on_supplied(Closure::<dyn Fn(String, String)>::new(on_supplied).into_js_value());
        transfers.set_on_opened(Closure::<dyn Fn(JsValue)>::new(on_opened).into_js_value());
        transfers.set_on_notice(Closure::<dyn Fn(String, bool)>::new(on_notice).into_js_value());
        transfers
            .set_on_activity(Closure::<dyn Fn(Option<String>)>::new(on_activity).into_js_value());
        transfers.set_on_conflict(Closure::<dyn Fn(String)>::new(on_conflict).into_js_value());
        transfers.set_on_signed(Closure::<dyn Fn(String)>::new(on_signed).into_js_value());
        transfers.set_on_add(Closure::<dyn Fn(JsValue)>::new(on_add).into_js_value());
        transfers.set_on_remove(Closure::<dyn Fn(JsValue)>::new(on_remove).into_js_value());
        let transfers = StoredValue::new_local(transfers);
        let this = Self {
            activity,
            conflict,
            signatures,
            transfers,
            restore: StoredValue::new_local(None),
            session,
            store,
            notices,
        };
        let focus = EventListener::new(&window(), "focus", move |_| this.after_disk_check(|| ()));
        // It listens until the app is taken down.
        StoredValue::new_local(focus);
        Effect::new(move || {
            session.loads.track();
            this.after_disk_check(|| ());
        });
        this
    }

    pub fn current() -> Self {
        expect_context()
    }

    /// For the commands that need no more than to be passed on.
    pub fn transfers(self) -> Transfers {
        self.transfers.get_value()
    }

    /// Writes back to what the project was opened from, or else downloads it.
    pub fn save(self) {
        let save = move || self.export(Transfers::save);
        // An archive needs the worker's choice of its entry file. A text can be had without.
        match self.session.contents.get_untracked().is_one_text {
            true => self.session.after_edits(save),
            false => self.session.after_analysis(save),
        }
    }

    pub fn download_archive(self) {
        let download = move || self.export(Transfers::download_archive);
        self.after_disk_check(move || self.session.after_analysis(download));
    }

    /// The active one.
    pub fn download_file(self) {
        let download = move || self.transfers().download_file();
        self.after_disk_check(move || self.session.after_edits(download));
    }

    /// The design document, of the text as the edits that are under way leave it.
    pub fn download_document(self, format: Format) {
        let media_type = if format == Format::Html { "text/html" } else { "text/markdown" };
        let deliver = move |result: Result<WrittenDocument, _>| {
            self.activity.set(None);
            match result {
                Ok(it) => self.transfers().download_text(&it.file_name, &it.text, media_type),
                Err(QueryError::Stale) => {
                    self.notices
                        .warn("The text changed while the document was written. Try again.");
                }
                Err(QueryError::Failed(cause)) => {
                    self.notices.warn(format!("The document could not be written: {cause}"));
                }
            }
        };
        self.activity.set(Some("Writing the document…".into()));
        self.session.after_edits(move || self.session.query(WriteDocument(format), deliver));
    }

    pub fn resolve_conflict(self, choice: ConflictChoice) {
        self.conflict.set(None);
        self.transfers().resolve_conflict(match choice {
            ConflictChoice::Overwrite => "overwrite",
            ConflictChoice::TakeFromDisk => "take",
            ConflictChoice::Cancel => "cancel",
        });
    }

    pub fn confirm_signature_loss(self, is_given_up: bool) {
        self.signatures.set(None);
        self.transfers().confirm_signature_loss(is_given_up);
    }

    pub fn create(self, path: &str) {
        let report = self.session.report.get_untracked().filter(|_| is_yaml(path));
        self.transfers().create(path, report.as_ref().map_or("", |report| &report.starter));
    }

    /// Imports and `TOSCA.meta` follow.
    pub fn rename(
        self,
        moves: Vec<(String, String)>,
        then: impl FnOnce(Option<Refusal>) + 'static,
    ) {
        self.session.perform(EditTask::Move(moves), then);
    }

    pub fn choose_entry(self, path: String) {
        self.session.entry_override.set_value(None);
        self.session.perform(EditTask::ChooseEntry(path.clone()), move |refusal| match refusal {
            Some(refusal) => self.notices.warn(refusal.message),
            None => self.session.open_tab(&path),
        });
    }

    /// Writes the mapping to the project's config.
    pub fn map_import(self, ImportMapping { prefix, folder, .. }: ImportMapping) {
        let done = format!("`toscope.toml` now maps `{prefix}` to `{folder}`.");
        self.session.perform(
            EditTask::MapImport { prefix, folder },
            move |refusal| match refusal {
                Some(refusal) => self.notices.warn(refusal.message),
                None => self.notices.inform(done),
            },
        );
    }

    /// Deletes the file or folder at `path`. Undo brings it back.
    pub fn delete(self, path: String) {
        self.session.after_edits(move || {
            let contents = self.session.contents.get_untracked();
            let paths = contents.paths_at(&path);
            let is_text = |size: Option<f64>, path: &str| size.is_none() && !is_url(path);
            let mut texts = contents.files.iter().filter(|file| is_text(file.size, &file.path));
            if texts.all(|file| paths.contains(&file.path)) {
                return self.notices.warn("A project needs one text file. Create another first.");
            }
            self.restore.set_value(Some(self.session.editor().remove(to_js(&paths))));
            self.notices.offer(format!("Deleted `{}`.", name_of(&path)), "Restore", move || {
                self.notices.dismiss();
                _ = self.restore.get_value().map(|restore| restore.call0(&JsValue::NULL));
            });
        });
    }

    /// Runs `then` once the project has what other programs have changed on disk.
    fn after_disk_check(self, then: impl FnOnce() + 'static) {
        // In a tab that is behind another, a change would start a copy of the project.
        let is_behind = self.store.state.read_untracked().status == SaveStatus::Behind;
        if is_behind || !self.session.contents.read_untracked().is_linked {
            return then();
        }
        let look = move || self.transfers().reload_from_disk(Closure::once_into_js(then));
        self.session.after_edits(look);
    }

    fn export(self, command: fn(&Transfers, &str, JsValue)) {
        let report = self.session.report.get_untracked();
        let packing = to_js(&report.as_ref().map(|report| &report.packing));
        command(&self.transfers(), &self.store.title.get_untracked(), packing);
    }
}
