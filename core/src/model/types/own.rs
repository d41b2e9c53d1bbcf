//! What the definition of a type says itself, as against what the type inherits.

use toscope_base::ItemKind;
use toscope_check::Analysis;
use toscope_model::types::{Schema, TypeId};
use toscope_model::value::{describe_constraint, is_secret};
use toscope_syntax::grammar::{self, Operator, valid_kinds};
use toscope_yaml::Name;

use super::{Occurrences, PropertyDefinition, Type};
use crate::model::description::description_of;
use crate::model::files::is_own_file;
use crate::model::parts::{Part, parts};

/// How many levels of entries within entries are named.
const ENTRY_DEPTH: usize = 4;

/// The full name of a type, or the name as written when that is unknown.
#[derive(Clone, Copy)]
pub(crate) struct TypeName<'a> {
    pub name: &'a str,
    pub ty: Option<Type<'a>>,
}

/// A capability that a type defines or refines.
pub(crate) struct OwnCapability<'a> {
    pub name: &'a str,
    pub description: Option<&'a str>,
    pub ty: Option<TypeName<'a>>,
    pub occurrences: Option<Occurrences>,
    /// The properties of its type that it refines.
    pub refined: Vec<PropertyDefinition<'a>>,
}

/// A requirement that a type defines or refines.
pub(crate) struct OwnRequirement<'a> {
    pub name: &'a str,
    pub description: Option<&'a str>,
    pub capability: Option<TypeName<'a>>,
    pub node: Option<TypeName<'a>>,
    pub relationship: Option<TypeName<'a>>,
    pub occurrences: Option<Occurrences>,
}

impl<'a> TypeName<'a> {
    /// `None` if no type is known or written.
    pub fn new(ty: Option<Type<'a>>, written: Option<&'a str>) -> Option<Self> {
        let name = ty.map(Type::name).or(written).filter(|it| !it.is_empty())?;
        Some(Self { name, ty })
    }
}

impl<'a> From<Type<'a>> for TypeName<'a> {
    fn from(ty: Type<'a>) -> Self {
        Self { name: ty.name(), ty: Some(ty) }
    }
}

impl<'a> Type<'a> {
    /// Whether the user wrote it. An imported copy of a built-in type is not theirs either.
    pub(crate) fn is_own(self) -> bool {
        let Some(file) = self.definition().map(|it| it.name.span().file) else { return false };
        let types = &self.analysis.types;
        let is_copy = types.first_of_same_name(self.id).is_some_and(|it| types[it].built_in);
        file == self.analysis.entry().id() || !is_copy && is_own_file(self.analysis, file)
    }

