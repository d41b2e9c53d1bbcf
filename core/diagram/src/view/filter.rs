//! Takes out of a topology's diagram what is filtered, out of focus or inside a collapsed host.

use rustc_hash::{FxHashMap, FxHashSet};
use toscope_base::sort::LeanSort;

use crate::bundled::is_clearly_dense;
use crate::change::{absorb, status};
use crate::edge_family::EdgeFamily;
use crate::model::{Diagram, DiagramEdge, DiagramNode, Resolution};
use crate::options::{Bundling, Collapse, ViewOptions};

/// More nodes than this start collapsed, or than the next in a bundled picture.
pub(super) const LARGE: usize = 300;
const LARGE_BUNDLED: usize = 2000;
/// Substitutes within substitutes start open, level by level, while there are no more nodes than this.
pub(super) const READABLE: usize = 60;

impl Diagram {
    pub(super) fn filtered(mut self, options: &ViewOptions) -> Self {
        self.edges
            .retain(|it| it.relationships.is_empty() || !options.hidden.contains(&it.type_name));
        let is_hidden = self.hidden_by(&options.hidden_nodes);
        self.edges.retain(|edge| !is_hidden[edge.source] && !is_hidden[edge.target]);
        let mut is_kept = self.in_focus(options.focus.as_deref());
        is_kept.iter_mut().zip(is_hidden).for_each(|(is_kept, is_hidden)| *is_kept &= !is_hidden);
        let boxes = self.boxes(options, &is_kept);
        for (node, shown) in boxes.iter().enumerate() {
            if let Some(host) = shown.filter(|&host| host != node)
                && let Some(id) = self.nodes[node].id.clone()
            {
                let change = self.nodes[node].change.take();
                absorb(&mut self.nodes[host].change, change.as_deref());
                let key = self.nodes[node].key().into_owned();
                self.nodes[host].hidden_nodes.push(key);
                self.nodes[host].hidden_ids.extend(id.file().is_some().then_some(id));
            }
        }
        self.merge_edges(&boxes);
        Self { bundling: Some(options.bundling), ..self.keep_only(&boxes) }
    }

    /// Whether each node has one of `keys`, or lies inside one that has.
    fn hidden_by(&self, keys: &[String]) -> Vec<bool> {
        if keys.is_empty() {
            return vec![false; self.nodes.len()];
        }
        let keys: FxHashSet<_> = keys.iter().map(String::as_str).collect();
        let is_named =
            |node: &DiagramNode| node.placeholder_for.is_none() && keys.contains(&*node.key());
        let mut known: Vec<_> = self.nodes.iter().map(|it| is_named(it).then_some(true)).collect();
        for start in 0..self.nodes.len() {
            let ancestry = std::iter::successors(Some(start), |&node| self.nodes[node].host);
            let pending: Vec<_> = ancestry.take_while(|&node| known[node].is_none()).collect();
            for node in pending.into_iter().rev() {
                known[node] = self.nodes[node].host.map_or(Some(false), |host| known[host]);
            }
        }
        known.into_iter().map(|it| it == Some(true)).collect()
    }

    /// Which nodes stay. A placeholder stays only with its edge.
    fn in_focus(&self, focus: Option<&str>) -> Vec<bool> {
        let is_template = |node: usize| self.nodes[node].placeholder_for.is_none();
        let all = 0..self.nodes.len();
        let centre = focus.and_then(|focus| {
            let templates = || all.clone().filter(|&it| is_template(it));
            let by_key = templates().find(|&it| self.nodes[it].key() == focus);
            by_key.or_else(|| templates().find(|&it| self.nodes[it].name == focus))
        });
        let mut is_kept: Vec<_> = all.map(|node| centre.is_none() && is_template(node)).collect();
        let Some(centre) = centre else {
            self.edges.iter().for_each(|edge| is_kept[edge.target] = true);
            return is_kept;
        };
        // Its substitute is a part of it.
        let DiagramNode { within, name, .. } = &self.nodes[centre];
        let inside = [&within[..], std::slice::from_ref(name)].concat();
        let is_part = |node: usize| node == centre || self.nodes[node].within.starts_with(&inside);
        let edges = self.edges.iter().filter(|edge| is_part(edge.source) || is_part(edge.target));
        let hosted = (0..self.nodes.len()).filter(|&node| {
            is_template(node) && (self.nodes[node].host == Some(centre) || is_part(node))
        });
        for node in edges.flat_map(|edge| [edge.source, edge.target]).chain(hosted).chain([centre])
        {
            let mut next = Some(node);
            while let Some(node) = next.filter(|&node| !is_kept[node]) {
                is_kept[node] = true;
                next = self.nodes[node].host;
            }
        }
        is_kept
    }

