//! The parts of a flavour, and how they refer to each other.

use super::field::{Field, Keyed};
use super::id;
use super::images::Image;
use super::network::{self, ConnectionPoint, Link};
use super::reader::Reader;
use super::roles::{self, NodeRole, VduKind};
use super::scaling::{Aspect, Level, Scaling, ScalingTable};
use super::storage::Storage;
use super::vdu::Vdu;
use crate::topology::Topology;
use crate::types::Types;
use crate::value::EvalBudget;

/// One deployment flavour of a VNF or of a network service, or any topology with a network.
///
/// Its nodes are in the file's order. An input counts as its given value, or else as its default.
#[derive(Clone, Debug)]
pub struct Flavour {
    pub id: Field<String>,
    /// The node that is the VNF, the PNF or the service itself. It is in none of the lists.
    pub boundary: Option<usize>,
    /// These two are those of the product or the service that it is a flavour of.
    pub name: Option<String>,
    pub version: Option<String>,
    pub vdus: Vec<Vdu>,
    pub connection_points: Vec<ConnectionPoint>,
    pub links: Vec<Link>,
    pub storages: Vec<Storage>,
    pub images: Vec<Image>,
    pub aspects: Keyed<Aspect>,
    pub levels: Keyed<Level>,
    /// As it is written; `None` without a policy for levels.
    pub default_level: Option<Field<String>>,
    pub tables: Vec<ScalingTable>,
    /// False if a mistake in a policy may hide a table, or a target of one.
    pub has_all_tables: bool,
    /// False if a node of an unknown type may be a VDU that is not among them.
    pub has_all_vdus: bool,
    /// Its maps and lists have more entries than the limit, and the later ones were not read.
    pub is_past_limit: bool,
    /// For each table of deltas whose steps differ, what the first steps add together.
    pub(super) sums: Vec<Vec<[Option<u64>; 2]>>,
}

impl Flavour {
    pub fn of(types: &Types, topology: &Topology, budget: &EvalBudget) -> Self {
        let reader = &Reader::new(types, topology, budget);
        let roles = roles::of_nodes(types, topology);
        let boundary = id::boundary(types, topology, &roles);
        let Scaling { aspects, levels, default_level, tables, has_all_tables } =
            Scaling::read(reader);
        let stated = |names: [&str; 2]| {
            names.into_iter().find_map(|name| reader.property(boundary?, name).text().value)
        };
        let mut flavour = Self {
            id: id::read(reader, boundary),
            boundary,
            name: stated(["product_name", "name"]),
            version: stated(["software_version", "version"]),
            vdus: Vec::new(),
            connection_points: Vec::new(),
            links: Vec::new(),
            storages: Vec::new(),
            images: Vec::new(),
            sums: tables.iter().map(|it| step_sums(reader, &aspects, it)).collect(),
            aspects,
            levels,
            default_level,
            tables,
            has_all_tables,
            has_all_vdus: !topology.template.has_errors,
            is_past_limit: false,
        };
        flavour.read_network(reader, &roles);
        flavour.read_vdus(reader, &roles);
        flavour.read_images(reader, &roles);
        flavour.assign_tables();
        flavour.is_past_limit = reader.is_past_limit();
        flavour
    }

    /// Whether the topology has any node or policy that a flavour is made of.
    pub fn is_in(types: &Types, topology: &Topology) -> bool {
        !roles::of_nodes(types, topology).is_empty()
            || roles::has_scaling_policy(types, &topology.template)
    }

    /// Whether it has no VDU, connection point, link or storage.
    pub fn is_empty(&self) -> bool {
        self.vdus.is_empty()
            && self.connection_points.is_empty()
            && self.links.is_empty()
            && self.storages.is_empty()
    }

    /// The VDU that this node is.
    pub fn vdu(&self, node: usize) -> Option<&Vdu> {
        Some(&self.vdus[self.vdus.binary_search_by_key(&node, |it| it.node).ok()?])
    }

    pub fn connection_point(&self, node: usize) -> Option<&ConnectionPoint> {
        let all = &self.connection_points;
        Some(&all[all.binary_search_by_key(&node, |it| it.node).ok()?])
    }

    pub fn link(&self, node: usize) -> Option<&Link> {
        Some(&self.links[self.links.binary_search_by_key(&node, |it| it.node).ok()?])
    }

    pub fn storage(&self, node: usize) -> Option<&Storage> {
        Some(&self.storages[self.storages.binary_search_by_key(&node, |it| it.node).ok()?])
    }

    /// The level at which it is instantiated unless another is asked for: the one that
    /// `default_level` names, or else the only one.
    pub fn level_by_default(&self) -> Option<&Level> {
        match self.default_level.as_ref().filter(|it| !it.is_absent()) {
            Some(named) => self.levels.get(named.value.as_deref()?),
            None => self.levels.iter().next().filter(|_| self.levels.len() == 1),
        }
    }

