//! Loads one side of a comparison: all templates that a PATH stands for.

use std::path::Path;

use toscope_core::Analysis;
use toscope_model::workspace::location;

use super::checkout::Checkout;
use super::names::{Names, is_local};
use super::{EntryKind, Loader, Template, fingerprint};
use crate::outcome::Failure;

/// The default is the side that does not have the PATH.
#[derive(Default)]
pub struct Side<'a> {
    pub roots: Vec<Analysis>,
    /// What the core calls the folder that their paths start from.
    pub folder: String,
    names: Option<Names>,
    checkout: Option<&'a Checkout>,
}

impl<'a> Loader<'a> {
    pub fn open_side(&self, path: &Path) -> Result<Side<'a>, Failure> {
        let (roots, folder, names) = match self.search(path)? {
            Some(mut repository) => {
                if let Some(failure) = repository.failures.pop() {
                    return Err(failure);
                }
                repository.add_apart()?;
                (repository.analyze_all(), repository.name, repository.supplier.names)
            }
            None => {
                let Template { analysis, kind, supplier, name, workspace } = self.open(path)?;
                // The end of the process frees it sooner.
                std::mem::forget(workspace);
                let folder = match kind {
                    EntryKind::File => location::folder_of(&name),
                    EntryKind::Folder | EntryKind::Packed => location::normalize(&name),
                };
                (vec![analysis], folder, supplier.names)
            }
        };
        Ok(Side { roots, folder, names: Some(names), checkout: self.checkout })
    }
}

impl Side<'_> {
    /// What to call a file of this side in a report.
    pub fn shown(&self, name: &str) -> String {
        match (&self.names, self.checkout) {
            (Some(names), Some(checkout)) if is_local(name) => {
                checkout.shown(&names.location(name))
            }
            (Some(names), _) => names.for_user(name),
            (None, _) => name.into(),
        }
    }

    /// For [`Project::with_content`](toscope_core::Project::with_content). A side `is_versioned` if
    /// either comes from git.
    pub fn fingerprints(&self, is_versioned: bool) -> impl Fn(&str) -> Option<Vec<u8>> {
        let packages = self.roots.iter().flat_map(|it| &it.as_ref().types.graph().package);
        let packed: Vec<_> = packages.filter(|it| it.archive.is_packed()).collect();
        move |name| {
            if let Some((package, path)) = packed.iter().find_map(|it| Some((it, it.inner(name)?)))
            {
                return package.archive.sha256(path).map(String::into_bytes);
            }
            let path = self.names.as_ref().filter(|_| is_local(name))?.location(name);
            let path = self.checkout.map_or(path, |it| it.locate(name));
            let of =
                if is_versioned { fingerprint::of_versioned_file } else { fingerprint::of_file };
            of(&path).map(String::into_bytes)
        }
    }
}
