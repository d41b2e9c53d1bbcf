//! What is known of a profile before its facts are loaded.

use super::releases::Releases;
use crate::dialect::Dialect;

#[derive(Debug)]
pub struct OnDemandProfile {
    /// Its facts are in `profiles/on-demand/ID.facts`.
    pub id: &'static str,
    pub title: &'static str,
    /// From the oldest.
    pub releases: &'static [Release],
    /// Each before those that it imports.
    pub files: &'static [OnDemandFile],
    /// What the path or URL of an import asks of this profile, if anything.
    pub recognize: fn(&str) -> Option<Request>,
    /// Whether a type's name is like those of its types.
    pub may_define: fn(&str) -> bool,
}

#[derive(Debug)]
pub struct Release {
    pub name: &'static str,
    /// That of its files.
    pub dialect: &'static Dialect,
    /// It is taken unasked only for a template that no other release fits as well.
    pub is_rare: bool,
}

#[derive(Debug)]
pub struct OnDemandFile {
    /// How the facts call it.
    pub key: &'static str,
    pub name: &'static str,
    /// Indices of other files.
    pub imports: &'static [usize],
    /// The releases that were published with it.
    pub published: Releases,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Request {
    /// The index of a file.
    pub file: usize,
    /// As the address names it. It need not be built in.
    pub release: Option<String>,
}

impl OnDemandProfile {
    pub fn release_named(&self, name: &str) -> Option<usize> {
        self.releases.iter().position(|it| it.name == name)
    }

    /// The release of this name, or else the newest before it, or else the oldest.
    pub fn release_nearest(&self, name: &str) -> usize {
        let numbers = |name: &str| -> Vec<u32> {
            name.split('.').map(|it| it.parse().unwrap_or(u32::MAX)).collect()
        };
        let wanted = numbers(name);
        self.releases.iter().rposition(|it| numbers(it.name) <= wanted).unwrap_or(0)
    }

    pub fn all_releases(&self) -> Releases {
        Releases::between(0, self.releases.len() - 1)
    }
}

impl PartialEq for OnDemandProfile {
    fn eq(&self, other: &Self) -> bool {
        self.id == other.id
    }
}
