//! The other types that a type's own definition names.

use std::sync::Arc;

use toscope_model::types::{Members, Property, Schema, TypeId, Types, short_name};
use toscope_syntax::grammar::PropertyDefinition;

use crate::edge_family::EdgeFamily;

/// What a member holds or needs.
pub(super) struct Link<'a> {
    pub member: &'a str,
    pub family: EdgeFamily,
    pub target: TypeId,
    /// Stands for `target` in a picture that lacks it: the capability that a needed node must have.
    pub otherwise: Option<TypeId>,
}

pub(super) fn links(types: &Types, id: TypeId) -> Vec<Link<'_>> {
    let ty = &types[id];
    let Some(definition) = &ty.definition else { return Vec::new() };
    let link = |member, family, ty| {
        Some(Link { member, family, target: linkable(types, ty)?, otherwise: None })
    };
    let needed = definition.requirements.iter().filter_map(|written| {
        let requirement = ty.requirements.get(&written.name)?;
        let wanted = [requirement.node, requirement.capability].into_iter().flatten();
        let mut wanted = wanted.filter_map(|it| linkable(types, it));
        let first = link(written.name.as_str(), EdgeFamily::Requirement, wanted.next()?)?;
        Some(Link { otherwise: wanted.next(), ..first })
    });
    let offered = definition.capabilities.iter().filter_map(|it| {
        link(it.name.as_str(), EdgeFamily::Capability, ty.capabilities.get(&it.name)?.ty)
    });
    let values = own(&definition.properties, &ty.properties)
        .chain(own(&definition.attributes, &ty.attributes))
        .map(|it| (it.name().as_str(), &it.schema))
        .chain(ty.schema.entry.as_deref().map(|it| ("entries", it)));
    let held =
        values.filter_map(|(member, schema)| link(member, EdgeFamily::Holding, innermost(schema)?));
    // A line to `Standard` would be as common as one to a root.
    let interfaces = definition.interfaces.iter().filter(|it| it.type_name.is_some());
    let interfaces = interfaces.filter_map(|it| {
        let ty = Some(ty.interfaces.get(&it.name)?.ty).filter(|&it| !types[it].built_in)?;
        link(it.name.as_str(), EdgeFamily::Holding, ty)
    });
    needed.chain(offered).chain(held).chain(interfaces).collect()
}

/// Those of `all` that a type defines or refines itself.
pub(super) fn own<'a>(
    written: &'a [Arc<PropertyDefinition>],
    all: &'a Members<Property>,
) -> impl Iterator<Item = &'a Property> {
    written.iter().filter_map(|it| all.get(&it.name).map(|it| &**it))
}

/// The type of a value, or of the entries of a list or a map.
fn innermost(schema: &Schema) -> Option<TypeId> {
    std::iter::successors(Some(schema), |it| it.entry.as_deref()).last()?.ty
}

/// `None` for a parent that no line leads to.
pub(super) fn parent(types: &Types, id: TypeId) -> Option<TypeId> {
    linkable(types, types[id].parent?)
}

/// No line leads to a primitive, nor to a root, since all types of its kind would have one.
pub(super) fn linkable(types: &Types, id: TypeId) -> Option<TypeId> {
    (types[id].definition.is_some() && !is_root(types, id)).then(|| original(types, id))
}

pub(super) fn is_root(types: &Types, id: TypeId) -> bool {
    types.ancestors(id).all(|it| short_name(types[it].name()) == "Root")
}

/// Packages often hold copies of one definition, which get one box.
pub(super) fn original(types: &Types, id: TypeId) -> TypeId {
    let first = types.first_of_same_name(id);
    first.filter(|&it| !types[it].built_in).unwrap_or(id)
}
