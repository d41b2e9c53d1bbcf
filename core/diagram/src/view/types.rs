//! The inheritance trees of a file's types, with links from requirements to capabilities.

use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;
use toscope_base::{ItemPath, TypeKind};
use toscope_model::family::{NodeFamily, family};
use toscope_model::topology::Topology;
use toscope_model::types::{TypeId, Types, short_name};

use crate::edge_family::EdgeFamily;
use crate::model::{Diagram, DiagramEdge, DiagramNode};

type TypeSet = IndexSet<TypeId, FxBuildHasher>;

pub(super) fn diagram(types: &Types, topology: &Topology) -> Diagram {
    let own = subjects(types, topology);
    let mut shown = own.clone();
    let mut edges = Vec::new();
    // The set grows while it is walked, by one ancestor at a time.
    let mut child = 0;
    while let Some(&ty) = shown.get_index(child) {
        if let Some(parent) = types[ty].parent.filter(|&it| types[it].definition.is_some()) {
            let (parent, _) = shown.insert_full(parent);
            edges.push(DiagramEdge::plain(child, parent, EdgeFamily::Derivation, "").reversed());
        }
        child += 1;
    }
    for (source, &ty) in own.iter().enumerate() {
        for (name, target) in required(types, ty) {
            let (target, _) = shown.insert_full(target);
            edges.push(DiagramEdge::plain(source, target, EdgeFamily::Requirement, name));
        }
    }
    // A built-in capability that nothing here requires would only be clutter.
    for (source, &ty) in own.iter().enumerate() {
        for (name, target) in offered(types, ty) {
            if shown.contains(&target) || !types[target].built_in {
                let (target, _) = shown.insert_full(target);
                edges.push(DiagramEdge::plain(source, target, EdgeFamily::Capability, name));
            }
        }
    }
    let nodes = shown.iter().map(|&ty| node(types, ty, !own.contains(&ty)));
    Diagram { nodes: nodes.collect(), edges, ..Diagram::default() }
}

/// The types that the file defines; or else those of its nodes; or else those that it imports.
fn subjects(types: &Types, topology: &Topology) -> TypeSet {
    let entry = types.graph().entry().source.id();
    let defined = types.defined().filter(|(_, it)| it.name.span().file == entry);
    let used =
        topology.nodes.iter().map(|node| node.ty).filter(|&it| types[it].definition.is_some());
    let choices: [TypeSet; 3] = [
        defined.map(|(ty, _)| ty).collect(),
        used.collect(),
        types.defined().map(|(ty, _)| ty).collect(),
    ];
    choices.into_iter().find(|set| !set.is_empty()).unwrap_or_default()
}

/// Each requirement that the type itself defines, with the capability type that it asks for, or
/// else the node type.
fn required(types: &Types, ty: TypeId) -> impl Iterator<Item = (&str, TypeId)> {
    let written = types[ty].definition.iter().flat_map(|it| &it.requirements);
    written.filter_map(move |written| {
        let requirement = types[ty].requirements.get(&written.name)?;
        let mut wanted = [requirement.capability, requirement.node].into_iter().flatten();
        Some((written.name.as_str(), wanted.find(|&it| types[it].definition.is_some())?))
    })
}

fn offered(types: &Types, ty: TypeId) -> impl Iterator<Item = (&str, TypeId)> {
    let written = types[ty].definition.iter().flat_map(|it| &it.capabilities);
    written.filter_map(move |written| {
        let capability = types[ty].capabilities.get(&written.name)?.ty;
        types[capability].definition.is_some().then_some((written.name.as_str(), capability))
    })
}

fn node(types: &Types, id: TypeId, is_context: bool) -> DiagramNode {
    let ty = &types[id];
    let (kind, name) = (ty.kind(), ty.name());
    let what = kind.with_article().split_once(' ').map_or("type", |(_, noun)| noun);
    // A type often has the short name of its parent, and only this tells them apart.
    let prefix =
        name.strip_suffix(short_name(name)).unwrap_or_default().trim_end_matches(['.', ':']);
    let own_properties = ty.definition.as_ref().map_or(0, |it| it.properties.len());
    let facts = match own_properties {
        _ if is_context => None,
        0 => None,
        1 => Some("1 property".into()),
        count => Some(format!("{count} properties")),
    };
    DiagramNode {
        id: Some(ItemPath::type_definition(kind, name)),
        name: name.into(),
        type_name: if ty.built_in { format!("built-in {what}") } else { what.into() },
        subtitle: if prefix.is_empty() { what } else { prefix }.into(),
        facts: Vec::from_iter(facts),
        facts_width: if is_context { 0 } else { 94 },
        family: if kind == TypeKind::Node {
            family(types, id, name)
        } else {
            NodeFamily::of_kind(kind)
        },
        is_context,
        ..DiagramNode::default()
    }
}
