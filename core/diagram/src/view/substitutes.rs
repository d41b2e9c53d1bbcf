//! Draws the substitute of each node inside it, and so on down.

use std::borrow::Cow;

use rustc_hash::FxHashMap;
use toscope_base::{ItemPath, limits};
use toscope_check::{Analysis, NamedTopology};
use toscope_model::topology::{Relationship, Topology};
use toscope_model::value::EvalBudget;
use toscope_yaml::Name;

use super::terminals::{Site, add_exposures, add_values};
use super::topology;
use crate::model::{Diagram, DiagramEdge, DiagramOverlay};
use crate::options::ViewOptions;
use crate::switch::Choice;

/// The topologies that a picture shows: the outermost, and then level by level a copy of a
/// substitute for each node that has one.
pub(crate) struct Expansion<'a> {
    pub instances: Vec<Instance<'a>>,
}

/// A topology in one place of a picture.
pub(crate) struct Instance<'a> {
    pub named: NamedTopology<'a>,
    /// With the values that its node passes on.
    pub topology: Cow<'a, Topology>,
    /// The instance and the node there that it stands in for.
    pub outer: Option<(usize, usize)>,
    /// The names of that node and of those around it, the outermost first.
    pub within: Vec<String>,
    /// By node.
    pub substituted: FxHashMap<usize, Substituted<'a>>,
}

pub(crate) struct Substituted<'a> {
    pub choice: Choice<'a>,
    /// `None` past a limit.
    pub instance: Option<usize>,
}

impl<'a> Expansion<'a> {
    pub fn of(analysis: &'a Analysis, budget: &EvalBudget, options: &ViewOptions) -> Self {
        let named = outermost(analysis, options);
        let (topology, within, substituted) =
            (Cow::Borrowed(named.topology), Vec::new(), FxHashMap::default());
        let mut this = Self {
            instances: vec![Instance { named, topology, outer: None, within, substituted }],
        };
        let (mut at, mut room) = (0, limits::SUBSTITUTED_PARTS);
        while at < this.instances.len() && analysis.topologies().nth(1).is_some() {
            for node in 0..this.instances[at].topology.nodes.len() {
                this.expand(analysis, budget, options, (at, node), &mut room);
            }
            at += 1;
        }
        this
    }

    fn expand(
        &mut self,
        analysis: &'a Analysis,
        budget: &EvalBudget,
        options: &ViewOptions,
        (at, node): (usize, usize),
        room: &mut usize,
    ) {
        let outer = &self.instances[at];
        let of = NamedTopology { topology: &outer.topology, ..outer.named };
        let Some(choice) = options.chosen_substitute(analysis, of, node) else { return };
        let named = choice.shown;
        let mut around =
            std::iter::successors(Some(outer), |it| Some(&self.instances[it.outer?.0]));
        if around.any(|it| it.named.name == named.name) {
            return;
        }
        let left = room.checked_sub(weight(named.topology));
        let left = left.filter(|_| outer.within.len() < limits::SUBSTITUTION_DEPTH);
        let inner = left.map(|left| {
            *room = left;
            let name = outer.topology.nodes[node].name().as_str().into();
            Instance {
                named,
                topology: named.topology.in_place_of(
                    &analysis.types,
                    budget,
                    &outer.topology,
                    node,
                ),
                outer: Some((at, node)),
                within: outer.within.iter().cloned().chain([name]).collect(),
                substituted: FxHashMap::default(),
            }
        });
        let instance = inner.is_some().then_some(self.instances.len());
        self.instances.extend(inner);
        self.instances[at].substituted.insert(node, Substituted { choice, instance });
    }

    /// The instances and the nodes at which a relationship of the instance `at` starts and ends, once
    /// the mappings of its requirement and of its capability have been followed inwards.
    pub fn ends(
        &self,
        at: usize,
        relationship: &Relationship,
    ) -> ((usize, usize), Option<(usize, usize)>) {
        let requirement = &self.instances[at].topology.assignment(relationship).name;
        let source =
            self.follow((at, relationship.source), Some(requirement), Topology::mapped_requirement);
        let capability = relationship.capability.as_ref().map(|it| &it.name);
        let target = relationship.target.node();
        (
            source,
            target.map(|node| self.follow((at, node), capability, Topology::mapped_capability)),
        )
    }

    fn follow<'s>(
        &'s self,
        mut place: (usize, usize),
        mut member: Option<&'s Name>,
        mapped: impl Fn(&'s Topology, &str) -> Option<(usize, Option<&'s Name>)>,
    ) -> (usize, usize) {
        while let Some(name) = member
            && let Some(inner) =
                self.instances[place.0].substituted.get(&place.1).and_then(|it| it.instance)
            && let Some((node, next)) = mapped(&self.instances[inner].topology, name)
        {
            (place, member) = ((inner, node), next);
        }
        place
    }
}

