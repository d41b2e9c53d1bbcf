//! Keeps the files and the roots of one folder in step with the editor and the disk.

use std::collections::BTreeSet;
use std::mem;
use std::rc::Rc;

use toscope_base::source::FileId;
use toscope_check::Analysis;
use toscope_check::repository::is_excluded;
use toscope_model::archive::is_yaml;
use toscope_model::config::FILE_NAME as CONFIG;
use toscope_model::workspace::{Labels, Survey, location};

use super::files::Files;
use super::roots::Roots;
use super::search::{Search, is_setting, is_within, marks_package};
use crate::editor::Editor;
use crate::place::Place;

pub struct Folder {
    /// The workspace folder, or the lone file.
    pub top: Place,
    pub is_lone_file: bool,
    pub files: Files,
    pub roots: Roots,
    pub search: Search,
    /// Those of the roots that only an open document has made one.
    opened_roots: BTreeSet<String>,
    /// The names of the files whose texts may have changed.
    touched: BTreeSet<String>,
    /// The places of the files that are gone, and whose problems must go too.
    pub removed: Vec<Place>,
    search_is: Due,
    /// What the disk has brought has changed since this was last taken back.
    pub has_news: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Due {
    Never,
    /// Once the open documents have their problems.
    Soon,
    Now,
}

/// The nearest folder at or above `place` that has a config.
pub fn config_folder(editor: &Editor, place: &Place) -> Option<Place> {
    let mut folders = place.ancestors().filter(|_| !place.is_nowhere());
    folders.find(|folder| editor.host.open(&folder.child(CONFIG)).is_ok())
}

impl Folder {
    /// Names start from `base`, which has the config if there is one.
    pub fn new(editor: &Editor, top: Place, is_lone_file: bool, base: Place) -> Self {
        let mut files = Files::new(editor, base);
        files.workspace.set_checked(&Vec::from_iter(files.names.of(&top)));
        let (roots, search, opened_roots, touched, removed) = Default::default();
        let (search_is, has_news) = (Due::Now, false);
        let mut this = Self {
            top,
            is_lone_file,
            files,
            roots,
            search,
            opened_roots,
            touched,
            removed,
            search_is,
            has_news,
        };
        editor.documents.keys().for_each(|place| this.touch_document(editor, place));
        this
    }

    /// For a document that was opened, changed or closed.
    pub fn touch_document(&mut self, editor: &Editor, place: &Place) {
        let Some(name) = self.files.names.of(place) else { return };
        if !editor.documents.contains_key(place) {
            self.roots.release();
            self.opened_roots.take(&name).inspect(|root| self.roots.remove(root));
            self.has_news |= self.files.loaded.contains(&name);
        }
        let is_known = self.files.loaded.contains(&name) || self.files.asked.contains(&name);
        if is_known || place.within(&self.top).is_some() {
            self.touched.insert(name);
        }
    }

    /// For a file or a folder that has come, gone or changed on disk.
    pub fn touch_disk(&mut self, place: &Place) {
        let Some(name) = self.files.names.of(place) else { return };
        self.search.tree.touch(place);
        self.touched.extend(self.files.loaded.iter().filter(|it| is_within(it, &name)).cloned());
        let folder = location::folder_of(&name);
        if self.files.asked.contains(&folder)
            || self.files.asked.iter().any(|it| is_within(it, &name))
        {
            self.files.asked.clear();
            self.roots.outdate_all();
        }
        let is_above = place.parent().is_some_and(|it| self.top.within(&it).is_some());
        if self.search.touch_packages(&name) || is_above && is_setting(&name) {
            self.search_is = Due::Now;
        }
    }

    pub fn has_work(&self) -> bool {
        !self.touched.is_empty()
            || self.search.tree.is_touched()
            || self.search_is != Due::Never
            || self.roots.next_stale().is_some()
    }

    /// Does one piece of what nobody waits for.
    pub fn work(&mut self, editor: &Editor) {
        self.settle(editor);
        if let Some(root) = self.roots.next_stale().filter(|_| !editor.host.is_waiting()) {
            self.check(editor, &root, false);
        }
    }

    /// Brings the files and the list of roots up to date.
    pub fn settle(&mut self, editor: &Editor) {
        self.refresh(editor, Due::Soon);
    }

    /// The analysis that knows most of the open document at `place`.
    pub fn serve(&mut self, editor: &Editor, place: &Place) -> Option<Rc<Analysis>> {
        self.refresh(editor, Due::Now);
        let source = self.files.source(place).filter(|_| !editor.host.is_waiting())?;
        let (name, file) = (source.path().to_owned(), source.id());
        if self.opened_roots.contains(&name) && !self.stands_alone(editor, place, &name) {
            self.opened_roots.remove(&name);
            self.roots.remove(&name);
        }
        if self.roots.has(&name) {
            return self.check(editor, &name, true);
        }
        let last = self.roots.readers(file).next().cloned();
        if let Some(analysis) = self.if_it_reads(editor, last, file) {
            return Some(analysis);
        }
        self.settle(editor);
        // Another tool's YAML is worth no search at each key.
        let is_certain = self.stands_alone(editor, place, &name);
        (is_certain || self.files.workspace.survey(&name).is_some()).then_some(())?;
        let reader = self.readers(editor, file).into_iter().next();
        if let Some(analysis) = self.if_it_reads(editor, reader, file) {
            return Some(analysis);
        }
        let is_own = place.within(&self.top).is_some() && is_certain;
        (is_own && !editor.host.is_waiting()).then_some(())?;
        self.opened_roots.insert(name.clone());
        self.roots.add(name.clone());
        let analysis = self.check(editor, &name, true)?;
        // What it imports may lean on it, whichever of the two was opened first.
        let is_read = |other: &String| *other != name && analysis.file_at(other).is_some();
        self.opened_roots.extract_if(.., is_read).for_each(|root| self.roots.remove(&root));
        Some(analysis)
    }

