//! Where the analyses of a folder start, what each has read and found, and which are out of date.

use std::collections::{BTreeMap, BTreeSet};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::rc::Rc;

use toscope_base::diagnostic::{Diagnostic, Report, Rule};
use toscope_base::source::{FileId, SourceFile};
use toscope_check::Analysis;

use super::files::Files;
use super::findings::Findings;
use super::reads::{Reads, sources_in};
use crate::editor::Editor;

#[derive(Default)]
pub struct Roots {
    reads: BTreeMap<String, Reads>,
    stale: BTreeSet<String>,
    /// Of those that answer for an open document. The others would only take memory.
    kept: BTreeMap<String, Rc<Analysis>>,
    pub findings: Findings,
}

impl Roots {
    /// Makes these the roots, all to be analysed again. Gives those that are none any more.
    pub fn set(&mut self, paths: BTreeSet<String>) -> Vec<String> {
        let gone: Vec<_> = self.reads.keys().filter(|it| !paths.contains(*it)).cloned().collect();
        gone.iter().for_each(|root| self.remove(root));
        paths.into_iter().for_each(|root| self.add(root));
        self.kept.clear();
        gone
    }

    pub fn add(&mut self, root: String) {
        self.reads.entry(root.clone()).or_default();
        self.stale.insert(root);
    }

    pub fn remove(&mut self, root: &str) {
        self.reads.remove(root);
        self.stale.remove(root);
        self.kept.remove(root);
        self.findings.replace(root, []);
    }

    pub fn has(&self, root: &str) -> bool {
        self.reads.contains_key(root)
    }

    pub fn is_stale(&self, root: &str) -> bool {
        self.stale.contains(root)
    }

    pub fn next_stale(&self) -> Option<String> {
        self.stale.first().cloned()
    }

    pub fn outdate_all(&mut self) {
        self.stale = self.reads.keys().cloned().collect();
        self.kept.clear();
    }

    /// For a file whose text has changed.
    pub fn outdate_readers(&mut self, file: FileId) {
        self.findings.forget_file(file);
        let readers = self.reads.iter().filter(|(_, reads)| reads.has(file));
        for (root, _) in readers {
            if !self.stale.contains(root) {
                self.stale.insert(root.clone());
                self.kept.remove(root);
            }
        }
    }

    /// Those that read `file` when they were last looked at.
    pub fn readers(&self, file: FileId) -> impl Iterator<Item = &String> {
        let readers = self.reads.iter().filter(move |(_, it)| it.has(file));
        readers.map(|(root, _)| root)
    }

    /// Brings [`readers`](Self::readers) up to date. That costs far less than the analyses would.
    pub fn follow_imports(&mut self, editor: &Editor, files: &mut Files) {
        for root in &self.stale {
            let graph = files.supplied(editor, |workspace, supply| {
                workspace.import_graph(root, supply, &mut Report::default())
            });
            self.reads.insert(root.clone(), Reads::of(&graph));
        }
    }

    pub fn kept(&self) -> impl Iterator<Item = &Rc<Analysis>> {
        self.kept.values()
    }

    /// Like [`check`](Self::check), and keeps the analysis until it is out of date or released.
    pub fn keep(&mut self, editor: &Editor, files: &mut Files, root: &str) -> Option<Rc<Analysis>> {
        let analysis = self.check(editor, files, root)?;
        self.kept.insert(root.into(), analysis.clone());
        Some(analysis)
    }

    pub fn release(&mut self) {
        self.kept.clear();
    }

    /// Analyses a root, and notes what that reads and finds. `None` if the host has to wait, or the
    /// analysis fails.
    pub fn check(
        &mut self,
        editor: &Editor,
        files: &mut Files,
        root: &str,
    ) -> Option<Rc<Analysis>> {
        if let Some(kept) = self.kept.get(root) {
            return Some(kept.clone());
        }
        let outcome = catch_unwind(AssertUnwindSafe(|| files.analyze(editor, root)));
        if editor.host.is_waiting() {
            return None;
        }
        self.stale.remove(root);
        let Ok(analysis) = outcome else {
            self.note_failure(root, files.workspace.source_at(root)?);
            return None;
        };
        self.reads.insert(root.into(), Reads::of(analysis.types.graph()));
        let placed = analysis.diagnostics().iter().filter_map(|it| in_a_text(&analysis, files, it));
        self.findings.replace(root, placed);
        Some(Rc::new(analysis))
    }

    /// No problems would say that there are none.
    fn note_failure(&mut self, root: &str, source: &SourceFile) {
        let message = "this could not be checked, through a fault in toscope";
        let failure = Diagnostic::error(Rule::LimitExceeded, source.span(0..0), message);
        self.findings.replace(root, [failure]);
        self.reads.entry(root.into()).or_default().add(source.id());
    }
}

/// What is wrong with a package as a whole lies in no text, and goes to the start of its first.
fn in_a_text(analysis: &Analysis, files: &Files, problem: &Diagnostic) -> Option<Diagnostic> {
    let is_text = |source: &&SourceFile| files.loaded.contains(source.path());
    let mut problem = problem.clone();
    if analysis.file(problem.span.file).filter(is_text).is_none() {
        problem.span = sources_in(analysis.types.graph()).find(is_text)?.span(0..0);
    }
    Some(problem)
}
