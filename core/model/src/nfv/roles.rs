//! What a node or a policy is to a flavour, by the names of its type and of that type's ancestors.
//!
//! Packages bring their own copies of ETSI's types, or none, so only the names can be relied on.

use rustc_hash::FxHashMap;
use toscope_base::TypeKind;
use toscope_syntax::grammar::TopologyTemplate;
use toscope_yaml::Name;

use crate::family;
use crate::topology::{Topology, named_type};
use crate::types::{TypeId, Types};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum VduKind {
    /// A virtual machine: `Vdu.Compute`, the `VDU` of the older profiles, or a `Compute`.
    Compute,
    /// A `Vdu.OsContainerDeployableUnit`.
    Containers,
    /// These three are the constituents of a network service.
    Vnf,
    Pnf,
    Service,
    /// Any other node that a connection point is bound to, or that is on a link.
    Other,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ConnectionPointKind {
    /// A `VduCp`, which the drafts call `VduCpd`.
    Vdu,
    /// A `VduSubCp`, which lies in the trunk of another.
    Subport,
    /// A `VnfExtCp`, a `PnfExtCp` or a `Sap`.
    External,
    /// A `VipCp`, whose address other connection points share.
    Vip,
    /// A `VirtualCp`, which stands for a service of containers.
    Virtual,
    /// A `Port`, a connection point of the older profiles, or another kind of `Cp`.
    Port,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum StorageKind {
    Block,
    Object,
    File,
}

/// What the keys of a scaling table are.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum TableKind {
    /// It has one entry, under the name of its policy: the size at which all scaling starts.
    InitialDelta,
    /// What each delta of an aspect adds.
    Deltas,
    /// The size at each instantiation level.
    Levels,
    /// In a network service, the size at each scale level of an aspect.
    ScaleLevels,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum NodeRole {
    Vdu(VduKind),
    Container,
    ConnectionPoint(ConnectionPointKind),
    Link,
    Storage(StorageKind),
    /// The normative types, which take part only beside one of the others.
    PlainCompute,
    PlainStorage(StorageKind),
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum PolicyRole {
    Aspects,
    /// With the property that holds them.
    Levels(&'static str),
    Table {
        kind: TableKind,
        property: &'static str,
        is_bitrate: bool,
    },
}

/// One for each node; none at all unless the topology has a network.
pub(super) fn of_nodes(types: &Types, topology: &Topology) -> Vec<Option<NodeRole>> {
    let mut known = FxHashMap::default();
    let mut last = None;
    let mut roles = Vec::with_capacity(topology.nodes.len());
    for node in &topology.nodes {
        let written = node.template.type_name.as_deref().filter(|_| node.ty == TypeId::UNKNOWN);
        let key = (node.ty, written.unwrap_or_default());
        let role = match last {
            Some((previous, role)) if previous == key => role,
            _ => *known.entry(key).or_insert_with(|| of_node_type(types, key.0, key.1)),
        };
        last = Some((key, role));
        roles.push(role);
    }
    let is_plain = |it: &NodeRole| matches!(it, NodeRole::PlainCompute | NodeRole::PlainStorage(_));
    if roles.iter().flatten().all(is_plain) { Vec::new() } else { roles }
}

pub(super) fn of_policy(types: &Types, ty: TypeId, written: Option<&Name>) -> Option<PolicyRole> {
    use TableKind::*;
    let table = |kind, property, is_bitrate| PolicyRole::Table { kind, property, is_bitrate };
    lineage(types, ty, written.map_or("", Name::as_str)).find_map(|name| {
        Some(match name.split_once("tosca.policies.nfv.")?.1 {
            "ScalingAspects" | "NsScalingAspects" => PolicyRole::Aspects,
            "InstantiationLevels" => PolicyRole::Levels("levels"),
            "NsInstantiationLevels" => PolicyRole::Levels("ns_levels"),
            "VduInitialDelta" | "VipCpInitialDelta" => table(InitialDelta, "initial_delta", false),
            "VirtualLinkBitrateInitialDelta" => table(InitialDelta, "initial_delta", true),
            "VduScalingAspectDeltas" | "VipCpScalingAspectDeltas" => table(Deltas, "deltas", false),
            "VirtualLinkBitrateScalingAspectDeltas" => table(Deltas, "deltas", true),
            "VduInstantiationLevels" | "VipCpInstantiationLevels" => table(Levels, "levels", false),
            "VirtualLinkInstantiationLevels" => table(Levels, "levels", true),
            "VnfToInstantiationLevelMapping" | "NsToInstantiationLevelMapping" => {
                table(Levels, "number_of_instances", false)
            }
            "VirtualLinkToInstantiationLevelMapping" => {
                table(Levels, "bit_rate_requirements", true)
            }
            "VnfToLevelMapping" | "NsToLevelMapping" => {
                table(ScaleLevels, "number_of_instances", false)
            }
            "VirtualLinkToLevelMapping" => table(ScaleLevels, "bit_rate_requirements", true),
            _ => return None,
        })
    })
}

pub(super) fn has_scaling_policy(types: &Types, template: &TopologyTemplate) -> bool {
    let mut names = template.policies.iter().map(|it| it.type_name.as_ref());
    names.any(|it| of_policy(types, named_type(types, TypeKind::Policy, it), it).is_some())
}

pub(super) fn is_image(types: &Types, ty: TypeId, written: Option<&Name>) -> bool {
    lineage(types, ty, written.map_or("", Name::as_str))
        .any(|it| it.ends_with("nfv.SwImage") || it.contains("Deployment.Image"))
}

pub(super) fn is_of_nfv(types: &Types, ty: TypeId, written: &str) -> bool {
    lineage(types, ty, written).any(|name| of_telecom_name(name).is_some())
}

fn of_node_type(types: &Types, ty: TypeId, written: &str) -> Option<NodeRole> {
    let normative = |name: &str| {
        let short = name.strip_prefix("tosca.nodes.");
        // The Simple Profile for 2.0 has its types under their short names.
        let is_built_in =
            || types.built_in(TypeKind::Node, name).is_some_and(|it| types.derives(ty, it));
        of_normative_name(short.unwrap_or(name)).filter(|_| short.is_some() || is_built_in())
    };
    lineage(types, ty, written).find_map(|name| {
        of_telecom_name(name).or_else(|| of_onap_name(name)).or_else(|| normative(name))
    })
}

/// Some of SDC's ports and networks derive from the root type alone.
fn of_onap_name(name: &str) -> Option<NodeRole> {
    match name.strip_prefix("org.openecomp.resource.")?.split_once('.')?.0 {
        "cp" => Some(NodeRole::ConnectionPoint(ConnectionPointKind::Port)),
        "vl" => Some(NodeRole::Link),
        _ => None,
    }
}

fn of_telecom_name(name: &str) -> Option<NodeRole> {
    use {ConnectionPointKind as Point, NodeRole::*};
    let (_, rest) =
        name.split_once("tosca.nodes.nfv.").or_else(|| name.split_once("tosca.nodes.mec."))?;
    Some(match rest {
        "Vdu.Compute" | "VDU.Compute" | "VDU" | "VDU.Tacker" => Vdu(VduKind::Compute),
        "Vdu.OsContainerDeployableUnit" => Vdu(VduKind::Containers),
        "Vdu.OsContainer" => Container,
        "VNF" | "MEA" => Vdu(VduKind::Vnf),
        "PNF" => Vdu(VduKind::Pnf),
        "NS" => Vdu(VduKind::Service),
        "VduCp" | "VduCpd" => ConnectionPoint(Point::Vdu),
        "VduSubCp" => ConnectionPoint(Point::Subport),
        "VnfExtCp" | "VnfExtCpd" | "PnfExtCp" | "Sap" => ConnectionPoint(Point::External),
        "VipCp" => ConnectionPoint(Point::Vip),
        "VirtualCp" => ConnectionPoint(Point::Virtual),
        "Cp" | "Cpd" | "CP" | "CP.Tacker" => ConnectionPoint(Point::Port),
        "VnfVirtualLink" | "VnfVirtualLinkDesc" | "NsVirtualLink" | "VL" | "VL.ELine"
        | "VL.ELAN" | "VL.ETree" => Link,
        "Vdu.VirtualBlockStorage" | "VDU.VirtualStorage" | "Vdu.VirtualStorage" => {
            Storage(StorageKind::Block)
        }
        "Vdu.VirtualObjectStorage" => Storage(StorageKind::Object),
        "Vdu.VirtualFileStorage" => Storage(StorageKind::File),
        _ => return None,
    })
}

fn of_normative_name(name: &str) -> Option<NodeRole> {
    Some(match name {
        "network.Network" | "Network" => NodeRole::Link,
        "network.Port" | "Port" => NodeRole::ConnectionPoint(ConnectionPointKind::Port),
        "Compute" => NodeRole::PlainCompute,
        "BlockStorage" | "Storage.BlockStorage" | "BlockStorage.Tacker" => {
            NodeRole::PlainStorage(StorageKind::Block)
        }
        "ObjectStorage" | "Storage.ObjectStorage" => NodeRole::PlainStorage(StorageKind::Object),
        _ => return None,
    })
}

/// The nearest first. The last may be that of a parent that is not at hand.
fn lineage<'a>(types: &'a Types, ty: TypeId, written: &'a str) -> impl Iterator<Item = &'a str> {
    let missing_parent = types.ancestors(ty).take(family::MAX_ANCESTORS).find_map(|it| {
        let definition = types[it].definition.as_ref();
        definition.filter(|_| types[it].parent == Some(TypeId::UNKNOWN))?.derived_from.as_deref()
    });
    family::names(types, ty, written).chain(missing_parent)
}
