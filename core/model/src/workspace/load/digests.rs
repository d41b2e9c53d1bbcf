//! Verifies the digests of the archive or the project that is being loaded.

use super::loader::Loader;
use crate::archive::digests::{DigestRequest, FileReferences};
use crate::workspace::digests::WorkspaceFiles;

impl Loader<'_> {
    pub fn verify_digests(&mut self) {
        let is_project = self.workspace.archives.is_empty();
        let files = match &self.graph.package {
            Some(package) if !is_project => Some(WorkspaceFiles::new(
                self.workspace,
                package.archive.clone(),
                package.root.clone(),
            )),
            Some(package) if self.workspace.package_folders.contains(&package.root) => {
                WorkspaceFiles::of_project(self.workspace).map(|files| files.within(package))
            }
            // The manifests among the files are their packages' own.
            None if !self.workspace.package_folders.is_empty() => None,
            _ => WorkspaceFiles::of_project(self.workspace),
        };
        let Some(mut files) = files else { return };
        let archive_file = self.graph.package.as_ref().map(|package| &package.sources[0]);
        let package_span = archive_file.unwrap_or(&self.graph.entry().source).span(0..0);
        let (archive, changes) = (files.archive.clone(), files.changes());
        let entry_problems =
            files.workspace.states.entry_problems.as_ref().unwrap_or(archive.entry_problems());
        self.report.extend(entry_problems.at(package_span));

        let references = FileReferences::gather(&archive, &mut files);
        let requests = references.verify(&archive, &mut files, &changes, package_span, self.report);
        let in_project = |it: DigestRequest| DigestRequest { path: files.outer(&it.path), ..it };
        self.graph.digest_requests = requests.into_iter().map(in_project).collect();
        self.graph.other_sources.extend(references.sources().cloned());
    }
}
