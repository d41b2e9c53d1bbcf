//! Finds what a view shows by its name or display name, its type, a value or a member.

use std::cell::RefCell;

use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};
use toscope_base::sort::LeanSort;
use toscope_base::{ItemKind, ItemPath};
use toscope_check::Analysis;
use toscope_model::family::NodeFamily;
use toscope_model::topology::{Entity, InputValues, Scope, Topology, TopologyResolver};
use toscope_model::types::Types;
use toscope_model::value::{EvalBudget, Evaluator, is_secret};
use toscope_syntax::grammar::{Assignment, Call};
use toscope_yaml::Node;

use super::build::{chosen_view, diagram_within};
use super::routes::routes;
use super::topology;
use crate::class::Row;
use crate::icon;
use crate::model::{Diagram, DiagramNode, DiagramOverlay, key};
use crate::options::{View, ViewOptions};

const MAX_MATCHES: usize = 1000;

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct SearchResults {
    /// The best first, and no more than 1,000.
    pub matches: Vec<SearchMatch>,
    pub total: usize,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct SearchMatch {
    pub id: ItemPath,
    pub name: String,
    /// Its display name or its type, or the property or the member that matched.
    pub detail: String,
    pub family: NodeFamily,
    /// The [key](crate::SceneNode::key) of its box. `None` if its topology stands in for no node.
    pub key: Option<String>,
    /// The keys of those that must be open for it to be seen, the innermost first.
    pub hosts: Vec<String>,
    /// The name of its topology, unless that is the entry file's.
    pub topology: Option<String>,
    /// What [`ViewOptions::substitutes`] must hold for it to be seen.
    pub substitutes: Vec<(ItemPath, String)>,
}

/// How well something matches, the best first.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum MatchRank {
    Name,
    StartOfName,
    InName,
    InType,
    InValue,
}

/// Whatever is collapsed or out of focus is found too, and so is all in the other topologies of the
/// package, drawn or not. Case does not matter.
pub fn find(analysis: &Analysis, view: Option<&View>, text: &str) -> SearchResults {
    let needle = text.trim().to_lowercase();
    if needle.is_empty() {
        return SearchResults::default();
    }
    let (types, budget) = (&analysis.types, &EvalBudget::default());
    let shown = chosen_view(analysis, analysis.entry_topology(), view);
    let shows_all = matches!(shown, View::Topology | View::Network);
    let searched = analysis.topologies().take(if shows_all { usize::MAX } else { 1 });
    let mut ranked = Vec::new();
    for (index, named) in searched.enumerate() {
        let options = ViewOptions { view: view.cloned(), ..ViewOptions::default() };
        let diagram = match shows_all {
            true => topology::diagram(types, budget, named.topology, true),
            false if shown == View::Types => super::types::searchable(analysis),
            false => diagram_within(analysis, budget, &options),
        };
        let found = matches_in(diagram, types, budget, named.topology, &needle);
        ranked.extend(found.into_iter().map(|(rank, found)| (rank, index, named, found)));
    }
    ranked.lean_sort_by(|a, b| a.0.cmp(&b.0));
    let total = ranked.len();
    let routes: FxHashMap<_, _> = routes(analysis).into_iter().map(|it| (it.to.name, it)).collect();
    let found = ranked.into_iter().take(MAX_MATCHES).map(|(_, index, named, mut found)| {
        if let Some(route) = routes.get(named.name) {
            found.key = Some(key(&route.within, &found.name).into());
            found.hosts = route.hosts_of(node_of(named.topology, &found.id));
            found.substitutes = route.choices.clone();
        }
        if index > 0 {
            (found.id, found.topology) = (found.id.in_file(named.file), Some(named.name.into()));
        }
        found
    });
    SearchResults { matches: found.collect(), total }
}

