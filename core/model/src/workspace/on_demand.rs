//! The on-demand profiles that a workspace has loaded, and those that an analysis uses.

use std::borrow::Cow;
use std::sync::{Arc, Mutex, PoisonError};

use toscope_syntax::on_demand::{Facts, OnDemandProfile};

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
    /// Another file of the profile is at hand, and tells its release.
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

    /// Of its files, among the built-in ones.
    pub(super) fn folder(&self) -> String {
        format!("{}/{}/", self.profile.id, self.release_name())
    }
}

/// The facts that have been read. Clones share them.
#[derive(Clone)]
pub(crate) struct LoadedFacts {
    pub source: FactsSource,
    all: Arc<Mutex<Vec<Arc<Facts>>>>,
}

impl LoadedFacts {
    pub fn new(source: FactsSource) -> Self {
        Self { source, all: Arc::default() }
    }

    pub fn text_of(&self, profile: &OnDemandProfile) -> Option<Cow<'static, str>> {
        (self.source)(profile)
    }

    /// A failure is not kept, since the host may have them the next time.
    pub fn of(&self, profile: &'static OnDemandProfile) -> Option<Arc<Facts>> {
        let mut all = self.all.lock().unwrap_or_else(PoisonError::into_inner);
        if !all.iter().any(|it| it.profile == profile) {
            all.push(Facts::read(profile, &self.text_of(profile)?).ok()?.into());
        }
        all.iter().find(|it| it.profile == profile).cloned()
    }
}
