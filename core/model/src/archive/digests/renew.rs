//! Brings the digests of the files that have changed up to date, and changes no other byte.

use std::collections::BTreeSet;

use petgraph::graph::{DiGraph, NodeIndex};
use petgraph::visit::DfsPostOrder;
use rustc_hash::{FxHashMap, FxHashSet};
use serde::{Deserialize, Serialize};
use toscope_base::source::Span;

use super::index::ReferringFile;
use super::{Changes, DigestRequest, FileReferences, PackageFiles, ReadResult, manifest};
use crate::archive::Archive;

/// What must be written along with a package's changed files.
#[derive(Debug, Default, Serialize, Deserialize)]
pub struct Renewal {
    pub files: Vec<RenewedFile>,
    /// The files that hold a signature which will no longer be valid.
    pub signatures: Vec<String>,
    /// The files that keep a digest which could not be renewed.
    pub stale: Vec<String>,
    /// While the host has any of these to read, the rest is incomplete.
    pub requests: Vec<DigestRequest>,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct RenewedFile {
    pub path: String,
    pub text: String,
    /// The text in the file's own encoding.
    #[serde(skip)]
    pub bytes: Vec<u8>,
}

impl Renewal {
    /// With `folder`, which is empty or ends in `/`, before each path.
    pub(crate) fn below(mut self, folder: &str) -> Self {
        let files = self.files.iter_mut().map(|file| &mut file.path);
        let requests = self.requests.iter_mut().map(|request| &mut request.path);
        let paths = files.chain(requests).chain(&mut self.signatures).chain(&mut self.stale);
        paths.for_each(|path| path.insert_str(0, folder));
        self
    }
}

impl FileReferences {
    /// `encode` gives the bytes that the file at a path would have with a text, unless some would
    /// be lost.
    pub(crate) fn renew(
        &self,
        archive: &Archive,
        files: &mut dyn PackageFiles,
        changes: &Changes,
        encode: &dyn Fn(&str, &str) -> Option<Vec<u8>>,
    ) -> Renewal {
        let mut renewal = Renewal { requests: self.text_requests(), ..Renewal::default() };
        let mut renewed = FxHashMap::<&str, usize>::default();
        let mut stale = BTreeSet::new();
        for referrer in self.in_dependency_order() {
            let (source, shared) = (&referrer.source, referrer.shared_digests());
            let orphans =
                referrer.references.iter().filter(|reference| reference.is_orphaned(changes));
            let mut patches =
                manifest::without(source, orphans.flat_map(|it| it.lines.clone()).collect());
            let mut patched = FxHashSet::default();
            for reference in &referrer.references {
                let has_changed =
                    |path: &&str| changes.changed.contains(*path) || renewed.contains_key(path);
                let Some(path) = reference.path().filter(has_changed) else { continue };
                for declared in reference.digests.iter().filter(|it| patched.insert(it.span)) {
                    let digest = match (&declared.algorithm, renewed.get(path)) {
                        (Err(_), _) => ReadResult::Unreadable,
                        (Ok(it), Some(&at)) => {
                            ReadResult::Found(it.digest(&renewal.files[at].bytes))
                        }
                        (Ok(it), None) => files.digest(path, *it),
                    };
                    match digest {
                        ReadResult::Found(digest) if declared.matches(&digest) => {}
                        ReadResult::Found(digest) if !shared.contains(&declared.span) => {
                            patches.push(declared.replaced(source, &digest));
                        }
                        ReadResult::Pending => {
                            renewal
                                .requests
                                .push(DigestRequest::new(path, declared.algorithm.clone().ok()));
                        }
                        _ => _ = stale.insert(referrer.path.clone()),
                    }
                }
            }
            if patches.is_empty() {
                continue;
            }
            let (path, text) = (referrer.path.clone(), source.patched(&patches));
            match encode(&path, &text) {
                Some(bytes) => {
                    renewed.insert(&referrer.path, renewal.files.len());
                    renewal.files.push(RenewedFile { path, text, bytes });
                }
                None => _ = stale.insert(path),
            }
        }
        let changed = changes.changed.iter().map(String::as_str).chain(renewed.into_keys());
        renewal.signatures = self.signatures_over(archive, &changed.collect());
        renewal.stale = stale.into_iter().collect();
        renewal
    }

    pub(super) fn text_requests(&self) -> Vec<DigestRequest> {
        let pending = self.unread_manifests.iter().filter(|(_, is_pending)| *is_pending);
        pending.map(|(path, _)| DigestRequest::new(path, None)).collect()
    }

    /// Each referring file after those that it has a digest of.
    pub(super) fn in_dependency_order(&self) -> Vec<&ReferringFile> {
        let mut graph = DiGraph::<(), ()>::default();
        let nodes: FxHashMap<_, _> =
            self.referrers.iter().map(|referrer| (&*referrer.path, graph.add_node(()))).collect();
        let top = graph.add_node(());
        for (index, referrer) in self.referrers.iter().enumerate() {
            graph.add_edge(top, NodeIndex::new(index), ());
            let references =
                referrer.references.iter().filter(|reference| !reference.digests.is_empty());
            for target in references.filter_map(|reference| nodes.get(reference.path()?)) {
                graph.add_edge(NodeIndex::new(index), *target, ());
            }
        }
        let mut search = DfsPostOrder::new(&graph, top);
        std::iter::from_fn(|| self.referrers.get(search.next(&graph)?.index())).collect()
    }
}

impl ReferringFile {
    /// The digests that an alias gives to several files. To renew one would break the others.
    pub(super) fn shared_digests(&self) -> FxHashSet<Span> {
        let mut owners = FxHashMap::default();
        let mut shared = FxHashSet::default();
        for reference in &self.references {
            for declared in &reference.digests {
                if *owners.entry(declared.span).or_insert(reference.path()) != reference.path() {
                    shared.insert(declared.span);
                }
            }
        }
        shared
    }
}
