//! Holds a package's files to their digests.

use rustc_hash::FxHashSet;
use toscope_base::diagnostic::{Diagnostic, Report, Rule, Severity, excerpt, list_names};
use toscope_base::source::Span;

use super::claims::{Claim, Holder, Kind, Role};
use super::stated::Stated;
use super::{Algorithm, Changes, Claims, Contents, Lookup, Unread};
use crate::archive::{Archive, path};

impl Claims {
    /// Passes over the digests that saving will renew. Gives what the host has yet to read.
    /// `nowhere` stands for the package as a whole.
    pub fn verify(
        &self,
        archive: &Archive,
        contents: &mut dyn Contents,
        changes: &Changes,
        nowhere: Span,
        report: &mut Report,
    ) -> Vec<Unread> {
        let mut verifier = Verifier { archive, contents, report, wanted: self.wanted_texts() };
        for (path, _) in self.unread.iter().filter(|(_, is_pending)| !is_pending) {
            let message = format!("the manifest `{}` cannot be read as text", excerpt(path, 120));
            let warning = Diagnostic::warning(Rule::NotChecked, nowhere, message);
            verifier.report.push(warning.hint("its digests are neither verified nor renewed"));
        }
        let changing = self.changing(changes);
        for holder in &self.holders {
            let shared = holder.shared_digests();
            for claim in holder.claims.iter().filter(|claim| !claim.is_orphaned(changes)) {
                let Some(path) = claim.path() else {
                    verifier.absent(holder, claim);
                    continue;
                };
                let is_renewed = |it: &Stated| {
                    changing.contains(path) && it.algorithm.is_ok() && !shared.contains(&it.span)
                };
                for stated in claim.digests.iter().filter(|it| !is_renewed(it)) {
                    verifier.compare(holder, claim.kind, path, stated);
                }
            }
        }
        verifier.wanted
    }

    /// The files that have changed, and those that will when their digests are renewed.
    fn changing<'a>(&'a self, changes: &'a Changes) -> FxHashSet<&'a str> {
        let mut changing: FxHashSet<_> = changes.changed.iter().map(String::as_str).collect();
        for holder in self.innermost_first() {
            let is_stale = |claim: &Claim| {
                !claim.digests.is_empty() && claim.path().is_some_and(|it| changing.contains(it))
            };
            if holder.claims.iter().any(|claim| is_stale(claim) || claim.is_orphaned(changes)) {
                changing.insert(&holder.path);
            }
        }
        changing
    }
}

struct Verifier<'a> {
    archive: &'a Archive,
    contents: &'a mut dyn Contents,
    report: &'a mut Report,
    wanted: Vec<Unread>,
}

impl Verifier<'_> {
    fn compare(&mut self, holder: &Holder, kind: Kind, path: &str, stated: &Stated) {
        let shown = excerpt(path, 120);
        let unchecked = |reason: String| {
            let message = format!("the digest of `{shown}` is not verified: {reason}");
            Diagnostic::warning(Rule::NotChecked, stated.span, message)
        };
        let algorithm = match &stated.algorithm {
            Ok(algorithm) => *algorithm,
            Err(name) => {
                let known = list_names(Algorithm::ALL.map(Algorithm::name), "and");
                let reason = match name.is_empty() {
                    true => "it names no algorithm".into(),
                    false => format!("`{}` is not a known algorithm", excerpt(name, 40)),
                };
                return self.report.push(unchecked(reason).hint(format!("toscope knows {known}")));
            }
        };
        match self.contents.digest(path, algorithm) {
            Lookup::Found(digest) if stated.matches(&digest) => {}
            Lookup::Found(digest) => {
                let message = format!("`{shown}` does not have this {} digest", algorithm.name());
                let new = stated.replaced(&holder.source, &digest);
                // Packages often ship a placeholder for the image that the property describes.
                let severity =
                    if kind == Kind::Image { Severity::Warning } else { Severity::Error };
                let problem = Diagnostic::new(Rule::DigestMismatch, severity, stated.span, message)
                    .hint(format!("its digest is `{digest}`"))
                    .hint("the file has changed since the digest was written, or is damaged");
                self.report.push(problem.fix("Accept the file as it is", new.span, new.text));
            }
            Lookup::Pending => self.wanted.push(Unread::new(path, Some(algorithm))),
            Lookup::Damaged => {}
            Lookup::Unreadable => self.report.push(unchecked("the file cannot be read".into())),
        }
    }

    /// Lists without digests are often out of date, and nothing depends on them.
    fn absent(&mut self, holder: &Holder, claim: &Claim) {
        let is_own =
            claim.kind == Kind::Block && matches!(holder.role, Role::Meta | Role::Manifest);
        let is_there = |place: &String| self.archive.contains(place) || path::is_litter(place);
        if !is_own || claim.digests.is_empty() || claim.places.iter().any(is_there) {
            return;
        }
        let shown = excerpt(&claim.written, 120);
        if claim.is_external() {
            let message = "this file lies outside the archive, so its digest is not verified";
            return self.report.push(Diagnostic::info(Rule::NotChecked, claim.name, message));
        }
        // Large images are usually kept out of the folder that an archive is made from.
        let severity = if self.archive.is_packed() { Severity::Error } else { Severity::Warning };
        let message = format!("`{shown}` has a digest here, but the archive has no such file");
        let problem = Diagnostic::new(Rule::MissingArtifact, severity, claim.name, message);
        let place = claim.places.first().filter(|_| self.report.may_search());
        self.report.searched(self.archive.len());
        self.report.push(match place.and_then(|it| self.archive.in_other_case(it)) {
            Some(meant) => problem.hint(path::case_hint(meant)).fix(
                format!("Change to `{meant}`"),
                claim.name,
                meant,
            ),
            None => problem,
        });
    }
}
