//! Brings the digests of the files that have changed up to date, and changes no other byte.

use std::collections::BTreeSet;

use petgraph::graph::{DiGraph, NodeIndex};
use petgraph::visit::DfsPostOrder;
use rustc_hash::{FxHashMap, FxHashSet};
use serde::{Deserialize, Serialize};
use toscope_base::source::Span;

use super::claims::Holder;
use super::{Changes, Claims, Contents, Lookup, Unread, manifest};
use crate::archive::Archive;

/// What must be written along with a package's changed files.
#[derive(Debug, Default, Serialize, Deserialize)]
pub struct Renewal {
    pub files: Vec<Renewed>,
    /// The files that hold a signature which will no longer be valid.
    pub signatures: Vec<String>,
    /// The files that keep a digest which could not be renewed.
    pub stale: Vec<String>,
    /// While the host has any of these to read, the rest is incomplete.
    pub wanted: Vec<Unread>,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct Renewed {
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
        let wanted = self.wanted.iter_mut().map(|wanted| &mut wanted.path);
        let paths = files.chain(wanted).chain(&mut self.signatures).chain(&mut self.stale);
        paths.for_each(|path| path.insert_str(0, folder));
        self
    }
}

impl Claims {
    /// `encode` gives the bytes that the file at a path would have with a text, unless some would
    /// be lost.
    pub fn renew(
        &self,
        archive: &Archive,
        contents: &mut dyn Contents,
        changes: &Changes,
        encode: &dyn Fn(&str, &str) -> Option<Vec<u8>>,
    ) -> Renewal {
        let mut renewal = Renewal { wanted: self.wanted_texts(), ..Renewal::default() };
        let mut renewed = FxHashMap::<&str, usize>::default();
        let mut stale = BTreeSet::new();
        for holder in self.innermost_first() {
            let (source, shared) = (&holder.source, holder.shared_digests());
            let orphans = holder.claims.iter().filter(|claim| claim.is_orphaned(changes));
            let mut patches =
                manifest::without(source, orphans.flat_map(|it| it.lines.clone()).collect());
            let mut patched = FxHashSet::default();
            for claim in &holder.claims {
                let has_changed =
                    |path: &&str| changes.changed.contains(*path) || renewed.contains_key(path);
                let Some(path) = claim.path().filter(has_changed) else { continue };
                for stated in claim.digests.iter().filter(|it| patched.insert(it.span)) {
                    let digest = match (&stated.algorithm, renewed.get(path)) {
                        (Err(_), _) => Lookup::Unreadable,
                        (Ok(it), Some(&at)) => Lookup::Found(it.digest(&renewal.files[at].bytes)),
                        (Ok(it), None) => contents.digest(path, *it),
                    };
                    match digest {
                        Lookup::Found(digest) if stated.matches(&digest) => {}
                        Lookup::Found(digest) if !shared.contains(&stated.span) => {
                            patches.push(stated.replaced(source, &digest));
                        }
                        Lookup::Pending => {
                            renewal.wanted.push(Unread::new(path, stated.algorithm.clone().ok()));
                        }
                        _ => _ = stale.insert(holder.path.clone()),
                    }
                }
            }
            if patches.is_empty() {
                continue;
            }
            let (path, text) = (holder.path.clone(), source.patched(&patches));
            match encode(&path, &text) {
                Some(bytes) => {
                    renewed.insert(&holder.path, renewal.files.len());
                    renewal.files.push(Renewed { path, text, bytes });
                }
                None => _ = stale.insert(path),
            }
        }
        let changed = changes.changed.iter().map(String::as_str).chain(renewed.into_keys());
        renewal.signatures = self.signatures_over(archive, &changed.collect());
        renewal.stale = stale.into_iter().collect();
        renewal
    }

    pub(super) fn wanted_texts(&self) -> Vec<Unread> {
        let pending = self.unread.iter().filter(|(_, is_pending)| *is_pending);
        pending.map(|(path, _)| Unread::new(path, None)).collect()
    }

    /// Each holder after those that it has a digest of.
    pub(super) fn innermost_first(&self) -> Vec<&Holder> {
        let mut graph = DiGraph::<(), ()>::default();
        let nodes: FxHashMap<_, _> =
            self.holders.iter().map(|holder| (&*holder.path, graph.add_node(()))).collect();
        let top = graph.add_node(());
        for (index, holder) in self.holders.iter().enumerate() {
            graph.add_edge(top, NodeIndex::new(index), ());
            let claims = holder.claims.iter().filter(|claim| !claim.digests.is_empty());
            for target in claims.filter_map(|claim| nodes.get(claim.path()?)) {
                graph.add_edge(NodeIndex::new(index), *target, ());
            }
        }
        let mut search = DfsPostOrder::new(&graph, top);
        std::iter::from_fn(|| self.holders.get(search.next(&graph)?.index())).collect()
    }
}

impl Holder {
    /// The digests that an alias gives to several files. To renew one would break the others.
    pub(super) fn shared_digests(&self) -> FxHashSet<Span> {
        let mut owners = FxHashMap::default();
        let mut shared = FxHashSet::default();
        for claim in &self.claims {
            for stated in &claim.digests {
                if *owners.entry(stated.span).or_insert(claim.path()) != claim.path() {
                    shared.insert(stated.span);
                }
            }
        }
        shared
    }
}
