//! Has the inside of each boundary laid out, from the inside out.

use toscope_layout::Size;
use toscope_layout::bus::{Body, Bus, BusGraph, BusPlacement, Device, Pin, place};

use super::texts::{self, Texts};
use crate::figure::Style;
use crate::model::{Diagram, Part};

/// The shape of a boundary that has neighbours, as width for a height of 100.
const NESTED_ASPECT: u16 = 200;

/// A diagram, indexed.
pub(super) struct Parts<'a> {
    pub diagram: &'a Diagram,
    pub texts: Vec<Texts>,
    /// By edge.
    requirements: Vec<String>,
    /// What is on or in each node, and last what is outside all.
    hosted: Vec<Vec<usize>>,
    /// The edges that start at each node.
    outgoing: Vec<Vec<usize>>,
    /// For a bus or an exit, its index among those of its boundary.
    rank: Vec<usize>,
}

/// The inside of one boundary, or the canvas. Its lists are those of the placement.
pub(super) struct Plan {
    pub devices: Vec<PlannedDevice>,
    pub buses: Vec<usize>,
    /// Each with its edge to a bus.
    pub exits: Vec<(usize, Option<usize>)>,
    pub placement: BusPlacement,
}

pub(super) struct PlannedDevice {
    pub node: usize,
    pub pins: Vec<PlannedPin>,
    /// That of a boundary.
    pub inside: Option<Plan>,
}

pub(super) struct PlannedPin {
    /// A port, an exit of a boundary, or a box that is wired without a port.
    pub node: usize,
    /// These are edges.
    pub to_buses: Vec<usize>,
    pub to_exit: Option<usize>,
}

impl<'a> Parts<'a> {
    pub fn new(diagram: &'a Diagram) -> Self {
        let count = diagram.nodes.len();
        let mut hosted = vec![Vec::new(); count + 1];
        let (mut counts, mut rank) = (vec![[0; 2]; count + 1], vec![0; count]);
        for (at, node) in diagram.nodes.iter().enumerate() {
            let host = node.host.unwrap_or(count);
            hosted[host].push(at);
            if node.part == Part::Bus || node.part.is_exit() {
                let earlier = &mut counts[host][usize::from(node.part.is_exit())];
                rank[at] = std::mem::replace(earlier, *earlier + 1);
            }
        }
        let mut outgoing = vec![Vec::new(); count];
        diagram.edges.iter().enumerate().for_each(|(at, edge)| outgoing[edge.source].push(at));
        let (texts, requirements) =
            (texts::of_all(&diagram.nodes), texts::of_requirements(&diagram.edges));
        Self { diagram, texts, requirements, hosted, outgoing, rank }
    }

    /// The nodes of the wanted kinds that are on or in `host`.
    pub fn on(
        &self,
        host: Option<usize>,
        is_wanted: fn(Part) -> bool,
    ) -> impl Iterator<Item = usize> {
        let hosted = self.hosted[host.unwrap_or(self.diagram.nodes.len())].iter().copied();
        hosted.filter(move |&at| is_wanted(self.diagram.nodes[at].part))
    }

    /// It recurses as deep as substitutes are nested, which is capped.
    pub fn plan(&self, boundary: Option<usize>, aspect: Option<u16>) -> Plan {
        let is_device = |part: Part| matches!(part, Part::Box | Part::Boundary) || part.is_port();
        let is_alone = self.on(boundary, |part| part != Part::Caption).nth(1).is_none();
        let inner_aspect = if is_alone { aspect } else { Some(NESTED_ASPECT) };
        let devices = self.on(boundary, is_device).map(|at| self.device(at, inner_aspect));
        let devices: Vec<_> = devices.collect();
        let buses: Vec<_> = self.on(boundary, |part| part == Part::Bus).collect();
        let exits = self.on(boundary, Part::is_exit);
        let exits: Vec<_> = exits.map(|at| (at, self.edges(at, boundary).next())).collect();

        let width = |at: usize| self.texts[at].size.width;
        let mut graph = BusGraph {
            header: boundary.map(|at| self.texts[at].size),
            devices: devices.iter().map(|it| self.measured(it)).collect(),
            buses: buses.iter().map(|&at| Bus { label: width(at), exits: Vec::new() }).collect(),
            exits: exits.iter().map(|&(at, _)| width(at)).collect(),
            aspect,
        };
        for (exit, edge) in exits.iter().enumerate().filter_map(|(at, it)| Some((at, it.1?))) {
            graph.buses[self.target_rank(edge)].exits.push(exit);
        }
        Plan { devices, buses, exits, placement: place(&graph) }
    }

