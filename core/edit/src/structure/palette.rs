//! Lists the node types that can be added.

use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};
use toscope_base::TypeKind;
use toscope_base::sort::LeanSort;
use toscope_check::Analysis;
use toscope_model::family::{NodeFamily, family};
use toscope_model::types::short_name;
use toscope_model::value::EvalBudget;

use super::dry_run::DryRun;
use super::lookup::named;
use super::naming::NameCase;
use super::read_only::why_read_only;
use super::required_properties::{self, RequiredProperty};
use super::type_names::writable_type_names;
use crate::refusal::Refusal;

/// A node type in the scope of the entry file.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct PaletteItem {
    /// As the file would write it.
    pub type_name: String,
    pub short_name: String,
    /// Its own, or else that of its nearest ancestor with one, a root type aside.
    pub description: Option<String>,
    pub family: NodeFamily,
    built_in: bool,
    /// Free, and in the style of the file's other names.
    pub suggested_name: String,
    pub required_properties: Vec<RequiredProperty>,
    /// Whether it has a requirement for a host.
    pub takes_host: bool,
    /// Whether the node that was asked about could host it.
    pub fits_host: bool,
}

/// The project's own and imported types, then the built-in ones, each by name.
pub fn palette(analysis: &Analysis, host: Option<&str>) -> Result<Vec<PaletteItem>, Refusal> {
    why_read_only(analysis).map_or(Ok(()), Err)?;
    let (types, topology) = (&analysis.types, &analysis.topology);
    let host = host.map(|name| named(topology, name)).transpose()?;
    let type_names = writable_type_names(analysis, TypeKind::Node);
    let budget = &EvalBudget::default();
    let (dry_run, case) = (DryRun::of_types(analysis, &type_names), NameCase::of(topology));
    let mut items = Vec::new();
    for (node, (ty, type_name)) in (topology.nodes.len()..).zip(type_names) {
        let hosting = || dry_run.topology.relationships_of(node).iter().filter(|it| it.hosts);
        let ancestors =
            types.ancestors(ty).take(32).filter(|&it| it == ty || types[it].parent.is_some());
        let mut descriptions =
            ancestors.filter_map(|it| types[it].definition.as_ref()?.description.as_deref());
        let family = family(types, ty, &type_name);
        // A blueprint lets any node be in any other, but these seldom are.
        let is_contained = topology.dialect.blueprint
            && !matches!(family, NodeFamily::Compute | NodeFamily::Network | NodeFamily::Storage);
        items.push(PaletteItem {
            short_name: short_name(types[ty].name()).into(),
            description: descriptions.next().map(|it| it.trim().into()),
            family,
            built_in: types[ty].built_in && !types.is_stand_in(ty),
            suggested_name: case.name_for(topology, types[ty].name()),
            required_properties: required_properties::of_node(types, ty),
            takes_host: topology.dialect.blueprint || hosting().next().is_some(),
            fits_host: host.is_some_and(|host| {
                is_contained || hosting().any(|it| dry_run.check_target(budget, it, host).is_ok())
            }),
            type_name,
        });
    }
    disambiguate(&mut items);
    items.lean_sort_by_cached_key(|it| (it.built_in, it.short_name.to_lowercase()));
    Ok(items)
}

/// Gives more of their names to those whose short names are the same.
fn disambiguate(items: &mut [PaletteItem]) {
    let mut counts = FxHashMap::<String, usize>::default();
    items.iter().for_each(|item| *counts.entry(item.short_name.clone()).or_default() += 1);
    for item in items.iter_mut().filter(|item| counts[&item.short_name] > 1) {
        let name = &item.type_name;
        let unqualified = name.strip_prefix("tosca.nodes.").or(name.strip_prefix("tosca:"));
        let unqualified = unqualified.or(name.strip_prefix("cloudify.nodes."));
        item.short_name = unqualified.unwrap_or(name).into();
    }
}
