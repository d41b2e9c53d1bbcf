//! Connection points and virtual links.

use rustc_hash::FxHashMap;
use toscope_yaml::Name;

use super::field::Field;
use super::reader::{Place, Reader};
use super::roles::{ConnectionPointKind, NodeRole};
use crate::topology::Topology;

#[derive(Clone, Debug)]
pub struct ConnectionPoint {
    pub node: usize,
    pub kind: ConnectionPointKind,
    /// The VDU that it is bound to.
    pub vdu: Option<Connection>,
    /// The link inside the topology that it is on.
    pub link: Option<Connection>,
    /// What a VIP or a virtual connection point stands for, or the trunk of a subport.
    pub targets: Vec<Connection>,
    pub protocols: Field<Vec<Field<String>>>,
    /// The `associated_layer_protocol` of each entry of its `protocol`.
    pub configured_protocols: Vec<Field<String>>,
    pub order: Field<u64>,
    /// The requirements and capabilities of the substituted node that are mapped to it.
    pub external_names: Vec<Name>,
    /// The scaling tables that target it.
    pub tables: Vec<usize>,
}

/// A relationship, and the node that it leads to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Connection {
    pub relationship: usize,
    pub node: usize,
}

#[derive(Clone, Debug)]
pub struct Link {
    pub node: usize,
    pub protocols: Field<Vec<Field<String>>>,
    /// The `associated_layer_protocol` of each entry of its `virtual_link_protocol_data`.
    pub configured_protocols: Vec<Field<String>>,
    pub cidrs: Vec<Field<String>>,
    pub min_bitrate: Bitrate,
    pub max_bitrate: Bitrate,
    /// The scaling tables that target it.
    pub tables: Vec<usize>,
}

/// In bits per second.
#[derive(Clone, Debug)]
pub struct Bitrate {
    pub root: Field<u64>,
    pub leaf: Field<u64>,
}

impl ConnectionPoint {
    /// Whether it can be reached from outside the VNF or the service.
    pub fn is_external(&self) -> bool {
        self.kind == ConnectionPointKind::External || !self.external_names.is_empty()
    }

    pub(super) fn read(
        reader: &Reader,
        roles: &[Option<NodeRole>],
        node: usize,
        kind: ConnectionPointKind,
        external_names: Vec<Name>,
    ) -> Self {
        let is_binding = |name: &str| {
            ["virtual_binding", "virtualBinding", "virtualbinding", "binding"].contains(&name)
        };
        let can_host = |node: usize| {
            matches!(roles[node], None | Some(NodeRole::Vdu(_) | NodeRole::PlainCompute))
        };
        let all = || connections(reader.topology, node);
        let links = all().filter(|(_, to)| roles[to.node] == Some(NodeRole::Link));
        let targets = all().filter(|(name, _)| matches!(*name, "target" | "trunk_binding"));
        let protocols = reader.property(node, "layer_protocols");
        Self {
            node,
            kind,
            vdu: all().find(|(name, to)| is_binding(name) && can_host(to.node)).map(|it| it.1),
            link: (links.filter(|(name, _)| *name != "dependency"))
                .min_by_key(|(name, _)| name.starts_with("external"))
                .map(|it| it.1),
            targets: targets.map(|it| it.1).collect(),
            protocols: protocols.or(|| reader.property(node, "layer_protocol")).texts(),
            configured_protocols: configured_protocols(&reader.property(node, "protocol")),
            order: reader.property(node, "order").number(),
            external_names,
            tables: Vec::new(),
        }
    }
}

impl Link {
    pub(super) fn read(reader: &Reader, node: usize) -> Self {
        let connectivity = reader.property(node, "connectivity_type");
        let protocols =
            connectivity.get("layer_protocols").or(|| connectivity.get("layer_protocol"));
        let profile = reader.property(node, "vl_profile");
        let data = profile.get("virtual_link_protocol_data");
        let layers = data.items().unwrap_or_default();
        let cidrs = layers.iter().map(|it| it.get("l3_protocol_data").get("cidr"));
        let cidrs = cidrs.chain([reader.property(node, "cidr")]).filter(|it| !it.is_absent());
        Self {
            node,
            protocols: protocols.texts(),
            configured_protocols: configured_protocols(&data),
            cidrs: cidrs.map(|it| it.text()).collect(),
            min_bitrate: Bitrate::read(&profile.get("min_bitrate_requirements")),
            max_bitrate: Bitrate::read(&profile.get("max_bitrate_requirements")),
            tables: Vec::new(),
        }
    }
}

impl Bitrate {
    fn read(place: &Place) -> Self {
        Self { root: place.get("root").number(), leaf: place.get("leaf").number() }
    }
}

fn configured_protocols(list: &Place) -> Vec<Field<String>> {
    list.items().iter().flatten().map(|it| it.get("associated_layer_protocol").text()).collect()
}

/// The relationships of `node` that have a target, each with the name of its requirement.
pub(super) fn connections(
    topology: &Topology,
    node: usize,
) -> impl Iterator<Item = (&str, Connection)> {
    topology.nodes[node].relationships.clone().filter_map(|relationship| {
        let it = &topology.relationships[relationship];
        let name = it.definition.as_ref().map_or(&topology.assignment(it).name, |it| &it.name);
        Some((name.as_str(), Connection { relationship, node: it.target.node()? }))
    })
}

/// For each node, the members of the substituted node that are mapped to it.
pub(super) fn external_names(topology: &Topology) -> FxHashMap<usize, Vec<Name>> {
    let mut names = FxHashMap::<usize, Vec<Name>>::default();
    let Some(mappings) = &topology.template.substitution_mappings else { return names };
    let of_1_x = mappings.requirements.iter().chain(&mappings.capabilities);
    let of_1_x = of_1_x.filter_map(|it| Some((it.path.first()?, &it.name)));
    let of_2_0 =
        mappings.targets.iter().flat_map(|it| it.targets.iter().map(|to| (&to.0, &it.name)));
    for (node, name) in of_1_x.chain(of_2_0) {
        if let Some(node) = topology.node_named(node) {
            names.entry(node).or_default().push(name.clone());
        }
    }
    names
}