    fn read_network(&mut self, reader: &Reader, roles: &[Option<NodeRole>]) {
        if roles.is_empty() {
            return;
        }
        let mut external_names = network::external_names(reader.topology);
        for (node, role) in roles.iter().enumerate() {
            match *role {
                Some(NodeRole::ConnectionPoint(kind)) => {
                    let names = external_names.remove(&node).unwrap_or_default();
                    let point = ConnectionPoint::read(reader, roles, node, kind, names);
                    self.connection_points.push(point);
                }
                Some(NodeRole::Link) => self.links.push(Link::read(reader, node)),
                Some(NodeRole::Storage(kind)) => {
                    self.storages.push(Storage::read(reader, node, kind, false));
                }
                Some(NodeRole::PlainStorage(kind)) => {
                    self.storages.push(Storage::read(reader, node, kind, true));
                }
                _ => {}
            }
        }
    }

    fn read_vdus(&mut self, reader: &Reader, roles: &[Option<NodeRole>]) {
        let topology = reader.topology;
        let bound = self.connection_points.iter().filter_map(|it| Some(it.vdu?.node));
        let bound: rustc_hash::FxHashSet<_> = bound.collect();
        let is_on_link = |node| {
            network::connections(topology, node).any(|(name, to)| {
                roles[to.node] == Some(NodeRole::Link) && name.to_lowercase().contains("link")
            })
        };
        for (node, role) in roles.iter().enumerate().filter(|it| Some(it.0) != self.boundary) {
            let kind = match *role {
                Some(NodeRole::Vdu(kind)) => kind,
                Some(NodeRole::PlainCompute) => VduKind::Compute,
                None if bound.contains(&node) || is_on_link(node) => VduKind::Other,
                None => {
                    self.has_all_vdus &= reader.types[topology.nodes[node].ty].complete;
                    continue;
                }
                _ => continue,
            };
            let vdu = Vdu::read(reader, roles, node, kind);
            for used in &vdu.storage {
                if let Ok(at) = self.storages.binary_search_by_key(&used.node, |it| it.node) {
                    self.storages[at].vdus.push(node);
                }
            }
            self.vdus.push(vdu);
        }
    }

    fn read_images(&mut self, reader: &Reader, roles: &[Option<NodeRole>]) {
        let may_have = |node: &usize| {
            roles[*node] == Some(NodeRole::Container)
                || self.vdu(*node).is_some()
                || self.storage(*node).is_some()
        };
        let nodes = (0..roles.len()).filter(may_have);
        let images: Vec<_> = nodes.filter_map(|node| Image::read(reader, node)).collect();
        let of = |node: usize| images.binary_search_by_key(&node, |it| it.node).ok();
        self.storages.iter_mut().for_each(|it| it.image = of(it.node));
        for vdu in &mut self.vdus {
            let parts = vdu.storage.iter().map(|it| it.node);
            let mut parts = parts.chain(vdu.containers.iter().map(|it| it.node));
            vdu.image = of(vdu.node).or_else(|| parts.find_map(of));
        }
        self.images = images;
    }

    fn assign_tables(&mut self) {
        for (index, table) in self.tables.iter().enumerate() {
            for node in &table.targets {
                let points = &mut self.connection_points;
                if table.is_bitrate {
                    if let Ok(at) = self.links.binary_search_by_key(node, |it| it.node) {
                        self.links[at].tables.push(index);
                    }
                } else if let Ok(at) = self.vdus.binary_search_by_key(node, |it| it.node) {
                    self.vdus[at].tables.push(index);
                } else if let Ok(at) = points.binary_search_by_key(node, |it| it.node) {
                    points[at].tables.push(index);
                }
            }
        }
    }
}

/// One sum of amounts and of leaf bitrates for each step; none if the steps are all alike.
fn step_sums(
    reader: &Reader,
    aspects: &Keyed<Aspect>,
    table: &ScalingTable,
) -> Vec<[Option<u64>; 2]> {
    let aspect = table.aspect.value.as_deref().and_then(|it| aspects.get(it));
    let steps = aspect.and_then(|it| it.steps.value.as_deref()).unwrap_or_default();
    if steps.len() < 2 || !reader.admits(steps.len()) {
        return Vec::new();
    }
    let mut sums = [Some(0_u64); 2];
    let add = |step: &Field<String>| {
        let added = table.added_by(step);
        sums = [0, 1].map(|at| Some(sums[at]?.saturating_add(added[at]?)));
        sums
    };
    steps.iter().map(add).collect()
}
