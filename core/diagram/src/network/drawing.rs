//! Turns the plans of a network diagram into the nodes and the edges of a scene.

use toscope_base::ItemPath;
use toscope_layout::bus::{Bar, PlacedDevice, PlacedExit, PlacedPin};
use toscope_layout::{Point, Rect, route};

use super::figures::{self, Drawn};
use super::plan::{Parts, Plan, PlannedDevice, PlannedPin};
use super::texts::{BOX_HEADER, CHIP_PITCH};
use crate::figure::{Figure, Hue, Label, Style, Symbol};
use crate::model::{Diagram, Part};
use crate::scene::{NodeShape, Scene, SceneEdge, SceneNode, SceneOverlay, SceneText};
use crate::switch::TopologyTab;

/// How far a wire stays from the centre of a socket or an exit.
const SYMBOL_RADIUS: f64 = 6.0;
/// The switch of a wider boundary stays this near to its name.
const MAX_HEADER: f64 = 2400.0;

pub(crate) fn scene(diagram: &Diagram) -> Scene {
    let parts = Parts::new(diagram);
    let plan = parts.plan(None, diagram.aspect);
    let mut buses = 0..;
    // Where changes are shown, colour is theirs alone.
    let has_changes = diagram.nodes.iter().any(|it| it.change.is_some())
        || diagram.edges.iter().any(|it| it.change.is_some());
    let hues = diagram.nodes.iter().map(|node| match node.part {
        Part::Bus if has_changes => Hue::Neutral,
        Part::Bus => Hue::Link(buses.next().unwrap_or_default()),
        Part::External | Part::Exposure => Hue::External,
        _ => Hue::Neutral,
    });
    let mut drawing = Drawing {
        parts: &parts,
        hues: hues.collect(),
        index_in_scene: vec![0; diagram.nodes.len()],
        nodes: Vec::with_capacity(diagram.nodes.len()),
        edges: Vec::with_capacity(diagram.edges.len()),
    };
    drawing.add_plan(&plan, Point::new(Scene::MARGIN, Scene::MARGIN), &|_| false);
    let overlays = diagram.overlays.iter().enumerate().map(|(number, overlay)| {
        let members = overlay.members.iter().map(|&it| drawing.index_in_scene[it]);
        SceneOverlay::new(overlay, number, members.collect())
    });
    Scene {
        view: diagram.view.clone(),
        width: plan.placement.size.width + 2.0 * Scene::MARGIN,
        height: plan.placement.size.height + 2.0 * Scene::MARGIN,
        overlays: overlays.collect(),
        nodes: drawing.nodes,
        edges: drawing.edges,
        images: diagram.images.clone(),
        ..Scene::default()
    }
}

struct Drawing<'a> {
    parts: &'a Parts<'a>,
    /// These two are by node of the diagram.
    hues: Vec<Hue>,
    index_in_scene: Vec<usize>,
    nodes: Vec<SceneNode>,
    edges: Vec<SceneEdge>,
}

