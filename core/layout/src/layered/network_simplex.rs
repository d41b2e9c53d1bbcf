//! The network simplex method: integers that keep least distances, at the least weighted sum
//! of distances. It finds both the layers of nodes and their places along a layer.
//!
//! It keeps a spanning tree of constraints that have no slack. Each pivot moves a subtree the way
//! that lowers the cost, until another constraint stops it.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

/// `value[high] - value[low]` is at least `gap`, and costs `weight` for each unit.
#[derive(Clone, Copy)]
pub(super) struct Constraint {
    pub low: usize,
    pub high: usize,
    pub gap: i64,
    pub weight: i64,
}

/// So many subtrees are compared, and the one that saves the most moves next.
const SEARCH_SIZE: usize = 12;
const ROOT: usize = 0;

/// The constraints must connect all variables, and form no cycle. They hold for the result even
/// if the `work` runs out, which is counted in variables and constraints visited.
pub(super) fn solve(count: usize, constraints: &[Constraint], work: usize) -> Vec<i64> {
    let mut incident = vec![Vec::new(); count];
    for (index, constraint) in constraints.iter().enumerate() {
        incident[constraint.low].push(index);
        incident[constraint.high].push(index);
    }
    let mut tree = Tree {
        constraints,
        incident,
        values: vec![0; count],
        nodes: vec![TreeNode { parent: ROOT, tree_edge: usize::MAX, cut_value: 0, size: 1 }; count],
        is_in_tree: vec![false; constraints.len()],
        moving: Vec::new(),
        is_moving: vec![false; count],
        cursor: 0,
        work: 0,
    };
    tree.set_feasible_values();
    tree.build_tight_tree();
    while tree.work < work
        && let Some(top) = tree.leaving_candidate()
    {
        tree.pivot(top);
    }
    tree.values
}

impl Constraint {
    fn other(self, end: usize) -> usize {
        self.low + self.high - end
    }
}

#[derive(Clone, Copy)]
struct TreeNode {
    parent: usize,
    /// The constraint that ties it to its parent.
    tree_edge: usize,
    /// What is saved when its subtree goes up by one.
    cut_value: i64,
    size: i64,
}

struct Tree<'a> {
    constraints: &'a [Constraint],
    incident: Vec<Vec<usize>>,
    values: Vec<i64>,
    nodes: Vec<TreeNode>,
    is_in_tree: Vec<bool>,
    moving: Vec<usize>,
    is_moving: Vec<bool>,
    cursor: usize,
    work: usize,
}

