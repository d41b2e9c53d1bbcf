//! The order in which nodes can be deployed.

use petgraph::algo::kosaraju_scc;

use super::Topology;

impl Topology {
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
}
