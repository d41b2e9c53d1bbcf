//! Finds the plugins and blueprints that a Cloudify blueprint imports, and adds the base types.

use toscope_base::diagnostic::{Diagnostic, Rule};
use toscope_base::source::{FileId, Span};
use toscope_syntax::DeclaredVersion;
use toscope_syntax::cloudify::{self, BASE_TYPES, CatalogImport};
use toscope_syntax::dialect::Dialect;
use toscope_yaml::Name;

use super::loader::Loader;
use crate::workspace::catalog::Label;
use crate::workspace::config::Mapping;
use crate::workspace::load_cache::{Premise, Step};
use crate::workspace::on_demand::{ReleaseBasis, StandIn};
use crate::workspace::{ImportTarget, Unit, UnitOrigin, UnloadedImport, location};

impl Loader<'_> {
    /// `None` if it is not at hand, which is noted.
    pub fn find_in_catalog(
        &mut self,
        wanted: CatalogImport,
        file: &Name,
        dialect: &Dialect,
    ) -> Option<FileId> {
        let names = wanted.file_names(dialect);
        let found = (self.in_given_folders(wanted, &names))
            .or_else(|| self.by_package_name(wanted, &names))
            .or_else(|| self.below_entry(wanted, &names));
        let Some(id) = found else {
            let name = format!("{}{}", wanted.scheme, wanted.name);
            let message = format!("`{name}` is not loaded");
            self.graph.unloaded.push(UnloadedImport { span: file.span(), name, message });
            return None;
        };
        let document = self.workspace.document(id);
        let mut packages = document.root.iter().flat_map(cloudify::plugin_packages);
        if let Some((name, Some(version))) = packages.find(|it| it.0 == wanted.name)
            && !wanted.accepts(version)
        {
            let message = format!("no such version of `{name}` is at hand, so {version} stands in");
            let note = Diagnostic::info(Rule::ImportNotLoaded, file.span(), message);
            self.report
                .push(note.hint("where the two differ, a problem may be false or be missed"));
        }
        Some(id)
    }

    /// The host's import map comes first, then the config's, and then the import path.
    fn in_given_folders(&mut self, wanted: CatalogImport, names: &[String]) -> Option<FileId> {
        let mapped = |all: &[Mapping]| {
            all.iter().filter(|it| it.prefix == wanted.scheme).map(|it| it.folder.clone()).collect()
        };
        let config = self.graph.config.clone();
        let of_host: Vec<_> = mapped(&self.workspace.configs.host_mappings);
        let of_config = config.as_ref().map(|it| mapped(&it.import_map)).unwrap_or_default();
        let mut places: Vec<_> = of_host.iter().flat_map(|it| paths(it, wanted, names)).collect();
        for folder in of_config.iter().chain(&self.workspace.import_paths) {
            let below = paths(folder, wanted, names).into_iter();
            places.extend(below.filter(|it| self.may_search(folder, it)));
        }
        places.iter().find_map(|it| self.open(it).ok())
    }

    /// Among all files at hand. A file for another version of the DSL is never taken.
    fn by_package_name(&mut self, wanted: CatalogImport, names: &[String]) -> Option<FileId> {
        wanted.is_plugin().then_some(())?;
        self.open_whole_archive();
        let files = self.search(Label::Plugin(wanted.name.into()));
        let ranked = files.iter().filter_map(|it| {
            let name = location::file_name(&it.path);
            let other = (!name.starts_with("plugin_1_")).then_some(names.len());
            let rank = names.iter().position(|it| it == name).or(other)?;
            Some(((!wanted.accepts(&it.details.text), rank), it.file))
        });
        ranked.min_by_key(|it| it.0).map(|it| it.1)
    }

    /// A host with a disk hands over only the files that it is asked for.
    fn below_entry(&mut self, wanted: CatalogImport, names: &[String]) -> Option<FileId> {
        let top = self.entry_folder();
        self.premises.push(Premise::EntryFolder(top.clone()));
        (!location::is_url(&top)).then_some(())?;
        let folder = if wanted.is_plugin() { "plugins" } else { "blueprints" };
        let folders = [location::join(&top, folder), top];
        let mut places = folders.iter().flat_map(|it| paths(it, wanted, names));
        places.find_map(|it| self.open(&it).ok())
    }

    /// An imported file may not declare a later version than the blueprint.
    pub fn check_imported_version(&mut self, id: FileId, file: &Name, dialect: &Dialect) {
        if let DeclaredVersion::Known(own) = self.workspace.declared_version(id)
            && (!own.blueprint || cloudify::is_later(own, dialect))
        {
            let (own, title) = (own.title, dialect.title);
            let message = format!("`{file}` is in {own}, which {title} cannot import");
            self.report.push(Diagnostic::error(Rule::ImportConflict, file.span(), message));
        }
    }

    /// For a blueprint that imports them in vain, and for a plugin, which takes them for granted.
    pub fn add_base_types(&mut self) {
        let dialect = self.graph.entry().template.dialect;
        let Some(span) = dialect.blueprint.then(|| self.wants_base_types()).flatten() else {
            return;
        };
        let release = cloudify::base_types_release(dialect);
        let stand_in = StandIn { profile: &BASE_TYPES, release, basis: ReleaseBasis::Named };
        let Some(id) = self.workspace.base_types_file(&stand_in) else {
            let message = "the built-in base types of Cloudify could not be loaded";
            let error = Diagnostic::error(Rule::ImportNotLoaded, span, message);
            self.report.push(error.hint("check the connection: the next change tries again"));
            // Nothing is then said of the names that they would bring.
            return self.set_base_types_targets(0..self.graph.units.len(), ImportTarget::Missing);
        };
        self.step(Step::StandIn(stand_in.folder(), Vec::new(), None), |loader| {
            loader.add_unchecked(id, BASE_TYPES.releases[release].dialect, UnitOrigin::Profile);
        });
        if let Some(unit) = self.graph.index_of(id) {
            self.set_base_types_targets(0..1, ImportTarget::Unit(unit));
        }
        self.graph.stand_ins.push(stand_in);
    }

    fn wants_base_types(&self) -> Option<Span> {
        let (entry, units) = (self.graph.entry(), &self.graph.units);
        let mut imports = units.iter().flat_map(Unit::imports);
        let import = imports.find(|it| it.1 == ImportTarget::BuiltIn);
        let is_plugin = |root| cloudify::plugin_dialect("", root).is_some();
        let of_plugin = entry.document.root.iter().any(is_plugin).then(|| entry.source.span(0..0));
        let span = import.and_then(|it| Some(it.0.file.as_ref()?.span())).or(of_plugin);
        span.filter(|_| !units.iter().any(Unit::has_base_types))
    }

    fn set_base_types_targets(&mut self, units: std::ops::Range<usize>, to: ImportTarget) {
        for unit in units {
            let targets = self.graph.units[unit].targets.iter_mut();
            targets.filter(|it| **it == ImportTarget::BuiltIn).for_each(|it| *it = to);
        }
    }
}

/// Where its file may be below `folder`. A name that is a path leads nowhere.
fn paths(folder: &str, wanted: CatalogImport, names: &[String]) -> Vec<String> {
    let is_name =
        wanted.name.starts_with(char::is_alphanumeric) && !wanted.name.contains(['/', '\\', ':']);
    let path = |name| location::join(folder, &format!("{}/{name}", wanted.name));
    names.iter().filter(|_| is_name).map(path).collect()
}
