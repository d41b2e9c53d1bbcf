//! Whether a topology has a network, by its types alone.

use rustc_hash::FxHashSet;

use super::roles::{self, NodeRole, VduKind};
use crate::topology::Topology;
use crate::types::Types;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NetworkKind {
    /// Of `tosca.nodes.network.*`, or of a vendor's ports and networks.
    Plain,
    /// Of SOL001 or an older profile for NFV.
    Nfv,
}

/// A VNF that stands alone is no network, unless it is a flavour that has no parts yet.
pub fn network_kind(types: &Types, topology: &Topology) -> Option<NetworkKind> {
    let roles = roles::of_nodes(types, topology);
    let is_whole = |role: &&NodeRole| {
        matches!(role, NodeRole::Vdu(VduKind::Vnf | VduKind::Pnf | VduKind::Service))
    };
    let is_part = |role: &NodeRole| {
        !is_whole(&role) && !matches!(role, NodeRole::PlainCompute | NodeRole::PlainStorage(_))
    };
    let least = if topology.template.substitution_mappings.is_some() { 1 } else { 2 };
    if !roles.iter().flatten().any(is_part)
        && roles.iter().flatten().filter(is_whole).count() < least
    {
        return None;
    }
    let mut seen = FxHashSet::default();
    let is_nfv = topology.nodes.iter().any(|node| {
        let name = node.type_name(types);
        seen.insert(name) && roles::is_of_nfv(types, node.ty, name)
    });
    Some(if is_nfv { NetworkKind::Nfv } else { NetworkKind::Plain })
}
