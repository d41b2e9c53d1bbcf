//! Finds the symbol that a path names, and the table that has it.

use toscope_base::Segment::Named;
use toscope_base::{ItemKind, ItemPath};
use toscope_model::topology::{Scope, Topology};
use toscope_model::types::{TypeId, Types};

use crate::refusal::Refusal;
use crate::symbols::{SymbolId, Symbols};

/// Whether it is in [`Symbols::of_members`].
pub(super) fn is_member(item: &ItemPath) -> bool {
    use ItemKind::{
        Artifact, Attribute, Capability, Input, Interface, Operation, Property, Requirement,
    };
    match item.segments() {
        [
            _,
            ..,
            Named(
                Artifact | Attribute | Capability | Interface | Operation | Property | Requirement,
                _,
            ),
        ] => true,
        [outer, .., Named(Input, _)] => !matches!(outer, Named(ItemKind::Workflow, _)),
        _ => false,
    }
}

/// The table that has `item`, under its name and under `other_name`.
pub(super) fn symbols_for(types: &Types, item: &ItemPath, other_name: &str) -> Symbols {
    match item.name().filter(|_| is_member(item)) {
        Some(name) => Symbols::of_members(types, &[name, other_name]),
        None => Symbols::new(types),
    }
}

/// Its kind and its name, if it is something that can be renamed.
pub(super) fn renamable(item: &ItemPath) -> Result<(ItemKind, &str), Refusal> {
    match item.segments() {
        [.., Named(kind, name)] if is_member(item) => Ok((*kind, name)),
        [Named(kind, name)]
        | [Named(ItemKind::Aspect, _), Named(kind @ ItemKind::Delta, name)]
        | [Named(ItemKind::Workflow, _), Named(kind @ (ItemKind::Step | ItemKind::Input), name)] => {
            Ok((*kind, name))
        }
        _ => Err(Refusal::new(format!("{item} cannot be renamed"))),
    }
}

/// A member may be named by a type that inherits it, or by a template of such a type.
pub(super) fn find(
    types: &Types,
    topology: Option<&Topology>,
    symbols: &Symbols,
    item: &ItemPath,
) -> Option<SymbolId> {
    symbols.find(types, item).or_else(|| {
        let ([outer, inner @ ..], true) = (item.segments(), is_member(item)) else {
            return None;
        };
        let ty = match outer.as_named()? {
            (ItemKind::Type(kind), name) => {
                let mut defined = types.defined().filter(|it| it.1.kind == kind);
                defined
                    .find(|it| it.1.name.as_str() == name)
                    .map(|it| it.0)
                    .or(types.built_in(kind, name))?
            }
            (_, name) => {
                let scope = Scope {
                    types,
                    topology: topology.filter(|_| item.file().is_none()),
                    this: None,
                };
                scope.type_of(scope.named(name)?)
            }
        };
        let within = |ty: TypeId, inner| {
            types.ancestors(ty).find_map(|ty| {
                let path = ItemPath::type_definition(types[ty].kind(), types[ty].name());
                symbols.find(types, &path.join(inner))
            })
        };
        within(ty, inner).or_else(|| {
            match inner.first()?.as_named()? {
                (ItemKind::Capability, name) => {
                    within(types[ty].capabilities.get(name)?.ty, &inner[1..])
                }
                (ItemKind::Interface, name) => {
                    within(types[ty].interfaces.get(name)?.ty, &inner[1..])
                }
                _ => None,
            }
            .filter(|_| inner.len() > 1)
        })
    })
}
