//! The layer of values: an arrow from each reader to the node or the input that it reads. It shows
//! names alone, and so no secret.

use indexmap::{IndexMap, IndexSet};
use rustc_hash::{FxBuildHasher, FxHashMap};
use toscope_model::topology::Topology;
use toscope_model::types::Types;
use toscope_model::value::EvalBudget;
use toscope_syntax::grammar::Mapping;

use super::readings::{Party, Reading, readings};
use super::site::Site;
use crate::edge_family::EdgeFamily;
use crate::model::{Diagram, DiagramEdge};
use crate::terminal::Terminal;
use crate::text::summary;

/// `room` is for how many more arrows the picture has room.
pub(in crate::view) fn add_values(
    diagram: &mut Diagram,
    site: &Site,
    types: &Types,
    budget: &EvalBudget,
    room: &mut usize,
) {
    let mut pairs = IndexMap::<_, IndexSet<_, FxBuildHasher>, FxBuildHasher>::default();
    for Reading { reader, into, holder, value } in readings(types, budget, site.topology) {
        pairs.entry((reader, holder)).or_default().insert((into, value));
    }
    diagram.left_out += pairs.len().saturating_sub(*room);
    pairs.truncate(*room);
    *room -= pairs.len();
    let (mut boxes, exposed) = (FxHashMap::default(), exposed(site.topology));
    for ((reader, holder), read) in pairs {
        let [source, target] = [reader, holder].map(|party| {
            let (terminal, name) = match party {
                Party::Node(node) => return site.first + node,
                Party::Input(name) => (Terminal::Input, name),
                Party::Output(name) => (Terminal::Output, name),
            };
            *boxes.entry(party).or_insert_with(|| {
                let added = site.add_terminal(diagram, terminal, name);
                if let Some((member, outside)) = exposed.get(&party) {
                    added.type_name = format!("Exposed as the {} {outside}", member.singular());
                    added.subtitle.insert_str(0, "exposed ");
                }
                diagram.nodes.len() - 1
            })
        });
        // The box at one end may say a name already.
        let names = read.iter().filter_map(|&(into, value)| match (reader, holder) {
            (Party::Output(_), Party::Input(_)) => None,
            (_, Party::Input(_)) => Some(into).filter(|it| *it != value),
            _ => Some(value),
        });
        let names = Vec::from_iter(names.collect::<IndexSet<_, FxBuildHasher>>());
        let details: Vec<_> =
            read.iter().map(|(into, value)| format!("{into} ← {value}")).collect();
        let edge = DiagramEdge::plain(source, target, EdgeFamily::Reading, &summary(&names));
        diagram.edges.push(edge.with_details(&details));
    }
}

/// The inputs and outputs that the substitution mappings tie to a property or an attribute.
fn exposed(topology: &Topology) -> FxHashMap<Party<'_>, (Terminal, &str)> {
    fn parameter(mapping: &Mapping) -> Option<(&str, &str)> {
        let name = match &mapping.path[..] {
            [only] => only.as_str(),
            _ => mapping.value.as_ref().filter(|_| !mapping.is_constant)?.text()?,
        };
        Some((name, mapping.name.as_str()))
    }
    let mut all = FxHashMap::default();
    let Some(mappings) = &topology.template.substitution_mappings else { return all };
    let sides = [
        (Terminal::Property, &mappings.properties, &mappings.inputs),
        (Terminal::Attribute, &mappings.attributes, &mappings.outputs),
    ];
    for (member, of_1_x, of_2_0) in sides {
        let of_2_0 = of_2_0.iter().map(|it| (it.parameter.as_str(), it.name.as_str()));
        for (name, outside) in of_1_x.iter().filter_map(parameter).chain(of_2_0) {
            let party = if member == Terminal::Property { Party::Input } else { Party::Output };
            all.insert(party(name), (member, outside));
        }
    }
    all
}
