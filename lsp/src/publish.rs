//! Tells the client the problems of each file, when they change.

use std::collections::{BTreeMap, BTreeSet};

use lsp_types::{PublishDiagnosticsParams, Uri};
use toscope_base::diagnostic::Diagnostic;
use toscope_check::repository::{Identity, Problems};

use crate::editor::Editor;
use crate::folder::Folder;
use crate::place::Place;
use crate::project::Project;
use crate::translator::Translator;

/// A file in which more roots than these have found something is published once all are checked.
/// Merging its lists after each root would take quadratic time.
const FEW_ROOTS: usize = 16;

#[derive(Default)]
pub struct Publisher {
    /// What the client shows, of the files that have problems.
    shown: BTreeMap<Place, (Uri, Vec<lsp_types::Diagnostic>)>,
}

impl Publisher {
    /// `edited` is told of even if its list has stayed the same, since its version has not.
    pub fn news(
        &mut self,
        editor: &Editor,
        project: &mut Project,
        edited: Option<&Place>,
    ) -> Vec<PublishDiagnosticsParams> {
        let mut places: BTreeSet<_> = project.removed.drain(..).chain(edited.cloned()).collect();
        for folder in project.folders.values_mut() {
            places.extend(folder.removed.drain(..));
            let (is_done, findings) = (!folder.has_work(), &mut folder.roots.findings);
            let mut due: Vec<_> = findings.changed.iter().copied().collect();
            due.retain(|&file| is_done || findings.finders(file) <= FEW_ROOTS);
            findings.changed.retain(|file| due.binary_search(file).is_err());
            let translator = Translator::new(editor, &folder.files);
            places.extend(due.into_iter().filter_map(|file| translator.place(file)));
        }
        let mut news = Vec::new();
        for place in places {
            let (uri, diagnostics) = (editor.uri(&place), problems_at(editor, project, &place));
            let (old_uri, old) = self.shown.remove(&place).unwrap_or((uri.clone(), Vec::new()));
            // A client may take two spellings of a URI for two files.
            let is_respelt = Place::of_uri(&old_uri.0) != Place::of_uri(&uri.0);
            if is_respelt || diagnostics.is_empty() && old_uri != uri {
                let diagnostics = Vec::new();
                news.push(PublishDiagnosticsParams { uri: old_uri, version: None, diagnostics });
            }
            if is_respelt || old != diagnostics || edited == Some(&place) {
                let version = editor.documents.get(&place).map(|it| it.version);
                let (uri, diagnostics) = (uri.clone(), diagnostics.clone());
                news.push(PublishDiagnosticsParams { uri, version, diagnostics });
            }
            if !diagnostics.is_empty() {
                self.shown.insert(place, (uri, diagnostics));
            }
        }
        news
    }
}

/// Each once, however many roots and folders have found it.
fn problems_at(editor: &Editor, project: &Project, place: &Place) -> Vec<lsp_types::Diagnostic> {
    let mut problems = Problems::default();
    for folder in project.folders.values() {
        let translator = Translator::new(editor, &folder.files);
        for (_, problem) in findings_at(folder, place) {
            let identity = Identity::new(String::new(), problem);
            if !problems.has(&identity) {
                problems.insert(identity, translator.diagnostic(problem));
            }
        }
    }
    problems.into_vec()
}

fn findings_at<'a>(
    folder: &'a Folder,
    place: &Place,
) -> impl Iterator<Item = (&'a str, &'a Diagnostic)> {
    let file = folder.files.source(place).map(|it| it.id());
    file.into_iter().flat_map(|file| folder.roots.findings.in_file(file))
}
