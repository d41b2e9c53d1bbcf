//! Takes the client's messages in their order, and decides what is done next.
//!
//! Messages come first, so a burst of changes costs one analysis, and a request that is cancelled
//! while it waits costs none. Then come the problems of the open documents, and last, one root at a
//! time, those of all other files.

use std::collections::{BTreeSet, VecDeque};
use std::panic::{AssertUnwindSafe, catch_unwind};

use lsp_server::{ErrorCode, Message, Notification, Request, RequestId, Response, ResponseError};
use lsp_types::{
    DidChangeTextDocumentParams, DidChangeWatchedFilesParams, DidChangeWorkspaceFoldersParams,
    DidCloseTextDocumentParams, DidOpenTextDocumentParams, TextDocumentItem,
};
use serde_json::{Value, from_value, json};

use crate::capabilities::Capabilities;
use crate::editor::{Document, Editor};
use crate::host::Host;
use crate::place::Place;
use crate::project::Project;
use crate::publish::Publisher;
use crate::requests::{self, Context, error};

pub struct Server {
    editor: Editor,
    project: Project,
    publisher: Publisher,
    phase: Phase,
    inbox: VecDeque<Message>,
    outbox: Vec<Message>,
    /// The documents that wait for their problems, the last to change first.
    edited: VecDeque<Place>,
    /// Something has changed that may bear on the other open documents.
    others_are_due: bool,
    /// Those of them that have yet to be looked at.
    others: BTreeSet<Place>,
    /// The client has asked for a project's files, and is told when they change.
    follows_files: bool,
    /// A document has changed that may bear on the inlay hints of another.
    hints_are_stale: bool,
    requests_sent: i32,
}

#[derive(Clone, Copy, PartialEq)]
enum Phase {
    Starting,
    Running,
    ShutDown,
    Exited { is_clean: bool },
}

/// What the server would do at the next call of [`Server::work`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Next {
    /// Something that the user waits for.
    Urgent,
    /// Something that can wait for a pause in the typing.
    Background,
    Nothing,
    /// The client has told it to exit, after a shutdown or without.
    Exit {
        is_clean: bool,
    },
}

impl Server {
    pub fn new(host: Box<dyn Host>) -> Self {
        Self {
            editor: Editor::new(host),
            project: Project::default(),
            publisher: Publisher::default(),
            phase: Phase::Starting,
            inbox: VecDeque::new(),
            outbox: Vec::new(),
            edited: VecDeque::new(),
            others_are_due: false,
            others: BTreeSet::new(),
            follows_files: false,
            hints_are_stale: false,
            requests_sent: 0,
        }
    }

    pub fn receive(&mut self, message: Message) {
        match message {
            Message::Notification(it) if it.method == "$/cancelRequest" => {
                from_value(it.params["id"].clone()).into_iter().for_each(|id| self.cancel(id));
            }
            Message::Response(_) => {}
            message => self.inbox.push_back(message),
        }
    }

    /// For a file or a folder that has come, gone or changed on disk.
    pub fn file_changed(&mut self, place: &Place) {
        self.project.touch_disk(&self.editor.real(place));
        self.others_are_due = true;
    }

    /// What is to be sent to the client.
    pub fn take_messages(&mut self) -> Vec<Message> {
        std::mem::take(&mut self.outbox)
    }

    pub fn next(&self) -> Next {
        let has_work = || self.project.folders.values().any(|it| it.has_work());
        match self.phase {
            Phase::Exited { is_clean } => Next::Exit { is_clean },
            _ if !self.inbox.is_empty() || !self.edited.is_empty() => Next::Urgent,
            Phase::Starting | Phase::ShutDown => Next::Nothing,
            _ if self.others_are_due || !self.others.is_empty() || has_work() => Next::Background,
            _ => Next::Nothing,
        }
    }

    /// Takes one message, or analyses one root. A panic ends only that.
    pub fn work(&mut self) {
        if catch_unwind(AssertUnwindSafe(|| self.step())).is_err() {
            // It may have left anything half done, and would happen again.
            self.project.close_all();
            self.publish(None);
            self.show("toscope has met a fault of its own, and starts over at the next change.");
        }
    }

