//! Puts the sheet of each substitute into its node, and leads the wires of that node to its exits.

use rustc_hash::FxHashMap;
use toscope_check::Analysis;
use toscope_model::family::NodeFamily;
use toscope_model::nfv::network_kind;
use toscope_model::types::short_name;
use toscope_model::value::EvalBudget;

use super::presence::has_network;
use super::sheet::Sheet;
use crate::model::{Diagram, DiagramNode, Part, key};
use crate::options::{Collapse, ViewOptions};
use crate::view::filter::{LARGE, READABLE};
use crate::view::substitutes::{Expansion, Instance, Substituted, outermost};

/// Empty if the template has no network.
pub(crate) fn diagram(analysis: &Analysis, budget: &EvalBudget, options: &ViewOptions) -> Diagram {
    if !has_network(analysis, outermost(analysis, options)) {
        return Diagram::default();
    }
    let expansion = Expansion::of(analysis, budget, options);
    let is_collapsed = collapsed(&expansion, options);
    let mut whole = Diagram::default();
    // For each instance its first node, or else the box that hides it.
    let mut places: Vec<Result<usize, usize>> = Vec::new();
    let (mut exits, mut overlays) = (FxHashMap::default(), FxHashMap::default());
    for (at, instance) in expansion.instances.iter().enumerate() {
        let host = instance.outer.map(|(outer, node)| match places[outer] {
            Ok(first) if whole.nodes[first + node].part == Part::Boundary => Ok(first + node),
            Ok(first) => Err(first + node),
            hidden => hidden,
        });
        let host = match host.transpose() {
            Ok(host) => host,
            Err(shown) => {
                whole.nodes[shown].hide(instance);
                places.push(Err(shown));
                continue;
            }
        };
        let is_open = |node| {
            let inner = expansion.instances[at].substituted.get(&node).and_then(|it| it.instance);
            inner.is_some_and(|inner| !is_collapsed[inner])
        };
        let mut sheet = Sheet::new(&analysis.types, budget, &instance.topology, &is_open);
        sheet.note_substitutes(instance);
        let first = whole.nodes.len();
        places.push(Ok(first));
        let Some(host) = host else {
            sheet.add_boundary();
            whole = sheet.diagram;
            continue;
        };
        let boundary = &mut whole.nodes[host];
        if expansion.instances[0].topology.nodes.len() == 1 && boundary.within.is_empty() {
            boundary.heading = sheet.flavour.name.clone();
        }
        let own = sheet.flavour.boundary.map(|it| instance.topology.nodes[it].name().as_str());
        boundary.describe_boundary(&sheet.flavour, own);
        exits.extend(sheet.exits.into_iter().map(|(name, exit)| ((host, name), first + exit)));
        whole.insert(sheet.diagram, instance, Some(host), &mut overlays);
    }
    whole.start_wires_at_exits(exits);
    whole
}

/// For each instance, whether its node is to hide it.
fn collapsed(expansion: &Expansion, options: &ViewOptions) -> Vec<bool> {
    let instances = &expansion.instances;
    let count = instances.iter().map(|it| it.topology.nodes.len()).sum::<usize>();
    let chosen: FxHashMap<_, _> = options.hosts.iter().map(|(name, it)| (&**name, *it)).collect();
    let is_collapsed = |instance: &Instance| {
        let Some((name, around)) = instance.within.split_last() else { return false };
        let is_all_there_is = around.is_empty() && instances[0].substituted.len() == 1;
        let limit = if around.is_empty() { LARGE } else { READABLE };
        chosen.get(&*key(around, name)).copied().unwrap_or(match options.collapse {
            Collapse::WhenLarge => count > limit && !is_all_there_is,
            Collapse::Always => around.is_empty(),
            Collapse::Never => false,
        })
    };
    instances.iter().map(is_collapsed).collect()
}

impl Sheet<'_> {
    fn note_substitutes(&mut self, instance: &Instance) {
        for (&node, Substituted { choice, instance }) in &instance.substituted {
            let node = &mut self.diagram.nodes[node];
            (node.substitute, node.is_past_limit) =
                (Some(choice.shown.file.into()), instance.is_none());
            if node.part == Part::Boundary {
                node.topologies = choice.tabs();
            }
        }
    }

    /// Around the outermost topology, if that is a whole of some kind.
    fn add_boundary(&mut self) {
        let (topology, nodes) = (self.topology, &mut self.diagram.nodes);
        let mapped =
            topology.template.substitution_mappings.as_ref().and_then(|it| it.node_type.as_deref());
        let is_whole = mapped.is_some() && network_kind(self.types, topology).is_some();
        let at = match self.flavour.boundary {
            Some(at) => at,
            None if is_whole || nodes.iter().any(|it| it.part.is_exit()) => {
                nodes.push(DiagramNode {
                    name: mapped.map_or("Topology", short_name).into(),
                    type_name: mapped.unwrap_or_default().into(),
                    family: NodeFamily::Vnf,
                    ..DiagramNode::default()
                });
                nodes.len() - 1
            }
            None => return,
        };
        nodes.iter_mut().for_each(|node| node.host = node.host.or(Some(at)));
        let boundary = &mut nodes[at];
        (boundary.part, boundary.host) = (Part::Boundary, None);
        boundary.heading = self.flavour.name.clone();
        boundary.describe_boundary(&self.flavour, None);
    }
}

impl DiagramNode {
    fn hide(&mut self, instance: &Instance) {
        for node in &instance.topology.nodes {
            self.hidden_nodes.push(key(&instance.within, node.name()).into_owned());
            self.hidden_ids.push(node.path().in_file(instance.named.file));
        }
    }
}

impl Diagram {
    /// A boundary gets an exit for each requirement that its substitute does not map.
    fn start_wires_at_exits(&mut self, mut exits: FxHashMap<(usize, String), usize>) {
        let Self { nodes, edges, .. } = self;
        for edge in edges.iter_mut() {
            let host = edge.source;
            if nodes[host].part == Part::Boundary {
                edge.source = *exits.entry((host, edge.label.clone())).or_insert_with(|| {
                    nodes.push(DiagramNode {
                        host: Some(host),
                        ..nodes[host].exposure(edge.label.clone())
                    });
                    nodes.len() - 1
                });
            }
        }
    }
}
