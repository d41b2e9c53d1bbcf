//! One workspace of the core, with the texts of the editor and the disk in it.

use std::io::{self, ErrorKind, Read};

use rustc_hash::{FxHashMap, FxHashSet};
use toscope_base::limits;
use toscope_base::source::{FileId, SourceFile};
use toscope_check::Analysis;
use toscope_model::workspace::{Supply, Workspace, location};

use crate::editor::Editor;
use crate::place::Place;

pub struct Files {
    pub workspace: Workspace,
    pub names: Names,
    /// The names that the workspace has a text for.
    pub loaded: FxHashSet<String>,
    /// The files that the core has asked for in vain, and the folders that it has had listed.
    pub asked: FxHashSet<String>,
    /// By where each lies in the end, so that two ways to a file give one.
    claimed: FxHashMap<Place, String>,
}

/// What the core calls each file: its path from this folder, or else its whole path. Names appear in
/// some messages, and so are those that the CLI has when it runs in the folder.
#[derive(Clone)]
pub struct Names(pub Place);

impl Names {
    /// `None` for a place that no import could lead to.
    pub fn of(&self, place: &Place) -> Option<String> {
        let whole = || place.has_origin_of(&self.0).then(|| place.path());
        place.within(&self.0).or_else(whole).map(Into::into)
    }

    pub fn place(&self, name: &str) -> Place {
        self.0.join(name)
    }
}

impl Files {
    pub fn new(editor: &Editor, base: Place) -> Self {
        let (mut workspace, names) = (editor.host.workspace(), Names(base));
        if let Some(real_path) = editor.host.real_path() {
            let names = names.clone();
            workspace.set_real_path(move |name| Some(real_path(&names.place(name))?.path().into()));
        }
        let (loaded, asked, claimed) = Default::default();
        Self { workspace, names, loaded, asked, claimed }
    }

    /// The one at `place`, if it is loaded.
    pub fn source(&self, place: &Place) -> Option<&SourceFile> {
        self.workspace.source_at(self.loaded.get(&self.names.of(place)?)?)
    }

    pub fn ids(&self) -> Vec<(String, FileId)> {
        let id = |name: &String| Some((name.clone(), self.workspace.source_at(name)?.id()));
        self.loaded.iter().filter_map(id).collect()
    }

    /// Gives the workspace the text that a file has now.
    pub fn load(&mut self, editor: &Editor, name: &str) -> io::Result<()> {
        let place = self.names.place(name);
        match editor.documents.get(&place) {
            Some(document) => self.workspace.set_file(name, document.text.clone()),
            None => self.workspace.set_bytes(name, read(editor, &place)?),
        };
        self.loaded.insert(name.into());
        Ok(())
    }

    /// The same for a file that a search has found, unless it is there under any name. One that
    /// cannot be read is told of at the import that needs it.
    pub fn add(&mut self, editor: &Editor, name: &str) {
        if !self.loaded.contains(name) && self.claim(editor, name).is_none() {
            _ = self.load(editor, name);
        }
    }

    pub fn remove(&mut self, name: &str) {
        self.loaded.remove(name);
        self.workspace.remove_file(name);
    }

    pub fn analyze(&mut self, editor: &Editor, entry: &str) -> Analysis {
        self.supplied(editor, |workspace, supply| {
            toscope_check::analyze_with(workspace, entry, supply)
        })
    }

    /// Runs `work` with what answers the imports. The files that it takes stay.
    pub fn supplied<T>(
        &mut self,
        editor: &Editor,
        work: impl FnOnce(&mut Workspace, &mut dyn FnMut(&str) -> Supply) -> T,
    ) -> T {
        let Self { workspace, names, loaded, asked, claimed } = self;
        work(workspace, &mut |wanted| {
            let answer = Supplier { editor, names, loaded, claimed }.supply(wanted);
            let list = if matches!(answer, Supply::Bytes(_)) { &mut *loaded } else { &mut *asked };
            list.insert(location::normalize(wanted));
            answer
        })
    }

    fn claim(&mut self, editor: &Editor, name: &str) -> Option<String> {
        let Self { names, loaded, claimed, .. } = self;
        Supplier { editor, names, loaded, claimed }.claim(name)
    }
}

struct Supplier<'a> {
    editor: &'a Editor,
    names: &'a Names,
    loaded: &'a FxHashSet<String>,
    claimed: &'a mut FxHashMap<Place, String>,
}

impl Supplier<'_> {
    /// Nothing is ever fetched.
    fn supply(&mut self, wanted: &str) -> Supply {
        if location::is_url(wanted) || self.names.0.is_nowhere() {
            return Supply::Absent;
        }
        self.local(wanted).unwrap_or_else(|error| match error.kind() {
            ErrorKind::NotFound | ErrorKind::NotADirectory => Supply::Absent,
            _ => Supply::Failed(error.to_string()),
        })
    }

    fn local(&mut self, wanted: &str) -> io::Result<Supply> {
        let place = self.names.place(wanted);
        if wanted.ends_with('/') {
            let files = self.editor.host.list(&place)?.into_iter().filter(|it| !it.is_folder);
            return Ok(Supply::Folder(files.map(|it| it.name).collect()));
        }
        let name = self.names.of(&self.editor.real(&place)).ok_or(ErrorKind::NotFound)?;
        Ok(match Some(name).filter(|it| it != wanted).or_else(|| self.claim(wanted)) {
            Some(other) => Supply::SameAs(other),
            None => Supply::Bytes(match self.editor.documents.get(&place) {
                Some(document) => document.text.clone().into(),
                None => read(self.editor, &place)?,
            }),
        })
    }

    /// Notes that a file is about to be loaded as `name`. Gives the other name that it has already.
    fn claim(&mut self, name: &str) -> Option<String> {
        let real = self.editor.host.real_path()?(&self.names.place(name))?;
        let known = self.claimed.get(&real).filter(|it| *it != name && self.loaded.contains(*it));
        known.cloned().or_else(|| self.claimed.insert(real, name.into()).and(None))
    }
}

/// At most one byte more than the core takes: enough for it to say so.
pub fn read(editor: &Editor, file: &Place) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    editor.host.open(file)?.take(limits::FILE_BYTES as u64 + 1).read_to_end(&mut bytes)?;
    Ok(bytes)
}
