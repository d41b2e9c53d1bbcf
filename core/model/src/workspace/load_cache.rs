//! The steps of loading that a workspace remembers, each with all that its result depends on.

use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};
use toscope_base::TypeKind;
use toscope_base::diagnostic::Findings;
use toscope_base::source::{FileId, Span};
use toscope_syntax::dialect::{Dialect, ProfileFile};
use toscope_syntax::on_demand::Request;

use super::catalog::{Label, Listing};
use super::config::Config;
use super::package::Package;
use super::units::OtherUnits;
use super::{Supply, UnloadedImport};

const MAX_LOADS: usize = 128;
/// Of all loads together. Both steps fit for an entry file at the limit of imports.
const MAX_UNITS: usize = 16_000;

/// The latest first.
#[derive(Clone, Default)]
pub(super) struct LoadCache(Vec<Arc<Load>>);

/// One step as it went. It goes so again from an equal start, as long as its premises hold.
pub(super) struct Load {
    pub start: Start,
    pub premises: Vec<Premise>,
    pub units: Arc<OtherUnits>,
    pub progress: Arc<Progress>,
    /// What it adds to the graph's lists of these names, and to the report.
    pub missing: Vec<String>,
    pub wanted: FxHashMap<Span, String>,
    pub unloaded: Vec<UnloadedImport>,
    pub findings: Findings,
}

pub(super) struct Start {
    pub step: Step,
    pub units: Arc<OtherUnits>,
    pub progress: Arc<Progress>,
    pub package: Option<Package>,
    pub config: Option<Arc<Config>>,
}

#[derive(PartialEq)]
pub(super) enum Step {
    /// Follows the imports of the units from this index on.
    Imports(usize),
    /// Adds the files of the import path for these types of an entry file of this dialect, and for
    /// the types of all other files; and then the built-in profiles.
    Types(Vec<WantedType>, &'static Dialect),
    /// Adds the built-in files of the release in this folder, for the imports that wait: these of
    /// the entry file, and those of the other files. Last comes what the entry file is of the profile.
    StandIn(String, Vec<Request>, Option<Request>),
}

/// Its kind, its name, and the version that is asked for.
pub(super) type WantedType = (TypeKind, String, Option<String>);

/// What the loader keeps besides the graph.
#[derive(Clone, Default, PartialEq, Eq)]
pub(super) struct Progress {
    /// The folders that have been searched for profiles.
    pub searched: FxHashSet<String>,
    /// The private files that were opened there.
    pub opened: FxHashSet<FileId>,
    /// By the URL that each came from in the end, so that two ways to a file give one.
    pub fetched: FxHashMap<String, FileId>,
    /// The files that the config's import map led to, each with the URL that it stands in for.
    pub mapped: FxHashMap<FileId, String>,
    /// The limit of imports has been reported.
    pub is_past_limit: bool,
    /// The entry file's first.
    pub profiles: Vec<Profile>,
}

#[derive(Clone, Copy)]
pub(super) struct Profile(pub &'static [ProfileFile]);

/// Something that a step has found out, and that may be otherwise in another analysis. The texts of
/// its units are not among these: a load is forgotten when one of them changes.
#[derive(PartialEq, Eq, Hash)]
pub(super) enum Premise {
    /// The workspace lacks this path, and the host gives this answer for it.
    Supplied(String, Supply),
    Lacks(String),
    Listed(Label, Vec<Arc<Listing>>),
    /// The workspace has had so many files, which is to say that none has been added.
    FileCount(usize),
    IsEntry(FileId, bool),
    EntryFolder(String),
    EntryIsLocal,
    /// This import leads to no file from the folder of the entry file.
    NotBesideEntry(String),
    /// The names and URLs of all that it has.
    EntryRepositories(Vec<(String, Option<String>)>),
    EntryDefines(TypeKind, String, bool),
}

impl LoadCache {
    pub fn starting_at(&self, start: &Start) -> Vec<Arc<Load>> {
        self.0.iter().filter(|load| load.start == *start).cloned().collect()
    }

    /// Makes it the latest, and forgets the oldest that there is no room for.
    pub fn keep(&mut self, load: Arc<Load>) {
        self.0.retain(|known| !Arc::ptr_eq(known, &load));
        self.0.insert(0, load);
        self.0.truncate(MAX_LOADS);
        let mut units = 0;
        self.0.retain(|load| {
            units += load.units.len();
            units <= MAX_UNITS
        });
    }

    pub fn forget_file(&mut self, file: FileId) {
        self.0.retain(|load| !load.units.contains(file));
    }

    /// For a change of anything that loading reads, and that is neither in a start nor a premise.
    pub fn clear(&mut self) {
        self.0.clear();
    }
}

impl PartialEq for Start {
    fn eq(&self, other: &Self) -> bool {
        let is_same_package = match (&self.package, &other.package) {
            (Some(one), Some(other)) => {
                Arc::ptr_eq(&one.archive, &other.archive) && one.root == other.root
            }
            (one, other) => one.is_none() && other.is_none(),
        };
        is_same_package
            && self.config.as_ref().map(Arc::as_ptr) == other.config.as_ref().map(Arc::as_ptr)
            && self.step == other.step
            && self.units == other.units
            && self.progress == other.progress
    }
}

impl PartialEq for Profile {
    fn eq(&self, other: &Self) -> bool {
        self.0.iter().map(|it| it.path).eq(other.0.iter().map(|it| it.path))
    }
}

impl Eq for Profile {}
