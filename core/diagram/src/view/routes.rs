//! The way from the entry file to each topology, through the nodes that have substitutes.

use rustc_hash::FxHashSet;
use toscope_base::{ItemPath, limits};
use toscope_check::{Analysis, NamedTopology};

use crate::model::key;

/// Of a very deep node, so many of the outermost hosts are kept, which are those that can be collapsed.
const MAX_HOSTS: usize = 64;

/// How to bring a topology into the picture.
pub(super) struct Route<'a> {
    pub to: NamedTopology<'a>,
    /// The substituted nodes on the way, the outermost first, each with the topology to choose.
    pub choices: Vec<(ItemPath, String)>,
    /// Their names.
    pub within: Vec<String>,
    /// The keys of the boxes around it, the innermost first.
    hosts: Vec<String>,
}

/// What [`ViewOptions::substitutes`](crate::ViewOptions::substitutes) must hold for the topology of
/// `file` to be drawn. `None` if it stands in for no node.
pub fn choices_for(analysis: &Analysis, file: &str) -> Option<Vec<(ItemPath, String)>> {
    routes(analysis).into_iter().find(|it| it.to.file == file).map(|it| it.choices)
}

/// The shortest to each topology that one leads to, and the entry file's first.
pub(super) fn routes(analysis: &Analysis) -> Vec<Route<'_>> {
    let to = analysis.entry_topology();
    let mut all = vec![Route { to, choices: Vec::new(), within: Vec::new(), hosts: Vec::new() }];
    let (mut seen, count) = (FxHashSet::from_iter([to.name]), analysis.topologies().count());
    let mut at = 0;
    while all.len() < count
        && let Some(route) = all.get(at).filter(|it| it.within.len() < limits::SUBSTITUTION_DEPTH)
    {
        let mut next = Vec::new();
        for node in 0..route.to.topology.nodes.len() {
            let candidates = analysis.substitutes(route.to.topology, node).candidates.into_iter();
            next.extend(
                candidates.filter(|it| seen.insert(it.name)).map(|to| route.through(node, to)),
            );
        }
        all.extend(next);
        at += 1;
    }
    all
}

impl<'a> Route<'a> {
    fn through(&self, node: usize, to: NamedTopology<'a>) -> Self {
        let template = &self.to.topology.nodes[node];
        let (name, id) = (template.name().as_str(), template.path());
        let id = if self.within.is_empty() { id } else { id.in_file(self.to.file) };
        let own = key(&self.within, name).into_owned();
        Self {
            to,
            choices: self.choices.iter().cloned().chain([(id, to.name.into())]).collect(),
            within: self.within.iter().cloned().chain([name.into()]).collect(),
            hosts: [own].into_iter().chain(self.hosts_of(Some(node))).collect(),
        }
    }

    /// The keys of the boxes around a node of its topology, or around all of that, the innermost first.
    pub fn hosts_of(&self, node: Option<usize>) -> Vec<String> {
        let topology = self.to.topology;
        let hosts: Vec<_> =
            std::iter::successors(node, |&it| topology.host_of(it)).skip(1).collect();
        let outermost = hosts[hosts.len().saturating_sub(MAX_HOSTS)..].iter();
        let keys =
            outermost.map(|&host| key(&self.within, topology.nodes[host].name()).into_owned());
        keys.chain(self.hosts.iter().cloned()).collect()
    }
}
