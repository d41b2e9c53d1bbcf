//! A client whose workspace folder is `/w`, on a disk in memory.

use std::cell::{Cell, RefCell};
use std::collections::{BTreeMap, BTreeSet};
use std::io::{self, Cursor, ErrorKind, Read};
use std::rc::Rc;

use lsp_server::{Message, Notification, Request, ResponseError};
use serde_json::{Value, json};
use toscope_lsp::{FolderEntry, Host, Next, Place, Server};

pub const TYPES: &str = "\
tosca_definitions_version: tosca_simple_yaml_1_3
node_types:
  my.Web:
    derived_from: tosca.nodes.Root
    description: Serves <b>pages</b>.
    properties:
      port: { type: integer }
      password: { type: string, required: false }
";

pub const SHOP: &str = "\
tosca_definitions_version: tosca_simple_yaml_1_3
imports: [types.yaml]
topology_template:
  inputs:
    number: { type: integer, default: 80 }
  node_templates:
    web:
      type: my.Web
      properties:
        port: { get_input: number }
";

pub const MANIFEST: &str = "apiVersion: v1\nkind: Pod\nmetadata: { name: tosca, name: [twice\n";

#[derive(Default)]
pub struct Disk {
    pub files: RefCell<BTreeMap<String, Vec<u8>>>,
    /// Each path that was read or listed.
    pub asked: RefCell<BTreeSet<String>>,
    /// It answers each question only the second time, as the extension does.
    pub is_slow: bool,
    known: RefCell<BTreeSet<String>>,
    is_waiting: Cell<bool>,
}

struct Shared(Rc<Disk>);

impl Shared {
    fn path(&self, place: &Place) -> io::Result<String> {
        let path = place.system_path().ok_or(ErrorKind::NotFound)?;
        assert!(!path.ends_with("panic.yaml"), "the host has a fault");
        self.0.asked.borrow_mut().insert(path.clone());
        if self.0.is_slow && !self.0.known.borrow().contains(&path) {
            self.0.is_waiting.set(true);
            return Err(ErrorKind::NotFound.into());
        }
        Ok(path)
    }
}

impl Host for Shared {
    fn list(&self, folder: &Place) -> io::Result<Vec<FolderEntry>> {
        let (folder, files) = (self.path(folder)?, self.0.files.borrow());
        let folder = format!("{}/", folder.trim_end_matches('/'));
        let entries = files.keys().filter_map(|path| {
            let rest = path.strip_prefix(&folder)?;
            let name = rest.split('/').next()?.into();
            Some(FolderEntry { name, is_folder: rest.contains('/'), is_link: false })
        });
        let entries = Vec::from_iter(BTreeSet::from_iter(entries));
        Some(entries).filter(|it| !it.is_empty()).ok_or(ErrorKind::NotFound.into())
    }

    fn open(&self, file: &Place) -> io::Result<Box<dyn Read>> {
        let bytes = self.0.files.borrow().get(&self.path(file)?).cloned();
        Ok(Box::new(Cursor::new(bytes.ok_or(ErrorKind::NotFound)?)))
    }

    fn real_path(&self) -> Option<fn(&Place) -> Option<Place>> {
        None
    }

    fn show_built_in(&self, name: &str, text: &str) -> Option<String> {
        self.0.files.borrow_mut().insert(format!("/built-in/{name}"), text.into());
        Some(format!("file:///built-in/{name}"))
    }

    fn is_waiting(&self) -> bool {
        self.0.is_waiting.get()
    }
}

pub struct Client {
    pub server: Server,
    pub disk: Rc<Disk>,
    /// All that the server has said, but for its answers to [`ask`](Self::ask).
    pub heard: Vec<Message>,
    /// By URI.
    pub open: BTreeMap<String, String>,
    shown: BTreeMap<String, Value>,
    count: i32,
}