impl Tree<'_> {
    fn slack(&self, index: usize) -> i64 {
        let Constraint { low, high, gap, .. } = self.constraints[index];
        self.values[high] - self.values[low] - gap
    }

    /// Gives each variable the least value, from 0, that those below it allow.
    fn set_feasible_values(&mut self) {
        let mut waiting = vec![0; self.values.len()];
        self.constraints.iter().for_each(|it| waiting[it.high] += 1);
        let mut ready: Vec<_> = (0..waiting.len()).filter(|&it| waiting[it] == 0).collect();
        while let Some(low) = ready.pop() {
            let incident = self.incident[low].iter().map(|&index| self.constraints[index]);
            for Constraint { high, gap, .. } in incident.filter(|it| it.low == low) {
                self.values[high] = self.values[high].max(self.values[low] + gap);
                waiting[high] -= 1;
                if waiting[high] == 0 {
                    ready.push(high);
                }
            }
        }
    }

    /// Builds the first tree, by moving all of it to the nearest variable again and again. The
    /// values in the tree are kept less the `offset` by which it has moved.
    fn build_tight_tree(&mut self) {
        let mut is_reached = vec![false; self.values.len()];
        let mut reached = Vec::with_capacity(self.values.len());
        // The constraints that lead up from the tree, and those that lead down.
        let mut frontier = [BinaryHeap::new(), BinaryHeap::new()];
        let (mut offset, mut newest) = (0, ROOT);
        loop {
            is_reached[newest] = true;
            reached.push(newest);
            self.values[newest] -= offset;
            for &index in &self.incident[newest] {
                let constraint = self.constraints[index];
                let other = constraint.other(newest);
                if !is_reached[other] {
                    let entry = Reverse((self.slack(index), -constraint.weight, index, other));
                    frontier[usize::from(constraint.high == newest)].push(entry);
                }
            }
            let nearest = [(0, 1), (1, -1)].into_iter().filter_map(|(side, sign)| {
                while is_reached[frontier[side].peek()?.0.3] {
                    frontier[side].pop();
                }
                let Reverse((slack, weight, index, other)) = *frontier[side].peek()?;
                Some((slack - sign * offset, weight, index, other, sign))
            });
            let Some((slack, _, tree_edge, other, sign)) = nearest.min() else { break };
            (offset, newest) = (offset + sign * slack, other);
            self.is_in_tree[tree_edge] = true;
            self.nodes[newest].parent = self.constraints[tree_edge].other(newest);
            self.nodes[newest].tree_edge = tree_edge;
        }
        for constraint in self.constraints {
            self.nodes[constraint.low].cut_value += constraint.weight;
            self.nodes[constraint.high].cut_value -= constraint.weight;
        }
        for &child in reached[1..].iter().rev() {
            let TreeNode { parent, cut_value, size, .. } = self.nodes[child];
            self.nodes[parent].cut_value += cut_value;
            self.nodes[parent].size += size;
        }
    }

    /// The top of a subtree that saves cost by moving away from its parent.
    fn leaving_candidate(&mut self) -> Option<usize> {
        let (mut best, mut found) = (None, 0);
        for _ in 0..self.nodes.len() {
            self.cursor = if self.cursor + 1 < self.nodes.len() { self.cursor + 1 } else { 0 };
            self.work += 1;
            let TreeNode { tree_edge, cut_value, .. } = self.nodes[self.cursor];
            let Some(edge) = self.constraints.get(tree_edge) else { continue };
            let gain = if edge.high == self.cursor { cut_value } else { -cut_value };
            if gain > 0 {
                best = best.max(Some((gain, self.cursor)));
                found += 1;
                if found == SEARCH_SIZE {
                    break;
                }
            }
        }
        best.map(|(_, top)| top)
    }

    /// Moves a subtree, or else the rest if that is smaller, and ties it to what stops it.
    fn pivot(&mut self, top: usize) {
        let TreeNode { tree_edge, cut_value, size, .. } = self.nodes[top];
        let moves_subtree = 2 * size <= self.nodes.len() as i64;
        let goes_up = (cut_value > 0) == moves_subtree;
        self.is_in_tree[tree_edge] = false;
        self.mark_moving(if moves_subtree { top } else { ROOT });

        let mut stop = (i64::MAX, tree_edge, top);
        for &variable in &self.moving {
            self.work += self.incident[variable].len();
            for &index in &self.incident[variable] {
                let constraint = self.constraints[index];
                let other = constraint.other(variable);
                if (constraint.low == variable) == goes_up && !self.is_moving[other] {
                    let inner = if moves_subtree { variable } else { other };
                    stop = stop.min((self.slack(index), index, inner));
                }
            }
        }
        let (slack, edge, inner) = stop;
        for variable in self.moving.drain(..) {
            self.values[variable] += if goes_up { slack } else { -slack };
            self.is_moving[variable] = false;
        }
        self.is_in_tree[edge] = true;
        self.reattach(top, inner, edge);
    }

    /// Marks all that the tree joins to a variable as moving.
    fn mark_moving(&mut self, first: usize) {
        self.moving.push(first);
        self.is_moving[first] = true;
        let mut next = 0;
        while let Some(&variable) = self.moving.get(next) {
            next += 1;
            for &index in self.incident[variable].iter().filter(|&&it| self.is_in_tree[it]) {
                let other = self.constraints[index].other(variable);
                if !std::mem::replace(&mut self.is_moving[other], true) {
                    self.moving.push(other);
                }
            }
        }
    }

    /// Takes the subtree below `top` off its parent, and hangs it from `edge` at its node `inner`.
    fn reattach(&mut self, top: usize, inner: usize, edge: usize) {
        let whole = self.nodes[top];
        let outer = self.constraints[edge].other(inner);
        for (mut ancestor, sign) in [(whole.parent, -1), (outer, 1)] {
            while ancestor != ROOT {
                let node = &mut self.nodes[ancestor];
                node.cut_value += sign * whole.cut_value;
                node.size += sign * whole.size;
                ancestor = node.parent;
                self.work += 1;
            }
        }
        // The way from `inner` up to `top` now leads down.
        let (mut at, mut new) = (inner, TreeNode { parent: outer, tree_edge: edge, ..whole });
        loop {
            let old = std::mem::replace(&mut self.nodes[at], new);
            if at == top {
                break;
            }
            let (cut_value, size) = (whole.cut_value - old.cut_value, whole.size - old.size);
            (at, new) =
                (old.parent, TreeNode { parent: at, tree_edge: old.tree_edge, cut_value, size });
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_group_moves_where_none_of_its_members_could_alone() {
        // 5 and 6 hang between the ends of a chain, and are drawn to its far end.
        let chain = (0..4).map(|low| (low, low + 1, 1));
        let constraints = chain.chain([(0, 5, 1), (5, 6, 9), (6, 4, 2)]);
        let constraints: Vec<_> = constraints
            .map(|(low, high, weight)| Constraint { low, high, gap: 1, weight })
            .collect();
        let values = solve(7, &constraints, 1_000);
        let from_first: Vec<_> = values.iter().map(|value| value - values[0]).collect();
        assert_eq!(from_first, [0, 1, 2, 3, 4, 2, 3]);
    }
}
