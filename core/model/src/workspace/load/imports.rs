//! Finds the file that an import means (1.3, section 3.6.8.2.4).

use std::sync::Arc;

use toscope_base::diagnostic::{Diagnostic, Rule, closest};
use toscope_base::limits;
use toscope_base::source::FileId;
use toscope_syntax::cloudify::{BASE_TYPES, CatalogImport};
use toscope_syntax::dialect;
use toscope_syntax::grammar::{Import, Repository, ServiceTemplate};
use toscope_yaml::{Name, Suggest};

use super::loader::Loader;
use super::stand_ins::address;
use crate::archive::{Archive, case_hint, differ_in_case};
use crate::workspace::catalog::Label;
use crate::workspace::load_cache::Premise;
use crate::workspace::{ImportTarget, Supply, UnitOrigin, UnloadedImport, location};

/// How often a host may answer one request with another path.
const MAX_REDIRECTS: u8 = 4;

impl Loader<'_> {
    /// The error is `None` where there is nothing to say, or not yet.
    pub fn follow(
        &mut self,
        import: &Import,
        folder: &str,
        importer: &ServiceTemplate,
    ) -> Result<ImportTarget, Option<Box<Diagnostic>>> {
        let file = import.file.as_ref().ok_or(None)?;
        if self.graph.units.len() + self.graph.missing.len() >= limits::IMPORTS {
            let message = "the imports reach more than the limit of 5,000 files";
            let error = Diagnostic::error(Rule::LimitExceeded, file.span(), message);
            let is_reported =
                std::mem::replace(&mut Arc::make_mut(&mut self.progress).is_past_limit, true);
            return Err((!is_reported).then(|| error.into()));
        }
        if importer.dialect.blueprint {
            let found = match CatalogImport::of(file) {
                Some(wanted) => {
                    Some(self.find_in_catalog(wanted, file, importer.dialect).ok_or(None)?)
                }
                None => self.locate(import, file, folder, importer, false)?,
            };
            let Some(id) = found else { return Ok(ImportTarget::BuiltIn) };
            self.check_imported_version(id, file, importer.dialect);
            let unit = self.add(id, UnitOrigin::Imported, Some(importer.dialect));
            return Ok(ImportTarget::Unit(unit));
        } else if let Some(profile_file) = dialect::importable_profile(file) {
            return Ok(ImportTarget::Unit(self.add_profile_file(
                profile_file,
                &dialect::V2_0,
                UnitOrigin::Profile,
            )));
        } else if import.is_profile {
            let id = self.find_profile(file, folder).map_err(Some)?;
            return Ok(ImportTarget::Unit(self.add(
                id,
                UnitOrigin::Imported,
                Some(importer.dialect),
            )));
        }
        let coordinates = file
            .split_once(':')
            .filter(|_| !importer.dialect.has_namespaces())
            .filter(|(name, version)| {
                name.len() > 1 && *name != "file" && !name.contains('/') && !version.contains('/')
            });
        if coordinates.is_some() && toscope_syntax::named_profile(file).is_none() {
            self.open_whole_archive();
        }
        let named = coordinates.map(|(name, _)| self.search(Label::TemplateName(name.into())));
        let named: Vec<_> = named.iter().flatten().map(|it| (it.file, &it.details.text)).collect();
        let exact =
            named.iter().find(|(_, version)| coordinates.is_some_and(|it| it.1 == *version));
        let id = if let Some((id, _)) = exact {
            *id
        } else if let Some(profile) = toscope_syntax::named_profile(file) {
            self.use_profile(profile);
            return Ok(ImportTarget::BuiltIn);
        } else if let Some((id, version)) = named.iter().max_by_key(|(_, version)| version) {
            let message =
                format!("`{file}` is not at hand, so version `{version}` stands in for it");
            self.report.push(Diagnostic::info(Rule::ImportNotLoaded, file.span(), message));
            *id
        } else {
            match self.locate(import, file, folder, importer, coordinates.is_some())? {
                Some(id) => id,
                None => return Ok(ImportTarget::BuiltIn),
            }
        };
        Ok(ImportTarget::Unit(self.add(id, UnitOrigin::Imported, Some(importer.dialect))))
    }

    /// `None` where an on-demand profile is to stand in.
    fn locate(
        &mut self,
        import: &Import,
        file: &Name,
        folder: &str,
        importer: &ServiceTemplate,
        from_catalog: bool,
    ) -> Result<Option<FileId>, Option<Box<Diagnostic>>> {
        let places = self.places(import, file, folder, importer)?;
        let mut failure = None;
        for (index, place) in places.iter().enumerate() {
            match (!places[..index].contains(place)).then(|| self.open(place)) {
                Some(Ok(id)) => return Ok(Some(id)),
                Some(Err(reason)) => failure = failure.or(reason),
                None => {}
            }
        }
        match self.open_beside_entry(file, folder, &places) {
            Ok(id) => return Ok(Some(id)),
            Err(reason) => failure = failure.or(reason),
        }
        if let Some(listing) = self.search(Label::Namespace(file.as_str().into())).first() {
            return Ok(Some(listing.file));
        }
        let wanted = places.first().map_or(file.as_str(), String::as_str);
        let is_absent = failure.is_none() || location::is_url(wanted);
        if importer.dialect.blueprint && is_absent && (BASE_TYPES.recognize)(file).is_some() {
            return Ok(None);
        } else if !from_catalog {
            // A host that looks for what is missing must try the name as it is written too.
            let as_written = places.get(1).filter(|it| {
                !location::is_url(wanted) && location::decode(file).is_some() && it.contains('%')
            });
            for path in [wanted].into_iter().chain(as_written.map(String::as_str)) {
                if !self.graph.missing.iter().any(|it| it == path) {
                    self.graph.missing.push(path.into());
                }
            }
            self.graph.wanted.insert(file.span(), wanted.into());
            // A file that is there and cannot be read is an error; one that cannot be fetched is not.
            if is_absent && !importer.dialect.blueprint && self.waits(file, wanted) {
                return Ok(None);
            }
        }
        // Tools have schemes of their own, such as Puccini's `internal:`.
        let has_scheme = file.split_once(":/").is_some_and(|(it, _)| it.len() > 1 && it != "file");
        // NativeEdge's base types lie on its orchestrator, and are not published.
        let has_scheme =
            has_scheme || importer.dialect.blueprint && file.starts_with("nativeedge/types/");
        let is_of_tool = is_of_tool(import, importer);
        if !(from_catalog || has_scheme || is_of_tool || location::is_url(wanted)) {
            self.premises.push(Premise::FileCount(self.workspace.by_path.len()));
            return Err(Some(self.missing_file(file, wanted, failure).into()));
        }
        let name = if from_catalog || has_scheme || is_of_tool { file.as_str() } else { wanted };
        let message = match failure {
            _ if from_catalog => format!("no file at hand has the name and version `{name}`"),
            Some(reason) => format!("`{name}` could not be loaded: {reason}"),
            None => format!("`{name}` is not loaded"),
        };
        self.graph.unloaded.push(UnloadedImport { span: file.span(), name: name.into(), message });
        Err(None)
    }

    /// Whether an on-demand profile has the file, and it is not just at hand in another case.
    fn waits(&mut self, file: &Name, wanted: &str) -> bool {
        let mut profiles = toscope_syntax::on_demand_profiles().into_iter();
        let found = profiles.find_map(|it| Some((it, (it.recognize)(address(file, wanted))?)));
        let Some((profile, request)) = found else { return false };
        if location::is_url(wanted) {
            return true;
        }
        self.premises.push(Premise::FileCount(self.workspace.by_path.len()));
        let waits = self.in_other_case(file, wanted).is_none();
        if waits {
            self.add_files_beside(profile, request.file, wanted);
        }
        waits
    }

    /// How the import would have to be spelt to lead to a file that differs only in case.
    fn in_other_case(&self, file: &Name, wanted: &str) -> Option<String> {
        let importer = self.graph.source(file.span().file).map_or("", |it| it.path());
        let in_workspace = || {
            let paths = self.workspace.by_path.keys().filter(|it| differ_in_case(wanted, it));
            Some(location::relative(&location::folder_of(importer), paths.min()?))
        };
        let package = self.graph.package.as_ref().filter(|_| !self.report.is_full());
        package.and_then(|it| it.in_other_case(importer, file)).or_else(in_workspace)
    }

    /// Some tools start every path from the entry file. `folder` is that of the importer.
    fn open_beside_entry(
        &mut self,
        file: &str,
        folder: &str,
        tried: &[String],
    ) -> Result<FileId, Option<String>> {
        let top = self.entry_folder();
        if location::is_url(file) {
            return Err(None);
        } else if location::is_url(folder) && !location::is_url(&top) {
            // What a fetched file imports is never taken from this machine.
            self.premises.push(Premise::EntryIsLocal);
            return Err(None);
        }
        let (mut outcome, before) = (Err(None), self.premises.len());
        for place in self.beside_entry(file) {
            if !tried.contains(&place) && outcome.is_err() {
                outcome = self.open(&place).map_err(|new| outcome.err().flatten().or(new));
            }
        }
        if outcome == Err(None) && !location::is_url(folder) {
            // That serves the entry files of other folders too.
            self.premises.truncate(before);
            self.premises.push(Premise::NotBesideEntry(file.into()));
        } else {
            self.premises.insert(before, Premise::EntryFolder(top));
        }
        outcome
    }

    /// The paths and URLs that the file may have, in the order in which they are tried.
    fn places(
        &mut self,
        import: &Import,
        file: &Name,
        folder: &str,
        importer: &ServiceTemplate,
    ) -> Result<Vec<String>, Box<Diagnostic>> {
        let mut places = Vec::new();
        if let Some(repository) =
            import.repository.as_ref().filter(|_| !is_of_tool(import, importer))
        {
            for base in location::resolve(folder, &self.repository_url(repository, importer)?) {
                places.extend(location::resolve(&base, file.trim_start_matches('/')));
            }
        }
        // 2.0, Importing a TOSCA File: a leading slash starts from the root of the repository.
        let from_root = file
            .strip_prefix('/')
            .filter(|_| importer.dialect.has_namespaces() && !location::is_url(folder));
        places.extend(match (from_root, &self.graph.package) {
            (Some(path), Some(package)) => location::resolve(&package.root, path),
            (Some(path), None) => {
                self.premises.push(Premise::EntryFolder(self.entry_folder()));
                location::resolve(&self.entry_folder(), path)
            }
            (None, _) => location::resolve(folder, file),
        });
        if let Some(package) = &self.graph.package {
            places.extend(location::resolve(&package.root, file.trim_start_matches('/')));
            let inside = package.inner(&location::join(folder, "_")).is_some();
            places.retain(|place| {
                !inside || location::is_url(place) || package.inner(place).is_some()
            });
            if places.is_empty() {
                let message = format!("`{file}` is outside the archive, and is not read");
                return Err(Diagnostic::error(Rule::MissingImport, file.span(), message).into());
            }
        }
        if !location::is_url(file) {
            for folder in &self.workspace.import_paths {
                let below = location::resolve(folder, file);
                let below = below.filter(|it| self.may_search(folder, it));
                places.extend(below.filter(|it| location::is_inside(it, folder)));
            }
        }
        // What a fetched file imports is never taken from this machine.
        places.retain(|place| location::is_url(place) || !location::is_url(folder));
        Ok(places)
    }

    fn missing_file(&self, file: &Name, wanted: &str, failure: Option<String>) -> Diagnostic {
        let unchecked = "the types that it would bring are not checked";
        let message = match failure {
            Some(reason) => format!("the imported file `{file}` cannot be read: {reason}"),
            None => format!("the imported file `{file}` is missing"),
        };
        let error = Diagnostic::error(Rule::MissingImport, file.span(), message);
        let importer = self.graph.source(file.span().file).map_or("", |it| it.path());
        let package = self.graph.package.as_ref().filter(|_| !self.report.is_full());
        if let Some(meant) = self.in_other_case(file, wanted) {
            return error.hint(case_hint(&meant)).replace_name(file, &meant);
        }
        let folder = format!("{}/", location::folder_of(wanted));
        let packed = package.filter(|_| self.report.may_search()).into_iter().flat_map(|it| {
            let paths = it.archive.paths().filter(|path| Archive::is_definitions(path));
            paths.map(|path| location::join(&it.root, path))
        });
        let packed: Vec<_> = packed.collect();
        self.report.searched(packed.len());
        let beside = self.workspace.by_path.keys().chain(&packed).filter_map(|path| {
            path.strip_prefix(folder.trim_start_matches('/')).or(path.strip_prefix(&folder))
        });
        let (written_folder, name) = file.split_at(file.rfind('/').map_or(0, |slash| slash + 1));
        let profiles = toscope_syntax::on_demand_profiles().into_iter();
        let built_in = profiles.flat_map(|it| it.files).map(|it| -> &str { it.name });
        let mut others =
            beside.chain(built_in).filter(|it| importer.rsplit('/').next() != Some(it));
        match self.report.closest(location::decode(name).as_deref().unwrap_or(name), &mut others) {
            Some(meant) => error.suggest(file, &format!("{written_folder}{meant}")),
            None if wanted == file.as_str() => error.hint(unchecked),
            None => error.hint(format!("it was looked for at `{wanted}`")).hint(unchecked),
        }
    }

    fn repository_url(
        &mut self,
        name: &Name,
        importer: &ServiceTemplate,
    ) -> Result<String, Box<Diagnostic>> {
        let local = name.rsplit(':').next().filter(|_| importer.dialect.has_namespaces());
        let is_meant = |it: &&Repository| it.name == *name || Some(it.name.as_str()) == local;
        if !importer.repositories.iter().any(|it| is_meant(&it)) {
            self.premises.push(self.entry_repositories());
        }
        let templates =
            [importer].into_iter().chain(self.graph.units.iter().map(|unit| &*unit.template));
        let known = templates.flat_map(|template| &template.repositories);
        match known.clone().find(is_meant) {
            Some(repository) => Ok(repository.url.as_deref().unwrap_or_default().to_owned()),
            None => {
                let message = format!("there is no repository `{name}`");
                let meant = closest(name, known.map(|repository| repository.name.as_str()));
                Err(Diagnostic::error(Rule::UnknownRepository, name.span(), message)
                    .maybe_suggest(name, meant)
                    .into())
            }
        }
    }

    /// The error holds the reason, unless the file is simply not there.
    pub fn open(&mut self, path: &str) -> Result<FileId, Option<String>> {
        if !location::is_url(path) {
            return self.open_within(path, MAX_REDIRECTS);
        } else if let Some(&id) = self.progress.fetched.get(path) {
            return Ok(id);
        } else if let Some(mapped) = self.open_mapped(path) {
            return mapped;
        }
        let id = self.open_within(path, MAX_REDIRECTS)?;
        let url = location::normalize(self.workspace.states.final_url(path));
        Ok(*Arc::make_mut(&mut self.progress).fetched.entry(url).or_insert(id))
    }

    fn open_within(&mut self, path: &str, redirects: u8) -> Result<FileId, Option<String>> {
        let in_project = self.workspace.project.as_ref().and_then(|it| it.find(path));
        let spelled = in_project.or_else(|| self.graph.package.as_ref()?.find(path));
        let path = spelled.as_deref().unwrap_or(path);
        if let Some(id) = self.workspace.find(path) {
            return Ok(id);
        }
        if self.workspace.project.as_ref().is_some_and(|project| project.paths.contains(path)) {
            self.premises.push(Premise::Lacks(path.into()));
            return Err(Some(match Archive::is_text(path) {
                true => "it is not text, or is larger than the limit of 20 MB".into(),
                false => "it is not named like a YAML file".into(),
            }));
        }
        if let Some((package, inner)) =
            self.graph.package.as_ref().and_then(|it| Some((it, it.inner(path)?)))
        {
            return match package.archive.bytes(inner) {
                Some(bytes) => Ok(self.workspace.set_bytes(path, bytes.to_vec())),
                None => Err(package
                    .archive
                    .contains(inner)
                    .then(|| "it is not named like a YAML file".into())),
            };
        }
        match self.ask(path) {
            Supply::Bytes(bytes) => Ok(self.workspace.set_bytes(path, bytes)),
            Supply::Redirected { url, bytes } => {
                self.workspace.states.redirects.push((path.into(), url));
                Ok(self.workspace.set_bytes(path, bytes))
            }
            Supply::SameAs(other) if redirects > 0 => {
                self.open_within(&location::normalize(&other), redirects - 1)
            }
            Supply::SameAs(_) | Supply::Folder(_) | Supply::Absent => Err(None),
            Supply::Failed(reason) => Err(Some(reason)),
        }
    }
}

/// Whether it asks for a file that comes with the importer's tool, of which a copy may be at hand.
fn is_of_tool(import: &Import, importer: &ServiceTemplate) -> bool {
    import.repository.as_ref().is_some_and(|name| {
        importer.dialect.tool_repositories.contains(&name.as_str())
            && importer.repositories.iter().all(|it| it.name != *name)
    })
}
