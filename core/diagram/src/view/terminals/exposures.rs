//! The members of the substituted type, each tied to the node that it is mapped to.

use indexmap::IndexMap;
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};
use toscope_model::topology::Topology;
use toscope_model::value::EvalBudget;
use toscope_syntax::grammar::{Mapping, SubstitutionMappings};
use toscope_yaml::Name;

use super::site::Site;
use crate::edge_family::EdgeFamily;
use crate::model::{Diagram, DiagramEdge};
use crate::terminal::Terminal;

/// Of one kind on one node, more than this are counted in one box. ONAP's SDC maps every member.
const LISTED: usize = 3;
const STEPS_PER_MAPPING: usize = 100;

/// The name outside, the node, and the name there.
type Exposure<'a> = (&'a Name, &'a Name, Option<&'a Name>);

/// `outer` has the node that the topology stands in for. A member that one of its relationships
/// uses is left out, since that arrow reaches inside.
pub(in crate::view) fn add_exposures(
    diagram: &mut Diagram,
    site: &Site,
    outer: Option<(&Topology, usize)>,
    budget: &EvalBudget,
) {
    let Some(mappings) = &site.topology.template.substitution_mappings else { return };
    let used = outer.map(|(topology, node)| used_members(topology, node)).unwrap_or_default();
    let mut by_node = IndexMap::<_, Vec<_>, FxBuildHasher>::default();
    let all = exposures(mappings).take_while(|_| budget.spend(STEPS_PER_MAPPING));
    for (terminal, (name, node, member)) in all {
        if let Some(node) = site.topology.node_named(node)
            && !used.contains(&(terminal, name.as_str()))
        {
            by_node.entry((terminal, node)).or_default().push((name.as_str(), member));
        }
    }
    let of_type = mappings.node_type.as_ref().map(|it| format!("Of {}", it.as_str()));
    let mut boxes = FxHashMap::default();
    for ((terminal, node), members) in by_node {
        let mut add = |name: &str, label: &str, details: &[&str]| {
            let at = *boxes.entry((terminal, name.to_owned())).or_insert(diagram.nodes.len());
            if at == diagram.nodes.len() {
                let added = site.add_terminal(diagram, terminal, name);
                added.type_name = of_type.clone().unwrap_or_default();
                if !details.is_empty() {
                    added.heading = Some(format!("{} {}", details.len(), terminal.plural()));
                    added.subtitle = "exposed".into();
                }
            }
            let (source, target) = match terminal {
                Terminal::Requirement => (site.first + node, at),
                _ => (at, site.first + node),
            };
            let edge = DiagramEdge::plain(source, target, EdgeFamily::Exposure, label);
            diagram.edges.push(edge.with_details(details));
        };
        if members.len() > LISTED {
            let names: Vec<_> = members.iter().map(|(name, _)| *name).collect();
            add(&format!("{}.*", site.topology.nodes[node].name().as_str()), "", &names);
            continue;
        }
        for (name, member) in members {
            add(name, member.map(Name::as_str).filter(|it| *it != name).unwrap_or_default(), &[]);
        }
    }
}

fn exposures(mappings: &SubstitutionMappings) -> impl Iterator<Item = (Terminal, Exposure<'_>)> {
    fn of_1_x(
        terminal: Terminal,
        all: &[Mapping],
    ) -> impl Iterator<Item = (Terminal, Exposure<'_>)> {
        // The one name of a property or an attribute is that of an input or an output.
        let least =
            if matches!(terminal, Terminal::Property | Terminal::Attribute) { 2 } else { 1 };
        let all = all.iter().filter(move |it| it.path.len() >= least);
        all.map(move |it| (terminal, (&it.name, &it.path[0], it.path[1..].last())))
    }
    let of_2_0 = mappings.targets.iter().flat_map(|it| {
        let targets = it.targets.iter();
        targets.map(|(node, member)| (Terminal::Requirement, (&it.name, node, member.as_ref())))
    });
    of_1_x(Terminal::Capability, &mappings.capabilities)
        .chain(of_1_x(Terminal::Requirement, &mappings.requirements))
        .chain(of_2_0)
        .chain(of_1_x(Terminal::Property, &mappings.properties))
        .chain(of_1_x(Terminal::Attribute, &mappings.attributes))
}

fn used_members(topology: &Topology, node: usize) -> FxHashSet<(Terminal, &str)> {
    let outgoing = topology.relationships_of(node).iter();
    let outgoing =
        outgoing.map(|it| (Terminal::Requirement, topology.assignment(it).name.as_str()));
    let incoming = topology.relationships_to(node).into_iter();
    let incoming = incoming.filter_map(|it| it.capability.as_ref());
    outgoing.chain(incoming.map(|it| (Terminal::Capability, it.name.as_str()))).collect()
}
