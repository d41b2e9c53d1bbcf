//! Display names: Winery's and RADON's `displayName`, and its like.

use rustc_hash::FxHashMap;
use toscope_model::topology::Topology;
use toscope_model::types::{Types, short_name};
use toscope_yaml::Node;

use super::metadata::{body, entry};
use crate::model::DiagramNode;

const KEYS: [&str; 4] = ["displayName", "display_name", "display-name", "title"];

pub(in crate::view) fn display_name(body: &Node) -> Option<&str> {
    entry(body, &KEYS)
}

/// Of a library, only the types of nodes are looked at, so that its size costs nothing.
pub(in crate::view) fn has_display_names(types: &Types, topologies: &[&Topology]) -> bool {
    let nodes = topologies.iter().flat_map(|it| &it.nodes);
    let of_nodes = nodes.flat_map(|it| {
        [body(types, it.name()), types[it.ty].definition.as_ref().map(|ty| &ty.body)]
    });
    let own = types.graph().entry().template.types.iter().map(|it| &it.body);
    own.chain(of_nodes.flatten()).any(|it| display_name(it).is_some())
}

/// `nodes` are those of `topology`. No two of them come to look alike.
pub(in crate::view) fn name_nodes(types: &Types, topology: &Topology, nodes: &mut [DiagramNode]) {
    let wishes = topology.nodes.iter().enumerate().filter_map(|(at, node)| {
        let wish = display_name(body(types, node.name())?)?;
        // Winery names each new node after its type, which the box says anyway.
        let says_more = wish != short_name(node.type_name(types)) && wish != node.name().as_str();
        says_more.then_some((at, wish))
    });
    let wishes: Vec<_> = wishes.collect();
    let mut counts = FxHashMap::<_, usize>::default();
    wishes.iter().for_each(|(_, wish)| *counts.entry(*wish).or_default() += 1);
    for (at, wish) in wishes {
        let node = &mut nodes[at];
        node.display_name = match counts[wish] == 1 && topology.node_named(wish).is_none() {
            true => Some(wish.into()),
            false if node.name.starts_with(wish) => None,
            false => Some(format!("{wish} ({})", node.name)),
        };
    }
}
