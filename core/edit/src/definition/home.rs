//! Finds the type that a path names and the file that defines it, and says whether that may change.

use toscope_base::diagnostic::excerpt;
use toscope_base::{ItemKind, ItemPath};
use toscope_model::types::{TypeId, Types};
use toscope_model::workspace::{Unit, location};

use crate::foreign_language::foreign_language;
use crate::refusal::Refusal;

/// The type that `path` is or lies in. Only one that has a definition is found.
pub fn type_at(types: &Types, path: &ItemPath) -> Result<TypeId, Refusal> {
    let Some((ItemKind::Type(kind), name)) = path.top_level() else {
        return Err(Refusal::new(format!("{path} is no type")));
    };
    let is_there = |ty: &TypeId| {
        home_of(types, *ty)
            .is_some_and(|it| path.file().is_none_or(|file| file == it.source.path()))
    };
    let of_kind = || types.defined().filter(|(_, it)| it.kind == kind);
    // The name of a declared primitive means the primitive, and not that definition.
    let declared = || of_kind().filter(|(_, it)| *it.name == *name).map(|it| it.0).find(is_there);
    let found = types.all_named(kind, name).find(is_there).or_else(declared);
    found.or_else(|| types.built_in(kind, name).filter(is_there)).ok_or_else(|| {
        let known: Vec<_> = of_kind().map(|(_, it)| it.name.as_str()).collect();
        Refusal::unknown(&format!("there is no {kind}"), name, known.into_iter())
    })
}

/// `None` for a primitive and for the unknown type.
pub(crate) fn home_of(types: &Types, ty: TypeId) -> Option<&Unit> {
    types.graph().unit(types[ty].definition.as_ref()?.name.span().file)
}

/// Why the types of a file cannot be changed, if that is so.
pub fn why_types_are_fixed(types: &Types, unit: &Unit) -> Option<Refusal> {
    let path = excerpt(unit.source.path(), 200);
    let (message, hint) = if unit.is_from_profile() {
        ("a built-in type cannot be changed".into(), "derive a type of your own from it")
    } else if types.graph().is_library(unit.source.id()) || location::is_url(unit.source.path()) {
        let message = format!("`{path}` is a library, whose types cannot be changed");
        (message, "derive a type of your own from it")
    } else if !unit.document.readable {
        (format!("`{path}` cannot be edited while its YAML cannot be read"), "fix that file first")
    } else if let Some(language) = foreign_language(unit) {
        let message = format!("toscope does not know all that {language} says of a type");
        (message, "make this change in the text")
    } else {
        return None;
    };
    Some(Refusal::new(message).hint(hint))
}
