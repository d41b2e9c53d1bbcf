//! Builds the import graph: reads each file in its dialect, and adds the built-in profiles.

use std::sync::Arc;

use rustc_hash::FxHashMap;
use toscope_base::diagnostic::{Report, Rule, Severity};
use toscope_base::source::FileId;
use toscope_syntax::DeclaredVersion;
use toscope_syntax::dialect::{self, Dialect, ProfileFile};

use crate::workspace::load_cache::{Premise, Profile, Progress, Step};
use crate::workspace::{ImportGraph, ImportTarget, Supply, Unit, UnitOrigin, Workspace, location};

impl Workspace {
    pub fn import_graph(
        &mut self,
        entry: &str,
        supply: &mut dyn FnMut(&str) -> Supply,
        report: &mut Report,
    ) -> ImportGraph {
        self.import_graph_within(entry, None, supply, report)
    }

    /// `outer` is the entry file of the analysis in which `entry` was found as another topology.
    /// It is loaded too, since `entry` may rely on what it imports.
    pub fn import_graph_within(
        &mut self,
        entry: &str,
        outer: Option<&str>,
        supply: &mut dyn FnMut(&str) -> Supply,
        report: &mut Report,
    ) -> ImportGraph {
        let mut loader = Loader::new(self, supply, report);
        loader.use_config(outer.unwrap_or(entry));
        let package = loader.add_package(entry);
        if package.is_none() {
            for other in loader.add_entry(entry) {
                loader.add_other_definitions(&other);
            }
            loader.add_project_entry();
        }
        if let Some(file) = outer.and_then(|it| loader.open(&location::normalize(it)).ok()) {
            // A package that has no entry file stands in for one, and is no template.
            if loader.graph.source(file).is_none() {
                loader.add_with_imports(file, UnitOrigin::Companion);
            }
            loader.graph.outer = Some(file);
        }
        let entry = package.as_deref().unwrap_or(entry);
        loader.add_parents();
        loader.add_substitutes();
        loader.add_stand_ins();
        loader.add_base_types();
        loader.add_types();
        loader.graph.put_types_in_namespaces();
        loader.add_inputs();
        loader.verify_digests();
        loader.check_config();
        loader.graph.libraries =
            loader.workspace.libraries_in(&loader.graph, entry, &loader.progress.mapped);
        loader.graph.images = loader.workspace.images.clone();
        let from_profiles = loader.workspace.from_profiles.clone();
        let facts = Some(loader.workspace.facts.clone());
        ImportGraph { engine: Some(loader.workspace.engine), facts, from_profiles, ..loader.graph }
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
    pub progress: Arc<Progress>,
    /// Of the step that is under way.
    pub premises: Vec<Premise>,
    /// What the host has answered while premises were tested, and need not be asked again.
    pub answers: FxHashMap<String, Supply>,
}

impl<'a> Loader<'a> {
    pub fn new(
        workspace: &'a mut Workspace,
        supply: &'a mut dyn FnMut(&str) -> Supply,
        report: &'a mut Report,
    ) -> Self {
        let (graph, progress, premises, answers) = Default::default();
        Self { workspace, supply, report, graph, progress, premises, answers }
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
            self.premises.extend((index == 0).then_some(Premise::IsEntry(id, true)));
            return index;
        }
        let (source, document) =
            (self.workspace.stored(id).source.clone(), self.workspace.document(id));
        let root = document.root.as_ref();
        let name = location::file_name(source.path());
        let as_plugin = root.and_then(|it| toscope_syntax::cloudify::plugin_dialect(name, it));
        let declared = self.workspace.declared_version(id);
        let importer = importer.or(as_plugin.filter(|_| declared == DeclaredVersion::Missing));
        // A part of a blueprint, such as a plugin's file, needs neither a version nor any types.
        let is_part = importer.is_some_and(|it| it.blueprint)
            && root.is_some_and(|it| it.entries().is_some());
        let not_tosca = toscope_syntax::not_tosca(&source, root).filter(|_| !is_part);
        let dialect = match (declared, importer) {
            (DeclaredVersion::Known(dialect) | DeclaredVersion::Misspelt(dialect), _)
            | (_, Some(dialect)) => dialect,
            _ if not_tosca.is_some() => &dialect::V1_3,
            _ => self.workspace.guess_dialect(id),
        };
        let package = self.graph.package.as_ref();
        let package_has = |path: &str| package.is_some_and(|it| it.archive.contains(path));
        let dialect = toscope_syntax::dialect_within(dialect, importer, &package_has);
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
                .filter(|_| !is_part || declared != DeclaredVersion::Missing)
                .and_then(|root| toscope_syntax::version_problem(&source, root, declared, dialect));
            let inherited = importer.is_some() && declared == DeclaredVersion::Missing;
            self.report.extend(
                problem.map(|it| if inherited { it.at_most(Severity::Warning) } else { it }),
            );
        }
        if checked {
            // Cloudify takes the later of two equal keys.
            let of_yaml = document.diagnostics.iter().cloned().map(|it| match it.rule {
                Rule::DuplicateKey if dialect.blueprint => it.at_most(Severity::Warning),
                _ => it,
            });
            self.report.extend(of_yaml.chain(template.problems.iter().cloned()));
        }
        self.use_profile(dialect.profile);
        if !dialect.extra_profile.is_empty() {
            self.use_profile(dialect.extra_profile);
        }
        self.graph.units.push(Unit {
            source,
            document,
            template,
            origin,
            targets: Vec::new(),
            is_tosca,
            checked,
        })
    }

    /// Adds a file that no import has led to, and what it imports.
    pub fn add_with_imports(&mut self, file: FileId, origin: UnitOrigin) {
        let next = self.graph.units.len();
        self.add(file, origin, Some(self.graph.entry().template.dialect));
        self.follow_imports(next);
    }

    /// Gives an archive that cannot be read an entry file, of which nothing more is said.
    pub fn add_placeholder_entry(&mut self, id: FileId) {
        let before = std::mem::take(self.report);
        self.add(id, UnitOrigin::Entry, None);
        *self.report = before;
    }

    pub fn use_profile(&mut self, profile: &'static [ProfileFile]) {
        if !self.progress.profiles.contains(&Profile(profile)) {
            Arc::make_mut(&mut self.progress).profiles.push(Profile(profile));
        }
    }

    /// Of the units from `next` on, and of those that they import.
    pub fn follow_imports(&mut self, mut next: usize) {
        if next == 0 {
            self.follow_imports_of(0);
            return self.follow_shared_imports(1);
        }
        while next < self.graph.units.len() {
            self.follow_imports_of(next);
            next += 1;
        }
    }

    /// The same, for units that many entry files have.
    pub fn follow_shared_imports(&mut self, next: usize) {
        self.step(Step::Imports(next), |loader| loader.follow_imports(next));
    }

    fn follow_imports_of(&mut self, index: usize) {
        let unit = &self.graph.units[index];
        let (template, checked) = (unit.template.clone(), unit.checked);
        let stands_for = self.progress.mapped.get(&unit.source.id());
        let folder = match stands_for.map_or(unit.source.path(), String::as_str) {
            url if location::is_url(url) => {
                location::folder_of_url(self.workspace.states.final_url(url))
            }
            path => location::folder_of(path),
        };
        // One error covers a file in an unknown language, and all that it brings.
        let is_foreign =
            !checked && unit.is_tosca && unit.document.readable && !unit.is_from_profile();
        let (known, outer) =
            (self.graph.units.len(), is_foreign.then(|| std::mem::take(self.report)));
        for import in &template.imports {
            let target = self.follow(import, &folder, &template).unwrap_or_else(|problem| {
                self.report.extend(problem.filter(|_| checked).map(|it| *it));
                ImportTarget::Missing
            });
            self.graph.units[index].targets.push(target);
        }
        if let Some(outer) = outer {
            *self.report = outer;
            for brought in known..self.graph.units.len() {
                self.graph.units[brought].checked = false;
            }
        }
    }

    /// Adds the files that no import names: those of the import path, and the built-in profiles.
    fn add_types(&mut self) {
        let (wanted, dialect) = (self.types_to_find(), self.graph.entry().template.dialect);
        self.step(Step::Types(wanted.clone(), dialect), |loader| {
            loader.add_from_import_path(&wanted, dialect);
            loader.add_built_in_profiles();
        });
        // What came from the import path may have imports that wait.
        let profiles = self.progress.profiles.len();
        self.add_stand_ins();
        if self.progress.profiles.len() > profiles {
            self.add_built_in_profiles();
        }
    }

    fn add_built_in_profiles(&mut self) {
        for (rank, Profile(files)) in self.progress.profiles.clone().into_iter().enumerate() {
            for file in files {
                self.add_profile_file(file, &dialect::V1_3, UnitOrigin::BuiltIn { rank });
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
        self.add_unchecked(id, dialect, origin)
    }

    pub fn add_unchecked(
        &mut self,
        id: FileId,
        dialect: &'static Dialect,
        origin: UnitOrigin,
    ) -> usize {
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
            self.graph.units.push(unit)
        })
    }
}
