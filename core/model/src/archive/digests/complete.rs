//! Finds what a package's digests lack when it is packed: files that its list leaves out, and
//! digests that are out of date.

use rustc_hash::FxHashSet;

use super::index::{FileRole, ReferringFile};
use super::{FileReferences, PackageFiles, ReadResult};
use crate::archive::{Algorithm, Archive};

impl FileReferences {
    /// The path and the text of the package's manifest with a block for each file that it lacks
    /// (ETSI GS NFV-SOL 004, section 5.3). The new digests are zeros, until they are renewed.
    ///
    /// Without a manifest, a `TOSCA.meta` that `is_meta_new` takes the list. A signed list stays.
    pub(crate) fn completed_list(
        &self,
        archive: &Archive,
        is_meta_new: bool,
    ) -> Option<(String, String)> {
        let of_role = |role| self.referrers.iter().find(|it| it.role == role);
        let list = of_role(FileRole::Manifest)
            .or_else(|| of_role(FileRole::Meta).filter(|_| is_meta_new))?;
        if !self.signatures_over(archive, &FxHashSet::from_iter([&*list.path])).is_empty() {
            return None;
        }
        let (key, algorithm) = list.block_form();
        let listed =
            list.references.iter().filter(|it| algorithm.is_none() || !it.digests.is_empty());
        // Two files cannot each hold the other's digest.
        let holders = self.referrers.iter().filter(|it| it.has_digest_of(&list.path));
        let listed: FxHashSet<_> = (listed.filter_map(|it| it.path()))
            .chain(holders.map(|it| &*it.path))
            .chain([&*list.path])
            .collect();

        let old = list.source.text();
        let mut blocks = String::from(if old.ends_with('\n') { "" } else { "\n" });
        let mut lacking = archive.paths().filter(|path| !listed.contains(path)).peekable();
        lacking.peek()?;
        for path in lacking {
            blocks += &format!("\n{key}: {path}\n");
            if let Some(algorithm) = algorithm {
                let zeros = "00".repeat(algorithm.size());
                blocks += &format!("Algorithm: {}\nHash: {zeros}\n", algorithm.name());
            }
        }
        let blocks = if old.contains("\r\n") { blocks.replace('\n', "\r\n") } else { blocks };
        Some((list.path.clone(), format!("{old}{blocks}")))
    }

    /// The files that do not have a digest which is declared for them.
    pub(crate) fn outdated(&self, files: &mut dyn PackageFiles) -> FxHashSet<String> {
        let mut outdated = FxHashSet::default();
        for reference in self.referrers.iter().flat_map(|it| &it.references) {
            for declared in &reference.digests {
                if let (Some(path), Ok(algorithm)) = (reference.path(), &declared.algorithm)
                    && let ReadResult::Found(digest) = files.digest(path, *algorithm)
                    && !declared.matches(&digest)
                {
                    outdated.insert(path.to_owned());
                }
            }
        }
        outdated
    }
}

impl ReferringFile {
    /// The keyname and the algorithm of a further block. A list of bare names, as ONAP writes it,
    /// has no algorithm.
    fn block_form(&self) -> (&'static str, Option<Algorithm>) {
        let key = if self.role == FileRole::Meta { "Name" } else { "Source" };
        let mut digests = self.references.iter().flat_map(|it| &it.digests);
        let own = digests.find_map(|it| it.algorithm.clone().ok());
        (key, own.or(self.references.is_empty().then_some(Algorithm::Sha256)))
    }

    fn has_digest_of(&self, path: &str) -> bool {
        self.references.iter().any(|it| it.path() == Some(path) && !it.digests.is_empty())
    }
}