/// Of a path from the workspace folder, an absolute one, or a URI.
pub fn uri(name: &str) -> String {
    match name {
        _ if name.contains(':') => name.into(),
        _ if name.starts_with('/') => format!("file://{name}"),
        _ => format!("file:///w/{name}"),
    }
}

fn path(name: &str) -> String {
    uri(name).replace("file://", "")
}

fn name(uri: &str) -> &str {
    uri.trim_start_matches("file:///w/").trim_start_matches("file://")
}

impl Client {
    pub fn new(files: &[(&str, &str)]) -> Self {
        Self::with(files, json!({}), false)
    }

    pub fn with(files: &[(&str, &str)], capabilities: Value, is_slow: bool) -> Self {
        let mut this = Self::unstarted(files, is_slow);
        this.ask("initialize", json!({ "rootUri": "file:///w", "capabilities": capabilities }));
        this.tell("initialized", json!({}));
        this
    }

    pub fn unstarted(files: &[(&str, &str)], is_slow: bool) -> Self {
        let files = files.iter().map(|(name, text)| (path(name), text.as_bytes().into())).collect();
        let disk = Rc::new(Disk { files: RefCell::new(files), is_slow, ..Disk::default() });
        let (heard, open, shown, count) = Default::default();
        Self {
            server: Server::new(Box::new(Shared(disk.clone()))),
            disk,
            heard,
            open,
            shown,
            count,
        }
    }

    pub fn work_while(&mut self, goes_on: impl Fn(Next) -> bool) {
        for step in 0.. {
            for message in self.server.take_messages() {
                if let Message::Notification(Notification { method, params }) = &message
                    && method == "textDocument/publishDiagnostics"
                {
                    let uri = params["uri"].as_str().unwrap().into();
                    self.shown.insert(uri, params["diagnostics"].clone());
                }
                self.heard.push(message);
            }
            if !goes_on(self.server.next()) {
                return;
            }
            assert!(step < 10_000, "the server never comes to rest");
            self.server.work();
            self.disk.is_waiting.set(false);
            self.disk.known.borrow_mut().extend(self.disk.asked.borrow().iter().cloned());
        }
    }

    pub fn settle(&mut self) {
        self.work_while(|next| matches!(next, Next::Urgent | Next::Background));
    }

    pub fn tell(&mut self, method: &str, params: Value) {
        self.server.receive(Notification::new(method.into(), params).into());
    }

    pub fn send(&mut self, method: &str, params: Value) -> i32 {
        self.count += 1;
        self.server.receive(Request::new(self.count.into(), method.into(), params).into());
        self.count
    }

    pub fn answer(&mut self, id: i32) -> Result<Value, ResponseError> {
        self.work_while(|next| next == Next::Urgent);
        let is_it = |it: &Message| matches!(it, Message::Response(it) if it.id == id.into());
        match self.heard.remove(self.heard.iter().position(is_it).unwrap()) {
            Message::Response(response) => response.response_result,
            _ => unreachable!(),
        }
    }

    #[track_caller]
    pub fn ask(&mut self, method: &str, params: Value) -> Value {
        let id = self.send(method, params);
        self.answer(id).unwrap()
    }

    pub fn text(&self, name: &str) -> String {
        let on_disk = || String::from_utf8(self.disk.files.borrow()[&path(name)].clone()).unwrap();
        self.open.get(&uri(name)).cloned().unwrap_or_else(on_disk)
    }

    pub fn open(&mut self, name: &str) {
        self.open_as(name, &self.text(name));
    }

    pub fn open_as(&mut self, name: &str, text: &str) {
        let document =
            json!({ "uri": uri(name), "languageId": "yaml", "version": 0, "text": text });
        self.open.insert(uri(name), text.into());
        self.tell("textDocument/didOpen", json!({ "textDocument": document }));
    }

    pub fn close(&mut self, name: &str) {
        self.open.remove(&uri(name));
        self.tell("textDocument/didClose", document(name));
    }

