//! The parts of one topology in the network view. Each node becomes some part, so none is lost.

use rustc_hash::{FxHashMap, FxHashSet};
use toscope_model::family::NodeFamily;
use toscope_model::nfv::{
    Connection, ConnectionPoint, ConnectionPointKind, Flavour, NetworkKind, network_kind,
};
use toscope_model::topology::{Relationship, Topology};
use toscope_model::types::Types;
use toscope_model::value::EvalBudget;

use crate::edge_family::EdgeFamily;
use crate::model::{Diagram, DiagramEdge, DiagramNode, Part, Resolution};
use crate::view::topology;

pub(super) struct Sheet<'a> {
    pub types: &'a Types,
    pub topology: &'a Topology,
    pub flavour: Flavour,
    /// Its first nodes are the topology's. Those with no host lie in the boundary, or on it.
    pub diagram: Diagram,
    /// For each name under which something can be reached from outside, its exit.
    pub exits: FxHashMap<String, usize>,
}

/// The names under which one node is exposed, by its own requirement that they are mapped to.
type Exposures<'a> = Vec<(&'a str, Vec<&'a str>)>;

impl<'a> Sheet<'a> {
    /// `is_open` says whether the substitute of a node is drawn inside it.
    pub fn new(
        types: &'a Types,
        budget: &EvalBudget,
        topology: &'a Topology,
        is_open: &dyn Fn(usize) -> bool,
    ) -> Self {
        let mut diagram = topology::diagram(types, budget, topology, true);
        diagram.nodes.truncate(topology.nodes.len());
        diagram.edges.clear();
        let flavour = Flavour::of(types, topology, budget);
        for (at, node) in diagram.nodes.iter_mut().enumerate() {
            // Whatever is external leaves its link unassigned.
            node.unassigned.clear();
            node.part = match () {
                _ if flavour.boundary == Some(at) => Part::Caption,
                _ if flavour.link(at).is_some() => Part::Bus,
                _ if flavour.connection_point(at).is_some() => Part::Port,
                _ if is_open(at) => Part::Boundary,
                _ => Part::Box,
            };
        }
        let mut sheet = Self { types, topology, flavour, diagram, exits: FxHashMap::default() };
        sheet.describe();
        sheet.add_chips();
        sheet.bind_ports();
        sheet.add_wires();
        sheet
    }

    fn describe(&mut self) {
        let (flavour, nodes) = (&self.flavour, &mut self.diagram.nodes);
        for vdu in &flavour.vdus {
            nodes[vdu.node].describe_vdu(vdu);
            vdu.containers.iter().for_each(|it| nodes[it.node].describe_container(it));
        }
        flavour.links.iter().for_each(|it| nodes[it.node].describe_link(it));
        flavour.storages.iter().for_each(|it| nodes[it.node].describe_storage(it));
    }

    /// Storage and containers go on each VDU that uses them, and hosted nodes on their machine.
    fn add_chips(&mut self) {
        let (flavour, nodes) = (&self.flavour, &mut self.diagram.nodes);
        let mut last_user = vec![None; nodes.len()];
        for vdu in &flavour.vdus {
            let parts = vdu.containers.iter().map(|it| it.node);
            for part in parts.chain(vdu.storage.iter().map(|it| it.node)) {
                if nodes[vdu.node].part != Part::Box
                    || last_user[part].replace(vdu.node) == Some(vdu.node)
                {
                    continue;
                }
                match nodes[part].part {
                    Part::Box => {
                        (nodes[part].part, nodes[part].host) = (Part::Chip, Some(vdu.node))
                    }
                    Part::Chip => {
                        nodes.push(DiagramNode { host: Some(vdu.node), ..nodes[part].clone() })
                    }
                    _ => {}
                }
            }
        }
        let is_machine = |node: usize| flavour.vdu(node).is_some();
        let next = |node: usize| self.topology.host_of(node).filter(|_| !is_machine(node));
        for (node, machine) in ends(self.topology.nodes.len(), next).into_iter().enumerate() {
            let are_boxes = [node, machine].iter().all(|&it| nodes[it].part == Part::Box);
            if node != machine && is_machine(machine) && are_boxes {
                (nodes[node].part, nodes[node].host) = (Part::Chip, Some(machine));
            }
        }
    }

