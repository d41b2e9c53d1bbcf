//! A file as an analysis reads it: with its tree, its definitions and where its imports lead.

use std::sync::Arc;

use toscope_base::TypeKind;
use toscope_base::diagnostic::Severity;
use toscope_base::source::{SourceFile, Span};
use toscope_syntax::grammar::{Import, ServiceTemplate};
use toscope_yaml::{Document, Entry, Name, Node};

use super::location;

/// A file as one analysis reads it.
#[derive(Clone)]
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
    /// Imported by no file: a substitute that is found by its mappings, or the entry file of the
    /// package whose substitute is being analysed.
    Companion,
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

impl Unit {
    /// From `name`, a key in this file, to the end of its value.
    pub fn definition_span(&self, name: &Name) -> Span {
        let entry = self.document.root.as_ref().and_then(|root| entry_at(root, name.span()));
        entry.map_or(name.span(), Entry::span)
    }

    /// The value under `name`, a key in this file.
    pub fn definition(&self, name: &Name) -> Option<&Node> {
        Some(&entry_at(self.document.root.as_ref()?, name.span())?.value)
    }

    pub fn is_built_in(&self) -> bool {
        matches!(self.origin, UnitOrigin::BuiltIn { .. })
    }

    /// Whether toscope has supplied it, with or without an import.
    pub fn is_from_profile(&self) -> bool {
        self.is_built_in() || self.origin == UnitOrigin::Profile
    }

    /// Whether it is Cloudify's `types.yaml`, built in or not.
    pub(super) fn has_base_types(&self) -> bool {
        let nodes = self.template.dialect.section_of(TypeKind::Node);
        let root = self.document.root.as_ref();
        root.and_then(|it| it.get(nodes)?.get("cloudify.nodes.Root")).is_some()
    }

    /// Whether it is a file of types that a tool writes anew with each export, so that no user can
    /// mend it.
    pub fn is_generated(&self) -> bool {
        let template = &self.template;
        self.checked
            && template.topology.is_none()
            && template.dialect.generates(location::file_name(self.source.path()))
    }

    /// Whether it has an error that hides its types, and so might define any name.
    pub(crate) fn hides_types(&self) -> bool {
        let is_empty = self.document.readable && self.document.root.is_none();
        // A section of types in a form that its dialect tolerates has been read.
        let mut problems = self.template.problems.iter();
        let lacks_types =
            self.template.has_errors && problems.any(|it| it.severity == Severity::Error);
        !self.is_from_profile() && !is_empty && (!self.checked || lacks_types)
    }

    /// Whether both are one text, read in one way.
    pub(super) fn is_same(&self, other: &Unit) -> bool {
        Arc::ptr_eq(&self.document, &other.document)
            && self.template.dialect == other.template.dialect
            && (self.origin, self.checked) == (other.origin, other.checked)
            && self.targets == other.targets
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
