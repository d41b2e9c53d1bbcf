//! The type that a template, a group or a policy names.

use toscope_base::TypeKind;
use toscope_syntax::grammar::Template;
use toscope_yaml::Name;

use crate::types::{TypeId, Types};

pub fn template_type(types: &Types, kind: TypeKind, template: &Template) -> TypeId {
    named_type(types, kind, template.type_name.as_ref())
}

pub fn named_type(types: &Types, kind: TypeKind, name: Option<&Name>) -> TypeId {
    name.map_or(TypeId::UNKNOWN, |name| types.resolve(kind, name))
}

pub fn full_type_name<'a>(types: &'a Types, ty: TypeId, written: Option<&'a Name>) -> &'a str {
    if ty == TypeId::UNKNOWN { written.map_or("", Name::as_str) } else { types[ty].name() }
}