    pub(crate) fn parent_name(self) -> Option<TypeName<'a>> {
        TypeName::new(self.parent(), self.definition()?.derived_from.as_deref())
    }

    /// Its valid sources, targets or members.
    pub(crate) fn valid_types(self) -> Vec<TypeName<'a>> {
        let types = &self.analysis.types;
        let written = self.definition().and_then(|it| it.valid_types.as_ref());
        let named = |name: &'a Name| {
            let kinds = valid_kinds(self.kind(), types.graph().dialect_at(name.node()));
            self.type_name(types.lookup_among(kinds, name), Some(name))
        };
        written.into_iter().flatten().filter_map(named).collect()
    }

    /// Of a list or a map: the type of its entries, then that of their entries, and so on.
    pub(crate) fn entry_type_names(self) -> Vec<TypeName<'a>> {
        let written = self.definition().and_then(|it| it.schema.entry_schema.as_deref());
        type_names(self.analysis, self.ty().schema.entry.as_deref(), written)
    }

    /// Those that a data type adds, in words.
    pub(crate) fn constraints(self) -> Vec<String> {
        let own = self.definition().into_iter().flat_map(|it| &it.schema.constraints);
        own.map(describe_constraint).collect()
    }

    /// Those that it has of the keynames that hold only data, each with a label.
    pub(crate) fn plain_keynames(self) -> Vec<(&'static str, Vec<Part>)> {
        let keynames = [
            ("Version", "version"),
            ("MIME type", "mime_type"),
            ("File extensions", "file_ext"),
            ("Units", "units"),
            ("Prefixes", "prefixes"),
            ("Metadata", "metadata"),
        ];
        let given = keynames.into_iter().filter_map(|(label, keyname)| {
            let value = self.definition()?.body.get(keyname).filter(|it| !it.is_null())?;
            Some((label, parts(&self.analysis.types, value, false, &mut |_| None)))
        });
        given.collect()
    }

    /// The members of this kind that it defines or refines.
    pub(crate) fn own_names(self, kind: ItemKind) -> Vec<&'a str> {
        let Some(it) = self.definition() else { return Vec::new() };
        match kind {
            ItemKind::Property => it.properties.iter().map(|it| it.name.as_str()).collect(),
            ItemKind::Attribute => it.attributes.iter().map(|it| it.name.as_str()).collect(),
            ItemKind::Capability => it.capabilities.iter().map(|it| it.name.as_str()).collect(),
            ItemKind::Requirement => it.requirements.iter().map(|it| it.name.as_str()).collect(),
            ItemKind::Interface => self.own_interfaces().map(|(name, _)| name).collect(),
            ItemKind::Artifact => it.artifacts.iter().map(|it| it.name.as_str()).collect(),
            ItemKind::Operation => it
                .interface
                .iter()
                .flat_map(|it| &it.operations)
                .map(|it| it.name.as_str())
                .collect(),
            _ => Vec::new(),
        }
    }

    /// Of its own, or by inheritance.
    pub(crate) fn has_member(self, kind: ItemKind, name: &str) -> bool {
        let ty = self.ty();
        match kind {
            ItemKind::Property => ty.properties.get(name).is_some(),
            ItemKind::Attribute => ty.attributes.get(name).is_some(),
            ItemKind::Capability => ty.capabilities.get(name).is_some(),
            ItemKind::Requirement => ty.requirements.get(name).is_some(),
            ItemKind::Interface => ty.interfaces.get(name).is_some(),
            _ => false,
        }
    }

    /// Its properties or its attributes, each with what it inherits.
    pub(crate) fn own_properties(
        self,
        kind: ItemKind,
    ) -> impl Iterator<Item = PropertyDefinition<'a>> {
        let Self { analysis, .. } = self;
        let all =
            if kind == ItemKind::Property { &self.ty().properties } else { &self.ty().attributes };
        self.own_names(kind).into_iter().filter_map(move |name| {
            Some(PropertyDefinition {
                analysis,
                property: all.get(name)?,
                path: self.path().member(kind, name),
            })
        })
    }

    pub(crate) fn own_capabilities(self) -> impl Iterator<Item = OwnCapability<'a>> {
        let Self { analysis, .. } = self;
        self.definition().into_iter().flat_map(|it| &it.capabilities).filter_map(move |written| {
            let capability = self.capability(&written.name)?;
            let refined = written.properties.iter().filter_map(|it| {
                let path = self.path().capability(&written.name).property(&it.name);
                Some(PropertyDefinition {
                    analysis,
                    property: capability.properties.get(&it.name)?,
                    path,
                })
            });
            Some(OwnCapability {
                name: &written.name,
                description: description_of(analysis, &written.name),
                ty: self.type_name(Some(capability.ty), written.type_name.as_ref()),
                occurrences: capability.occurrences.as_ref().map(Occurrences::of),
                refined: refined.collect(),
            })
        })
    }

    pub(crate) fn own_requirements(self) -> impl Iterator<Item = OwnRequirement<'a>> {
        self.definition().into_iter().flat_map(|it| &it.requirements).filter_map(move |written| {
            let requirement = self.ty().requirements.get(&written.name)?;
            let either = written.node_or_capability.as_ref().filter(|_| requirement.node.is_none());
            Some(OwnRequirement {
                name: &written.name,
                description: description_of(self.analysis, &written.name),
                capability: self
                    .type_name(requirement.capability, written.capability.as_ref().or(either)),
                node: self.type_name(requirement.node, written.node.as_ref()),
                relationship: self
                    .type_name(requirement.relationship, written.relationship.as_ref()),
                occurrences: requirement.occurrences.as_ref().map(Occurrences::of),
            })
        })
    }

    /// Each by its name, with its type.
    pub(crate) fn own_interfaces(self) -> impl Iterator<Item = (&'a str, Option<TypeName<'a>>)> {
        let written = self.definition().into_iter().flat_map(|it| &it.interfaces);
        written.filter(|it| !it.anonymous).map(move |it| {
            let ty = self.ty().interfaces.get(&it.name).map(|it| it.ty);
            (it.name.as_str(), self.type_name(ty, it.type_name.as_ref()))
        })
    }

    fn type_name(self, id: Option<TypeId>, written: Option<&'a Name>) -> Option<TypeName<'a>> {
        TypeName::new(id.and_then(|id| Type::new(self.analysis, id)), written.map(Name::as_str))
    }
}

impl<'a> PropertyDefinition<'a> {
    /// Its type, then that of its entries, and so on.
    pub(crate) fn type_names(&self) -> Vec<TypeName<'a>> {
        type_names(
            self.analysis,
            Some(&self.property.schema),
            Some(&self.property.definition.schema),
        )
    }

    pub(crate) fn is_fixed(&self) -> bool {
        self.property.fixed
    }

    /// Of its default or its fixed value.
    pub(crate) fn default_parts(&self) -> Vec<Part> {
        let split = |it| parts(&self.analysis.types, it, is_secret(self.name()), &mut |_| None);
        self.property.preset.as_ref().map(split).unwrap_or_default()
    }

    /// In words, and without those of its data type. Of a secret, only its lengths.
    pub(crate) fn shown_constraints(&self, holds_secret: bool) -> Vec<String> {
        let is_hidden = holds_secret || is_secret(self.name());
        let shown = self.property.schema.stated_constraints().filter(|it| {
            !is_hidden
                || matches!(
                    it.operator,
                    Operator::Length | Operator::MinLength | Operator::MaxLength
                )
        });
        shown.map(describe_constraint).collect()
    }
}

fn type_names<'a>(
    analysis: &'a Analysis,
    schema: Option<&'a Schema>,
    mut written: Option<&'a grammar::SchemaDefinition>,
) -> Vec<TypeName<'a>> {
    let schemas = std::iter::successors(schema, |it| it.entry.as_deref()).take(ENTRY_DEPTH);
    let named = schemas.map_while(|schema| {
        let name = written.and_then(|it| it.type_name.as_deref());
        written = written.and_then(|it| it.entry_schema.as_deref());
        TypeName::new(schema.ty.and_then(|id| Type::new(analysis, id)), name)
    });
    named.collect()
}