/// The topology that `options` ask for.
pub(crate) fn outermost<'a>(analysis: &'a Analysis, options: &ViewOptions) -> NamedTopology<'a> {
    let wanted = |file| analysis.topologies().find(|it| it.file == file);
    options.file.as_deref().and_then(wanted).unwrap_or(analysis.entry_topology())
}

/// What a copy of it costs.
fn weight(topology: &Topology) -> usize {
    let template = &topology.template;
    let overlays = template.groups.len() + template.policies.len();
    // SDC gives a template hundreds of inputs, which are never drawn.
    1 + topology.nodes.len() + topology.relationships.len() + overlays + template.inputs.len() / 50
}

/// The topology view, before anything is filtered or collapsed.
pub(super) fn diagram(analysis: &Analysis, budget: &EvalBudget, options: &ViewOptions) -> Diagram {
    let expansion = Expansion::of(analysis, budget, options);
    let mut parts = expansion.instances.iter().map(|instance| {
        let mut part = topology::diagram(&analysis.types, budget, &instance.topology, options.flat);
        for (&node, Substituted { choice, instance }) in &instance.substituted {
            let node = &mut part.nodes[node];
            (node.substitute, node.topologies) = (Some(choice.shown.file.into()), choice.tabs());
            node.is_past_limit = instance.is_none();
        }
        part
    });
    let mut whole = parts.next().unwrap_or_default();
    let (mut first_nodes, mut first_edges) = (vec![0], vec![0]);
    let mut overlays = FxHashMap::default();
    for (part, instance) in parts.zip(&expansion.instances[1..]) {
        let host = instance.outer.map(|(at, node)| first_nodes[at] + node);
        first_nodes.push(whole.nodes.len());
        first_edges.push(whole.edges.len());
        whole.insert(part, instance, host, &mut overlays);
    }
    first_edges.push(whole.edges.len());
    for (at, instance) in expansion.instances.iter().enumerate() {
        let edges = whole.edges[first_edges[at]..first_edges[at + 1]].iter_mut();
        for edge in edges.filter(|_| !instance.substituted.is_empty()) {
            if let Some(relationship) = instance.topology.relationship_at(&edge.relationships[0]) {
                let (source, target) = expansion.ends(at, relationship);
                let index = |(instance, node): (usize, usize)| first_nodes[instance] + node;
                edge.move_ends(index(source), target.map(index));
            }
        }
    }
    let mut room = limits::VALUE_ARROWS;
    for (Instance { topology, outer, within, .. }, &first) in
        expansion.instances.iter().zip(&first_nodes)
    {
        let host = outer.map(|(at, node)| first_nodes[at] + node);
        let site = Site { topology, first, host, within };
        if !options.hide_mappings {
            let outer = outer.map(|(at, node)| (&*expansion.instances[at].topology, node));
            add_exposures(&mut whole, &site, outer, budget);
        }
        if options.values {
            add_values(&mut whole, &site, &analysis.types, budget, &mut room);
        }
    }
    whole
}

impl Diagram {
    /// Puts `part` inside the node `host`. `overlays` has the index of each that is of a substitute.
    pub(super) fn insert(
        &mut self,
        part: Diagram,
        instance: &Instance,
        host: Option<usize>,
        overlays: &mut FxHashMap<ItemPath, usize>,
    ) {
        let first = self.nodes.len();
        let in_file = |id: ItemPath| id.in_file(instance.named.file);
        for mut node in part.nodes {
            (node.id, node.placeholder_for) =
                (node.id.map(in_file), node.placeholder_for.map(in_file));
            node.host = node.host.map(|it| first + it).or(host);
            node.within = instance.within.clone();
            self.nodes.push(node);
        }
        for mut edge in part.edges {
            edge.relationships = edge.relationships.into_iter().map(in_file).collect();
            (edge.source, edge.target) = (first + edge.source, first + edge.target);
            self.edges.push(edge);
        }
        let mut places = Vec::with_capacity(part.overlays.len());
        for overlay in &part.overlays {
            let id = in_file(overlay.id.clone());
            places.push(*overlays.entry(id.clone()).or_insert_with(|| {
                let (members, groups) = Default::default();
                self.overlays.push(DiagramOverlay { id, members, groups, ..overlay.clone() });
                self.overlays.len() - 1
            }));
        }
        for (overlay, &at) in part.overlays.iter().zip(&places) {
            self.overlays[at].members.extend(overlay.members.iter().map(|member| first + member));
            self.overlays[at].groups.extend(overlay.groups.iter().map(|&group| places[group]));
        }
    }
}

impl DiagramEdge {
    /// `None` leaves its tip where it is.
    fn move_ends(&mut self, start: usize, tip: Option<usize>) {
        let tip = tip.unwrap_or(self.ends().1);
        (self.source, self.target) = if self.is_reversed { (tip, start) } else { (start, tip) };
    }
}
