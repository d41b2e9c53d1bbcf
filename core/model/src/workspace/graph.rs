//! An entry file and all the files that it uses.

use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};
use toscope_base::source::{FileId, SourceFile, Span};
use toscope_engines::Engine;
use toscope_syntax::dialect::Dialect;
use toscope_syntax::grammar::{Import, ServiceTemplate};
use toscope_yaml::{Document, Entry, Name, Node};

use super::InputValue;
use super::config::Config;
use super::package::Package;
use crate::archive::digests::DigestRequest;

#[derive(Default)]
pub struct ImportGraph {
    /// The entry file first.
    pub units: Vec<Unit>,
    pub(super) by_file: FxHashMap<FileId, usize>,
    /// The files that others wrote, whose problems count only where the entry file meets them.
    pub libraries: FxHashSet<FileId>,
    /// Paths and URLs that imports name and that were not found.
    pub missing: Vec<String>,
    /// The same, by the place of each import that asked.
    pub wanted: FxHashMap<Span, String>,
    /// The imports that lead to no file, and of which nothing has been said yet.
    pub unloaded: Vec<UnloadedImport>,
    /// The archive that the entry file is in.
    pub package: Option<Package>,
    /// The opaque files that cannot be verified until the host has read them.
    pub digest_requests: Vec<DigestRequest>,
    /// Values for the entry file's inputs, and the files that they stand in.
    pub input_values: Vec<InputValue>,
    /// They include an inputs file, and so are meant to be all that a deployment gets.
    pub has_inputs_file: bool,
    pub other_sources: Vec<Arc<SourceFile>>,
    /// The one that holds for the entry file.
    pub config: Option<Arc<Config>>,
    /// The files that the config's import map led to, each with the URL that it stands in for.
    pub mapped: FxHashMap<FileId, String>,
    /// That of the workspace.
    pub(crate) engine: Option<Engine>,
}

/// An import that may well be right. How much its absence matters depends on the names in use.
pub struct UnloadedImport {
    /// Of the import's file name.
    pub span: Span,
    /// The URL or the `name:version`.
    pub name: String,
    /// Says why there is no file.
    pub message: String,
}

/// A file as one analysis reads it.
pub struct Unit {
    pub source: Arc<SourceFile>,
    pub document: Arc<Document>,
    pub template: Arc<ServiceTemplate>,
    pub origin: UnitOrigin,
    /// One for each of the template's imports.
    pub targets: Vec<ImportTarget>,
    pub is_tosca: bool,
    /// False where one message covers the whole file: the text is no YAML, no TOSCA or a foreign dialect.
    pub checked: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub enum UnitOrigin {
    Entry,
    Imported,
    /// A template that the entry file is a fragment of.
    Parent,
    /// Found on the import path, by a type that it defines.
    Library,
    /// A built-in profile that has to be imported, and then is a file like any other.
    Profile,
    /// Where built-in profiles overlap, the lower rank wins.
    BuiltIn {
        rank: usize,
    },
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum ImportTarget {
    Unit(usize),
    BuiltIn,
    Missing,
}

impl ImportGraph {
    /// The same files in the same order, parsed again. It serves to look names up, and not to check.
    pub(crate) fn with_units(&self, units: Vec<Unit>) -> Self {
        Self { units, by_file: self.by_file.clone(), engine: self.engine, ..Self::default() }
    }

    pub fn entry(&self) -> &Unit {
        &self.units[0]
    }

    pub fn is_library(&self, file: FileId) -> bool {
        self.libraries.contains(&file)
    }

    pub fn index_of(&self, file: FileId) -> Option<usize> {
        self.by_file.get(&file).copied()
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

impl Unit {
    /// From `name`, a key in this file, to the end of its value.
    pub fn definition_span(&self, name: &Name) -> Span {
        let entry = self.document.root.as_ref().and_then(|root| entry_at(root, name.span()));
        entry.map_or(name.span(), Entry::span)
    }

    pub fn is_built_in(&self) -> bool {
        matches!(self.origin, UnitOrigin::BuiltIn { .. })
    }

    pub fn imports(&self) -> impl Iterator<Item = (&Import, ImportTarget)> {
        self.template.imports.iter().zip(self.targets.iter().copied())
    }
}

/// The entry whose key stands at `key`.
fn entry_at(mut node: &Node, key: Span) -> Option<&Entry> {
    loop {
        if let Some(items) = node.items() {
            let after = items.partition_point(|item| item.span().start <= key.start);
            node = items.get(after.checked_sub(1)?)?;
            continue;
        }
        let entries = node.written_entries()?;
        let after = entries.partition_point(|entry| entry.key.span().start <= key.start);
        let entry = entries.get(after.checked_sub(1)?)?;
        if entry.key.span().contains(key) {
            return Some(entry);
        }
        node = &entry.value;
    }
}
