//! Which node a topology stands for, and as which flavour.

use toscope_base::{ItemPath, TypeKind};

use super::field::Field;
use super::reader::Reader;
use super::roles::{self, ConnectionPointKind, NodeRole, VduKind};
use crate::topology::{Entity, Topology, named_type};
use crate::types::{TypeId, Types};
use crate::value::EvalBudget;

const FLAVOUR_ID: &str = "flavour_id";

/// The `id` of [`Flavour::of`](super::Flavour::of), without reading the rest.
pub fn flavour_id(types: &Types, topology: &Topology, budget: &EvalBudget) -> Field<String> {
    let reader = Reader::new(types, topology, budget);
    read(&reader, boundary(types, topology, &roles::of_nodes(types, topology)))
}

/// The mappings have the first word, since they choose the flavour.
pub(super) fn read(reader: &Reader, boundary: Option<usize>) -> Field<String> {
    let path = ItemPath::entry_file().keyname("substitution_mappings").property(FLAVOUR_ID);
    match (reader.topology.demanded_id(FLAVOUR_ID), boundary) {
        (Some(id), _) => reader.value(Entity::AnyOf(TypeId::UNKNOWN), path, Some(id), None).text(),
        (None, Some(node)) => reader.property(node, FLAVOUR_ID).text(),
        (None, None) => Field::absent(path),
    }
}

/// The node that is the VNF, the PNF or the service itself, and not a part of it.
pub(super) fn boundary(
    types: &Types,
    topology: &Topology,
    roles: &[Option<NodeRole>],
) -> Option<usize> {
    let mappings = topology.template.substitution_mappings.as_ref();
    let mapped_name = mappings.and_then(|it| it.node_type.as_ref());
    let mapped = named_type(types, TypeKind::Node, mapped_name);
    let only = |wanted: &dyn Fn(usize) -> bool| {
        let mut all = (0..roles.len()).filter(|&node| wanted(node));
        all.next().filter(|_| all.next().is_none())
    };
    let is_whole = |node: usize| {
        matches!(
            roles[node],
            None | Some(NodeRole::Vdu(VduKind::Vnf | VduKind::Pnf | VduKind::Service))
        )
    };
    let is_mapped = |node: usize| {
        let it = &topology.nodes[node];
        let has_name = mapped_name.is_some() && it.template.type_name.as_ref() == mapped_name;
        is_whole(node) && (has_name || mapped != TypeId::UNKNOWN && it.ty == mapped)
    };
    let has = |role| roles.contains(&Some(role));
    let of_kind = |kind| only(&|node| roles[node] == Some(NodeRole::Vdu(kind)));
    only(&is_mapped).or_else(|| {
        if has(NodeRole::Vdu(VduKind::Compute)) || has(NodeRole::Vdu(VduKind::Containers)) {
            return of_kind(VduKind::Vnf);
        }
        // A nested service has a profile, or is on a link.
        let is_outermost = |node: usize| {
            let template = &topology.nodes[node].template;
            roles[node] == Some(NodeRole::Vdu(VduKind::Service))
                && template.requirements.is_empty()
                && template.properties.iter().all(|it| it.name.as_str() != "ns_profile")
        };
        let has_parts = roles.iter().flatten().nth(1).is_some();
        let is_pnfd = has(NodeRole::ConnectionPoint(ConnectionPointKind::External))
            && !has(NodeRole::Link)
            && !has(NodeRole::Vdu(VduKind::Vnf));
        (only(&is_outermost).filter(|_| has_parts))
            .or_else(|| of_kind(VduKind::Pnf).filter(|_| is_pnfd))
    })
}
