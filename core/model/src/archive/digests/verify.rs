//! Holds a package's files to their digests.

use rustc_hash::FxHashSet;
use toscope_base::diagnostic::{Diagnostic, Report, Rule, Severity, excerpt, list_names};
use toscope_base::source::Span;

use super::declared::DeclaredDigest;
use super::index::{FileRole, ReferringFile};
use super::reference::{FileReference, ReferenceKind};
use super::{Changes, DigestRequest, FileReferences, PackageFiles, ReadResult};
use crate::archive::{Algorithm, Archive, path};

impl FileReferences {
    /// Skips the digests that saving will renew. Gives what the host has yet to read.
    /// `package_span` stands for the package as a whole.
    pub(crate) fn verify(
        &self,
        archive: &Archive,
        files: &mut dyn PackageFiles,
        changes: &Changes,
        package_span: Span,
        report: &mut Report,
    ) -> Vec<DigestRequest> {
        let mut verifier = Verifier { archive, files, report, requests: self.text_requests() };
        for (path, _) in self.unread_manifests.iter().filter(|(_, is_pending)| !is_pending) {
            let message = format!("the manifest `{}` cannot be read as text", excerpt(path, 120));
            let warning = Diagnostic::warning(Rule::NotChecked, package_span, message);
            verifier.report.push(warning.hint("its digests are neither verified nor renewed"));
        }
        let changing = self.changing(changes);
        for referrer in &self.referrers {
            let shared = referrer.shared_digests();
            for reference in
                referrer.references.iter().filter(|reference| !reference.is_orphaned(changes))
            {
                let Some(path) = reference.path() else {
                    verifier.absent(referrer, reference);
                    continue;
                };
                let is_renewed = |it: &DeclaredDigest| {
                    changing.contains(path) && it.algorithm.is_ok() && !shared.contains(&it.span)
                };
                for declared in reference.digests.iter().filter(|it| !is_renewed(it)) {
                    verifier.compare(referrer, reference.kind, path, declared);
                }
            }
        }
        verifier.requests
    }

    /// The files that have changed, and those that will when their digests are renewed.
    fn changing<'a>(&'a self, changes: &'a Changes) -> FxHashSet<&'a str> {
        let mut changing: FxHashSet<_> = changes.changed.iter().map(String::as_str).collect();
        for referrer in self.in_dependency_order() {
            let is_stale = |reference: &FileReference| {
                !reference.digests.is_empty()
                    && reference.path().is_some_and(|it| changing.contains(it))
            };
            if referrer
                .references
                .iter()
                .any(|reference| is_stale(reference) || reference.is_orphaned(changes))
            {
                changing.insert(&referrer.path);
            }
        }
        changing
    }
}

struct Verifier<'a> {
    archive: &'a Archive,
    files: &'a mut dyn PackageFiles,
    report: &'a mut Report,
    requests: Vec<DigestRequest>,
}

impl Verifier<'_> {
    fn compare(
        &mut self,
        referrer: &ReferringFile,
        kind: ReferenceKind,
        path: &str,
        declared: &DeclaredDigest,
    ) {
        let shown = excerpt(path, 120);
        let unchecked = |reason: String| {
            let message = format!("the digest of `{shown}` is not verified: {reason}");
            Diagnostic::warning(Rule::NotChecked, declared.span, message)
        };
        let algorithm = match &declared.algorithm {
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
        match self.files.digest(path, algorithm) {
            ReadResult::Found(digest) if declared.matches(&digest) => {}
            ReadResult::Found(digest) => {
                let message = format!("`{shown}` does not have this {} digest", algorithm.name());
                let new = declared.replaced(&referrer.source, &digest);
                // Packages often ship a placeholder for the image that the property describes.
                let severity =
                    if kind == ReferenceKind::Image { Severity::Warning } else { Severity::Error };
                let problem =
                    Diagnostic::new(Rule::DigestMismatch, severity, declared.span, message)
                        .hint(format!("its digest is `{digest}`"))
                        .hint("the file has changed since the digest was written, or is damaged");
                self.report.push(problem.fix("Accept the file as it is", new.span, new.text));
            }
            ReadResult::Pending => self.requests.push(DigestRequest::new(path, Some(algorithm))),
            ReadResult::Damaged => {}
            ReadResult::Unreadable => self.report.push(unchecked("the file cannot be read".into())),
        }
    }

    /// Lists without digests are often out of date, and nothing depends on them.
    fn absent(&mut self, referrer: &ReferringFile, reference: &FileReference) {
        let is_own = reference.kind == ReferenceKind::Block
            && matches!(referrer.role, FileRole::Meta | FileRole::Manifest);
        let is_there = |place: &String| self.archive.contains(place) || path::is_os_junk(place);
        if !is_own || reference.digests.is_empty() || reference.places.iter().any(is_there) {
            return;
        }
        let shown = excerpt(&reference.written, 120);
        if reference.is_external() {
            let message = "this file lies outside the archive, so its digest is not verified";
            return self.report.push(Diagnostic::info(Rule::NotChecked, reference.name, message));
        }
        // Large images are usually kept out of the folder that an archive is made from.
        let severity = if self.archive.is_packed() { Severity::Error } else { Severity::Warning };
        let message = format!("`{shown}` has a digest here, but the archive has no such file");
        let problem = Diagnostic::new(Rule::MissingArtifact, severity, reference.name, message);
        let place = reference.places.first().filter(|_| self.report.may_search());
        self.report.searched(self.archive.len());
        self.report.push(match place.and_then(|it| self.archive.in_other_case(it)) {
            Some(meant) => problem.hint(path::case_hint(meant)).fix(
                format!("Change to `{meant}`"),
                reference.name,
                meant,
            ),
            None => problem,
        });
    }
}
