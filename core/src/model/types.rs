//! Types, and the definitions of their members.

mod own;

use toscope_base::source::Span;
use toscope_base::{ItemKind, ItemPath, TypeKind};
use toscope_check::Analysis;
use toscope_model::types::{self, Members, TypeId};
use toscope_model::value::{Datum, describe_constraint};
use toscope_syntax::grammar;
use toscope_yaml::Name;

pub(crate) use own::TypeName;

/// A type of any kind, or a primitive such as `string`.
///
/// Its lists of members hold the inherited ones too, the ancestors' first, each with all its
/// refinements applied. What its kind does not have is empty.
#[derive(Clone, Copy)]
pub struct Type<'a> {
    pub(super) analysis: &'a Analysis,
    id: TypeId,
}

/// The definition of a property, an attribute, an input or an output.
#[derive(Clone)]
pub struct PropertyDefinition<'a> {
    analysis: &'a Analysis,
    property: &'a types::Property,
    path: ItemPath,
}

/// A capability of a node type.
#[derive(Clone, Copy)]
pub struct CapabilityDefinition<'a> {
    owner: Type<'a>,
    capability: &'a types::Capability,
}

/// A requirement of a node type.
#[derive(Clone, Copy)]
pub struct RequirementDefinition<'a> {
    owner: Type<'a>,
    requirement: &'a types::Requirement,
}

/// An interface of a node type, a relationship type or a group type.
#[derive(Clone, Copy)]
pub struct InterfaceDefinition<'a> {
    owner: Type<'a>,
    interface: &'a types::Interface,
}

/// How many relationships a capability takes, or a requirement makes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Occurrences {
    /// The lower bound.
    pub min: u64,
    /// `None` is `UNBOUNDED`.
    pub max: Option<u64>,
}

impl<'a> Type<'a> {
    /// `None` for the unknown type.
    pub(crate) fn new(analysis: &'a Analysis, id: TypeId) -> Option<Self> {
        (id != TypeId::UNKNOWN).then_some(Self { analysis, id })
    }

    /// The type that `name` means where it stands.
    pub(crate) fn named(analysis: &'a Analysis, kind: TypeKind, name: &Name) -> Option<Self> {
        Self::new(analysis, analysis.types.resolve(kind, name))
    }

    /// The name that its definition has: the full one, without an import's prefix.
    pub fn name(self) -> &'a str {
        self.ty().name()
    }

    /// A primitive is a data type.
    pub fn kind(self) -> TypeKind {
        self.ty().kind()
    }

    /// It names the file too, for a type that another of the user's files defines.
    pub fn path(self) -> ItemPath {
        let path = ItemPath::type_definition(self.kind(), self.name());
        let file = self.definition().and_then(|it| self.analysis.file(it.name.span().file));
        match file.filter(|file| !self.is_built_in() && file.id() != self.analysis.entry().id()) {
            Some(file) => path.in_file(file.path()),
            None => path,
        }
    }

    /// From its name to its last value; `None` for a primitive.
    pub fn span(self) -> Option<Span> {
        Some(self.span_of(&self.definition()?.name))
    }

    /// Its own, not its parent's.
    pub fn description(self) -> Option<&'a str> {
        self.definition()?.description.as_deref()
    }

    /// Whether it is a primitive, or comes from a profile that toscope has built in.
    pub fn is_built_in(self) -> bool {
        self.ty().built_in || self.definition().is_none()
    }

    /// False when it or an ancestor is unknown or has errors, so that it may have more members.
    pub fn is_complete(self) -> bool {
        self.ty().complete
    }

    /// The type that it is `derived_from`, if that is known.
    pub fn parent(self) -> Option<Type<'a>> {
        Self::new(self.analysis, self.ty().parent?)
    }

    /// Whether it is `ancestor`, a type of the same analysis, or is known to derive from it.
    pub fn derives_from(self, ancestor: Type) -> bool {
        std::ptr::eq(self.analysis, ancestor.analysis)
            && self.analysis.types.derives(self.id, ancestor.id)
    }

    /// Its properties.
    pub fn properties(self) -> impl Iterator<Item = PropertyDefinition<'a>> {
        let all = &self.ty().properties;
        PropertyDefinition::all(self.analysis, all, self.path(), ItemKind::Property)
    }

    /// Its attributes.
    pub fn attributes(self) -> impl Iterator<Item = PropertyDefinition<'a>> {
        let all = &self.ty().attributes;
        PropertyDefinition::all(self.analysis, all, self.path(), ItemKind::Attribute)
    }

    /// Those of a node type.
    pub fn capabilities(self) -> impl Iterator<Item = CapabilityDefinition<'a>> {
        let all = self.ty().capabilities.iter();
        all.map(move |capability| CapabilityDefinition { owner: self, capability })
    }

    /// Those of a node type.
    pub fn requirements(self) -> impl Iterator<Item = RequirementDefinition<'a>> {
        let all = self.ty().requirements.iter();
        all.map(move |requirement| RequirementDefinition { owner: self, requirement })
    }

    /// Those of a node type, a relationship type or a group type.
    pub fn interfaces(self) -> impl Iterator<Item = InterfaceDefinition<'a>> {
        let all = self.ty().interfaces.iter();
        all.map(move |interface| InterfaceDefinition { owner: self, interface })
    }

    /// The names of an interface type's operations and notifications.
    pub fn operations(self) -> impl Iterator<Item = &'a str> {
        self.ty().operations.names()
    }

    pub(super) fn capability(self, name: &str) -> Option<&'a types::Capability> {
        Some(self.ty().capabilities.get(name)?)
    }

    fn ty(self) -> &'a types::Type {
        &self.analysis.types[self.id]
    }

    pub(super) fn definition(self) -> Option<&'a grammar::TypeDefinition> {
        self.ty().definition.as_deref()
    }

    fn span_of(self, name: &Name) -> Span {
        self.analysis.types.graph().definition_span(name)
    }
}

