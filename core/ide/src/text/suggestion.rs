//! The words that may stand at a place, what each refers to, and where that is defined.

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

use super::context::Context;
use super::glossary;
use super::results::CompletionItemKind;
use super::syntax_path::SyntaxPath;

#[derive(Clone)]
pub(super) enum Referent {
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
    Item(ItemKind, Name, Option<TypeId>),
}

/// A word that may stand at some place.
#[derive(Clone)]
pub(super) struct Suggestion {
    pub label: String,
    pub referent: Referent,
    pub required: bool,
}

#[derive(Default)]
pub(super) struct Suggestions {
    pub all: Vec<Suggestion>,
    /// Other words are right too.
    pub is_open: bool,
    pub synonyms: Vec<String>,
}

impl Suggestion {
    pub fn new(label: impl Into<String>, referent: Referent) -> Self {
        Self { label: label.into(), referent, required: false }
    }
}

impl Suggestions {
    pub fn open(self) -> Self {
        Self { is_open: true, ..self }
    }

    /// As inherited members, which a definition may refine and need not.
    pub fn refinable(mut self) -> Self {
        self.all.iter_mut().for_each(|suggestion| suggestion.required = false);
        self.open()
    }

    pub fn and(mut self, others: Suggestions) -> Self {
        self.all.extend(others.all);
        self.synonyms.extend(others.synonyms);
        self.is_open |= others.is_open;
        self
    }

    pub fn find(self, label: &str) -> Option<Referent> {
        self.all
            .into_iter()
            .find(|suggestion| suggestion.label == label)
            .map(|suggestion| suggestion.referent)
    }
}

impl FromIterator<Suggestion> for Suggestions {
    fn from_iter<I: IntoIterator<Item = Suggestion>>(suggestions: I) -> Self {
        Self { all: suggestions.into_iter().collect(), ..Self::default() }
    }
}

impl Referent {
    pub fn kind(&self) -> CompletionItemKind {
        match self {
            Self::Keyname(_) | Self::Operator | Self::Keyword => CompletionItemKind::Keyname,
            Self::Function => CompletionItemKind::Function,
            Self::Literal(_) | Self::Text => CompletionItemKind::Value,
            Self::File | Self::Artifact(_) => CompletionItemKind::File,
            Self::Type(_) => CompletionItemKind::Type,
            Self::Property(..) => CompletionItemKind::Property,
            Self::Capability(_) => CompletionItemKind::Capability,
            Self::Requirement(_) => CompletionItemKind::Requirement,
            Self::Interface(_) | Self::Operation(..) => CompletionItemKind::Operation,
            Self::Item(..) => CompletionItemKind::Template,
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
            Self::Artifact(name) | Self::Item(_, name, _) => Some(name.span()),
            _ => None,
        }
    }

    /// A few words to stand beside its name.
    pub fn detail(&self, types: &Types) -> Option<String> {
        let ty = match self {
            Self::Literal(detail) => return detail.map(Into::into),
            Self::Property(property, _) => return type_name(types, &property.schema, short_name),
            Self::Item(kind, _, None) => return Some(kind.to_string()),
            Self::Capability(capability) => Some(capability.ty),
            Self::Requirement(requirement) => requirement.node.or(requirement.capability),
            Self::Item(_, _, ty) => *ty,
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
            Self::Item(ItemKind::Node, name, _) => {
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
    SyntaxPath::to(root, place.start)?.last().value.get("description")?.text()
}

/// Such as "list of string", with each defined type's name put through `format`.
pub(super) fn type_name(
    types: &Types,
    schema: &Schema,
    format: fn(&str) -> &str,
) -> Option<String> {
    let ty = &types[schema.ty.filter(|&ty| ty != TypeId::UNKNOWN)?];
    let name = if ty.definition.is_none() { ty.name() } else { format(ty.name()) };
    let entry = schema.entry.as_ref().and_then(|entry| type_name(types, entry, format));
    Some(entry.map_or_else(|| name.into(), |entry| format!("{name} of {entry}")))
}
