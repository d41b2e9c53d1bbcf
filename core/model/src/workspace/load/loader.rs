//! Builds the import graph: reads each file in its dialect, and adds the built-in profiles.

use rustc_hash::{FxHashMap, FxHashSet};
use toscope_base::diagnostic::{Report, Severity};
use toscope_base::source::FileId;
use toscope_base::{TypeKind, limits};
use toscope_syntax::DeclaredVersion;
use toscope_syntax::dialect::{self, Dialect, ProfileFile};

use crate::workspace::{ImportGraph, ImportTarget, Supply, Unit, UnitOrigin, Workspace, location};

impl Workspace {
    pub fn import_graph(
        &mut self,
        entry: &str,
        supply: &mut dyn FnMut(&str) -> Supply,
        report: &mut Report,
    ) -> ImportGraph {
        let mut loader = Loader::new(self, supply, report);
        loader.use_config(entry);
        if !loader.add_package(entry) {
            for other in loader.add_entry(entry) {
                loader.add_other_definitions(&other);
            }
        }
        loader.add_parents();
        loader.add_substitutes();
        loader.add_library_files();
        loader.add_inputs();
        loader.add_profiles();
        loader.verify_digests();
        loader.check_config();
        loader.graph.libraries = loader.workspace.libraries_in(&loader.graph, entry);
        ImportGraph { engine: Some(loader.workspace.engine), ..loader.graph }
    }

    /// Whether `entry` is the file at `path`, or imports it, however indirectly.
    pub fn reaches(&mut self, entry: &str, path: &str) -> bool {
        let Some(file) = self.find(path) else { return false };
        let (mut supply, mut discarded) = (|_: &str| Supply::Absent, Report::default());
        let mut loader = Loader::new(self, &mut supply, &mut discarded);
        loader.use_config(entry);
        loader.add_entry(entry);
        loader.graph.index_of(file).is_some()
    }
}

pub(super) struct Loader<'a> {
    pub workspace: &'a mut Workspace,
    pub supply: &'a mut dyn FnMut(&str) -> Supply,
    pub report: &'a mut Report,
    pub graph: ImportGraph,
    /// The folders that have been searched for profiles.
    pub searched: FxHashSet<String>,
    /// By the URL that each came from in the end, so that two ways to a file give one.
    pub fetched: FxHashMap<String, FileId>,
    /// The limit of imports has been reported.
    pub is_past_limit: bool,
    /// The entry file's first.
    profiles: Vec<&'static [ProfileFile]>,
}

impl<'a> Loader<'a> {
    pub fn new(
        workspace: &'a mut Workspace,
        supply: &'a mut dyn FnMut(&str) -> Supply,
        report: &'a mut Report,
    ) -> Self {
        let (graph, searched, fetched) = Default::default();
        Self {
            workspace,
            supply,
            report,
            graph,
            searched,
            fetched,
            is_past_limit: false,
            profiles: Vec::new(),
        }
    }

    /// Adds the entry file and what it imports. Gives the other files that `TOSCA.meta` names.
    pub fn add_entry(&mut self, entry: &str) -> Vec<String> {
        let path = location::normalize(entry);
        let others = self.enter_project(&path);
        let file =
            self.open(&path).unwrap_or_else(|_| self.workspace.set_file(entry, String::new()));
        self.add(file, UnitOrigin::Entry, None);
        self.follow_imports(0);
        others
    }

    pub fn add(
        &mut self,
        id: FileId,
        origin: UnitOrigin,
        importer: Option<&'static Dialect>,
    ) -> usize {
        if let Some(index) = self.graph.index_of(id) {
            return index;
        }
        let (source, document) =
            (self.workspace.stored(id).source.clone(), self.workspace.document(id));
        let root = document.root.as_ref();
        let not_tosca = toscope_syntax::not_tosca(&source, root);
        let declared = self.workspace.declared_version(id);
        let dialect = match (declared, importer) {
            (DeclaredVersion::Known(dialect) | DeclaredVersion::Misspelt(dialect), _)
            | (_, Some(dialect)) => dialect,
            _ if not_tosca.is_some() => &dialect::V1_3,
            _ => self.workspace.guess_dialect(id),
        };
        let template = self.workspace.template(id, dialect);
        let is_tosca = not_tosca.is_none();
        let checked = document.readable && is_tosca && declared != DeclaredVersion::Foreign;
        if !document.readable {
            self.report.extend(document.diagnostics.iter().cloned());
        } else if let Some(problem) = not_tosca {
            let harmless = importer.is_some() && root.is_none();
            self.report.push(if harmless { problem.at_most(Severity::Warning) } else { problem });
        } else {
            let problem = root
                .and_then(|root| toscope_syntax::version_problem(&source, root, declared, dialect));
            let inherited = importer.is_some() && declared == DeclaredVersion::Missing;
            self.report.extend(
                problem.map(|it| if inherited { it.at_most(Severity::Warning) } else { it }),
            );
        }
        if checked {
            self.report.extend(document.diagnostics.iter().chain(&template.problems).cloned());
        }
        self.use_profile(dialect.profile);
        self.push(Unit {
            source,
            document,
            template,
            origin,
            targets: Vec::new(),
            is_tosca,
            checked,
        })
    }

    /// Gives an archive that cannot be read an entry file, of which nothing more is said.
    pub fn add_placeholder_entry(&mut self, id: FileId) {
        let before = std::mem::take(self.report);
        self.add(id, UnitOrigin::Entry, None);
        *self.report = before;
    }

