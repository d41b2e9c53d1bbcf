//! Finds what a view shows by its name, its type or the value of a property.

use std::cell::RefCell;

use serde::{Deserialize, Serialize};
use toscope_base::sort::LeanSort;
use toscope_base::{ItemKind, ItemPath};
use toscope_check::Analysis;
use toscope_model::family::NodeFamily;
use toscope_model::topology::{Entity, InputValues, Scope, TopologyResolver};
use toscope_model::value::{EvalBudget, Evaluator, is_secret};
use toscope_syntax::grammar::{Assignment, Call};
use toscope_yaml::Node;

use super::build::diagram_within;
use crate::icon;
use crate::model::DiagramOverlay;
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
    /// Its type, or the property that matched.
    pub detail: String,
    pub family: NodeFamily,
    /// Those that must be open for it to be seen, the innermost first.
    pub hosts: Vec<String>,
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

/// Whatever is collapsed or out of focus is found too. Case does not matter.
pub fn find(analysis: &Analysis, view: Option<&View>, text: &str) -> SearchResults {
    let needle = text.trim().to_lowercase();
    if needle.is_empty() {
        return SearchResults::default();
    }
    let options = ViewOptions { view: view.cloned(), flat: true, ..ViewOptions::default() };
    let budget = &EvalBudget::default();
    let diagram = diagram_within(analysis, budget, &options);
    let evaluator = &RefCell::new(Evaluator::new(&analysis.types, budget));
    let boxes = diagram
        .nodes
        .into_iter()
        .filter_map(|node| Some((node.id?, node.name, node.type_name, node.subtitle, node.family)));
    let overlays =
        diagram.overlays.into_iter().map(|DiagramOverlay { id, name, type_name, .. }| {
            let is_group = id.kind() == Some(ItemKind::Group);
            let family = if is_group { NodeFamily::Group } else { NodeFamily::Policy };
            (id, name, type_name, icon::title(family).to_owned(), family)
        });
    let matches = |text: &str| text.to_lowercase().contains(&needle);
    let mut ranked = Vec::new();
    for (id, name, type_name, subtitle, family) in boxes.chain(overlays) {
        let lower = name.to_lowercase();
        let (rank, detail) = match lower.find(&needle) {
            Some(0) if lower == needle => (MatchRank::Name, subtitle),
            Some(0) => (MatchRank::StartOfName, subtitle),
            Some(_) => (MatchRank::InName, subtitle),
            None if matches(&type_name) => (MatchRank::InType, type_name),
            None if matches(&subtitle) => (MatchRank::InType, subtitle),
            None => {
                match node_of(analysis, &id)
                    .and_then(|node| property_with(analysis, evaluator, node, &matches))
                {
                    Some(property) => (MatchRank::InValue, property),
                    None => continue,
                }
            }
        };
        ranked.push((rank, SearchMatch { id, name, detail, family, hosts: Vec::new() }));
    }
    ranked.lean_sort_by(|a, b| a.0.cmp(&b.0));
    let total = ranked.len();
    let found = ranked.into_iter().take(MAX_MATCHES);
    let found =
        found.map(|(_, found)| SearchMatch { hosts: hosts_of(analysis, &found.id), ..found });
    SearchResults { matches: found.collect(), total }
}

fn node_of(analysis: &Analysis, id: &ItemPath) -> Option<usize> {
    analysis.topology.node_named(id.as_node()?)
}

/// Of a very deep one, the outermost, which are those that can be collapsed.
fn hosts_of(analysis: &Analysis, id: &ItemPath) -> Vec<String> {
    let ancestry =
        std::iter::successors(node_of(analysis, id), |&it| analysis.topology.host_of(it));
    let hosts: Vec<_> = ancestry.skip(1).collect();
    let outermost = &hosts[hosts.len().saturating_sub(64)..];
    outermost.iter().map(|&host| analysis.topology.nodes[host].name().as_str().into()).collect()
}

/// Such as `port: 5432`, for the first assignment of the node or a capability that `matches`.
fn property_with(
    analysis: &Analysis,
    evaluator: &RefCell<Evaluator>,
    node: usize,
    matches: &dyn Fn(&str) -> bool,
) -> Option<String> {
    let template = &analysis.topology.nodes[node].template;
    let of_capabilities = template.capabilities.iter().flat_map(|it| &it.properties);
    let mut assignments = template.properties.iter().chain(of_capabilities);
    assignments.find_map(|Assignment { name, value }| {
        scalar_with(name, value, matches).or_else(|| {
            let (result, is_overridden) =
                call_result(analysis, &mut evaluator.borrow_mut(), node, value)?;
            let line = format!("{}: {result}", name.as_str());
            (!is_secret(name) && matches(&line))
                .then(|| line + if is_overridden { " (tried)" } else { "" })
        })
    })
}

/// With whether it needs a given value. `None` if it needs a secret.
fn call_result(
    analysis: &Analysis,
    evaluator: &mut Evaluator,
    node: usize,
    value: &Node,
) -> Option<(String, bool)> {
    Call::of(value, analysis.types.graph().dialect_at(value))?;
    let (types, this) = (&analysis.types, Some(Entity::Node(node)));
    let scope = Scope { types, topology: Some(&analysis.topology), this };
    let at = TopologyResolver { scope, inputs: InputValues::GivenOrDefault };
    let result = evaluator.value(&at, None, value).scalar_text()?;
    let is_overridden = analysis.topology.depends_on_bound_input(evaluator);
    (!analysis.topology.depends_on_secret_input(types, evaluator))
        .then_some((result, is_overridden))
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