    /// For each node that stays, the box that shows it: its own, or its outermost collapsed host.
    fn boxes(&self, options: &ViewOptions, is_kept: &[bool]) -> Vec<Option<usize>> {
        let (by_default, levels) = match options.collapse {
            Collapse::WhenLarge => self.collapsed_by_size(options, is_kept),
            Collapse::Always => (true, usize::MAX),
            Collapse::Never => (false, usize::MAX),
        };
        let chosen: FxHashMap<_, _> =
            options.hosts.iter().map(|(name, it)| (&**name, *it)).collect();
        let is_collapsed = |node: usize| {
            let node = &self.nodes[node];
            let is_deep = node.substitute.is_some() && node.within.len() >= levels;
            chosen
                .get(&*node.key())
                .copied()
                .unwrap_or(by_default && node.host.is_none() || is_deep)
        };
        let mut boxes = vec![None; self.nodes.len()];
        for start in (0..self.nodes.len()).filter(|&node| is_kept[node]) {
            let ancestry = std::iter::successors(Some(start), |&node| self.nodes[node].host);
            let pending: Vec<_> = ancestry.take_while(|&node| boxes[node].is_none()).collect();
            for node in pending.into_iter().rev() {
                let outer = self.nodes[node].host.and_then(|host| boxes[host]);
                boxes[node] = outer.filter(|&outer| is_collapsed(outer)).or(Some(node));
            }
        }
        boxes
    }

    /// Whether the outermost hosts start collapsed, and how many levels of substitutes start open.
    fn collapsed_by_size(&self, options: &ViewOptions, is_kept: &[bool]) -> (bool, usize) {
        let down_to = |level: usize| {
            let nodes = self.nodes.iter().zip(is_kept);
            nodes
                .filter(|(node, is_kept)| {
                    **is_kept && node.terminal.is_none() && node.within.len() <= level
                })
                .count()
        };
        let deepest = self.nodes.iter().map(|node| node.within.len()).max().unwrap_or_default();
        let levels = (2..=deepest).take_while(|&level| down_to(level) <= READABLE).last();
        // Its hosts fold with the zoom, which moves nothing.
        let is_bundled = || match options.bundling {
            Bundling::WhenDense => options.focus.is_none() && is_clearly_dense(self),
            bundling => bundling == Bundling::Always,
        };
        let count = down_to(1);
        (count > LARGE && (count > LARGE_BUNDLED || !is_bundled()), levels.unwrap_or(1))
    }

    /// Moves edges to the boxes that show their ends. Where a collapsed host is at either end,
    /// all that run the same way become one.
    fn merge_edges(&mut self, boxes: &[Option<usize>]) {
        let mut merged: Vec<DiagramEdge> = Vec::with_capacity(self.edges.len());
        let mut between = FxHashMap::default();
        for edge in std::mem::take(&mut self.edges) {
            let (Some(source), Some(target)) = (boxes[edge.source], boxes[edge.target]) else {
                continue;
            };
            if source == target && (edge.source, edge.target) != (source, target) {
                absorb(&mut self.nodes[source].change, edge.change.as_deref());
                continue;
            }
            let is_merging =
                [source, target].iter().any(|&end| !self.nodes[end].hidden_nodes.is_empty());
            let layer = edge.relationships.is_empty().then_some(edge.family);
            let index = match is_merging {
                true => *between
                    .entry((source, target, edge.is_reversed, layer, status(&edge.change)))
                    .or_insert(merged.len()),
                false => merged.len(),
            };
            match merged.get_mut(index) {
                Some(first) => first.merge(edge),
                None => merged.push(DiagramEdge { source, target, ..edge }),
            }
        }
        for edge in merged.iter_mut().filter(|edge| edge.relationships.len() > 1) {
            edge.label = match edge.relationships.len() {
                count if edge.label.is_empty() => format!("{count} relationships"),
                count => format!("{count} × {}", edge.label),
            };
        }
        self.edges = merged;
    }

    fn keep_only(mut self, boxes: &[Option<usize>]) -> Self {
        let mut index = vec![0; self.nodes.len()];
        let mut kept = Vec::new();
        for (at, node) in self.nodes.into_iter().enumerate().filter(|it| boxes[it.0] == Some(it.0))
        {
            index[at] = kept.len();
            kept.push(node);
        }
        kept.iter_mut().for_each(|node| node.host = node.host.map(|host| index[host]));
        for edge in &mut self.edges {
            (edge.source, edge.target) = (index[edge.source], index[edge.target]);
        }
        for overlay in &mut self.overlays {
            let shown = overlay.members.iter().filter_map(|&member| boxes[member]);
            overlay.members = shown.map(|member| index[member]).collect();
            overlay.members.lean_sort();
            overlay.members.dedup();
        }
        Self { nodes: kept, ..self }
    }
}

impl DiagramEdge {
    /// Keeps only what the two agree on.
    fn merge(&mut self, other: DiagramEdge) {
        if self.label != other.label {
            self.label.clear();
        }
        if self.type_name != other.type_name {
            self.type_name.clear();
        }
        if self.family != other.family {
            self.family = EdgeFamily::Other;
        }
        if self.resolution != other.resolution {
            self.resolution = Resolution::Explicit;
        }
        self.is_conditional &= other.is_conditional;
        if let Some((mark, other)) = self.change.as_mut().zip(other.change) {
            mark.own.extend(other.own);
        }
        self.relationships.extend(other.relationships);
    }
}
