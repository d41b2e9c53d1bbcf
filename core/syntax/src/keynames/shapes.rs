//! Short ways to write the shape of a keyname's value in a table.

use toscope_base::TypeKind;

use super::kind::DefinitionKind as Kind;
use super::shape::{Container, Item, NameKind, Shape};
use crate::function::Function;

pub const TEXT: Shape = Shape::TEXT;
pub const EXPRESSION: Shape = Shape::EXPRESSION;
pub const VALUE: Shape = Shape::one(Item::Value);
pub const BOOLEAN: Shape = name(NameKind::Among(&["true", "false"]));
pub const TEXT_MAP: Shape = map(NameKind::New, Item::Text);
pub const INTERFACES: Shape = definitions(NameKind::Interface, Kind::Interface);
pub const PROPERTY_DEFINITIONS: Shape = definitions(NameKind::Property, Kind::Property);
pub const ATTRIBUTE_DEFINITIONS: Shape = definitions(NameKind::Attribute, Kind::Attribute);
pub const PROPERTY_VALUES: Shape = map(NameKind::Property, Item::Value);
pub const ATTRIBUTE_VALUES: Shape = map(NameKind::Attribute, Item::Value);
pub const CONSTRAINTS: Shape = list(Item::Constraint);
pub const INPUT_VALUES: Shape = map(NameKind::Argument, Item::Value);
pub const INPUT_DEFINITIONS: Shape = definitions(NameKind::Argument, Kind::Parameter);
pub const ARTIFACTS: Shape = definitions(NameKind::New, Kind::Artifact);
pub const OUTPUT_MAPPINGS: Shape = map(NameKind::New, Item::Arguments(Function::GetAttribute));

pub const fn name(kind: NameKind) -> Shape {
    Shape::one(Item::Name(kind))
}

pub const fn names(kind: NameKind) -> Shape {
    list(Item::Name(kind))
}

pub const fn type_name(kind: TypeKind) -> Shape {
    name(NameKind::Type(kind))
}

pub const fn type_names(kind: TypeKind) -> Shape {
    names(NameKind::Type(kind))
}

pub const fn definition(kind: Kind) -> Shape {
    Shape::one(Item::Definition(kind))
}

/// A map from names to definitions.
pub const fn definitions(key: NameKind, kind: Kind) -> Shape {
    map(key, Item::Definition(kind))
}

pub const fn list(item: Item) -> Shape {
    Shape { container: Container::List, item }
}

pub const fn map(key: NameKind, item: Item) -> Shape {
    Shape { container: Container::Map(key), item }
}

/// A list of maps with one key each.
pub const fn named_list(key: NameKind, item: Item) -> Shape {
    Shape { container: Container::NamedList(key), item }
}