    /// A subport goes on the machine of its trunk.
    fn bind_ports(&mut self) {
        let (flavour, topology) = (&self.flavour, self.topology);
        let trunk = |node: usize| {
            let port = flavour.connection_point(node)?;
            let is_trunk = |it: &&Relationship| {
                topology.assignment(it).name.to_lowercase().contains("binding")
            };
            let all = topology.relationships_of(node).iter().filter(is_trunk);
            let mut all = all.filter_map(|it| it.target.node());
            all.find(|&it| flavour.connection_point(it).is_some()).filter(|_| port.vdu.is_none())
        };
        let outermost = ends(topology.nodes.len(), trunk);
        for port in &flavour.connection_points {
            let bound = flavour.connection_point(outermost[port.node]).and_then(|it| it.vdu);
            let host =
                bound.map(|it| it.node).filter(|&it| self.diagram.nodes[it].part == Part::Box);
            let targets = port.targets.iter().map(|it| it.node).chain(trunk(port.node));
            let mut targets: Vec<_> =
                targets.map(|it| topology.nodes[it].name().as_str()).collect();
            targets.dedup();
            let node = &mut self.diagram.nodes[port.node];
            (node.host, node.family) = (host, NodeFamily::ConnectionPoint);
            if port.kind == ConnectionPointKind::Subport || trunk(port.node).is_some() {
                node.part = Part::Subport;
            }
            let vdu = port.vdu.filter(|_| host.is_none()).map(|it| topology.nodes[it.node].name());
            node.facts = vdu.map(|it| format!("on {}", it.as_str())).into_iter().collect();
            if !targets.is_empty() {
                let word = match port.kind {
                    _ if node.part == Part::Subport => "in",
                    ConnectionPointKind::Vip => "VIP of",
                    _ => "for",
                };
                node.facts.push(format!("{word} {}", targets.join(", ")));
            }
        }
    }

    fn add_wires(&mut self) {
        let mut exposures = exposures(self.topology);
        // SDC also maps the requirements that are met inside. Only NFV's ports may be on both sides.
        let is_nfv = network_kind(self.types, self.topology) == Some(NetworkKind::Nfv);
        for at in 0..self.topology.nodes.len() {
            let mut exposures = exposures.remove(&at).unwrap_or_default();
            if !is_nfv && !exposures.is_empty() {
                let all = self
                    .topology
                    .relationships_of(at)
                    .iter()
                    .filter(|it| it.target.node().is_some());
                let met: FxHashSet<_> =
                    all.map(|it| self.topology.assignment(it).name.as_str()).collect();
                exposures.retain(|(requirement, _)| !met.contains(requirement));
            }
            if let Some(port) = self.flavour.connection_point(at).cloned() {
                self.wire_port(&port, exposures.into_iter().flat_map(|it| it.1).collect());
            } else if matches!(self.diagram.nodes[at].part, Part::Box | Part::Boundary) {
                for link in self.flavour.vdu(at).map(|it| it.links.clone()).unwrap_or_default() {
                    self.add_link(at, link);
                }
                let of_links = exposures.into_iter().filter(|it| is_link(it.0));
                of_links.for_each(|(requirement, names)| self.expose(at, requirement, &names));
            }
        }
    }

