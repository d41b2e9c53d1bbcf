//! What a template offers to the menus of a view: its workflows and its relationship types.

use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;
use serde::{Deserialize, Serialize};
use toscope_check::Analysis;
use toscope_model::types::short_name;

use super::appearance::has_display_names;
use super::network::has_network;
use super::routes::routes;

/// What there is to choose from.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Views {
    pub workflows: Vec<String>,
    pub relationships: Vec<RelationshipCount>,
    pub has_hosts: bool,
    /// Whether the network view has anything to show.
    pub has_network: bool,
    pub has_mappings: bool,
    /// Whether a node, or a type that is not built in, has one.
    pub has_display_names: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct RelationshipCount {
    /// Empty for relationships without a type.
    pub type_name: String,
    pub short_name: String,
    pub count: usize,
    /// Whether nesting shows all of them.
    pub all_are_hosting: bool,
}

pub fn views(analysis: &Analysis) -> Views {
    let topology = &analysis.topology;
    let mut counts = IndexMap::<_, _, FxBuildHasher>::default();
    let drawn: Vec<_> = routes(analysis).into_iter().map(|route| route.to.topology).collect();
    let all =
        drawn.iter().flat_map(|&it| it.relationships.iter().enumerate().map(move |one| (it, one)));
    for (topology, (at, relationship)) in all {
        let type_name = topology.relationship_type_name(&analysis.types, relationship);
        let entry = counts.entry(type_name).or_insert_with(|| RelationshipCount {
            type_name: type_name.into(),
            short_name: short_name(type_name).into(),
            count: 0,
            all_are_hosting: true,
        });
        entry.count += 1;
        entry.all_are_hosting &= topology.nodes[relationship.source].hosting == Some(at);
    }
    Views {
        workflows: topology.template.workflows.iter().map(|it| it.name.as_str().into()).collect(),
        relationships: counts.into_values().collect(),
        has_hosts: drawn.len() > 1 || topology.nodes.iter().any(|node| node.hosting.is_some()),
        has_network: has_network(analysis, analysis.entry_topology()),
        has_mappings: drawn.iter().any(|it| it.template.substitution_mappings.is_some()),
        has_display_names: has_display_names(&analysis.types, &drawn),
    }
}