    fn step(&mut self) {
        match self.inbox.pop_front() {
            Some(Message::Request(request)) => self.answer(request),
            Some(Message::Notification(notification)) => self.notice(notification),
            _ => match self.edited.pop_front() {
                Some(place) => self.check_edited(place),
                None => self.check_others(),
            },
        }
    }

    fn cancel(&mut self, id: RequestId) {
        let is_it = |it: &Message| matches!(it, Message::Request(request) if request.id == id);
        if let Some(at) = self.inbox.iter().position(is_it) {
            self.inbox.remove(at);
            self.respond(id, Err(error(ErrorCode::RequestCanceled, "it was cancelled")));
        }
    }

    fn answer(&mut self, request: Request) {
        let result = match (self.phase, request.method.as_str()) {
            (Phase::Starting, "initialize") => Ok(self.initialize(&request.params)),
            (Phase::Starting, _) => Err(error(ErrorCode::ServerNotInitialized, "initialize first")),
            (Phase::Running, "shutdown") => {
                self.phase = Phase::ShutDown;
                self.edited.clear();
                Ok(Value::Null)
            }
            (Phase::Running, method) if method != "initialize" => {
                self.follows_files |= method == requests::PROJECT;
                let (editor, project) = (&self.editor, &mut self.project);
                let mut context = Context { editor, project, warning: None };
                let answer = || requests::answer(&mut context, method, &request.params);
                let result = catch_unwind(AssertUnwindSafe(answer));
                let warning = context.warning;
                if self.editor.host.is_waiting() {
                    return self.inbox.push_front(request.into());
                }
                warning.inspect(|warning| self.show(warning));
                // What was analysed for it may have found something.
                self.others_are_due |= self.project.has_unpublished();
                let fault = |_| error(ErrorCode::InternalError, "this is a fault in toscope");
                result.map_err(fault).flatten()
            }
            _ => Err(error(ErrorCode::InvalidRequest, "the server does not take that now")),
        };
        self.respond(request.id, result);
    }

    fn initialize(&mut self, params: &Value) -> Value {
        self.phase = Phase::Running;
        self.editor.capabilities = Capabilities::of(&params["capabilities"]);
        let folders = params["workspaceFolders"].as_array().filter(|it| !it.is_empty());
        let uris = folders.map_or(vec![&params["rootUri"]], |all| {
            all.iter().map(|folder| &folder["uri"]).collect()
        });
        uris.into_iter().filter_map(Value::as_str).for_each(|uri| self.editor.add_folder(uri));
        self.editor.capabilities.answer()
    }

    fn notice(&mut self, Notification { method, params }: Notification) {
        if method == "exit" {
            self.phase = Phase::Exited { is_clean: self.phase == Phase::ShutDown };
        } else if self.phase == Phase::Running
            && let Err(cause) = self.follow(&method, params)
        {
            let message = format!("`{method}` is malformed, and is passed over: {cause}");
            self.notify("window/logMessage", json!({ "type": 1, "message": message }));
        }
    }