    fn push(&mut self, unit: Unit) -> usize {
        self.graph.by_file.insert(unit.source.id(), self.graph.units.len());
        self.graph.units.push(unit);
        self.graph.units.len() - 1
    }

    pub fn use_profile(&mut self, profile: &'static [ProfileFile]) {
        let same = |known: &&[ProfileFile]| {
            known.iter().map(|it| it.path).eq(profile.iter().map(|it| it.path))
        };
        if !self.profiles.iter().any(same) {
            self.profiles.push(profile);
        }
    }

    /// Of the units from `next` on, and of those that they import.
    pub fn follow_imports(&mut self, mut next: usize) {
        while let Some(unit) = self.graph.units.get(next) {
            let (template, checked) = (unit.template.clone(), unit.checked);
            let stands_for = self.graph.mapped.get(&unit.source.id());
            let folder = match stands_for.map_or(unit.source.path(), String::as_str) {
                url if location::is_url(url) => {
                    location::folder_of_url(self.workspace.states.final_url(url))
                }
                path => location::folder_of(path),
            };
            for import in &template.imports {
                let target = self.follow(import, &folder, &template).unwrap_or_else(|problem| {
                    self.report.extend(problem.filter(|_| checked).map(|it| *it));
                    ImportTarget::Missing
                });
                self.graph.units[next].targets.push(target);
            }
            next += 1;
        }
    }

    /// Adds the workspace's files that offer to substitute the entry file's abstract nodes.
    fn add_substitutes(&mut self) {
        let entry = self.graph.entry().template.clone();
        let nodes = entry
            .topology
            .iter()
            .flat_map(|topology| &topology.nodes)
            .filter(|node| node.is_substituted());
        let wanted: FxHashSet<_> =
            nodes.filter_map(|node| node.type_name.as_ref()?.rsplit(':').next()).collect();
        if !wanted.is_empty() {
            self.open_whole_archive();
            for file in self.workspace.substitutes_for(&wanted) {
                let next = self.graph.units.len();
                self.add(file, UnitOrigin::Imported, Some(entry.dialect));
                self.follow_imports(next);
            }
        }
    }

    /// Adds, from the import path, the files that define types which no imported file defines.
    fn add_library_files(&mut self) {
        if self.workspace.import_paths.is_empty() && self.workspace.type_sources.is_empty() {
            return;
        }
        let mut library = None;
        let mut defined = FxHashSet::<(TypeKind, String)>::default();
        let (mut next, mut indexed, mut profiles) = (0, 0, 0);
        while let Some(unit) = self.graph.units.get(next) {
            let template = unit.template.clone();
            let templates =
                template.topology.iter().flat_map(|it| it.nodes.iter().chain(&it.relationships));
            let templates: FxHashSet<_> = templates.map(|template| &template.name).collect();
            let references =
                template.references.iter().filter(|_| !template.dialect.has_namespaces());
            for reference in references.filter(|it| it.certain || !templates.contains(&it.name)) {
                let profile_files = self.profiles[profiles..].iter().copied().flatten();
                let profile_files: Vec<_> = profile_files
                    .map(|profile_file| self.workspace.profile_file(profile_file))
                    .collect();
                let profile_files =
                    profile_files.into_iter().map(|id| self.workspace.template(id, &dialect::V1_3));
                for new in profile_files
                    .chain(self.graph.units[indexed..].iter().map(|it| it.template.clone()))
                {
                    for ty in &new.types {
                        let names = ty.other_names().chain([ty.name.as_str()]);
                        defined.extend(names.map(|name| (ty.kind, name.to_owned())));
                    }
                }
                (indexed, profiles) = (self.graph.units.len(), self.profiles.len());
                let key = (reference.kind, reference.name.clone());
                if defined.contains(&(key.0, key.1.as_str().to_owned()))
                    || indexed >= limits::IMPORTS
                {
                    continue;
                }
                if let Some(&id) = library.get_or_insert_with(|| self.workspace.library()).get(&key)
                    && self.may_draw_on(id)
                {
                    self.add(id, UnitOrigin::Library, Some(template.dialect));
                    self.follow_imports(indexed);
                }
            }
            next += 1;
        }
    }

    /// A package is shipped without the folder around it, and so may not lean on its types.
    fn may_draw_on(&self, file: FileId) -> bool {
        self.graph.package.is_none() || !self.workspace.is_type_source(file)
    }

    fn add_profiles(&mut self) {
        for (rank, profile) in std::mem::take(&mut self.profiles).into_iter().enumerate() {
            for profile_file in profile {
                self.add_profile_file(profile_file, &dialect::V1_3, UnitOrigin::BuiltIn { rank });
            }
        }
    }

    pub fn add_profile_file(
        &mut self,
        profile_file: &'static ProfileFile,
        dialect: &'static Dialect,
        origin: UnitOrigin,
    ) -> usize {
        let id = self.workspace.profile_file(profile_file);
        self.graph.index_of(id).unwrap_or_else(|| {
            let unit = Unit {
                source: self.workspace.stored(id).source.clone(),
                document: self.workspace.document(id),
                template: self.workspace.template(id, dialect),
                origin,
                targets: Vec::new(),
                is_tosca: true,
                checked: false,
            };
            self.push(unit)
        })
    }
}
