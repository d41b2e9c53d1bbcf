//! What an analysis keeps of the topologies of its files: each with its name and what it stands in for.

use rustc_hash::FxHashMap;
use toscope_model::topology::{Offer, Topology};
use toscope_model::types::Types;
use toscope_model::workspace::{Unit, location};

/// The entry file's comes first.
pub(crate) struct TopologyList {
    pub all: Vec<Listed>,
    /// Those whose mappings are for the type of this name, or for one derived from it.
    pub by_type: FxHashMap<String, Vec<usize>>,
    /// By the address of its template, which a copy with other values shares.
    pub by_template: FxHashMap<usize, usize>,
}

pub(crate) struct Listed {
    pub unit: usize,
    /// `None` for the entry file's, which the analysis holds.
    pub topology: Option<Topology>,
    pub name: String,
    pub path: String,
    pub offer: Option<Offer>,
}

impl TopologyList {
    pub fn new(types: &Types, entry: &Topology, others: Vec<(&Unit, Topology)>) -> Self {
        let graph = types.graph();
        let outer = graph.outer.and_then(|file| graph.unit(file));
        let root = match &graph.package {
            Some(package) => package.root.clone(),
            None => location::folder_of(outer.unwrap_or(graph.entry()).source.path()),
        };
        let others = others
            .into_iter()
            .filter(|(_, it)| !it.nodes.is_empty() || it.template.substitution_mappings.is_some());
        let units = [(graph.entry(), None)].into_iter().chain(others.map(|it| (it.0, Some(it.1))));
        let (mut by_type, mut by_template) =
            (FxHashMap::<_, Vec<_>>::default(), FxHashMap::default());
        let (mut all, mut counts) = (Vec::new(), FxHashMap::<_, usize>::default());
        for (unit, topology) in units {
            let file = location::normalize(unit.source.path());
            let is_remote = location::is_url(&file) && !location::is_url(&root);
            let path = if is_remote { file } else { location::relative(&root, &file) };
            let offer = topology.as_ref().unwrap_or(entry).offer(types);
            by_template.insert(address(topology.as_ref().unwrap_or(entry)), all.len());
            for name in offer.iter().flat_map(|it| &it.type_names) {
                by_type.entry(name.clone()).or_default().push(all.len());
            }
            let name = offer.as_ref().and_then(|it| it.flavour.clone()).unwrap_or(path.clone());
            *counts.entry(name.clone()).or_default() += 1;
            let unit = graph.index_of(unit.source.id()).unwrap_or_default();
            all.push(Listed { unit, topology, name, path, offer });
        }
        for listed in all.iter_mut().filter(|it| counts[&it.name] > 1) {
            listed.name = listed.path.clone();
        }
        Self { all, by_type, by_template }
    }
}

pub(crate) fn address(topology: &Topology) -> usize {
    std::sync::Arc::as_ptr(&topology.template).addr()
}
