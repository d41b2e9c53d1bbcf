//! Finds a project's entry file, its `TOSCA.meta` and its other definitions.

use std::sync::Arc;

use rustc_hash::FxHashSet;
use toscope_base::sort::LeanSort;
use toscope_base::source::{FileId, SourceFile};
use toscope_syntax::DeclaredVersion;
use toscope_syntax::dialect::{self, Dialect};

use super::{Project, Workspace, location};
use crate::archive::{Archive, Meta};

impl Workspace {
    /// Says that the files at `paths` belong together. Those that hold text must have been given
    /// already; the others are opaque. With a `TOSCA.meta` among them, or when they
    /// come from a packed archive, they are checked as an archive is.
    pub fn set_project(&mut self, paths: &[String], is_packed: bool) {
        let paths = paths.iter().filter(|path| !location::is_url(path));
        let paths: FxHashSet<_> = paths.map(|path| location::normalize(path)).collect();
        let inside = paths.iter().filter(|path| location::is_inside(path, ""));
        let entries = inside.map(|path| (path.clone(), self.find(path).is_some()));
        let listing = Arc::new(Archive::listing(entries, is_packed));
        self.retain_images(|path| paths.contains(path));
        self.project = Some(Project { paths, listing });
        self.loads.clear();
    }

    /// The project's service template: the one that its `TOSCA.meta` names, or else `chosen`, or
    /// else the likeliest. `None` when it has no YAML file.
    pub fn project_entry(&mut self, chosen: Option<&str>) -> Option<String> {
        let root = self.project.as_ref()?.root();
        let named = self.meta().and_then(|meta| meta.entry);
        let named = named.map(|entry| location::join(&root, &entry.path));
        let chosen = chosen.filter(|path| self.find(path).is_some()).map(str::to_owned);
        named.or(chosen).or_else(|| self.likeliest_entries().into_iter().next())
    }

    /// Whether the file at `path` is one of the project's, and is meant to be TOSCA.
    pub fn holds_definitions(&mut self, path: &str) -> bool {
        let is_own = self.project.as_ref().is_some_and(|project| project.paths.contains(path));
        let Some(id) = self.find(path).filter(|_| is_own) else { return false };
        let source = self.stored(id).source.clone();
        if source.text().contains("tosca_definitions_version") {
            return Archive::is_definitions(path) || !path.contains('.');
        }
        Archive::is_definitions(path)
            && toscope_syntax::not_tosca(&source, self.document(id).root.as_ref()).is_none()
    }

    /// Any file that the workspace has, whether or not an analysis has read it.
    pub fn source(&self, file: FileId) -> Option<&SourceFile> {
        self.files.get(file.0 as usize).map(|stored| &*stored.source)
    }

    /// The same by its normalized path.
    pub fn source_at(&self, path: &str) -> Option<&SourceFile> {
        self.source(self.find(path)?)
    }

    pub(super) fn meta(&self) -> Option<Meta> {
        Some(Meta::read(&*self.meta_source()?, &self.project.as_ref()?.listing))
    }

    pub fn meta_source(&self) -> Option<Arc<SourceFile>> {
        let file = self.find(&self.project.as_ref()?.meta_path()?)?;
        Some(self.stored(file).source.clone())
    }

    pub fn project_files(&self, wanted: impl Fn(&str) -> bool) -> Vec<FileId> {
        let Some(project) = &self.project else { return Vec::new() };
        self.own_files(|path| project.paths.contains(path) && wanted(path))
    }

    pub(super) fn declared_dialect(&mut self, file: FileId) -> Option<&'static Dialect> {
        match self.declared_version(file) {
            DeclaredVersion::Known(dialect) | DeclaredVersion::Misspelt(dialect) => Some(dialect),
            DeclaredVersion::Foreign | DeclaredVersion::Missing => None,
        }
    }

    /// TOSCA files that no other imports, best with nodes and standing in for no other node. Of
    /// those that are equally likely, the largest comes first.
    pub(super) fn likeliest_entries(&mut self) -> Vec<String> {
        let mut imported = FxHashSet::default();
        let mut candidates = Vec::new();
        for file in self.project_files(Archive::is_definitions) {
            let dialect = self.declared_dialect(file);
            let template = self.template(file, dialect.unwrap_or(&dialect::V1_3));
            let path = self.stored(file).source.path().to_owned();
            let folder = location::folder_of(&path);
            let imports = template.imports.iter().filter_map(|import| import.file.as_ref());
            imported.extend(imports.flat_map(|import| location::resolve(&folder, import)));
            candidates.push((path, dialect.is_some(), template));
        }
        let ranked = candidates.into_iter().map(|(path, is_tosca, template)| {
            let topology = template.topology.as_ref().filter(|it| !it.nodes.is_empty());
            let is_part = topology.is_some_and(|it| it.substitution_mappings.is_some());
            let name = path.rsplit('/').next().unwrap_or_default().to_ascii_lowercase();
            let has_usual_name = name.starts_with("main") || name.starts_with("service");
            let depth = path.matches('/').count();
            let is_imported = imported.contains(&path);
            let rank =
                (!is_tosca, topology.is_none(), is_imported, is_part, depth, !has_usual_name);
            (rank, std::cmp::Reverse(topology.map(|it| it.nodes.len())), path)
        });
        let mut ranked = Vec::from_iter(ranked);
        let best = ranked.iter().map(|(rank, ..)| *rank).min();
        ranked.retain(|(rank, ..)| Some(*rank) == best);
        ranked.lean_sort_by_key(|(_, size, _)| *size);
        ranked.into_iter().map(|(.., path)| path).collect()
    }
}
