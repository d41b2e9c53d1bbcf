//! Opens a folder of many templates. They share one workspace, as they do in the app.

use std::mem;
use std::path::{Path, PathBuf};

use toscope_check::repository::{self, Root, RootKind};
use toscope_core::{Analysis, Workspace};
use toscope_model::archive::{Archive, is_yaml, package_folders};
use toscope_model::workspace::location;

use super::entry::{Content, Entry};
use super::names::{DiskPath, Names};
use super::search::Search;
use super::snapshot::{Answers, Snapshot, is_file, parse_ahead};
use super::supplier::Supplier;
use super::{EntryKind, Loader, Template, config, folder, is_stdio};
use crate::outcome::Failure;
use crate::parallel::map_in_order;

pub struct Repository<'a> {
    /// Where the files lie that are checked through a root that imports them.
    pub imported: Vec<PathBuf>,
    /// For [`Loader::open_found`].
    pub apart: Vec<PathBuf>,
    pub failures: Vec<Failure>,
    /// What the core calls the folder.
    pub(super) name: String,
    pub(super) roots: Vec<Root>,
    pub(super) workspace: Workspace,
    pub(super) supplier: Supplier<'a>,
}

impl Loader<'_> {
    /// `None` for a file or a package, which [`open`](Self::open) takes. An empty path is the
    /// working folder, whose files are then named without a leading `./`.
    pub fn search(&self, path: &Path) -> Result<Option<Repository<'_>>, Failure> {
        let on_disk = if path.as_os_str().is_empty() { Path::new(".") } else { path };
        if is_stdio(path) || !on_disk.is_dir() || folder::has_meta(on_disk) {
            return Ok(None);
        }
        let failure = |error| Failure::io("search", on_disk, &error);
        let top =
            DiskPath { spelled: path.into(), ..DiskPath::of_folder(on_disk).map_err(failure)? };
        let above = config::folder_above(&top);
        let names = Names::new(&top, true, &self.import_path.folders, above.as_deref());
        let name = location::normalize(&names.for_core(&top.real));
        let mut supplier = self.supplier(names);
        let mut workspace = Workspace::new();
        self.apply_options(&mut workspace, &mut supplier);
        self.apply_config(above.as_deref(), &mut workspace, &mut supplier)?;

        let config = workspace.as_mut().config();
        let search = Search::run(&top, |item| {
            let path = supplier.names.for_core(&item.path);
            config.as_ref().is_some_and(|it| repository::is_excluded(it, &name, &path))
        });
        let Search { files, mut links, mut apart, configured, mut failures, .. } =
            search.map_err(failure)?;
        let paths = files.iter().chain(&links).map(|(path, _)| supplier.names.for_core(path));
        let packages = package_folders(&Vec::from_iter(paths));
        if packages.contains(&name) {
            return Ok(None);
        }
        // A package has its own rules for links, and an archive in it is one of its artifacts.
        let is_loose = |path: &Path| {
            !location::folders_around(&supplier.names.for_core(path))
                .any(|it| packages.contains(it))
        };
        links.retain(|(path, _)| is_loose(path));
        apart.retain(|path| is_loose(path));
        let named = files.iter().map(|(path, _)| supplier.names.for_core(path));
        let paths_of_yaml: Vec<_> = named.filter(|path| is_yaml(path)).collect();
        // Links come last, so that a file that is there twice is checked under its own name.
        for (path, bytes) in files.into_iter().chain(links) {
            let name = supplier.names.for_core(&path);
            if supplier.claim(&path, &name).is_none() {
                workspace.set_bytes(&name, bytes);
            }
        }
        for folder in configured.iter().filter(|it| **it != top.real) {
            failures.extend(config::add(folder, &mut workspace, &mut supplier).err());
        }

        parse_ahead(&workspace, &paths_of_yaml);
        let mut found = repository::search(workspace.as_mut(), &name);
        found.roots.retain(|root| {
            let real = supplier.names.location(&root.path);
            let archive = (root.kind == RootKind::Package).then(|| folder::read(&real)).transpose();
            let archive =
                archive.map_err(|it| failures.push(Failure::io("read", &top.spell(&real), &it)));
            archive.map(|it| it.map(|archive| workspace.set_archive(&root.path, archive))).is_ok()
        });
        Ok(Some(Repository {
            imported: found.imported.iter().map(|it| supplier.names.location(it)).collect(),
            apart: apart.iter().map(|it| top.spell(it)).collect(),
            failures,
            name,
            roots: found.roots,
            workspace,
            supplier,
        }))
    }

    /// Opens a file that a search has found. `None` for an archive that is no CSAR.
    pub fn open_found(&self, path: &Path) -> Result<Option<Template<'_>>, Failure> {
        let template = self.open(path)?;
        let is_other = template.archive().is_some_and(|(archive, _)| !is_package(path, archive));
        Ok((!is_other).then_some(template))
    }
}

/// Whether an archive that a search has found is meant as a CSAR.
fn is_package(path: &Path, archive: &Archive) -> bool {
    path.extension().is_some_and(|it| it.eq_ignore_ascii_case("csar")) || archive.is_csar()
}

impl Repository<'_> {
    /// Analyses each template, library and unpacked package on all cores, and visits them in turn.
    pub fn for_each(mut self, mut visit: impl FnMut(&Template)) {
        let snapshot = self.snapshot();
        let Self { roots, workspace, supplier, .. } = self;
        let mut shared = Some((workspace, supplier));
        let analyze = |own: &mut _, root: &Root| snapshot.analyze(own, &root.path);
        map_in_order(&roots, analyze, |Root { path, kind }, analysis| {
            let kind = if *kind == RootKind::Package { EntryKind::Folder } else { EntryKind::File };
            shared = shared.take().map(|(workspace, supplier)| {
                let template = Template { analysis, kind, workspace, supplier, name: path.clone() };
                visit(&template);
                (template.workspace, template.supplier)
            });
        });
    }

    /// Makes roots of the files that would be opened apart, with a digest of all that they hold.
    pub(super) fn add_apart(&mut self) -> Result<(), Failure> {
        for path in mem::take(&mut self.apart) {
            let Entry { place, content, .. } =
                Entry::read(&path, true).map_err(|error| Failure::io("read", &path, &error))?;
            let name = self.supplier.names.for_core(&place.real);
            let kind = match content {
                Content::Archive(archive) if !is_package(&path, (*archive).as_ref()) => continue,
                Content::Archive(archive) => {
                    self.workspace.set_archive(&name, *archive);
                    RootKind::Package
                }
                Content::Text(bytes) => {
                    self.workspace.set_bytes(&name, bytes);
                    RootKind::Template
                }
            };
            self.roots.push(Root { path: name, kind });
        }
        Ok(())
    }

    pub(super) fn analyze_all(&mut self) -> Vec<Analysis> {
        let (snapshot, mut all) = (self.snapshot(), Vec::new());
        let analyze = |own: &mut _, root: &Root| snapshot.analyze(own, &root.path);
        map_in_order(&self.roots, analyze, |_, analysis| all.push(analysis));
        all
    }

    fn snapshot(&mut self) -> Snapshot {
        let Self { roots, workspace, supplier, .. } = self;
        // A file from outside the folder may be found by what it holds, by any root.
        let (mut answers, mut has_new_files) = (Answers::default(), true);
        while mem::take(&mut has_new_files) {
            for root in &*roots {
                answers.load(workspace, supplier, &root.path, |_, _, answer| {
                    has_new_files |= is_file(answer);
                });
            }
        }
        Snapshot::new(workspace, answers)
    }
}
