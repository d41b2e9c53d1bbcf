//! Takes the steps of loading that grow with a library once, and from then on recalls them.
//!
//! Whatever a step asks of the host, of the catalog or of the entry file is noted as a premise.

use std::mem;
use std::sync::Arc;

use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashSet};

use super::loader::Loader;
use crate::workspace::catalog::{Label, Listing};
use crate::workspace::load_cache::{Load, Premise, Start, Step};
use crate::workspace::type_names::TypeNames;
use crate::workspace::{Supply, location};

impl Loader<'_> {
    /// Has the effect of `run`, which it calls unless the workspace knows that effect.
    pub fn step(&mut self, step: Step, run: impl FnOnce(&mut Self)) {
        let start = Start {
            step,
            units: self.graph.units.others.clone(),
            progress: self.progress.clone(),
            package: self.graph.package.clone(),
            config: self.graph.config.clone(),
        };
        let known = self.workspace.loads.starting_at(&start).into_iter().find(|it| self.holds(it));
        let load = known.unwrap_or_else(|| Arc::new(self.record(start, run)));
        self.graph.units.others = load.units.clone();
        self.progress = load.progress.clone();
        let earlier: FxHashSet<_> = self.graph.missing.iter().cloned().collect();
        self.graph.missing.extend(load.missing.iter().filter(|it| !earlier.contains(*it)).cloned());
        self.graph.wanted.extend(load.wanted.clone());
        self.graph.unloaded.extend_from_slice(&load.unloaded);
        self.report.append(&load.findings);
        self.workspace.loads.keep(load);
    }

    /// Runs a step with lists of its own, so that it cannot see what the entry file has put there.
    fn record(&mut self, start: Start, run: impl FnOnce(&mut Self)) -> Load {
        let graph = &mut self.graph;
        let (missing, wanted) = (mem::take(&mut graph.missing), mem::take(&mut graph.wanted));
        let (unloaded, report) = (mem::take(&mut graph.unloaded), mem::take(self.report));
        self.progress = start.progress.clone();
        self.premises.clear();
        run(self);
        let premises: IndexSet<_, FxBuildHasher> = self.premises.drain(..).collect();
        Load {
            start,
            premises: premises.into_iter().collect(),
            units: self.graph.units.others.clone(),
            progress: self.progress.clone(),
            missing: mem::replace(&mut self.graph.missing, missing),
            wanted: mem::replace(&mut self.graph.wanted, wanted),
            unloaded: mem::replace(&mut self.graph.unloaded, unloaded),
            findings: mem::replace(self.report, report).into_findings(0),
        }
    }

    /// The premises are tested in their order, so the host is asked nothing that the step would not.
    fn holds(&mut self, load: &Load) -> bool {
        let entry = self.graph.entry().clone();
        let mut of_entry = None;
        let is_true = |premise: &Premise| match premise {
            Premise::Supplied(path, answer) => {
                self.workspace.find(path).is_none() && self.answer(path) == answer
            }
            Premise::Lacks(path) => self.workspace.find(path).is_none(),
            Premise::Listed(label, files) => self.workspace.search(label) == *files,
            Premise::FileCount(count) => self.workspace.by_path.len() == *count,
            Premise::IsEntry(file, is) => (entry.source.id() == *file) == *is,
            Premise::EntryFolder(folder) => self.entry_folder() == *folder,
            Premise::EntryIsLocal => !location::is_url(&self.entry_folder()),
            Premise::NotBesideEntry(file) => {
                self.beside_entry(file).iter().all(|place| self.open(place) == Err(None))
            }
            Premise::EntryRepositories(_) => self.entry_repositories() == *premise,
            Premise::EntryDefines(kind, name, defines) => {
                let names = of_entry.get_or_insert_with(|| TypeNames::of([&*entry.template]));
                names.has(*kind, name) == *defines
            }
        };
        !load.units.contains(entry.source.id()) && load.premises.iter().all(is_true)
    }

    fn answer(&mut self, path: &str) -> &Supply {
        self.answers.entry(path.into()).or_insert_with(|| (self.supply)(path))
    }

    /// Asks the host for a path that the workspace lacks.
    pub fn ask(&mut self, path: &str) -> Supply {
        let answer = self.answers.remove(path).unwrap_or_else(|| (self.supply)(path));
        // A file that is supplied stays in the workspace.
        if !matches!(answer, Supply::Bytes(_) | Supply::Redirected { .. }) {
            self.premises.push(Premise::Supplied(path.into(), answer.clone()));
        }
        answer
    }

    /// The workspace's files that have this label, in the order of their paths.
    pub fn search(&mut self, label: Label) -> Vec<Arc<Listing>> {
        let mut files = self.workspace.search(&label);
        self.premises.push(Premise::Listed(label, files.clone()));
        files.retain(|it| {
            if !self.workspace.is_private(it.file) || self.progress.opened.contains(&it.file) {
                return true;
            }
            let index = self.graph.index_of(it.file);
            self.premises.push(Premise::IsEntry(it.file, index == Some(0)));
            index.is_some()
        });
        files
    }

    pub fn entry_folder(&self) -> String {
        location::folder_of(self.graph.entry().source.path())
    }

    /// Where `file` leads from the folder of the entry file, without leaving it.
    pub fn beside_entry(&self, file: &str) -> Vec<String> {
        let folder = self.entry_folder();
        location::resolve(&folder, file).filter(|it| location::is_inside(it, &folder)).collect()
    }

    pub fn entry_repositories(&self) -> Premise {
        let all = self.graph.entry().template.repositories.iter();
        let all = all.map(|it| (it.name.as_str().into(), it.url.as_deref().map(Into::into)));
        Premise::EntryRepositories(all.collect())
    }
}
