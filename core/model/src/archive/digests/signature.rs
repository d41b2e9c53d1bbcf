//! Finds the signatures that a change breaks (ETSI GS NFV-SOL 004, sections 5.1 to 5.4).

use std::collections::BTreeSet;

use rustc_hash::FxHashSet;

use super::index::FileRole;
use super::{FileReferences, manifest};
use crate::archive::{Archive, path};

impl FileReferences {
    /// The files that hold them.
    pub(super) fn signatures_over(
        &self,
        archive: &Archive,
        changed: &FxHashSet<&str>,
    ) -> Vec<String> {
        // Of `run.sh`, such a file is `run.sh.cms` or `run.sig.cms`.
        let beside = |path: &str, endings: &[&str]| -> Vec<&str> {
            let stems = [path, path.rsplit_once('.').map_or(path, |(stem, _)| stem)];
            let names =
                stems.iter().flat_map(|stem| endings.iter().map(move |it| format!("{stem}.{it}")));
            names.filter_map(|name| archive.find(&name)).collect()
        };
        let mut found = BTreeSet::new();
        for path in changed {
            found.extend(beside(path, &path::SIGNATURES));
        }
        for referrer in &self.referrers {
            let references = referrer.references.iter();
            let references = references
                .filter(|reference| reference.path().is_some_and(|it| changed.contains(it)));
            found.extend(references.filter_map(|reference| reference.signature.as_deref()));
            if referrer.role == FileRole::Definitions || !changed.contains(&*referrer.path) {
                continue;
            }
            if manifest::is_signed(&referrer.source) {
                found.insert(&referrer.path);
            } else if referrer.role.is_manifest() {
                // OVF keeps the signature with the certificate, and some packages follow it.
                found.extend(beside(&referrer.path, &["cert"]));
                found.extend(
                    self.certificate.as_deref().filter(|_| referrer.role == FileRole::Manifest),
                );
            }
        }
        // One that has changed too has been signed again.
        let is_old = |path: &&str| {
            !changed.contains(path) || self.referrers.iter().any(|referrer| referrer.path == *path)
        };
        found.into_iter().filter(is_old).map(str::to_owned).collect()
    }
}
