//! What the user's editor has open, and what it calls each file.

use std::cell::RefCell;
use std::collections::BTreeMap;

use lsp_types::{TextDocumentContentChangeEvent as Change, Uri};
use toscope_base::limits;
use toscope_base::source::SourceFile;

use crate::capabilities::Capabilities;
use crate::host::Host;
use crate::place::Place;

const BUILT_IN: &str = "built-in:";
const HEAD_BYTES: usize = 100_000;

/// No place in here has a symbolic link among its folders. The core works out `..` on the text of a
/// path and tells files apart by their paths, which is right only for such ones.
pub struct Editor {
    pub host: Box<dyn Host>,
    pub capabilities: Capabilities,
    pub documents: BTreeMap<Place, Document>,
    /// Each with the place that the client has spelt.
    pub folders: BTreeMap<Place, Place>,
    /// The core's path of each built-in file that the user has been sent to.
    built_in: RefCell<BTreeMap<Place, String>>,
}

pub struct Document {
    pub uri: Uri,
    pub version: i32,
    pub text: String,
}

impl Editor {
    pub fn new(host: Box<dyn Host>) -> Self {
        let (capabilities, documents, folders, built_in) = Default::default();
        Self { host, capabilities, documents, folders, built_in }
    }

    pub fn add_folder(&mut self, uri: &str) {
        let spelt = Place::of_uri(uri);
        self.folders.insert(self.real_folder(&spelt), spelt);
    }

    /// The innermost workspace folder that has `place`.
    pub fn folder_around(&self, place: &Place) -> Option<&Place> {
        self.folders.keys().rfind(|folder| place.within(folder).is_some())
    }

    pub fn place(&self, uri: &Uri) -> Place {
        let open = self.documents.iter().find(|(_, document)| document.uri == *uri);
        open.map_or_else(|| self.real(&Place::of_uri(&uri.0)), |(place, _)| place.clone())
    }

    /// A link to a file keeps its own place, from which its imports start.
    pub fn real(&self, place: &Place) -> Place {
        place.parent().map_or(place.clone(), |it| self.real_folder(&it).child(place.name()))
    }

    pub fn real_folder(&self, folder: &Place) -> Place {
        match self.host.real_path() {
            Some(real_path) => real_path(folder).unwrap_or_else(|| self.real(folder)),
            None => folder.clone(),
        }
    }

    /// As the client would spell it.
    pub fn uri(&self, place: &Place) -> Uri {
        if let Some(document) = self.documents.get(place) {
            return document.uri.clone();
        }
        let folder = self.folder_around(place);
        let spelt = folder.and_then(|it| Some(self.folders[it].child(place.within(it)?)));
        spelt.as_ref().unwrap_or(place).uri().into()
    }

    /// `None` for a file that is not built in, or that the host cannot show.
    pub fn built_in_uri(&self, source: &SourceFile) -> Option<Uri> {
        let name = source.path().strip_prefix(BUILT_IN)?;
        let uri = Uri::from(self.host.show_built_in(name, source.text())?);
        self.built_in.borrow_mut().insert(self.place(&uri), source.path().into());
        Some(uri)
    }

    pub fn built_in_path(&self, place: &Place) -> Option<String> {
        self.built_in.borrow().get(place).cloned()
    }

    /// Whether the document at `place` starts as TOSCA, and is too large for the core to keep. That
    /// the core then refuses it must not pass for another tool's YAML.
    pub fn is_oversized_tosca(&self, place: &Place) -> bool {
        let document = self.documents.get(place).filter(|it| it.text.len() > limits::FILE_BYTES);
        document.is_some_and(|Document { text, .. }| {
            let mut workspace = self.host.workspace();
            workspace.set_file(place.name(), text[..text.floor_char_boundary(HEAD_BYTES)].into());
            workspace.is_evidently_tosca(place.name())
        })
    }

    pub fn change(&mut self, place: &Place, version: i32, changes: Vec<Change>) {
        let encoding = self.capabilities.encoding;
        let Some(document) = self.documents.get_mut(place) else { return };
        document.version = version;
        for change in changes {
            match change {
                Change::TextDocumentContentChangeWholeDocument(whole) => document.text = whole.text,
                Change::TextDocumentContentChangePartial(part) => {
                    let [start, end] = [part.range.start, part.range.end]
                        .map(|it| encoding.offset(&document.text, it));
                    document.text.replace_range(start.min(end)..start.max(end), &part.text);
                }
            }
        }
    }
}

pub fn is_built_in(source: &SourceFile) -> bool {
    source.path().starts_with(BUILT_IN)
}