    /// All roots that read `file`.
    pub fn readers(&mut self, editor: &Editor, file: FileId) -> Vec<String> {
        self.roots.follow_imports(editor, &mut self.files);
        self.roots.readers(file).cloned().collect()
    }

    pub fn analysis(&mut self, editor: &Editor, root: &str) -> Option<Rc<Analysis>> {
        self.check(editor, root, false)
    }

    fn stands_alone(&mut self, editor: &Editor, place: &Place, name: &str) -> bool {
        self.files.workspace.is_evidently_tosca(name) || editor.is_oversized_tosca(place)
    }

    fn if_it_reads(
        &mut self,
        editor: &Editor,
        root: Option<String>,
        file: FileId,
    ) -> Option<Rc<Analysis>> {
        self.check(editor, &root?, true).filter(|it| it.file(file).is_some())
    }

    fn check(&mut self, editor: &Editor, root: &str, keeps: bool) -> Option<Rc<Analysis>> {
        let (roots, files) = (&mut self.roots, &mut self.files);
        let loaded = files.loaded.len();
        let check = if keeps { Roots::keep } else { Roots::check };
        let mut analysis = check(roots, editor, files, root)?;
        let may_suggest = self.is_lone_file && !self.top.is_nowhere();
        if may_suggest && self.search.add_beside(editor, files, analysis.missing())
            || editor.host.is_waiting()
        {
            roots.outdate_all();
            analysis = check(roots, editor, files, root)?;
        }
        self.has_news |= files.loaded.len() > loaded;
        if self.opened_roots.contains(root) && self.excludes(root) {
            self.roots.findings.replace(root, []);
        }
        Some(analysis)
    }

    fn excludes(&mut self, name: &str) -> bool {
        let top = self.files.names.of(&self.top).filter(|_| !self.is_lone_file);
        let configs = [self.files.workspace.config(), self.files.workspace.config_for(name)];
        top.is_some_and(|top| configs.iter().flatten().any(|it| is_excluded(it, &top, name)))
    }

    /// Searches if that is at least so due.
    fn refresh(&mut self, editor: &Editor, least: Due) {
        for name in mem::take(&mut self.touched) {
            self.reload(editor, name);
        }
        if self.search.tree.is_touched() && self.search.tree.refresh(editor) {
            (self.search_is, self.has_news) = (Due::Now, true);
        }
        if self.search_is < least || editor.host.is_waiting() {
            return;
        }
        if !self.top.is_nowhere() {
            self.files.add(editor, CONFIG);
        }
        let known = self.files.ids();
        let roots = if self.is_lone_file {
            self.search.around_file(editor, &mut self.files);
            BTreeSet::new()
        } else {
            self.search.of_folder(editor, &mut self.files, &self.top)
        };
        // The files of a package that was read again have other ids.
        for (name, id) in known {
            if self.files.workspace.source_at(&name).is_none_or(|it| it.id() != id) {
                self.note_removed(&name, id);
            }
        }
        if !editor.host.is_waiting() {
            self.search_is = Due::Never;
            self.opened_roots.clear();
            // The core has made an empty file to stand for each package.
            for gone in self.roots.set(roots) {
                if !self.files.loaded.contains(&gone) && !self.search.packages.contains(&gone) {
                    self.files.workspace.remove_file(&gone);
                }
            }
        }
    }

    fn reload(&mut self, editor: &Editor, name: String) {
        let workspace = &self.files.workspace;
        let old = workspace.source_at(&name).map(|it| workspace.stored(it.id()).source.clone());
        let before = self.outside_of(&name);
        let is_there = self.files.load(editor, &name).is_ok();
        if editor.host.is_waiting() && !is_there {
            self.touched.insert(name);
            return;
        }
        let new = self.files.workspace.source_at(&name).filter(|_| is_there);
        match (&old, new) {
            (Some(old), Some(new)) if std::ptr::eq(&**old, new) => return,
            (Some(old), Some(_)) => self.roots.outdate_readers(old.id()),
            (Some(old), None) => {
                self.files.remove(&name);
                self.note_removed(&name, old.id());
            }
            (None, None) => return,
            (None, Some(_)) => {}
        }
        self.has_news |= !editor.documents.contains_key(&self.files.names.place(&name));
        let after = self.outside_of(&name);
        let [was, is] = [&before, &after].map(|it| it.as_ref().map(|(survey, _)| survey.contents));
        let has_come_or_gone = old.is_none() || !is_there;
        if was != is || is_setting(&name) || has_come_or_gone && marks_package(&name) {
            self.search_is = Due::Now;
        } else if before.as_ref().map(|it| &it.0) != after.as_ref().map(|it| &it.0) {
            self.search_is = self.search_is.max(Due::Soon);
        } else if before != after
            || has_come_or_gone && (self.files.asked.remove(&name) || is_yaml(&name))
        {
            self.roots.outdate_all();
        }
    }

    fn note_removed(&mut self, name: &str, file: FileId) {
        self.roots.outdate_readers(file);
        self.removed.push(self.files.names.place(name));
    }

    /// All of a TOSCA file that bears on the analyses which have not read it.
    fn outside_of(&mut self, name: &str) -> Option<(Survey, Labels)> {
        let workspace = &mut self.files.workspace;
        Some((workspace.survey(name)?, workspace.labels(workspace.source_at(name)?.id())))
    }
}
