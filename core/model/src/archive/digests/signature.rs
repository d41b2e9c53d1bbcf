//! Finds the signatures that a change breaks (ETSI GS NFV-SOL 004, sections 5.1 to 5.4).

use std::collections::BTreeSet;

use rustc_hash::FxHashSet;

use super::claims::Role;
use super::{Claims, manifest};
use crate::archive::{Archive, path};

impl Claims {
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
        for holder in &self.holders {
            let claims = holder.claims.iter();
            let claims = claims.filter(|claim| claim.path().is_some_and(|it| changed.contains(it)));
            found.extend(claims.filter_map(|claim| claim.signature.as_deref()));
            if holder.role == Role::Definitions || !changed.contains(&*holder.path) {
                continue;
            }
            if manifest::is_signed(&holder.source) {
                found.insert(&holder.path);
            } else if holder.role.is_manifest() {
                // OVF keeps the signature with the certificate, and some packages follow it.
                found.extend(beside(&holder.path, &["cert"]));
                found.extend(self.certificate.as_deref().filter(|_| holder.role == Role::Manifest));
            }
        }
        // One that has changed too has been made anew.
        let is_old = |path: &&str| {
            !changed.contains(path) || self.holders.iter().any(|holder| holder.path == *path)
        };
        found.into_iter().filter(is_old).map(str::to_owned).collect()
    }
}