    fn device(&self, node: usize, aspect: Option<u16>) -> PlannedDevice {
        let boundary = self.diagram.nodes[node].host;
        let pin = |at: usize| self.pin(at, self.edges(at, boundary));
        let (pins, inside) = match self.diagram.nodes[node].part {
            Part::Boundary => (
                self.on(Some(node), Part::is_exit).map(pin).collect(),
                Some(self.plan(Some(node), aspect)),
            ),
            Part::Box => {
                let direct =
                    self.edges(node, boundary).map(|edge| self.pin(node, [edge].into_iter()));
                (self.on(Some(node), Part::is_port).map(pin).chain(direct).collect(), None)
            }
            _ => (vec![pin(node)], None),
        };
        PlannedDevice { node, pins, inside }
    }

    fn pin(&self, node: usize, edges: impl Iterator<Item = usize>) -> PlannedPin {
        let Diagram { nodes, edges: all, .. } = self.diagram;
        let (to_buses, to_exits): (Vec<_>, Vec<_>) =
            edges.partition(|&edge| nodes[all[edge].target].part == Part::Bus);
        PlannedPin { node, to_buses, to_exit: to_exits.first().copied() }
    }

    /// Those from `source` to a bus or an exit of `boundary`.
    fn edges(&self, source: usize, boundary: Option<usize>) -> impl Iterator<Item = usize> {
        let Diagram { nodes, edges, .. } = self.diagram;
        self.outgoing[source]
            .iter()
            .copied()
            .filter(move |&at| nodes[edges[at].target].host == boundary)
    }

    /// The index of its bus or its exit among those of their boundary.
    pub fn target_rank(&self, edge: usize) -> usize {
        self.rank[self.diagram.edges[edge].target]
    }

    fn measured(&self, device: &PlannedDevice) -> Device {
        let body = match &device.inside {
            Some(Plan { placement, .. }) => Body::Frame {
                size: placement.size,
                overhang: placement.overhang,
                pins: placement.exits.iter().map(|exit| (exit.side, exit.at)).collect(),
            },
            None => {
                let chips = self.on(Some(device.node), |part| part == Part::Chip);
                let below = |above: Size, chip: Size| Size {
                    width: above.width.max(chip.width),
                    height: above.height + chip.height,
                };
                let mut size =
                    chips.map(|at| self.texts[at].size).fold(self.texts[device.node].size, below);
                if device.pins.is_empty() && size.height > texts::BOX_HEADER {
                    size.height += 6.0;
                }
                Body::Card(size)
            }
        };
        let pins = device.pins.iter().map(|pin| Pin {
            label: match self.requirement(pin) {
                Some(label) => Style::Note.width(label),
                None => Style::Plain.width(&self.texts[pin.node].name),
            },
            buses: pin.to_buses.iter().map(|&edge| self.target_rank(edge)).collect(),
            exit: pin.to_exit.map(|edge| self.target_rank(edge)),
        });
        Device { body, pins: pins.collect() }
    }

    /// The label of a pin that is no node.
    pub fn requirement(&self, pin: &PlannedPin) -> Option<&str> {
        let edge = *pin.to_buses.first().or(pin.to_exit.as_ref())?;
        (self.diagram.nodes[pin.node].part == Part::Box).then(|| &*self.requirements[edge])
    }
}