impl<'a> PropertyDefinition<'a> {
    pub(super) fn all(
        analysis: &'a Analysis,
        members: &'a Members<types::Property>,
        owner: ItemPath,
        kind: ItemKind,
    ) -> impl Iterator<Item = Self> {
        members.iter().map(move |it| Self {
            analysis,
            property: it,
            path: owner.member(kind, it.name()),
        })
    }

    /// Its key under `properties`, `attributes`, `inputs` or `outputs`.
    pub fn name(&self) -> &'a str {
        self.property.name()
    }

    /// As a member of what it was asked of, which may have inherited it.
    pub fn path(&self) -> ItemPath {
        self.path.clone()
    }

    /// Of its latest refinement.
    pub fn span(&self) -> Span {
        self.analysis.types.graph().definition_span(self.property.name())
    }

    /// The type that first defined it; `None` for an input or an output.
    pub fn defined_by(&self) -> Option<Type<'a>> {
        Type::new(self.analysis, self.property.owner?)
    }

    /// Its own, or else the one that it inherits.
    pub fn description(&self) -> Option<&'a str> {
        self.property.description.as_deref()
    }

    /// `None` when no type is named, or the name is unknown.
    pub fn data_type(&self) -> Option<Type<'a>> {
        Type::new(self.analysis, self.property.schema.ty?)
    }

    /// The type of the entries of a list or a map.
    pub fn entry_type(&self) -> Option<Type<'a>> {
        Type::new(self.analysis, self.analysis.types.entry_schema(&self.property.schema)?.ty?)
    }

    /// Whether it must have a value, which may be its default.
    pub fn is_required(&self) -> bool {
        self.property.required
    }

    /// Its `default` or its fixed `value`, as it is written.
    pub fn default(&self) -> Option<serde_json::Value> {
        Some(Datum::as_written(self.property.preset.as_ref()?).to_json())
    }

    /// Its constraints and those of its data type, in words, with values in backticks.
    pub fn constraints(&self) -> impl Iterator<Item = String> + use<'a> {
        self.analysis.types.constraints(&self.property.schema).map(describe_constraint)
    }
}

impl<'a> CapabilityDefinition<'a> {
    /// Its key under `capabilities`.
    pub fn name(self) -> &'a str {
        &self.capability.name
    }

    /// As a member of the type that it was asked of, which may have inherited it.
    pub fn path(self) -> ItemPath {
        self.owner.path().capability(self.name())
    }

    /// Of its latest refinement.
    pub fn span(self) -> Span {
        self.owner.span_of(&self.capability.name)
    }

    /// `None` when its type is unknown.
    pub fn capability_type(self) -> Option<Type<'a>> {
        Type::new(self.owner.analysis, self.capability.ty)
    }

    /// Those of its type, as it refines them.
    pub fn properties(self) -> impl Iterator<Item = PropertyDefinition<'a>> {
        let all = &self.capability.properties;
        PropertyDefinition::all(self.owner.analysis, all, self.path(), ItemKind::Property)
    }

    /// `None` where it is left to the dialect's default.
    pub fn occurrences(self) -> Option<Occurrences> {
        self.capability.occurrences.as_ref().map(Occurrences::of)
    }
}

impl<'a> RequirementDefinition<'a> {
    /// Its key under `requirements`.
    pub fn name(self) -> &'a str {
        &self.requirement.name
    }

    /// As a member of the type that it was asked of, which may have inherited it.
    pub fn path(self) -> ItemPath {
        self.owner.path().requirement(self.name())
    }

    /// Of its latest refinement.
    pub fn span(self) -> Span {
        self.owner.span_of(&self.requirement.name)
    }

    /// What its target has to offer. Like the next two, `None` when it is not named or is unknown.
    pub fn capability_type(self) -> Option<Type<'a>> {
        Type::new(self.owner.analysis, self.requirement.capability?)
    }

    /// What its target has to be.
    pub fn node_type(self) -> Option<Type<'a>> {
        Type::new(self.owner.analysis, self.requirement.node?)
    }

    /// The type of the relationships that it makes.
    pub fn relationship_type(self) -> Option<Type<'a>> {
        Type::new(self.owner.analysis, self.requirement.relationship?)
    }

    /// Its `occurrences` or `count_range`; `None` where it is left to the dialect's default.
    pub fn occurrences(self) -> Option<Occurrences> {
        self.requirement.occurrences.as_ref().map(Occurrences::of)
    }
}

impl<'a> InterfaceDefinition<'a> {
    /// Its key under `interfaces`.
    pub fn name(self) -> &'a str {
        &self.interface.name
    }

    /// As a member of the type that it was asked of, which may have inherited it.
    pub fn path(self) -> ItemPath {
        self.owner.path().interface(self.name())
    }

    /// Of its latest refinement.
    pub fn span(self) -> Span {
        self.owner.span_of(&self.interface.name)
    }

    /// `None` when no type is named, or the name is unknown.
    pub fn interface_type(self) -> Option<Type<'a>> {
        Type::new(self.owner.analysis, self.interface.ty)
    }

    /// The names of its operations and notifications, with those of its type.
    pub fn operations(self) -> impl Iterator<Item = &'a str> {
        self.interface.operations.names()
    }
}

impl Occurrences {
    fn of(written: &grammar::Occurrences) -> Self {
        Self { min: written.min, max: written.max }
    }
}
