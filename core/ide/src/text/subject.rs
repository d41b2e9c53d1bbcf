//! The things that a word may stand for, and where each is defined.

use std::sync::Arc;

use toscope_base::ItemKind;
use toscope_base::source::Span;
use toscope_model::types::{
    Capability, Interface, Property, Requirement, Schema, TypeId, Types, short_name,
};
use toscope_syntax::grammar::Operator;
use toscope_syntax::keynames::DefinitionKind;
use toscope_syntax::keynames_of;
use toscope_yaml::Name;

use super::answers::CompletionKind;
use super::context::Context;
use super::glossary;
use super::trail::Trail;

#[derive(Clone)]
pub(super) enum Subject {
    Keyname(DefinitionKind),
    Operator,
    Function,
    /// Of a path, such as `SELF`.
    Keyword,
    /// With a few words on it. It is written as its label is, and never quoted.
    Literal(Option<&'static str>),
    /// A string, which may need quotes.
    Text,
    File,
    Type(TypeId),
    /// With what it is called there: "property", "attribute", "input" or "output".
    Property(Arc<Property>, &'static str),
    Capability(Arc<Capability>),
    Requirement(Arc<Requirement>),
    Interface(Arc<Interface>),
    /// With the type of its interface.
    Operation(TypeId, String),
    Artifact(Name),
    /// A template or another part of the topology, with its type if it has one.
    Part(ItemKind, Name, Option<TypeId>),
}

/// A word that may stand at some place.
#[derive(Clone)]
pub(super) struct Offer {
    pub label: String,
    pub subject: Subject,
    pub required: bool,
}

#[derive(Default)]
pub(super) struct Offers {
    pub all: Vec<Offer>,
    /// Other words are right too.
    pub is_open: bool,
    pub synonyms: Vec<String>,
}

impl Offer {
    pub fn new(label: impl Into<String>, subject: Subject) -> Self {
        Self { label: label.into(), subject, required: false }
    }
}

impl Offers {
    pub fn open(self) -> Self {
        Self { is_open: true, ..self }
    }

    /// As inherited members, which a definition may refine and need not.
    pub fn refinable(mut self) -> Self {
        self.all.iter_mut().for_each(|offer| offer.required = false);
        self.open()
    }

    pub fn and(mut self, others: Offers) -> Self {
        self.all.extend(others.all);
        self.synonyms.extend(others.synonyms);
        self.is_open |= others.is_open;
        self
    }

    pub fn find(self, label: &str) -> Option<Subject> {
        self.all.into_iter().find(|offer| offer.label == label).map(|offer| offer.subject)
    }
}

impl FromIterator<Offer> for Offers {
    fn from_iter<I: IntoIterator<Item = Offer>>(offers: I) -> Self {
        Self { all: offers.into_iter().collect(), ..Self::default() }
    }
}

impl Subject {
    pub fn kind(&self) -> CompletionKind {
        match self {
            Self::Keyname(_) | Self::Operator | Self::Keyword => CompletionKind::Keyname,
            Self::Function => CompletionKind::Function,
            Self::Literal(_) | Self::Text => CompletionKind::Value,
            Self::File | Self::Artifact(_) => CompletionKind::File,
            Self::Type(_) => CompletionKind::Type,
            Self::Property(..) => CompletionKind::Property,
            Self::Capability(_) => CompletionKind::Capability,
            Self::Requirement(_) => CompletionKind::Requirement,
            Self::Interface(_) | Self::Operation(..) => CompletionKind::Operation,
            Self::Part(..) => CompletionKind::Template,
        }
    }

    /// The key that defines it.
    pub fn definition(&self, types: &Types) -> Option<Span> {
        match self {
            Self::Type(ty) => Some(types[*ty].definition.as_ref()?.name.span()),
            Self::Property(property, _) => Some(property.name().span()),
            Self::Capability(capability) => Some(capability.name.span()),
            Self::Requirement(requirement) => Some(requirement.name.span()),
            Self::Interface(interface) => Some(interface.name.span()),
            Self::Operation(interface, name) => {
                let bodies = types
                    .ancestors(*interface)
                    .filter_map(|ty| types[ty].definition.as_ref()?.interface.as_ref());
                let mut operations = bodies.flat_map(|body| &body.operations);
                Some(operations.find(|it| it.name.as_str() == name)?.name.span())
            }
            Self::Artifact(name) | Self::Part(_, name, _) => Some(name.span()),
            _ => None,
        }
    }

    /// A few words to stand beside its name.
    pub fn detail(&self, types: &Types) -> Option<String> {
        let ty = match self {
            Self::Literal(detail) => return detail.map(Into::into),
            Self::Property(property, _) => return type_name(types, &property.schema, short_name),
            Self::Part(kind, _, None) => return Some(kind.to_string()),
            Self::Capability(capability) => Some(capability.ty),
            Self::Requirement(requirement) => requirement.node.or(requirement.capability),
            Self::Part(_, _, ty) => *ty,
            _ => None,
        };
        ty.filter(|&ty| ty != TypeId::UNKNOWN).map(|ty| short_name(types[ty].name()).into())
    }

    /// `label` is the word that stands for it.
    pub fn description(&self, context: &Context, label: &str) -> Option<String> {
        let types = context.types;
        let of_type = |ty: TypeId| types[ty].definition.as_ref()?.description.as_deref();
        let written = || written_description(types, self.definition(types)?);
        let text = match self {
            Self::Keyname(kind) => keynames_of(*kind, context.dialect()).documentation(label),
            Self::Operator => Operator::named(label)?.documentation(),
            Self::Keyword => glossary::keyword(label),
            Self::Function => glossary::function(label)
                .or_else(|| written_description(types, context.function_definition(label)?)),
            Self::Type(ty) => {
                of_type(*ty).or(types[*ty].primitive.map(|it| it.value_description()))
            }
            Self::Property(property, _) => property.description.as_deref(),
            Self::Capability(capability) => written().or_else(|| of_type(capability.ty)),
            Self::Interface(interface) => written().or_else(|| of_type(interface.ty)),
            // Their lists may be long, and each would be searched for among all the others.
            Self::Part(ItemKind::Node, name, _) => {
                let node = context.topology.node_named(name)?;
                context.topology.nodes[node].template.description.as_deref()
            }
            _ => written(),
        };
        text.map(|text| text.trim().into())
    }
}

/// Of the definition whose key is at `place`.
fn written_description(types: &Types, place: Span) -> Option<&str> {
    let root = types.graph().unit(place.file)?.document.root.as_ref()?;
    Trail::to(root, place.start)?.last().value.get("description")?.text()
}

/// Such as "list of string", with each defined type's name put through `spell`.
pub(super) fn type_name(types: &Types, schema: &Schema, spell: fn(&str) -> &str) -> Option<String> {
    let ty = &types[schema.ty.filter(|&ty| ty != TypeId::UNKNOWN)?];
    let name = if ty.definition.is_none() { ty.name() } else { spell(ty.name()) };
    let entry = schema.entry.as_ref().and_then(|entry| type_name(types, entry, spell));
    Some(entry.map_or_else(|| name.into(), |entry| format!("{name} of {entry}")))
}
