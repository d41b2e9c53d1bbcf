//! The on-demand profiles that a workspace has loaded, and those that an analysis uses.

use std::borrow::Cow;
use std::sync::Arc;

use rustc_hash::FxHashMap;
use toscope_base::source::FileId;
use toscope_syntax::on_demand::{Facts, OnDemandProfile};

use super::Workspace;

/// Gives the text of a profile's facts, if the host has it by now.
pub type FactsSource = fn(&OnDemandProfile) -> Option<Cow<'static, str>>;

/// A release of a built-in profile that stands in for imported files.
#[derive(Clone, Debug)]
pub struct StandIn {
    pub profile: &'static OnDemandProfile,
    /// Its index.
    pub release: usize,
    pub basis: ReleaseBasis,
}

/// How a release was chosen.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum ReleaseBasis {
    /// An import names it.
    Named,
    /// An import names one that is not built in.
    Nearest,
    /// Another file of the profile is at hand, and is of this release.
    FileAtHand,
    /// It fits best what the files use.
    Usage,
}

impl StandIn {
    pub fn release_name(&self) -> &'static str {
        self.profile.releases[self.release].name
    }

    /// Such as "ETSI SOL001 2.6.1".
    pub fn title(&self) -> String {
        format!("{} {}", self.profile.title, self.release_name())
    }

    /// What the paths of its files start with.
    pub(super) fn folder(&self) -> String {
        format!("built-in:{}/{}/", self.profile.id, self.release_name())
    }
}

#[derive(Clone)]
pub(super) struct OnDemand {
    source: FactsSource,
    facts: Vec<Arc<Facts>>,
    /// Those that have been written out, by their paths.
    files: FxHashMap<String, FileId>,
}

impl OnDemand {
    pub fn from(source: FactsSource) -> Self {
        Self { source, facts: Vec::new(), files: FxHashMap::default() }
    }

    /// A failure is not kept, since the host may have them the next time.
    pub fn facts(&mut self, profile: &'static OnDemandProfile) -> Option<Arc<Facts>> {
        if !self.facts.iter().any(|it| it.profile == profile) {
            self.facts.push(Facts::read(profile, &(self.source)(profile)?).ok()?.into());
        }
        self.facts.iter().find(|it| it.profile == profile).cloned()
    }
}

impl Workspace {
    pub(super) fn stand_in_file(&mut self, facts: &Facts, of: &StandIn, file: usize) -> FileId {
        let path = of.folder() + of.profile.files[file].name;
        self.on_demand.files.get(&path).copied().unwrap_or_else(|| {
            let id = self.add_unlisted(&path, facts.file_text(of.release, file));
            self.on_demand.files.insert(path, id);
            id
        })
    }
}
