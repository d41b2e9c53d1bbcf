//! All folders that the server checks. One is searched only once the user opens TOSCA in it.

use std::collections::BTreeMap;
use std::rc::Rc;

use toscope_base::source::FileId;
use toscope_check::Analysis;

use crate::editor::Editor;
use crate::folder::{Folder, config_folder, is_config, is_meta};
use crate::place::Place;

#[derive(Default)]
pub struct Project {
    /// By the workspace folder or the lone file.
    pub folders: BTreeMap<Place, Folder>,
    /// The files of the folders that have been closed, whose problems must go.
    pub removed: Vec<Place>,
}

/// The analysis that answers for a document.
pub struct Served {
    /// The key of its folder.
    pub top: Place,
    pub analysis: Rc<Analysis>,
    pub file: FileId,
}

impl Project {
    /// For a document that was opened, changed or closed.
    pub fn touch_document(&mut self, editor: &Editor, place: &Place) {
        if !editor.documents.contains_key(place) {
            self.close(|folder| folder.is_lone_file && folder.top == *place);
        }
        self.folders.values_mut().for_each(|folder| folder.touch_document(editor, place));
    }

    pub fn touch_disk(&mut self, place: &Place) {
        // A config that comes or goes above a folder moves what its names start from.
        if let Some(above) = place.parent().filter(|_| is_config(place.name())) {
            self.close(|folder| folder.top != above && folder.top.within(&above).is_some());
        }
        self.folders.values_mut().for_each(|folder| folder.touch_disk(place));
    }

    /// Drops those that are no longer what their documents belong to.
    pub fn follow_workspace_folders(&mut self, editor: &Editor) {
        self.close(|folder| match folder.is_lone_file {
            true => editor.folder_around(&folder.top).is_some(),
            false => !editor.folders.contains_key(&folder.top),
        });
    }

    pub fn close_all(&mut self) {
        self.close(|_| true);
    }

    pub fn has_unpublished(&self) -> bool {
        self.folders.values().any(|it| !it.roots.findings.changed.is_empty())
    }

    /// Since the last call: whether the disk has brought other texts, and a search met its limit.
    pub fn take_news(&mut self) -> (bool, bool) {
        let (mut has_news, mut is_cut) = (false, false);
        for folder in self.folders.values_mut() {
            has_news |= std::mem::take(&mut folder.has_news);
            is_cut |= std::mem::take(&mut folder.search.tree.is_cut);
        }
        (has_news, is_cut)
    }

    fn close(&mut self, is_closed: impl Fn(&Folder) -> bool) {
        for (_, folder) in self.folders.extract_if(.., |_, folder| is_closed(folder)) {
            self.removed.extend(folder.files.loaded.iter().map(|it| folder.files.names.place(it)));
        }
    }

    /// `None` for a document that is not open, or that no TOSCA draws on.
    pub fn serve(&mut self, editor: &Editor, place: &Place) -> Option<Served> {
        if let Some(path) = editor.built_in_path(place) {
            return self.serve_built_in(&path);
        }
        let home = editor.folder_around(place).unwrap_or(place).clone();
        if !self.folders.contains_key(&home) && concerns_tosca(editor, place) {
            self.open(editor, &home);
        }
        let others: Vec<_> = self.folders.keys().filter(|it| **it != home).cloned().collect();
        [home].into_iter().chain(others).find_map(|top| {
            let folder = self.folders.get_mut(&top)?;
            let analysis = folder.serve(editor, place)?;
            Some(Served { file: folder.files.source(place)?.id(), top, analysis })
        })
    }

    fn serve_built_in(&self, path: &str) -> Option<Served> {
        self.folders.iter().find_map(|(top, folder)| {
            folder.roots.kept().find_map(|analysis| {
                let file = analysis.file_at(path)?.id();
                Some(Served { top: top.clone(), analysis: analysis.clone(), file })
            })
        })
    }

    /// For a question about the whole workspace.
    pub fn settle_all(&mut self, editor: &Editor) {
        for top in editor.folders.keys() {
            if !self.folders.contains_key(top) {
                self.open(editor, top);
            }
        }
        self.folders.values_mut().for_each(|folder| folder.settle(editor));
        // A search forgets the roots that only an open document had made.
        editor.documents.keys().for_each(|place| drop(self.serve(editor, place)));
    }

    fn open(&mut self, editor: &Editor, top: &Place) {
        let is_lone_file = !editor.folders.contains_key(top);
        let own = top.parent().filter(|_| is_lone_file).unwrap_or(top.clone());
        let base = config_folder(editor, &own).unwrap_or(own);
        if !editor.host.is_waiting() {
            self.folders.insert(top.clone(), Folder::new(editor, top.clone(), is_lone_file, base));
        }
    }
}

/// Whether a document is TOSCA, or a file that only TOSCA has beside it.
fn concerns_tosca(editor: &Editor, place: &Place) -> bool {
    let name = place.name();
    editor.documents.get(place).is_some_and(|document| {
        let mut workspace = editor.host.workspace();
        workspace.set_file(name, document.text.clone());
        is_config(name)
            || is_meta(name)
            || workspace.survey(name).is_some()
            || workspace.is_evidently_tosca(name)
            || editor.is_oversized_tosca(place)
    })
}
