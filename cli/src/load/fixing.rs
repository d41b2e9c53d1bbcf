//! Has the core work out the fixes for a PATH, in the files that lie there.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use toscope_check::repository::RootKind;
use toscope_core::Analysis;
use toscope_edit::{FixHost, FixScope, FixedFile, fix_all};
use toscope_model::workspace::Workspace;

use super::repository::Repository;
use super::supplier::Supplier;
use super::{EntryKind, Template, folder};

pub struct Fixes {
    pub files: Vec<FileFixes>,
    /// How many were left out, since they bring an error or change the meaning.
    pub rejected: usize,
    pub is_unfinished: bool,
}

pub struct FileFixes {
    pub shown: String,
    pub location: PathBuf,
    /// The root of the unpacked archive that it lies in.
    pub package: Option<PathBuf>,
    /// Before and after. `None` if its encoding cannot hold both.
    pub bytes: Option<(Vec<u8>, Vec<u8>)>,
    pub count: usize,
}

struct Host<'s, 'a> {
    supplier: &'s mut Supplier<'a>,
    /// Where the checked files lie, and the packages whose files all are.
    files: HashSet<PathBuf>,
    packages: HashSet<PathBuf>,
    /// No link that leads out of this folder is followed. A file that the user names may be one.
    top: Option<PathBuf>,
}

impl Template<'_> {
    /// Of a file, only that one is fixed, and none that it imports.
    pub fn fixes(mut self, scope: FixScope) -> Fixes {
        let own = self.supplier.names.location(&self.name);
        let (files, packages, top) = match self.kind {
            EntryKind::File => ([own].into(), HashSet::new(), None),
            EntryKind::Folder => (HashSet::new(), [own.clone()].into(), Some(own)),
            EntryKind::Packed => Default::default(),
        };
        let host = Host { supplier: &mut self.supplier, files, packages, top };
        host.fix(self.workspace.as_mut(), &[self.name], scope)
    }
}

impl Repository<'_> {
    /// `top` is the folder that was searched, with no link in its path.
    pub fn fixes(mut self, top: PathBuf, scope: FixScope) -> Fixes {
        let (mut files, mut packages) = (HashSet::from_iter(self.imported), HashSet::new());
        for root in &self.roots {
            let places = if root.kind == RootKind::Package { &mut packages } else { &mut files };
            places.insert(self.supplier.names.location(&root.path));
        }
        let entries: Vec<_> = self.roots.into_iter().map(|root| root.path).collect();
        let host = Host { supplier: &mut self.supplier, files, packages, top: Some(top) };
        host.fix(self.workspace.as_mut(), &entries, scope)
    }
}

impl Host<'_, '_> {
    fn fix(mut self, workspace: &mut Workspace, entries: &[String], scope: FixScope) -> Fixes {
        let fixed = fix_all(workspace, entries, scope, &mut self);
        let files =
            fixed.files.into_iter().map(|FixedFile { source, encoding, patches, fixes }| {
                let location = self.supplier.names.location(source.path());
                let package =
                    self.package_of(&location).or_else(|| folder::package_root(&location));
                FileFixes {
                    shown: self.supplier.names.for_user(source.path()),
                    package: package.map(Path::to_owned),
                    location,
                    bytes: encoding
                        .encode(source.text())
                        .zip(encoding.encode(&source.patched(&patches))),
                    count: fixes,
                }
            });
        Fixes {
            files: files.collect(),
            rejected: fixed.rejected,
            is_unfinished: fixed.is_unfinished,
        }
    }

    fn package_of<'p>(&self, file: &'p Path) -> Option<&'p Path> {
        file.ancestors().find(|folder| self.packages.contains(*folder))
    }
}

impl FixHost for Host<'_, '_> {
    fn analyze(&mut self, workspace: &mut Workspace, entry: &str) -> toscope_check::Analysis {
        toscope_check::analyze_with(workspace, entry, &mut |wanted| self.supplier.supply(wanted))
    }

    fn may_change(&self, path: &str) -> bool {
        let location = self.supplier.names.location(path);
        let stays_in = |top| dunce::canonicalize(&location).is_ok_and(|it| it.starts_with(top));
        (self.files.contains(&location) || self.package_of(&location).is_some())
            && self.top.as_ref().is_none_or(stays_in)
    }

    fn graph(&self, analysis: toscope_check::Analysis) -> String {
        Analysis::from(analysis).graph().to_string()
    }
}
