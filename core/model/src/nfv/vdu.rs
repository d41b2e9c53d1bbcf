//! The units that a flavour deploys, and what each instance of them takes.

use super::field::Field;
use super::network::{Connection, connections};
use super::reader::{Place, Reader};
use super::roles::{NodeRole, VduKind};

/// A VDU, or a constituent of a network service.
#[derive(Clone, Debug)]
pub struct Vdu {
    pub node: usize,
    pub kind: VduKind,
    pub vcpus: Field<u64>,
    /// In bytes.
    pub memory: Field<u64>,
    pub min_instances: Field<u64>,
    pub max_instances: Field<u64>,
    /// How many there are of a normative `Compute`, which has no levels.
    pub default_instances: Field<u64>,
    /// The instantiation level that a service asks of a VNF or of a nested service.
    pub level: Field<String>,
    /// The sizes of its own disks, in bytes. One without a value stands for those not known.
    pub local_storage: Vec<Field<u64>>,
    /// The nodes of storage that it uses.
    pub storage: Vec<Connection>,
    /// The links that it is on without a connection point, as a VNF in a service is.
    pub links: Vec<Connection>,
    pub containers: Vec<Container>,
    /// An index into the flavour's images.
    pub image: Option<usize>,
    /// The scaling tables that target it.
    pub tables: Vec<usize>,
    /// It is of a kind that states its instances in a profile, and is not simply there once.
    pub has_profile: bool,
}

/// What a `Vdu.OsContainer` requests, or else is limited to.
#[derive(Clone, Debug)]
pub struct Container {
    pub node: usize,
    pub millicpus: Field<u64>,
    /// These two are in bytes.
    pub memory: Field<u64>,
    pub storage: Field<u64>,
}

impl Vdu {
    pub(super) fn read(
        reader: &Reader,
        roles: &[Option<NodeRole>],
        node: usize,
        kind: VduKind,
    ) -> Self {
        let ty = &reader.types[reader.topology.nodes[node].ty];
        let has = |name| reader.has_capability(node, name) || ty.capabilities.get(name).is_some();
        let of = |capability, name| reader.capability_property(node, capability, name);
        // Tacker's older VDU has what a normative `Compute` has in `host`, under another name.
        let host = match has("virtual_compute") {
            true => None,
            false => ["nfv_compute", "host"].into_iter().find(|it| reader.has_capability(node, it)),
        };
        let host = host.or((!has("virtual_compute") && has("host")).then_some("host"));
        let (vcpus, memory, local_storage) = match host {
            Some(host) => (of(host, "num_cpus"), of(host, "mem_size"), vec![of(host, "disk_size")]),
            None => {
                let disks = of("virtual_compute", "virtual_local_storage");
                let sizes =
                    |all: Vec<_>| all.iter().map(|it: &Place| it.get("size_of_storage")).collect();
                (
                    of("virtual_compute", "virtual_cpu").get("num_virtual_cpu"),
                    of("virtual_compute", "virtual_memory").get("virtual_mem_size"),
                    disks.items().map_or_else(|| vec![disks.clone()], sizes),
                )
            }
        };
        let profile_name = match kind {
            VduKind::Vnf => "vnf_profile",
            VduKind::Service => "ns_profile",
            _ => "vdu_profile",
        };
        let profile = reader.property(node, profile_name);
        let needs_profile = ty.properties.get(profile_name).is_some_and(|it| it.required);
        let has_profile = !profile.is_absent() || needs_profile;
        let bound = |of_profile, of_scalable| match has_profile || !has("scalable") {
            true => profile.get(of_profile).number(),
            false => of("scalable", of_scalable).number(),
        };
        let to = |wanted: fn(NodeRole) -> bool| {
            let all = connections(reader.topology, node);
            all.filter(move |(name, to)| {
                *name != "dependency" && roles[to.node].is_some_and(wanted)
            })
            .map(|it| it.1)
        };
        let is_storage = |it| matches!(it, NodeRole::Storage(_) | NodeRole::PlainStorage(_));
        let containers = to(|it| it == NodeRole::Container);
        Self {
            node,
            kind,
            vcpus: vcpus.number(),
            memory: memory.bytes(),
            min_instances: bound("min_number_of_instances", "min_instances"),
            max_instances: bound("max_number_of_instances", "max_instances"),
            default_instances: of("scalable", "default_instances").number(),
            level: profile
                .get("instantiation_level")
                .or(|| profile.get("ns_instantiation_level"))
                .text(),
            local_storage: local_storage.iter().map(|it| it.bytes()).collect(),
            storage: to(is_storage).collect(),
            links: to(|it| it == NodeRole::Link).collect(),
            containers: containers.map(|it| Container::read(reader, it.node)).collect(),
            image: None,
            tables: Vec::new(),
            has_profile,
        }
    }
}

impl Container {
    fn read(reader: &Reader, node: usize) -> Self {
        let either =
            |requested, limit| reader.property(node, requested).or(|| reader.property(node, limit));
        let storage =
            either("requested_ephemeral_storage_resources", "ephemeral_storage_resource_limit");
        Self {
            node,
            millicpus: either("requested_cpu_resources", "cpu_resource_limit").number(),
            memory: either("requested_memory_resources", "memory_resource_limit").bytes(),
            storage: storage.bytes(),
        }
    }
}
