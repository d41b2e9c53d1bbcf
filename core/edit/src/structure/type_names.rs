//! How the entry file would write the name of a type, in its dialect and with its prefixes.

use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;
use toscope_base::TypeKind;
use toscope_check::Analysis;
use toscope_model::types::TypeId;
use toscope_model::workspace::Unit;
use toscope_syntax::dialect::name_in_simple_2_0;
use toscope_yaml::{Name, Node};

use super::dry_run::synthetic_name;
use crate::refusal::Refusal;

/// The names that 1.x has for one built-in type (1.3, section 5.2).
#[derive(Clone, Copy, PartialEq)]
enum TypeNameStyle {
    Full,
    Short,
    Qualified,
}

/// Each type of this kind that the entry file can name, and the name that it would use.
pub fn writable_type_names(analysis: &Analysis, kind: TypeKind) -> Vec<(TypeId, String)> {
    type_names_in(analysis, analysis.entry_unit(), kind)
}

/// The same for any file.
pub(crate) fn type_names_in(
    analysis: &Analysis,
    unit: &Unit,
    kind: TypeKind,
) -> Vec<(TypeId, String)> {
    let (types, is_entry) = (&analysis.types, unit.source.id() == analysis.entry().id());
    let style = if is_entry { style_of_built_in_types(analysis) } else { TypeNameStyle::Full };
    let there = |name: &str| Name::of(&Node::string(unit.source.span(0..0), name));
    let mut names = IndexMap::<TypeId, Vec<String>, FxBuildHasher>::default();
    for name in there("").map(|it| types.visible_names(kind, &it)).unwrap_or_default() {
        if let Some(ty) = there(&name).and_then(|it| types.lookup(kind, &it)) {
            names.entry(ty).or_default().push(name);
        }
    }
    let mut type_names = IndexMap::<TypeId, String, FxBuildHasher>::default();
    for (ty, names) in names {
        let full = types[ty].name();
        let is_normative = full.starts_with("tosca.") && !unit.template.dialect.has_namespaces();
        let style = if is_normative { style } else { TypeNameStyle::Full };
        let rank = |name: &&String| (style == TypeNameStyle::Full && *name != full, name.len());
        let best = names.iter().min_by_key(rank).map_or(full, String::as_str);
        let prefix = if style == TypeNameStyle::Qualified && best != full { "tosca:" } else { "" };
        type_names.insert(ty, format!("{prefix}{best}"));
    }
    for node in analysis.topology.nodes.iter().rev().filter(|_| is_entry) {
        if let Some((type_name, used)) =
            type_names.get_mut(&node.ty).zip(node.template.type_name.as_ref())
        {
            *type_name = used.as_str().into();
        }
    }
    type_names.into_iter().collect()
}

fn style_of_built_in_types(analysis: &Analysis) -> TypeNameStyle {
    let styles = analysis.topology.nodes.iter().filter_map(|node| {
        let written =
            node.template.type_name.as_ref().filter(|_| analysis.types[node.ty].built_in)?;
        Some(match written.as_str() {
            name if name.starts_with("tosca:") => TypeNameStyle::Qualified,
            name if name.starts_with("tosca.") => TypeNameStyle::Full,
            _ => TypeNameStyle::Short,
        })
    });
    let uses = |style: &TypeNameStyle| styles.clone().filter(|it| it == style).count();
    let all = [TypeNameStyle::Qualified, TypeNameStyle::Short, TypeNameStyle::Full];
    all.into_iter().max_by_key(uses).unwrap_or(TypeNameStyle::Full)
}

/// The node type that a user means by `given`, and how to write it. A name that a missing
/// import may define is the unknown type.
pub(crate) fn resolve_node_type(
    analysis: &Analysis,
    given: &str,
) -> Result<(TypeId, String), Refusal> {
    if let Some(ty) = analysis.types.lookup(TypeKind::Node, &synthetic_name(analysis, given)) {
        return Ok((ty, given.into()));
    }
    // A blueprint has no short names, so the full one is written.
    let base = format!("cloudify.nodes.{given}");
    let of_base = analysis.types.lookup(TypeKind::Node, &synthetic_name(analysis, &base));
    if let Some(ty) = of_base.filter(|_| analysis.topology.dialect.blueprint) {
        return Ok((ty, base));
    }
    let all = writable_type_names(analysis, TypeKind::Node);
    let renamed = name_in_simple_2_0(given).filter(|_| analysis.topology.dialect.has_namespaces());
    let is_meant = |ty: TypeId| [Some(given), renamed].contains(&Some(analysis.types[ty].name()));
    let is_used = |ty: TypeId| analysis.topology.nodes.iter().any(|node| node.ty == ty);
    let meant = all.iter().filter(|(ty, _)| is_meant(*ty)).min_by_key(|(ty, _)| !is_used(*ty));
    match meant {
        Some(found) => Ok(found.clone()),
        None if !given.trim().is_empty()
            && analysis.types.may_be_missing(analysis.entry().id(), given) =>
        {
            Ok((TypeId::UNKNOWN, given.into()))
        }
        None => {
            let names = all.iter().map(|(_, name)| name.as_str());
            Err(Refusal::unknown("there is no node type", given, names))
        }
    }
}
