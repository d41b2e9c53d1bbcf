//! Makes the boxes and the lines of the selected types.

use indexmap::IndexMap;
use rustc_hash::{FxBuildHasher, FxHashSet};
use toscope_base::{ItemPath, TypeKind};
use toscope_check::{Analysis, NamedTopology};
use toscope_model::family::{NodeFamily, family};
use toscope_model::types::{TypeId, Types, short_name};

use super::links::{links, parent};
use super::members::{compartments, parent_compartment};
use super::selection::{Detail, Selection, everything};
use crate::class::{Class, ClassButton, CompartmentKind};
use crate::edge_family::EdgeFamily;
use crate::model::{Diagram, DiagramEdge, DiagramNode};
use crate::options::ViewOptions;
use crate::text::summary;
use crate::view::appearance::{Icons, display_name};

/// The lines of one compartment: in a picture of few boxes, in one of many, and for a chosen type.
const LINES: usize = 10;
const CROWDED_LINES: usize = 6;
const ALL_LINES: usize = 200;
const CROWD: usize = 10;
/// They mostly repeat the operations that they implement.
const ARTIFACT_LINES: usize = 3;

pub(in crate::view) fn diagram(
    analysis: &Analysis,
    drawn: NamedTopology,
    options: &ViewOptions,
) -> Diagram {
    let types = &analysis.types;
    let selection = Selection::of(analysis, drawn, options);
    let (mut icons, mut diagram) = (Icons::new(types), Diagram::default());
    for (at, (&ty, &detail)) in selection.boxes.iter().enumerate() {
        let parent = parent(types, ty).and_then(|it| selection.boxes.get_index_of(&it));
        let derivation = |it| DiagramEdge::plain(at, it, EdgeFamily::Derivation, "").reversed();
        diagram.edges.extend(parent.map(derivation));
        let mut node = DiagramNode { image: icons.of_type(ty), ..node(types, ty) };
        let mut class = class(types, &selection, ty, &mut node);
        if detail > Detail::Name {
            class
                .compartments
                .splice(..0, parent_compartment(types, ty).filter(|_| parent.is_none()));
            diagram.edges.extend(lines(types, &selection, at, ty));
        }
        diagram.nodes.push(DiagramNode { class: Some(Box::new(class)), ..node });
    }
    put_needed_capabilities_between(&mut diagram.edges);
    let left_out = selection.defined.iter().filter(|it| !selection.boxes.contains_key(*it)).count();
    Diagram { images: icons.into_images(), left_out, ..diagram }
}

/// Such a capability stands under the types that need it and over those that have it, as the nodes
/// of those types do in a topology.
fn put_needed_capabilities_between(edges: &mut [DiagramEdge]) {
    let needs = edges.iter().filter(|it| it.family == EdgeFamily::Requirement);
    let needed: FxHashSet<_> = needs.map(|it| it.target).collect();
    for edge in edges.iter_mut().filter(|it| it.family == EdgeFamily::Capability) {
        if needed.contains(&edge.target) {
            *edge = edge.clone().reversed();
        }
    }
}

/// Every type that can be drawn, with all its members and no line.
pub(in crate::view) fn searchable(analysis: &Analysis) -> Diagram {
    let types = &analysis.types;
    let nodes = everything(analysis).into_iter().map(|ty| {
        let class = Class { compartments: compartments(types, ty), button: None };
        DiagramNode { class: Some(Box::new(class)), ..node(types, ty) }
    });
    Diagram { nodes: nodes.collect(), ..Diagram::default() }
}

fn node(types: &Types, id: TypeId) -> DiagramNode {
    let ty = &types[id];
    let (kind, name) = (ty.kind(), ty.name());
    let display_name = ty.definition.as_ref().and_then(|it| display_name(&it.body));
    let display_name = display_name.filter(|it| *it != short_name(name) && *it != name);
    // A type often has the short name of its parent, and only this tells them apart.
    let prefix = name.strip_suffix(short_name(name)).unwrap_or_default();
    DiagramNode {
        id: Some(ItemPath::type_definition(kind, name)),
        name: name.into(),
        display_name: display_name.map(Into::into),
        type_name: if ty.built_in { format!("built-in {kind}") } else { kind.to_string() },
        subtitle: match prefix.trim_end_matches(['.', ':']) {
            _ if display_name.is_some() => name.into(),
            "" => kind.to_string(),
            prefix => prefix.into(),
        },
        family: match kind {
            TypeKind::Node => family(types, id, name),
            _ => NodeFamily::of_kind(kind),
        },
        ..DiagramNode::default()
    }
}

/// Where it lists no members, `node` gets their count.
fn class(types: &Types, selection: &Selection, ty: TypeId, node: &mut DiagramNode) -> Class {
    let (detail, mut compartments) = (selection.boxes[&ty], compartments(types, ty));
    let lines = |kind| match detail {
        Detail::Everything => ALL_LINES,
        _ if kind == CompartmentKind::Artifacts => ARTIFACT_LINES,
        _ if selection.boxes.len() > CROWD => CROWDED_LINES,
        _ => LINES,
    };
    let is_whole = if detail == Detail::Name {
        let count: usize = compartments.drain(..).map(|it| it.rows.len()).sum();
        node.is_context = true;
        node.subtitle += &match count {
            0 => String::new(),
            1 => " · 1 member".into(),
            _ => format!(" · {count} members"),
        };
        count == 0
    } else {
        compartments.iter_mut().for_each(|it| it.shorten(lines(it.kind)));
        compartments.iter().all(|it| it.more == 0)
    };
    let has_neighbours =
        || selection.neighbours(ty).iter().all(|it| selection.boxes.contains_key(it));
    let button = match detail {
        Detail::Everything => Some(ClassButton::Less),
        _ if is_whole && has_neighbours() => None,
        _ => Some(ClassButton::More),
    };
    Class { compartments, button }
}

/// One for all members that lead to the same box in the same way.
fn lines(types: &Types, selection: &Selection, at: usize, ty: TypeId) -> Vec<DiagramEdge> {
    let mut members = IndexMap::<_, Vec<_>, FxBuildHasher>::default();
    for link in links(types, ty) {
        let mut targets = [link.target].into_iter().chain(link.otherwise);
        if let Some(target) = targets.find_map(|it| selection.boxes.get_index_of(&it)) {
            members.entry((target, link.family)).or_default().push(link.member);
        }
    }
    let line = |((target, family), names): ((usize, EdgeFamily), Vec<&str>)| {
        let details = if names.len() > 1 { &names[..] } else { &[] };
        DiagramEdge::plain(at, target, family, &summary(&names)).with_details(details)
    };
    members.into_iter().map(line).collect()
}