impl Drawing<'_> {
    /// `goes_on` says whether a wire leaves an exit on the outside.
    fn add_plan(&mut self, plan: &Plan, origin: Point, goes_on: &dyn Fn(usize) -> bool) {
        let (placement, parts) = (&plan.placement, self.parts);
        for (device, placed) in plan.devices.iter().zip(&placement.devices) {
            self.add_device(device, placed, origin);
        }
        let first_bar = self.nodes.len();
        let mut bars = vec![0; plan.buses.len()];
        placement.bars.iter().for_each(|bar| bars[bar.bus] += 1);
        for &bar in &placement.bars {
            let (node, bar) = (plan.buses[bar.bus], Bar { start: bar.start.moved(origin), ..bar });
            self.add_node(
                node,
                self.hues[node],
                figures::bus(&parts.texts[node], bar, bars[bar.bus] > 1),
            );
        }
        for (at, bar) in placement.bars.iter().enumerate().rev() {
            self.index_in_scene[plan.buses[bar.bus]] = first_bar + at;
        }
        for (at, (&(node, edge), placed)) in plan.exits.iter().zip(&placement.exits).enumerate() {
            let moved = PlacedExit { at: placed.at.moved(origin), ..placed.clone() };
            let part = parts.diagram.nodes[node].part;
            self.add_node(
                node,
                Hue::External,
                figures::exit(part, &parts.texts[node], &moved, goes_on(at)),
            );
            if let Some((edge, bar)) = edge.zip(placed.bar) {
                self.add_wire(edge, &placed.route, origin, first_bar + bar, None);
            }
        }
        for (device, placed) in plan.devices.iter().zip(&placement.devices) {
            for (pin, placed) in device.pins.iter().zip(&placed.pins) {
                let mut port = parts.requirement(pin).map(|label| {
                    figures::port(Part::Box, Symbol::Socket, &moved(placed, origin), label, "")
                });
                for (&edge, wire) in pin.to_buses.iter().zip(&placed.wires) {
                    self.add_wire(edge, &wire.route, origin, first_bar + wire.bar, port.take());
                }
                if let Some(edge) = pin.to_exit {
                    let exit = self.index_in_scene[parts.diagram.edges[edge].target];
                    let route = &placement.exits[parts.target_rank(edge)].route;
                    self.add_wire(edge, route, origin, exit, port);
                }
            }
        }
    }

    fn add_device(&mut self, device: &PlannedDevice, placed: &PlacedDevice, origin: Point) {
        let (node, parts) = (device.node, self.parts);
        let (texts, frame) = (&parts.texts[node], placed.frame.moved(origin));
        if let Some(inside) = &device.inside {
            let caption = parts.on(Some(node), |part| part == Part::Caption).next();
            self.add_node(node, Hue::Neutral, figures::boundary(texts, frame, caption.is_some()));
            caption.inspect(|&at| self.add_node(at, Hue::Neutral, figures::caption(texts, frame)));
            let goes_on = |exit: usize| is_wired(&device.pins[exit]);
            return self.add_plan(inside, frame.corner(), &goes_on);
        }
        if parts.diagram.nodes[node].part == Part::Box {
            let body = placed.body.moved(origin);
            self.add_node(node, Hue::Neutral, figures::card(texts, frame, body));
            for (row, at) in parts.on(Some(node), |part| part == Part::Chip).enumerate() {
                let top = body.y + BOX_HEADER + CHIP_PITCH * row as f64;
                self.add_node(at, Hue::Neutral, figures::chip(&parts.texts[at], frame, top));
            }
        }
        for (pin, placed) in device.pins.iter().zip(&placed.pins) {
            let (part, texts) = (parts.diagram.nodes[pin.node].part, &parts.texts[pin.node]);
            let symbol = match part {
                Part::Box => continue,
                Part::Subport => Symbol::SubSocket,
                _ if is_wired(pin) => Symbol::Socket,
                _ => Symbol::EmptySocket,
            };
            let edge = pin.to_buses.first().or(pin.to_exit.as_ref());
            let hue = edge.map_or(Hue::Neutral, |&it| self.hues[parts.diagram.edges[it].target]);
            let note = if pin.node == node { &texts.notes[0] } else { "" };
            self.add_node(
                pin.node,
                hue,
                figures::port(part, symbol, &moved(placed, origin), &texts.name, note),
            );
        }
    }

    fn add_node(&mut self, at: usize, hue: Hue, Drawn { figure, frame, tile }: Drawn) {
        let node = &self.parts.diagram.nodes[at];
        let host = node.host.map(|host| self.index_in_scene[host]);
        let text = |label: Option<&Label>| SceneText {
            text: label.map(|it| it.text.clone()).unwrap_or_default(),
            at: label.map_or(frame.corner(), |it| Point::new(it.bounds().x, it.at.y)),
        };
        let mut notes = figure.labels.iter().skip(1).filter(|it| it.style == Style::Note);
        let before_switch =
            (frame.width - TopologyTab::room(&node.topologies) - 12.0).min(MAX_HEADER);
        let drawn = SceneNode {
            name: self.name_of(at).into(),
            shape: match node.part {
                Part::Box => NodeShape::Box,
                Part::Boundary => NodeShape::Boundary,
                Part::Chip | Part::Caption => NodeShape::Chip,
                Part::Bus => NodeShape::Bus,
                Part::Port | Part::Subport | Part::External | Part::Exposure => NodeShape::Port,
            },
            host,
            topologies: node.topologies.iter().map(|tab| tab.after(before_switch)).collect(),
            depth: host.map_or(0, |host| self.nodes[host].depth + 1),
            is_host: node.part == Part::Boundary,
            is_multiple: node
                .multiplicity
                .as_deref()
                .is_some_and(|it| !matches!(it, "0" | "1" | "0–1")),
            ..SceneNode::new(node, frame, tile, text(figure.labels.first()), text(notes.next()))
        };
        self.index_in_scene[at] = self.nodes.len();
        self.nodes.push(SceneNode { figure: Some(Box::new(Figure { hue, ..figure })), ..drawn });
    }

    /// An exposure goes by the name of the node that it selects.
    fn name_of(&self, at: usize) -> &str {
        let node = &self.parts.diagram.nodes[at];
        node.id.as_ref().and_then(ItemPath::as_node).unwrap_or(&node.name)
    }

    /// `target` is an index into the scene. `port` is that of a box which is wired without one.
    fn add_wire(
        &mut self,
        at: usize,
        route: &[Point],
        origin: Point,
        target: usize,
        port: Option<Drawn>,
    ) {
        let diagram = self.parts.diagram;
        let edge = &diagram.edges[at];
        let mut points: Vec<_> = route.iter().map(|it| it.moved(origin)).collect();
        let [start, next, ..] = points[..] else { return };
        points[0] = route::toward(start, next, SYMBOL_RADIUS);
        let [.., before, ref mut tip] = points[..] else { return };
        let (mut figure, port_frame) =
            port.map(|it| (it.figure, Some(it.frame))).unwrap_or_default();
        figure.part = diagram.nodes[edge.target].part;
        figure.hue = self.hues[edge.target];
        match figure.part {
            Part::Bus => figure.symbols.push(Symbol::Tap.around(*tip)),
            _ => *tip = route::toward(*tip, before, 3.0),
        }
        let source = edge.relationships.first().and_then(ItemPath::enclosing_node);
        let source = source.unwrap_or(self.name_of(edge.source));
        let label = figure.labels.first().map(|it| it.text.clone()).unwrap_or_default();
        let label_box =
            port_frame.unwrap_or(Rect::at(route::label_on(&points, Default::default(), 0.5)));
        let area = points.iter().copied().map(Rect::at).fold(label_box, Rect::union);
        self.edges.push(SceneEdge {
            ends: (self.index_in_scene[edge.source], Some(target)),
            path: route::line(&points),
            points,
            bounds: area.grown(SceneEdge::REACH),
            label_box,
            label: SceneText { text: label, at: label_box.center() },
            figure: Some(Box::new(figure)),
            is_of_parent: diagram.nodes[edge.source].parent_file.is_some(),
            ..SceneEdge::new(edge, source, &diagram.nodes[edge.target].name)
        });
    }
}

fn is_wired(pin: &PlannedPin) -> bool {
    !pin.to_buses.is_empty() || pin.to_exit.is_some()
}

fn moved(pin: &PlacedPin, by: Point) -> PlacedPin {
    PlacedPin { at: pin.at.moved(by), side: pin.side, wires: Vec::new() }
}
