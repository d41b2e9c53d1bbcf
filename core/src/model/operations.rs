//! The operations of a template, and the artifacts that it is deployed with.

use std::sync::Arc;

use toscope_base::source::Span;
use toscope_base::{ItemPath, TypeKind};
use toscope_check::Analysis;
use toscope_syntax::grammar::{ArtifactDefinition, InterfaceDefinition, OperationDefinition};

use super::description::description_of;
use super::types::{Type, TypeName};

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

    /// The one that stands where it is written.
    pub fn description(&self) -> Option<&'a str> {
        description_of(self.analysis, &self.operation.name)
    }

    /// The names of the inputs that it is given there.
    pub fn inputs(&self) -> impl Iterator<Item = &'a str> + use<'a> {
        self.operation.inputs.iter().map(|input| input.name.as_str())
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

    /// Its own, not its type's.
    pub fn description(&self) -> Option<&'a str> {
        description_of(self.analysis, &self.artifact.name)
    }

    /// Its path or URL, as it is written.
    pub fn file(&self) -> Option<&'a str> {
        self.artifact.file.as_deref()
    }

    /// `None` when no type is named, or the name is unknown.
    pub fn artifact_type(&self) -> Option<Type<'a>> {
        Type::named(self.analysis, TypeKind::Artifact, self.artifact.type_name.as_ref()?)
    }

    pub(crate) fn type_name(&self) -> Option<TypeName<'a>> {
        TypeName::new(self.artifact_type(), self.artifact.type_name.as_deref())
    }
}

impl<'a> Type<'a> {
    /// Those that an interface type defines, and those that another type says something of.
    pub(crate) fn own_operations(self) -> impl Iterator<Item = Operation<'a>> {
        let (analysis, definition) = (self.analysis, self.definition());
        let direct =
            definition.into_iter().flat_map(|it| &it.interface).flat_map(|it| &it.operations);
        let direct = direct.map(move |operation| Operation {
            analysis,
            interface: "",
            operation,
            path: self.path().operation(&operation.name),
        });
        direct.chain(Operation::all(
            analysis,
            definition.map_or(&[], |it| &it.interfaces),
            self.path(),
        ))
    }

    pub(crate) fn own_artifacts(self) -> impl Iterator<Item = Artifact<'a>> {
        Artifact::all(self.analysis, self.definition().map_or(&[], |it| &it.artifacts), self.path())
    }
}
