//! Follows the imports from an entry file (1.3, section 3.6.8).

use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::{Supply, Workspace, location};
use crate::diagnostic::{Diagnostic, Report, Rule, Severity, closest};
use crate::dialect::{self, Dialect, Layer};
use crate::grammar::{self, Declared, Import, ServiceTemplate, TypeKind};
use crate::limits;
use crate::source::{FileId, SourceFile};
use crate::yaml::{Document, Name};

/// An entry file and all that it draws on.
pub(crate) struct ImportGraph {
    /// The entry file first.
    pub units: Vec<Unit>,
    by_file: FxHashMap<FileId, usize>,
    /// Paths and URLs that imports asked for in vain.
    pub missing: Vec<String>,
}

/// A file as one analysis reads it.
pub(crate) struct Unit {
    pub source: Arc<SourceFile>,
    pub document: Arc<Document>,
    pub template: Arc<ServiceTemplate>,
    pub origin: Origin,
    /// One for each of the template's imports.
    pub targets: Vec<Target>,
    pub is_tosca: bool,
    /// False where one message has said all: the text is no YAML, no TOSCA or a foreign dialect.
    pub checked: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Origin {
    Entry,
    Imported,
    /// Found on the import path, by a type that it defines.
    Library,
    /// Where built-in profiles overlap, the lower rank wins.
    BuiltIn {
        rank: usize,
    },
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Target {
    Unit(usize),
    BuiltIn,
    Missing,
}

impl ImportGraph {
    pub fn entry(&self) -> &Unit {
        &self.units[0]
    }

    pub fn index_of(&self, file: FileId) -> Option<usize> {
        self.by_file.get(&file).copied()
    }

    pub fn unit(&self, file: FileId) -> Option<&Unit> {
        Some(&self.units[self.index_of(file)?])
    }
}

impl Unit {
    pub fn is_built_in(&self) -> bool {
        matches!(self.origin, Origin::BuiltIn { .. })
    }

    pub fn imports(&self) -> impl Iterator<Item = (&Import, Target)> {
        self.template.imports.iter().zip(self.targets.iter().copied())
    }
}

impl Workspace {
    pub(crate) fn import_graph(
        &mut self,
        entry: &str,
        supply: &mut dyn FnMut(&str) -> Supply,
        report: &mut Report,
    ) -> ImportGraph {
        let graph =
            ImportGraph { units: Vec::new(), by_file: FxHashMap::default(), missing: Vec::new() };
        let mut loader = Loader { workspace: self, supply, report, graph, profiles: Vec::new() };
        let entry = loader
            .open(&location::normalize(entry))
            .unwrap_or_else(|_| loader.workspace.set_file(entry, String::new()));
        loader.add(entry, Origin::Entry, None);
        loader.follow_imports(0);
        loader.add_library_files();
        loader.add_profiles();
        loader.graph
    }
}

struct Loader<'a> {
    workspace: &'a mut Workspace,
    supply: &'a mut dyn FnMut(&str) -> Supply,
    report: &'a mut Report,
    graph: ImportGraph,
    /// The entry file's first.
    profiles: Vec<&'static [Layer]>,
}

impl Loader<'_> {
    fn add(&mut self, id: FileId, origin: Origin, importer: Option<&'static Dialect>) -> usize {
        if let Some(index) = self.graph.index_of(id) {
            return index;
        }
        let (source, document) =
            (self.workspace.stored(id).source.clone(), self.workspace.document(id));
        let root = document.root.as_ref();
        let not_tosca = grammar::not_tosca(&source, root);
        let declared = grammar::declared_version(root);
        let dialect = match (declared, importer) {
            (Declared::Known(dialect) | Declared::Misspelt(dialect), _) | (_, Some(dialect)) => {
                dialect
            }
            _ if not_tosca.is_some() => dialect::ALL[0],
            _ => self.workspace.guess_dialect(id),
        };
        let template = self.workspace.reading(id, dialect);
        let is_tosca = not_tosca.is_none();
        let checked = document.readable && is_tosca && declared != Declared::Foreign;
        if !document.readable {
            self.report.extend(document.diagnostics.iter().cloned());
        } else if let Some(problem) = not_tosca {
            let harmless = importer.is_some() && root.is_none();
            self.report.push(if harmless { problem.at_most(Severity::Warning) } else { problem });
        } else {
            let problem =
                root.and_then(|root| grammar::version_problem(&source, root, declared, dialect));
            let inherited = importer.is_some() && declared == Declared::Missing;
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

    fn push(&mut self, unit: Unit) -> usize {
        self.graph.by_file.insert(unit.source.id(), self.graph.units.len());
        self.graph.units.push(unit);
        self.graph.units.len() - 1
    }

    fn use_profile(&mut self, profile: &'static [Layer]) {
        let same =
            |known: &&[Layer]| known.iter().map(|it| it.path).eq(profile.iter().map(|it| it.path));
        if !self.profiles.iter().any(same) {
            self.profiles.push(profile);
        }
    }

    /// Of the units from `next` on, and of those that they bring.
    fn follow_imports(&mut self, mut next: usize) {
        while let Some(unit) = self.graph.units.get(next) {
            let (template, checked) = (unit.template.clone(), unit.checked);
            let folder = location::folder_of(unit.source.path());
            for import in &template.imports {
                let target = self.follow(import, &folder, &template).unwrap_or_else(|problem| {
                    self.report.extend(problem.filter(|_| checked).map(|it| *it));
                    Target::Missing
                });
                self.graph.units[next].targets.push(target);
            }
            next += 1;
        }
    }

    fn follow(
        &mut self,
        import: &Import,
        folder: &str,
        importer: &ServiceTemplate,
    ) -> Result<Target, Option<Box<Diagnostic>>> {
        let file = import.file.as_ref().ok_or(None)?;
        if self.graph.units.len() >= limits::IMPORTS {
            let message = "the imports reach more than the limit of 5,000 files";
            return Err(Some(Diagnostic::error(Rule::LimitExceeded, file.span(), message).into()));
        }
        let coordinates = file.split_once(':').filter(|(name, version)| {
            name.len() > 1 && *name != "file" && !name.contains('/') && !version.contains('/')
        });
        let named =
            coordinates.map(|(name, _)| self.workspace.templates_named(name)).unwrap_or_default();
        let exact = named.iter().find(|(_, version)| coordinates.is_some_and(|it| it.1 == version));
        let id = if let Some((id, _)) = exact {
            *id
        } else if let Some(profile) = dialect::named_profile(file) {
            self.use_profile(profile);
            return Ok(Target::BuiltIn);
        } else if let Some((id, version)) = named.iter().max_by_key(|(_, version)| version) {
            let message =
                format!("`{file}` is not at hand, so version `{version}` stands in for it");
            self.report.push(Diagnostic::info(Rule::ImportNotLoaded, file.span(), message));
            *id
        } else {
            self.locate(import, file, folder, importer, coordinates.is_some()).map_err(Some)?
        };
        Ok(Target::Unit(self.add(id, Origin::Imported, Some(importer.dialect))))
    }

    fn locate(
        &mut self,
        import: &Import,
        file: &Name,
        folder: &str,
        importer: &ServiceTemplate,
        from_catalog: bool,
    ) -> Result<FileId, Box<Diagnostic>> {
        let mut places = vec![location::join(folder, file)];
        if let Some(repository) = &import.repository {
            let base = location::join(folder, &self.repository_url(repository, importer)?);
            places.insert(0, location::join(&base, file.trim_start_matches('/')));
        }
        if !location::is_url(file) {
            // Some tools start every path from the entry file.
            let top = location::folder_of(self.graph.entry().source.path());
            let folders = self.workspace.import_paths.iter().chain([&top]);
            places.extend(folders.map(|folder| location::join(folder, file)));
        }
        // What a fetched file imports is never taken from this machine.
        places.retain(|place| location::is_url(place) || !location::is_url(folder));
        let mut failure = None;
        for (index, place) in places.iter().enumerate() {
            match (!places[..index].contains(place)).then(|| self.open(place)) {
                Some(Ok(id)) => return Ok(id),
                Some(Err(reason)) => failure = failure.or(reason),
                None => {}
            }
        }
        if let Some(id) = self.workspace.namespace_named(file) {
            return Ok(id);
        }
        let wanted = places.into_iter().next().unwrap_or_else(|| file.to_string());
        let problem = self.not_found(file, &wanted, failure, from_catalog);
        if !self.graph.missing.contains(&wanted) && !from_catalog {
            self.graph.missing.push(wanted);
        }
        Err(problem.into())
    }

    fn not_found(
        &self,
        file: &Name,
        wanted: &str,
        failure: Option<String>,
        from_catalog: bool,
    ) -> Diagnostic {
        let unchecked = "the types that it would bring are not checked";
        if from_catalog || location::is_url(wanted) {
            let message = match failure {
                _ if from_catalog => format!("no file at hand has the name and version `{file}`"),
                Some(reason) => format!("`{wanted}` could not be loaded: {reason}"),
                None => format!("`{wanted}` is not loaded"),
            };
            return Diagnostic::warning(Rule::ImportNotLoaded, file.span(), message)
                .hint(unchecked);
        }
        let message = match failure {
            Some(reason) => format!("the imported file `{file}` cannot be read: {reason}"),
            None => format!("the imported file `{file}` is missing"),
        };
        let error = Diagnostic::error(Rule::MissingImport, file.span(), message);
        let folder = format!("{}/", location::folder_of(wanted));
        let beside = self.workspace.by_path.keys().filter_map(|path| {
            path.strip_prefix(folder.trim_start_matches('/')).or(path.strip_prefix(&folder))
        });
        let (written_folder, name) = file.split_at(file.rfind('/').map_or(0, |slash| slash + 1));
        match closest(name, beside) {
            Some(meant) => error.suggest(file, &format!("{written_folder}{meant}")),
            None if wanted == file.as_str() => error.hint(unchecked),
            None => error.hint(format!("it was looked for at `{wanted}`")).hint(unchecked),
        }
    }

    fn repository_url(
        &self,
        name: &Name,
        importer: &ServiceTemplate,
    ) -> Result<String, Box<Diagnostic>> {
        let templates =
            [importer].into_iter().chain(self.graph.units.iter().map(|unit| &*unit.template));
        let known: Vec<_> = templates.flat_map(|template| &template.repositories).collect();
        match known.iter().find(|repository| repository.name == *name) {
            Some(repository) => Ok(repository.url.as_deref().unwrap_or_default().to_owned()),
            None => {
                let message = format!("there is no repository `{name}`");
                let meant = closest(name, known.iter().map(|repository| repository.name.as_str()));
                Err(Diagnostic::error(Rule::UnknownRepository, name.span(), message)
                    .maybe_suggest(name, meant)
                    .into())
            }
        }
    }

    /// The error holds the reason, unless the file is simply not there.
    fn open(&mut self, path: &str) -> Result<FileId, Option<String>> {
        if let Some(id) = self.workspace.find(path) {
            return Ok(id);
        }
        match (self.supply)(path) {
            Supply::Bytes(bytes) => Ok(self.workspace.set_bytes(path, bytes)),
            Supply::Absent => Err(None),
            Supply::Failed(reason) => Err(Some(reason)),
        }
    }

    /// Brings in, from the import path, the files that define types which no import has brought.
    fn add_library_files(&mut self) {
        if self.workspace.import_paths.is_empty() {
            return;
        }
        let mut library = None;
        let mut defined = FxHashSet::<(TypeKind, Name)>::default();
        let (mut next, mut indexed, mut profiles) = (0, 0, 0);
        while let Some(unit) = self.graph.units.get(next) {
            let template = unit.template.clone();
            let templates =
                template.topology.iter().flat_map(|it| it.nodes.iter().chain(&it.relationships));
            let templates: FxHashSet<_> = templates.map(|template| &template.name).collect();
            for reference in
                template.references.iter().filter(|it| it.certain || !templates.contains(&it.name))
            {
                let layers = self.profiles[profiles..].iter().copied().flatten();
                let layers: Vec<_> = layers.map(|layer| self.workspace.layer(layer)).collect();
                let layers =
                    layers.into_iter().map(|id| self.workspace.reading(id, &dialect::V1_3));
                for new in
                    layers.chain(self.graph.units[indexed..].iter().map(|it| it.template.clone()))
                {
                    defined.extend(new.types.iter().map(|it| (it.kind, it.name.clone())));
                }
                (indexed, profiles) = (self.graph.units.len(), self.profiles.len());
                let key = (reference.kind, reference.name.clone());
                if defined.contains(&key) || indexed >= limits::IMPORTS {
                    continue;
                }
                if let Some(&id) = library.get_or_insert_with(|| self.workspace.library()).get(&key)
                {
                    self.add(id, Origin::Library, Some(template.dialect));
                    self.follow_imports(indexed);
                }
            }
            next += 1;
        }
    }

    fn add_profiles(&mut self) {
        for (rank, profile) in std::mem::take(&mut self.profiles).into_iter().enumerate() {
            for layer in profile {
                let id = self.workspace.layer(layer);
                if self.graph.index_of(id).is_none() {
                    let unit = Unit {
                        source: self.workspace.stored(id).source.clone(),
                        document: self.workspace.document(id),
                        template: self.workspace.reading(id, &dialect::V1_3),
                        origin: Origin::BuiltIn { rank },
                        targets: Vec::new(),
                        is_tosca: true,
                        checked: false,
                    };
                    self.push(unit);
                }
            }
        }
    }
}