    fn follow(&mut self, method: &str, params: Value) -> serde_json::Result<()> {
        match method {
            "textDocument/didOpen" => {
                let DidOpenTextDocumentParams { text_document } = from_value(params)?;
                let TextDocumentItem { uri, version, text, .. } = text_document;
                let place = self.editor.place(&uri);
                self.editor.documents.insert(place.clone(), Document { uri, version, text });
                self.note_edited(place);
            }
            "textDocument/didChange" => {
                let DidChangeTextDocumentParams { text_document, content_changes } =
                    from_value(params)?;
                let place = self.editor.place(&text_document.text_document_identifier.uri);
                self.editor.change(&place, text_document.version, content_changes);
                self.note_edited(place);
            }
            "textDocument/didClose" => {
                let DidCloseTextDocumentParams { text_document } = from_value(params)?;
                let place = self.editor.place(&text_document.uri);
                self.editor.documents.remove(&place);
                self.note_edited(place);
            }
            "textDocument/didSave" => {
                let uri: String = from_value(params["textDocument"]["uri"].clone())?;
                self.file_changed(&Place::of_uri(&uri));
            }
            "workspace/didChangeWatchedFiles" => {
                let DidChangeWatchedFilesParams { changes } = from_value(params)?;
                changes.iter().for_each(|it| self.file_changed(&Place::of_uri(&it.uri.0)));
            }
            "workspace/didChangeWorkspaceFolders" => {
                let DidChangeWorkspaceFoldersParams { event } = from_value(params)?;
                for gone in event.removed.iter().map(|it| Place::of_uri(&it.uri.0)) {
                    self.editor.folders.retain(|_, spelt| *spelt != gone);
                }
                event.added.iter().for_each(|it| self.editor.add_folder(&it.uri.0));
                self.project.follow_workspace_folders(&self.editor);
                self.others_are_due = true;
            }
            _ => {}
        }
        Ok(())
    }

    fn note_edited(&mut self, place: Place) {
        if self.editor.built_in_path(&place).is_none() {
            self.project.touch_document(&self.editor, &place);
            self.edited.retain(|it| *it != place);
            self.edited.push_front(place);
            self.others_are_due = true;
        }
    }

    fn check_edited(&mut self, place: Place) {
        let is_open = self.editor.documents.contains_key(&place);
        let is_tosca = is_open && self.project.serve(&self.editor, &place).is_some();
        match self.editor.host.is_waiting() {
            true => self.edited.push_front(place),
            false => self.publish(Some(&place).filter(|_| is_tosca)),
        }
        self.hints_are_stale |= is_tosca && self.editor.documents.len() > 1;
    }

    fn check_others(&mut self) {
        let editor = &self.editor;
        if self.others_are_due {
            self.project.folders.values_mut().for_each(|folder| folder.settle(editor));
            self.others = editor.documents.keys().cloned().collect();
            self.others_are_due = editor.host.is_waiting();
        } else if let Some(place) = self.others.pop_first() {
            self.project.serve(editor, &place);
            self.others.extend(editor.host.is_waiting().then_some(place));
        } else if let Some(folder) = self.project.folders.values_mut().find(|it| it.has_work()) {
            folder.work(editor);
        }
        if self.editor.host.is_waiting() {
            return;
        }
        // Between a search and the open documents' turn, their problems are missing.
        if self.others.is_empty() {
            self.publish(None);
        }
        if self.next() == Next::Nothing {
            self.tell_of_changes();
        }
    }

    fn publish(&mut self, edited: Option<&Place>) {
        for news in self.publisher.news(&self.editor, &mut self.project, edited) {
            self.notify("textDocument/publishDiagnostics", news);
        }
    }

    /// A client knows of the changes in its documents, but not of those on disk.
    fn tell_of_changes(&mut self) {
        let (has_news, is_cut) = self.project.take_news();
        if is_cut {
            self.show(
                "The folder is past the limit of 1,000,000 entries, so only a part of it is \
                 checked. Open a folder in it, or `exclude` some in `toscope.toml`.",
            );
        }
        if has_news && self.follows_files {
            self.notify(requests::FILES_CHANGED, Value::Null);
        }
        let hints_are_stale = std::mem::take(&mut self.hints_are_stale) || has_news;
        if hints_are_stale && self.editor.capabilities.refreshes_hints {
            self.requests_sent += 1;
            let method = "workspace/inlayHint/refresh".into();
            self.outbox.push(Request::new(self.requests_sent.into(), method, Value::Null).into());
        }
    }

    fn respond(&mut self, id: RequestId, response_result: Result<Value, ResponseError>) {
        self.outbox.push(Response { id, response_result }.into());
    }

    fn show(&mut self, message: &str) {
        self.notify("window/showMessage", json!({ "type": 2, "message": message }));
    }

    fn notify(&mut self, method: &str, params: impl serde::Serialize) {
        self.outbox.push(Notification::new(method.into(), params).into());
    }
}
