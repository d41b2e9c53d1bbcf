//! What depends on what: the order of deployment, and the cycles that stand in its way.

use std::fmt;

use petgraph::algo::tred::{dag_to_toposorted_adjacency_list, dag_transitive_reduction_closure};
use petgraph::algo::{kosaraju_scc, toposort};
use petgraph::graph::{DiGraph, NodeIndex};
use petgraph::visit::{Bfs, EdgeRef, IntoNeighbors, Reversed, Walker};
use rustc_hash::{FxHashMap, FxHashSet};
use serde::{Deserialize, Serialize};
use toscope_base::sort::LeanSort;

use super::Topology;

/// When a node can be deployed. Waves and cycles are counted from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum DeploymentStage {
    /// A wave needs only the waves before it.
    Wave(usize),
    /// Never in order: it is one of some nodes that need each other.
    Cycle(usize),
    /// Not before a cycle is resolved.
    Blocked,
}

impl fmt::Display for DeploymentStage {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Wave(index) => write!(out, "Wave {}", index + 1),
            Self::Cycle(index) => write!(out, "Cycle {}", index + 1),
            Self::Blocked => out.write_str("Blocked"),
        }
    }
}

impl Topology {
    /// The waves, then the cycles, then what waits for those, each with its nodes.
    pub fn stages(&self) -> Vec<(DeploymentStage, Vec<usize>)> {
        let mut stage_of = vec![DeploymentStage::Blocked; self.nodes.len()];
        let mut cycles = 0;
        // Components come after all those that they lead to.
        for component in kosaraju_scc(&self.graph) {
            let first = component[0];
            let last_needed = self.graph.neighbors(first).map(|it| stage_of[it.index()]).max();
            let stage = match last_needed {
                _ if component.len() > 1 || self.graph.contains_edge(first, first) => {
                    cycles += 1;
                    DeploymentStage::Cycle(cycles - 1)
                }
                None => DeploymentStage::Wave(0),
                Some(DeploymentStage::Wave(wave)) => DeploymentStage::Wave(wave + 1),
                Some(_) => DeploymentStage::Blocked,
            };
            component.iter().for_each(|node| stage_of[node.index()] = stage);
        }
        let mut nodes: Vec<_> = (0..self.nodes.len()).collect();
        nodes.lean_sort_by_key(|&node| stage_of[node]);
        let stages = nodes.chunk_by(|&a, &b| stage_of[a] == stage_of[b]);
        stages.map(|nodes| (stage_of[nodes[0]], nodes.to_vec())).collect()
    }

    /// Each wave needs only the waves before it. Nodes that need each other share a wave.
    pub fn waves(&self) -> Vec<Vec<usize>> {
        let mut wave_of = vec![None; self.nodes.len()];
        // Components come after all those that they lead to.
        for component in kosaraju_scc(&self.graph) {
            let needed = component.iter().flat_map(|&node| self.graph.neighbors(node));
            let wave = needed
                .filter_map(|node| wave_of[node.index()])
                .max()
                .map_or(0, |wave: usize| wave + 1);
            component.iter().for_each(|node| wave_of[node.index()] = Some(wave));
        }
        let mut waves = vec![Vec::new(); wave_of.iter().flatten().max().map_or(0, |last| last + 1)];
        for (node, wave) in wave_of.into_iter().flatten().enumerate() {
            waves[wave].push(node);
        }
        waves
    }

    /// For each node, those that it needs and does not need by way of another, in the file's order.
    /// `None` if some need each other. The memory that it takes may grow as the square of the nodes.
    pub fn direct_needs(&self) -> Option<Vec<Vec<usize>>> {
        let order = toposort(&self.graph, None).ok()?;
        let (sorted, rank) = dag_to_toposorted_adjacency_list::<_, u32>(&self.graph, &order);
        let (reduced, _) = dag_transitive_reduction_closure(&sorted);
        let needs = |&rank: &u32| {
            let needed = reduced.neighbors(rank).map(|it| order[it as usize].index());
            let mut needed: Vec<_> = needed.collect();
            needed.lean_sort();
            needed.dedup();
            needed
        };
        Some(rank.iter().map(needs).collect())
    }

    /// All nodes that need `node`, directly or through others, in the file's order.
    pub fn dependents(&self, node: usize) -> Vec<usize> {
        let graph = Reversed(&self.graph);
        let mut found: Vec<_> = Bfs::new(graph, NodeIndex::new(node))
            .iter(graph)
            .skip(1)
            .map(NodeIndex::index)
            .collect();
        found.lean_sort();
        found
    }

    /// For each group of nodes that need each other, the relationships of one cycle among them.
    pub fn dependency_cycles(&self) -> Vec<Vec<usize>> {
        cycles(&self.graph)
            .into_iter()
            .map(|cycle| cycle.into_iter().map(|(_, edge)| *edge).collect())
            .collect()
    }
}

/// For each group of vertices that lead to each other, a shortest way from its first vertex back
/// to it: each vertex with the weight of the edge that leaves it.
pub fn cycles<N, E>(graph: &DiGraph<N, E>) -> Vec<Vec<(NodeIndex, &E)>> {
    let round_trip = |component: Vec<NodeIndex>| {
        let start = *component.iter().min()?;
        if component.len() == 1 && !graph.contains_edge(start, start) {
            return None;
        }
        let inside: FxHashSet<_> = component.into_iter().collect();
        let (mut came_by, mut queue) =
            (FxHashMap::default(), std::collections::VecDeque::from([start]));
        while let Some(vertex) = queue.pop_front().filter(|_| !came_by.contains_key(&start)) {
            for edge in graph.edges(vertex).filter(|edge| inside.contains(&edge.target())) {
                came_by.entry(edge.target()).or_insert_with(|| {
                    queue.push_back(edge.target());
                    (vertex, edge.weight())
                });
            }
        }
        let back =
            |&(from, _): &(NodeIndex, &E)| came_by.get(&from).copied().filter(|_| from != start);
        let mut cycle: Vec<_> = std::iter::successors(came_by.get(&start).copied(), back).collect();
        cycle.reverse();
        Some(cycle)
    };
    kosaraju_scc(graph).into_iter().filter_map(round_trip).collect()
}
