//! The operations of a template, and the artifacts that it is deployed with.

use std::sync::Arc;

use toscope_base::source::Span;
use toscope_base::{ItemPath, TypeKind};
use toscope_check::Analysis;
use toscope_syntax::grammar::{ArtifactDefinition, InterfaceDefinition, OperationDefinition};

use super::types::Type;

/// An operation or a notification, as one template writes it.
#[derive(Clone)]
pub struct Operation<'a> {
    analysis: &'a Analysis,
    interface: &'a str,
    operation: &'a OperationDefinition,
    path: ItemPath,
}

/// A file that a node is deployed with.
#[derive(Clone)]
pub struct Artifact<'a> {
    analysis: &'a Analysis,
    artifact: &'a ArtifactDefinition,
    path: ItemPath,
}

impl<'a> Operation<'a> {
    pub(super) fn all(
        analysis: &'a Analysis,
        interfaces: &'a [Arc<InterfaceDefinition>],
        owner: ItemPath,
    ) -> impl Iterator<Item = Self> {
        interfaces.iter().flat_map(move |definition| {
            let interface = if definition.anonymous { "" } else { definition.name.as_str() };
            let owner = owner.interface(interface);
            definition.operations.iter().map(move |operation| Self {
                analysis,
                interface,
                operation,
                path: owner.operation(&operation.name),
            })
        })
    }

    /// Such as `create`.
    pub fn name(&self) -> &'a str {
        &self.operation.name
    }

    /// Such as `Standard`. It is empty in the draft of 2014, which names no interface.
    pub fn interface(&self) -> &'a str {
        self.interface
    }

    /// Names it in an edit.
    pub fn path(&self) -> ItemPath {
        self.path.clone()
    }

    /// From its name to its last value.
    pub fn span(&self) -> Span {
        self.analysis.types.graph().definition_span(&self.operation.name)
    }

    /// The file or the artifact that it runs, then those that this depends on.
    pub fn implementation(&self) -> impl Iterator<Item = &'a str> + use<'a> {
        self.operation.implementation.iter().map(|it| it.file.as_ref().unwrap_or(&it.name).as_str())
    }
}

impl<'a> Artifact<'a> {
    pub(super) fn all(
        analysis: &'a Analysis,
        artifacts: &'a [Arc<ArtifactDefinition>],
        owner: ItemPath,
    ) -> impl Iterator<Item = Self> {
        let all = artifacts.iter();
        all.map(move |artifact| Self { analysis, artifact, path: owner.artifact(&artifact.name) })
    }

    /// Its key under `artifacts`.
    pub fn name(&self) -> &'a str {
        &self.artifact.name
    }

    /// Names it in an edit.
    pub fn path(&self) -> ItemPath {
        self.path.clone()
    }

    /// From its name to its last value.
    pub fn span(&self) -> Span {
        self.analysis.types.graph().definition_span(&self.artifact.name)
    }

    /// Its path or URL, as it is written.
    pub fn file(&self) -> Option<&'a str> {
        self.artifact.file.as_deref()
    }

    /// `None` when no type is named, or the name is unknown.
    pub fn artifact_type(&self) -> Option<Type<'a>> {
        Type::named(self.analysis, TypeKind::Artifact, self.artifact.type_name.as_ref()?)
    }
}