    fn wire_port(&mut self, port: &ConnectionPoint, names: Vec<&str>) {
        port.link.inspect(|&link| self.add_link(port.node, link));
        if names.is_empty() && port.kind != ConnectionPointKind::External {
            return;
        }
        let node = &mut self.diagram.nodes[port.node];
        if node.host.is_some() {
            return self.expose(port.node, "", &names);
        }
        node.part = Part::External;
        if names != [&node.name] && !names.is_empty() {
            node.facts.insert(0, format!("as {}", names.join(", ")));
        }
        self.exits.extend(names.into_iter().map(|name| (name.into(), port.node)));
    }

    fn add_link(&mut self, source: usize, link: Connection) {
        let relationship = &self.topology.relationships[link.relationship];
        let label = self.topology.assignment(relationship).name.as_str();
        self.diagram.edges.push(DiagramEdge {
            relationships: vec![self.topology.path_of(relationship)],
            type_name: self.topology.relationship_type_name(self.types, relationship).into(),
            resolution: if relationship.matched {
                Resolution::Matched
            } else {
                Resolution::Explicit
            },
            ..DiagramEdge::plain(source, link.node, EdgeFamily::Link, label)
        });
    }

    fn expose(&mut self, source: usize, requirement: &str, names: &[&str]) {
        let exit = self.diagram.nodes.len();
        let name = if names.is_empty() { "external".into() } else { names.join(", ") };
        self.diagram.nodes.push(self.diagram.nodes[source].exposure(name));
        self.diagram.edges.push(DiagramEdge::plain(source, exit, EdgeFamily::Link, requirement));
        self.exits.extend(names.iter().map(|&name| (name.into(), exit)));
    }
}

impl DiagramNode {
    /// The exit through which it is reached under `name`.
    pub(super) fn exposure(&self, name: String) -> Self {
        Self {
            id: self.id.clone(),
            name,
            subtitle: format!("exposes {}", self.name),
            family: NodeFamily::ConnectionPoint,
            part: Part::Exposure,
            within: self.within.clone(),
            parent_file: self.parent_file.clone(),
            ..Self::default()
        }
    }
}

fn is_link(requirement: &str) -> bool {
    requirement.to_lowercase().contains("link")
}

/// By node. ONAP's SDC maps every requirement and capability of every node, so of those only the
/// ones count that lead to a network.
fn exposures(topology: &Topology) -> FxHashMap<usize, Exposures<'_>> {
    let mut all = FxHashMap::<usize, Exposures>::default();
    let Some(mappings) = &topology.template.substitution_mappings else { return all };
    let of_1_x = mappings.requirements.iter().chain(&mappings.capabilities);
    let of_1_x = of_1_x.filter_map(|it| Some((&it.name, it.path.first()?, it.path.get(1))));
    let of_2_0 = (mappings.targets.iter())
        .flat_map(|it| it.targets.iter().map(|(node, member)| (&it.name, node, member.as_ref())));
    let mut places = FxHashMap::default();
    for (name, node, member) in of_1_x.chain(of_2_0) {
        let member = member.map_or("", |it| it.as_str());
        let is_wanted = member.is_empty() || member == "forwarder" || is_link(member);
        if let Some(node) = topology.node_named(node).filter(|_| is_wanted) {
            let of_node = all.entry(node).or_default();
            let at = *places.entry((node, member)).or_insert(of_node.len());
            match of_node.get_mut(at) {
                Some((_, names)) => names.push(name.as_str()),
                None => of_node.push((member, vec![name.as_str()])),
            }
        }
    }
    all
}

/// For each node, the last that `next` leads to from it, or one of the cycle that it runs into.
fn ends(count: usize, next: impl Fn(usize) -> Option<usize>) -> Vec<usize> {
    let mut ends: Vec<_> = (0..count).collect();
    let mut is_seen = vec![false; count];
    for start in 0..count {
        let (mut way, mut at) = (Vec::new(), start);
        while !std::mem::replace(&mut is_seen[at], true)
            && let Some(onward) = next(at)
        {
            way.push(std::mem::replace(&mut at, onward));
        }
        let end = ends[at];
        way.into_iter().for_each(|node| ends[node] = end);
    }
    ends
}