    /// Replaces the first `old`, and sends only that.
    pub fn replace(&mut self, name: &str, old: &str, new: &str) {
        let text = self.text(name);
        let start = text.find(old).unwrap();
        let range =
            json!({ "start": position(&text, start), "end": position(&text, start + old.len()) });
        self.open.insert(uri(name), text.replacen(old, new, 1));
        self.count += 1;
        let document = json!({ "uri": uri(name), "version": self.count });
        let changes = json!([{ "range": range, "text": new }]);
        self.tell(
            "textDocument/didChange",
            json!({ "textDocument": document, "contentChanges": changes }),
        );
    }

    /// `None` deletes a file or a folder.
    pub fn write(&mut self, name: &str, text: Option<&str>) {
        let (mut files, path) = (self.disk.files.borrow_mut(), path(name));
        files.retain(|it, _| *it != path && !it.starts_with(&format!("{path}/")));
        files.extend(text.map(|text| (path.clone(), text.into())));
        drop(files);
        self.tell(
            "workspace/didChangeWatchedFiles",
            json!({ "changes": [{ "uri": uri(name), "type": 2 }] }),
        );
    }

    /// The parameters for the place of the `|` in `marked`, which is a piece of the document.
    pub fn at(&self, name: &str, marked: &str) -> Value {
        let text = self.text(name);
        let offset = text.find(&marked.replace('|', "")).unwrap() + marked.find('|').unwrap();
        json!({ "textDocument": { "uri": uri(name) }, "position": position(&text, offset) })
    }

    /// The file and the code of each, once all is checked.
    pub fn problems(&mut self) -> Vec<String> {
        let all = self.diagnostics().into_iter();
        all.map(|(name, it)| format!("{name} {}", it["code"].as_str().unwrap())).collect()
    }

    pub fn diagnostics(&mut self) -> Vec<(String, Value)> {
        self.settle();
        let lists = self.shown.iter().map(|(uri, all)| (name(uri), all.as_array().unwrap()));
        lists.flat_map(|(name, all)| all.iter().map(|it| (name.into(), it.clone()))).collect()
    }

    /// The file and the text of a location.
    pub fn quote(&self, location: &Value) -> String {
        let name = name(location["uri"].as_str().unwrap());
        let text = self.text(name);
        let [start, end] = ["start", "end"].map(|it| offset(&text, &location["range"][it]));
        format!("{name}:{} {}", location["range"]["start"]["line"], &text[start..end])
    }

    /// The text of each file after a workspace edit.
    pub fn edited(&self, edit: &Value) -> BTreeMap<String, String> {
        let files = edit["changes"].as_object().unwrap().iter();
        files.map(|(uri, all)| (name(uri).into(), applied(&self.text(uri), all))).collect()
    }
}

pub fn document(name: &str) -> Value {
    json!({ "textDocument": { "uri": uri(name) } })
}

pub fn with(mut params: Value, key: &str, value: Value) -> Value {
    params[key] = value;
    params
}

pub fn applied(text: &str, edits: &Value) -> String {
    let mut result = text.to_owned();
    for edit in edits.as_array().unwrap().iter().rev() {
        let [start, end] = ["start", "end"].map(|it| offset(text, &edit["range"][it]));
        result.replace_range(start..end, edit["newText"].as_str().unwrap());
    }
    result
}

/// In UTF-16, and as an editor has it: without the byte order mark.
fn position(text: &str, offset: usize) -> Value {
    let line = text[..offset].rsplit('\n').next().unwrap().trim_start_matches('\u{feff}');
    json!({ "line": text[..offset].matches('\n').count(), "character": line.encode_utf16().count() })
}

fn offset(text: &str, wanted: &Value) -> usize {
    let offsets = text.char_indices().map(|(at, _)| at).chain([text.len()]);
    offsets.rev().find(|&at| position(text, at) == *wanted).unwrap()
}
