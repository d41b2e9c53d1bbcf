//! Gathers all that a package says of its files, and works out which file each claim is about.

use std::sync::Arc;

use toscope_base::source::{Patch, SourceFile, Span};

use super::stated::Stated;
use super::{Changes, Contents, Lookup, checksum, manifest};
use crate::archive::{Archive, Meta, Start, path};

pub struct Claims {
    pub(super) holders: Vec<Holder>,
    /// The manifests that are not at hand as text, each with whether the host has yet to try.
    pub(super) unread: Vec<(String, bool)>,
    /// What `TOSCA.meta` names as the certificate for the manifest's signature.
    pub(super) certificate: Option<String>,
}

/// A file that makes claims.
pub(super) struct Holder {
    pub path: String,
    pub source: Arc<SourceFile>,
    pub role: Role,
    pub claims: Vec<Claim>,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Role {
    Meta,
    /// The package's own: `TOSCA.meta` names it, or it lies at the root.
    Manifest,
    /// One that came with something which the package holds.
    OtherManifest,
    Definitions,
}

/// A mention of a file, with the digests that it is said to have.
pub(super) struct Claim {
    pub kind: Kind,
    pub name: Span,
    pub written: String,
    pub digests: Vec<Stated>,
    /// The numbers of the lines that go when the file does.
    pub lines: Vec<usize>,
    /// The file that holds a signature of it.
    pub signature: Option<String>,
    /// The paths that it may mean, the likeliest first.
    pub places: Vec<String>,
    /// The file that it does mean, and whether its path starts from the holder's folder.
    pub target: Option<(String, bool)>,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Kind {
    Block,
    Ovf,
    Artifact,
    /// A property that ETSI gives to an artifact.
    Image,
}

impl Claims {
    pub fn gather(archive: &Archive, contents: &mut dyn Contents) -> Self {
        let mut this = Self { holders: Vec::new(), unread: Vec::new(), certificate: None };
        let mut named = None;
        if let Ok(Start::Meta(path)) = archive.start()
            && let Lookup::Found(source) = contents.text(path)
        {
            let file = |path: String| archive.find(&path).map(str::to_owned);
            named = Meta::manifest(&source).and_then(file);
            this.certificate = Meta::certificate(&source).and_then(file);
            this.add(archive, path, Role::Meta, manifest::claims(&source, true), source);
        }
        let meta = this.holders.first().map(|meta| meta.path.clone());
        for path in archive.paths().filter(|path| meta.as_deref() != Some(path)) {
            let is_named = named.as_deref() == Some(path);
            if is_named || path::has_extension(path, &["mf"]) {
                let is_own = is_named || !path.contains('/');
                let role = if is_own { Role::Manifest } else { Role::OtherManifest };
                match contents.text(path) {
                    Lookup::Found(it) => {
                        this.add(archive, path, role, manifest::claims(&it, false), it)
                    }
                    other => this.unread.push((path.into(), matches!(other, Lookup::Pending))),
                }
            } else if Archive::is_definitions(path)
                && archive.may_mention(path, checksum::KEYNAME)
                && let Lookup::Found(source) = contents.text(path)
                && source.text().contains(checksum::KEYNAME)
            {
                let document = contents.document(&source);
                let claims = document.root.iter().flat_map(|it| checksum::claims(&source, it));
                this.add(archive, path, Role::Definitions, claims.collect(), source.clone());
            }
        }
        this
    }

    /// The files that diagnostics and patches may lie in.
    pub fn sources(&self) -> impl Iterator<Item = &Arc<SourceFile>> {
        self.holders.iter().map(|holder| &holder.source)
    }

    /// Makes the manifests follow files that move. `way` gives the reference to a file as it will
    /// be, from the root or else from the folder of another file.
    pub fn follow_moves(&self, way: impl Fn(Option<&str>, &str) -> String) -> Vec<Patch> {
        let mut patches = Vec::new();
        for holder in self.holders.iter().filter(|it| it.role.is_manifest()) {
            for claim in &holder.claims {
                let Some((target, is_beside)) = &claim.target else { continue };
                let new = way(is_beside.then_some(&holder.path), target);
                let bare = claim.written.trim_start_matches('/');
                if path::normalize(bare).is_some_and(|old| path::are_alike(&old, &new))
                    || bare == new
                {
                    continue;
                }
                let start = ["/", "./"].into_iter().find(|it| claim.written.starts_with(it));
                patches.push(Patch {
                    span: claim.name,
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
        role: Role,
        mut claims: Vec<Claim>,
        source: Arc<SourceFile>,
    ) {
        let folder = path.rsplit_once('/').map_or(".", |(folder, _)| folder);
        for claim in claims.iter_mut().filter(|claim| !claim.is_external()) {
            let is_beside = role != Role::Meta && role != Role::Manifest || claim.kind == Kind::Ovf;
            let starts: &[bool] = match claim.kind {
                Kind::Ovf => &[true],
                // On the target's own disk, as far as anyone can tell.
                Kind::Artifact | Kind::Image if claim.written.starts_with('/') => &[],
                _ => &[is_beside, !is_beside],
            };
            for &is_beside in starts {
                let start = if is_beside { folder } else { "." };
                let Some(place) = path::normalize(&format!("{start}/{}", claim.written)) else {
                    continue;
                };
                let found = archive.find(&place).map(|it| (it.to_owned(), is_beside));
                claim.target = claim.target.take().or(found);
                claim.places.push(place);
            }
        }
        // No file can hold its own digest.
        let is_own = |claim: &&mut Claim| claim.path() == Some(path);
        claims.iter_mut().filter(is_own).for_each(|claim| claim.digests.clear());
        self.holders.push(Holder { path: path.into(), source, role, claims });
    }
}

impl Role {
    pub fn is_manifest(self) -> bool {
        matches!(self, Self::Manifest | Self::OtherManifest)
    }
}

impl Claim {
    pub fn new(kind: Kind, name: Span, written: String) -> Self {
        let (digests, lines, places) = Default::default();
        Self { kind, name, written, digests, lines, signature: None, places, target: None }
    }

    pub fn path(&self) -> Option<&str> {
        self.target.as_ref().map(|(path, _)| &**path)
    }

    pub fn is_external(&self) -> bool {
        self.written.contains("://")
    }

    /// Whether it is a block about a file that has been deleted.
    pub fn is_orphaned(&self, changes: &Changes) -> bool {
        let is_removed = |place: &String| match place.is_ascii() {
            true => changes.removed.contains(place),
            false => changes.removed.iter().any(|it| path::are_alike(it, place)),
        };
        self.target.is_none() && !self.lines.is_empty() && self.places.iter().any(is_removed)
    }
}