/// As if `topology` were the entry file's, and had no hosts.
fn matches_in(
    diagram: Diagram,
    types: &Types,
    budget: &EvalBudget,
    topology: &Topology,
    needle: &str,
) -> Vec<(MatchRank, SearchMatch)> {
    let evaluator = &RefCell::new(Evaluator::new(types, budget));
    let overlays =
        diagram.overlays.into_iter().map(|DiagramOverlay { id, name, type_name, .. }| {
            let is_group = id.kind() == Some(ItemKind::Group);
            let family = if is_group { NodeFamily::Group } else { NodeFamily::Policy };
            let subtitle = icon::title(family).to_owned();
            DiagramNode { id: Some(id), name, type_name, subtitle, family, ..Default::default() }
        });
    let matches = |text: &str| text.to_lowercase().contains(needle);
    let ranked = diagram.nodes.into_iter().chain(overlays).filter_map(|node| {
        let ranks = [&node.name, node.title()].into_iter().filter_map(|it| rank_of(it, needle));
        let by_name = ranks.min();
        let DiagramNode { id, name, display_name, type_name, subtitle, family, class, .. } = node;
        let id = id?;
        let (rank, detail) = match (by_name, class) {
            (Some(rank), Some(_)) => (rank, display_name.unwrap_or(type_name)),
            (Some(rank), None) => (rank, display_name.unwrap_or(subtitle)),
            _ if matches(&type_name) => (MatchRank::InType, type_name),
            _ if matches(&subtitle) => (MatchRank::InType, subtitle),
            (None, Some(class)) => {
                let rows = class.compartments.iter().flat_map(|it| &it.rows);
                (MatchRank::InValue, rows.map(Row::to_string).find(|it| matches(it))?)
            }
            (None, None) => {
                let node = node_of(topology, &id)?;
                (MatchRank::InValue, property_with(types, topology, evaluator, node, &matches)?)
            }
        };
        let (key, hosts, topology, substitutes) = Default::default();
        Some((rank, SearchMatch { id, name, detail, family, key, hosts, topology, substitutes }))
    });
    ranked.collect()
}

fn rank_of(name: &str, needle: &str) -> Option<MatchRank> {
    let lower = name.to_lowercase();
    Some(match lower.find(needle)? {
        0 if lower == needle => MatchRank::Name,
        0 => MatchRank::StartOfName,
        _ => MatchRank::InName,
    })
}

fn node_of(topology: &Topology, id: &ItemPath) -> Option<usize> {
    topology.node_named(id.as_node()?)
}

/// Such as `port: 5432`, for the first assignment of the node or a capability that `matches`.
fn property_with(
    types: &Types,
    topology: &Topology,
    evaluator: &RefCell<Evaluator>,
    node: usize,
    matches: &dyn Fn(&str) -> bool,
) -> Option<String> {
    let template = &topology.nodes[node].template;
    let of_capabilities = template.capabilities.iter().flat_map(|it| &it.properties);
    let mut assignments = template.properties.iter().chain(of_capabilities);
    assignments.find_map(|Assignment { name, value }| {
        scalar_with(name, value, matches).or_else(|| {
            let (result, is_overridden) =
                call_result(types, topology, &mut evaluator.borrow_mut(), node, value)?;
            let line = format!("{}: {result}", name.as_str());
            (!is_secret(name) && matches(&line))
                .then(|| line + if is_overridden { " (tried)" } else { "" })
        })
    })
}

/// With whether it needs a given value. `None` if it needs a secret.
fn call_result(
    types: &Types,
    topology: &Topology,
    evaluator: &mut Evaluator,
    node: usize,
    value: &Node,
) -> Option<(String, bool)> {
    Call::of(value, types.graph().dialect_at(value))?;
    let scope = Scope { types, topology: Some(topology), this: Some(Entity::Node(node)) };
    let at = TopologyResolver { scope, inputs: InputValues::GivenOrDefault };
    let result = evaluator.value(&at, None, value).scalar_text()?;
    let is_overridden = topology.depends_on_bound_input(evaluator);
    (!topology.reads_secret_input(types, &evaluator.trace)).then_some((result, is_overridden))
}

fn scalar_with(name: &str, value: &Node, matches: &dyn Fn(&str) -> bool) -> Option<String> {
    if is_secret(name) {
        return None;
    }
    if let Some(text) = value.text() {
        return Some(format!("{name}: {text}")).filter(|line| matches(line));
    }
    let items = value.items().into_iter().flatten().map(|item| (name, item));
    let entries = value.entries().into_iter().flatten();
    let entries = entries.map(|entry| (entry.key.text().unwrap_or(name), &entry.value));
    items.chain(entries).find_map(|(name, value)| scalar_with(name, value, matches))
}
