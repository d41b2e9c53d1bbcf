//! An entry file and all the files that it uses.

use std::collections::BTreeSet;
use std::sync::Arc;

use rustc_hash::FxHashMap;
use toscope_base::source::{FileId, SourceFile, Span};
use toscope_engines::Engine;
use toscope_syntax::cloudify::CatalogImport;
use toscope_syntax::dialect::Dialect;
use toscope_syntax::on_demand::{Facts, OnDemandProfile};
use toscope_yaml::{Name, Node};

use super::config::{Config, NamedView};
use super::importer::Importer;
use super::memo::Memo;
use super::on_demand::{LoadedFacts, StandIn};
use super::package::Package;
use super::{InputValue, Unit, Units, location};
use crate::archive::digests::DigestRequest;

#[derive(Default)]
pub struct ImportGraph {
    pub units: Units,
    /// The files that others wrote, whose problems count only where the entry file meets them.
    pub libraries: Arc<BTreeSet<FileId>>,
    /// Paths and URLs that imports name and that were not found.
    pub missing: Vec<String>,
    /// The same, by the place of each import that asked.
    pub wanted: FxHashMap<Span, String>,
    /// The imports that lead to no file, and of which nothing has been said yet.
    pub unloaded: Vec<UnloadedImport>,
    /// The built-in profiles that stand in for some of the missing files.
    pub stand_ins: Vec<StandIn>,
    /// The archive that the entry file is in.
    pub package: Option<Package>,
    /// The file from whose analysis the entry file was opened, as one of its topologies.
    pub outer: Option<FileId>,
    /// The opaque files that cannot be verified until the host has read them.
    pub digest_requests: Vec<DigestRequest>,
    /// Values for the entry file's inputs, and the files that they stand in.
    pub input_values: Vec<InputValue>,
    /// They include an inputs file, and so are meant to be all that a deployment gets.
    pub has_inputs_file: bool,
    pub other_sources: Vec<Arc<SourceFile>>,
    /// The one that holds for the entry file.
    pub config: Option<Arc<Config>>,
    /// Those of the workspace, by path.
    pub(crate) images: Arc<FxHashMap<String, Arc<[u8]>>>,
    /// That of a packed archive, of which only the views count.
    pub(crate) packed_config: Option<Arc<Config>>,
    /// That of the workspace.
    pub(crate) engine: Option<Engine>,
    /// Those of the workspace.
    pub(crate) facts: Option<LoadedFacts>,
    /// What the workspace has made of its built-in profiles.
    pub(crate) from_profiles: Arc<Memo>,
}

/// An import that may well be right. How much its absence matters depends on the names in use.
#[derive(Clone)]
pub struct UnloadedImport {
    /// Of the import's file name.
    pub span: Span,
    /// The URL or the `name:version`.
    pub name: String,
    /// Says why there is no file.
    pub message: String,
}

impl UnloadedImport {
    /// How to supply a plugin or a blueprint of a manager's catalog.
    pub fn catalog_hint(&self) -> Option<String> {
        let wanted = CatalogImport::of(&self.name)?;
        Some(match wanted.is_plugin() {
            true => format!("add its file as `plugins/{}/plugin.yaml`", wanted.name),
            false => format!("add its file as `blueprints/{}/blueprint.yaml`", wanted.name),
        })
    }
}

impl ImportGraph {
    /// The same files in the same order, parsed again. It serves to look names up, and not to check.
    pub(crate) fn with_units(&self, units: Units) -> Self {
        let from_profiles = self.from_profiles.clone();
        Self { units, engine: self.engine, from_profiles, ..Self::default() }
    }

    /// What `make` gives for these files, with a blank in the place of the entry file. It is made once
    /// for all entry files that import the same in the same way, and kept while `is_final` holds.
    /// `None` where another file imports the entry file.
    pub fn without_entry<V: Send + Sync + 'static>(
        &self,
        make: impl FnOnce(ImportGraph) -> V,
        is_final: impl FnOnce(&V) -> bool,
    ) -> Option<Arc<V>> {
        if self.units.is_entry_imported() {
            return None;
        }
        let (importer, libraries) = (Importer::of(self.entry()), self.libraries.clone());
        let made = self.units.remember((importer.clone(), libraries.clone()), || {
            let units = self.units.with_entry(importer.blank());
            make(Self { package: self.package.clone(), libraries, ..self.with_units(units) })
        });
        if !is_final(&made) {
            self.units.forget();
        }
        Some(made)
    }

    pub fn entry(&self) -> &Unit {
        &self.units[0]
    }

    /// The config that has the named views.
    pub fn config_of_views(&self) -> Option<&Config> {
        self.packed_config.as_deref().or(self.config.as_deref())
    }

    /// Whether `view` is for the file that is drawn, which may have the entry file as a substitute.
    pub fn is_drawn_by(&self, view: &NamedView) -> bool {
        let drawn = self.outer.and_then(|it| self.source(it)).unwrap_or(&self.entry().source);
        view.template.as_ref().is_none_or(|it| *it == location::normalize(drawn.path()))
    }

    pub fn is_library(&self, file: FileId) -> bool {
        self.libraries.contains(&file)
    }

    /// The release that `file` is a built-in file of.
    pub fn stand_in_of(&self, file: FileId) -> Option<&StandIn> {
        let path = self.unit(file).filter(|it| it.is_from_profile())?.source.path();
        self.stand_ins.iter().find(|it| path.contains(&it.folder()))
    }

    /// Asking may make the host load them. `None` while it has not.
    pub fn facts_of(&self, profile: &'static OnDemandProfile) -> Option<Arc<Facts>> {
        self.facts.as_ref()?.of(profile)
    }

    pub fn index_of(&self, file: FileId) -> Option<usize> {
        self.units.index_of(file)
    }

    /// The dialect of the file that `node` stands in.
    pub fn dialect_at(&self, node: &Node) -> &'static Dialect {
        self.unit(node.span().file).unwrap_or(self.entry()).template.dialect
    }

    /// Any file that a diagnostic can point into.
    pub fn source(&self, file: FileId) -> Option<&SourceFile> {
        let of_package = self.package.iter().flat_map(|package| &package.sources);
        self.unit(file)
            .map(|unit| &unit.source)
            .or_else(|| of_package.chain(&self.other_sources).find(|it| it.id() == file))
            .map(|it| &**it)
    }

    pub fn unit(&self, file: FileId) -> Option<&Unit> {
        Some(&self.units[self.index_of(file)?])
    }

    /// From `name`, a key in one of the files, to the end of its value.
    pub fn definition_span(&self, name: &Name) -> Span {
        self.unit(name.span().file).map_or(name.span(), |unit| unit.definition_span(name))
    }
}
