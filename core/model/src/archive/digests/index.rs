//! Gathers the references that a package makes to its own files, and resolves each to its file.

use std::sync::Arc;

use toscope_base::source::{Patch, SourceFile};

use super::reference::{FileReference, ReferenceKind};
use super::{PackageFiles, ReadResult, checksum, manifest};
use crate::archive::{Archive, EntryPoint, Meta, path};

pub struct FileReferences {
    pub(super) referrers: Vec<ReferringFile>,
    /// The manifests whose text is not loaded, each with whether the host has yet to try.
    pub(super) unread_manifests: Vec<(String, bool)>,
    /// What `TOSCA.meta` names as the certificate for the manifest's signature.
    pub(super) certificate: Option<String>,
}

/// A file that refers to others.
pub(super) struct ReferringFile {
    pub path: String,
    pub source: Arc<SourceFile>,
    pub role: FileRole,
    pub references: Vec<FileReference>,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum FileRole {
    Meta,
    /// The package's own: `TOSCA.meta` names it, or it lies at the root.
    Manifest,
    /// One that came with something which the package holds.
    OtherManifest,
    Definitions,
}

impl FileReferences {
    pub(crate) fn gather(archive: &Archive, files: &mut dyn PackageFiles) -> Self {
        let mut this =
            Self { referrers: Vec::new(), unread_manifests: Vec::new(), certificate: None };
        let mut named = None;
        if let Ok(EntryPoint::Meta(path)) = archive.start()
            && let ReadResult::Found(source) = files.text(path)
        {
            let file = |path: String| archive.find(&path).map(str::to_owned);
            named = Meta::manifest(&source).and_then(file);
            this.certificate = Meta::certificate(&source).and_then(file);
            this.add(archive, path, FileRole::Meta, manifest::references(&source, true), source);
        }
        let meta = this.referrers.first().map(|meta| meta.path.clone());
        for path in archive.paths().filter(|path| meta.as_deref() != Some(path)) {
            let is_named = named.as_deref() == Some(path);
            if is_named || path::has_extension(path, &["mf"]) {
                let is_own = is_named || !path.contains('/');
                let role = if is_own { FileRole::Manifest } else { FileRole::OtherManifest };
                match files.text(path) {
                    ReadResult::Found(it) => {
                        this.add(archive, path, role, manifest::references(&it, false), it)
                    }
                    other => this
                        .unread_manifests
                        .push((path.into(), matches!(other, ReadResult::Pending))),
                }
            } else if Archive::is_definitions(path)
                && archive.may_mention(path, checksum::KEYNAME)
                && let ReadResult::Found(source) = files.text(path)
                && source.text().contains(checksum::KEYNAME)
            {
                let document = files.document(&source);
                let references =
                    document.root.iter().flat_map(|it| checksum::references(&source, it));
                this.add(
                    archive,
                    path,
                    FileRole::Definitions,
                    references.collect(),
                    source.clone(),
                );
            }
        }
        this
    }

    /// The files that diagnostics and patches may lie in.
    pub fn sources(&self) -> impl Iterator<Item = &Arc<SourceFile>> {
        self.referrers.iter().map(|referrer| &referrer.source)
    }

    /// Makes the manifests follow files that move. `new_path` gives the reference to a file as it will
    /// be, from the root or else from the folder of another file.
    pub fn follow_moves(&self, new_path: impl Fn(Option<&str>, &str) -> String) -> Vec<Patch> {
        let mut patches = Vec::new();
        for referrer in self.referrers.iter().filter(|it| it.role.is_manifest()) {
            for reference in &referrer.references {
                let Some((target, is_beside)) = &reference.target else { continue };
                let new = new_path(is_beside.then_some(&referrer.path), target);
                let bare = reference.written.trim_start_matches('/');
                if path::normalize(bare).is_some_and(|old| path::are_alike(&old, &new))
                    || bare == new
                {
                    continue;
                }
                let start = ["/", "./"].into_iter().find(|it| reference.written.starts_with(it));
                patches.push(Patch {
                    span: reference.name,
                    text: format!("{}{new}", start.unwrap_or_default()),
                });
            }
        }
        patches
    }

    fn add(
        &mut self,
        archive: &Archive,
        path: &str,
        role: FileRole,
        mut references: Vec<FileReference>,
        source: Arc<SourceFile>,
    ) {
        let folder = path.rsplit_once('/').map_or(".", |(folder, _)| folder);
        for reference in references.iter_mut().filter(|reference| !reference.is_external()) {
            let is_beside = role != FileRole::Meta && role != FileRole::Manifest
                || reference.kind == ReferenceKind::Ovf;
            let starts: &[bool] = match reference.kind {
                ReferenceKind::Ovf => &[true],
                // On the target's own disk, as far as anyone can tell.
                ReferenceKind::Artifact | ReferenceKind::Image
                    if reference.written.starts_with('/') =>
                {
                    &[]
                }
                _ => &[is_beside, !is_beside],
            };
            for &is_beside in starts {
                let start = if is_beside { folder } else { "." };
                let Some(place) = path::normalize(&format!("{start}/{}", reference.written)) else {
                    continue;
                };
                let found = archive.find(&place).map(|it| (it.to_owned(), is_beside));
                reference.target = reference.target.take().or(found);
                reference.places.push(place);
            }
        }
        // No file can hold its own digest.
        let is_own = |reference: &&mut FileReference| reference.path() == Some(path);
        references.iter_mut().filter(is_own).for_each(|reference| reference.digests.clear());
        self.referrers.push(ReferringFile { path: path.into(), source, role, references });
    }
}

impl FileRole {
    pub fn is_manifest(self) -> bool {
        matches!(self, Self::Manifest | Self::OtherManifest)
    }
}
