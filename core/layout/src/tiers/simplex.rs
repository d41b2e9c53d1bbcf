//! The network simplex method: whole numbers that keep least distances, at the least weighted sum
//! of distances. It finds both the layers of blocks and their places along a layer.
//!
//! It keeps a spanning tree of constraints that have no slack. Each step moves a subtree the way
//! that it is pulled, until another constraint stops it.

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

/// The subtrees among which the one that is pulled hardest moves next.
const CHOICES: usize = 12;
const ROOT: usize = 0;

/// The constraints must connect all variables, and form no cycle. They hold for the result even
/// if the `work` runs out, which is counted in variables and constraints visited.
pub(super) fn solve(count: usize, constraints: &[Constraint], work: usize) -> Vec<i64> {
    let mut touching = vec![Vec::new(); count];
    for (index, constraint) in constraints.iter().enumerate() {
        touching[constraint.low].push(index);
        touching[constraint.high].push(index);
    }
    let mut tree = Tree {
        constraints,
        touching,
        values: vec![0; count],
        nodes: vec![Node { parent: ROOT, via: usize::MAX, pull: 0, size: 1 }; count],
        is_in_tree: vec![false; constraints.len()],
        moving: Vec::new(),
        is_moving: vec![false; count],
        cursor: 0,
        work: 0,
    };
    tree.start_low();
    tree.grow();
    while tree.work < work
        && let Some(top) = tree.most_pulled()
    {
        tree.shift(top);
    }
    tree.values
}

impl Constraint {
    fn other(self, end: usize) -> usize {
        self.low + self.high - end
    }
}

#[derive(Clone, Copy)]
struct Node {
    parent: usize,
    /// The constraint that ties it to its parent.
    via: usize,
    /// What is saved when its subtree goes up by one.
    pull: i64,
    size: i64,
}

struct Tree<'a> {
    constraints: &'a [Constraint],
    touching: Vec<Vec<usize>>,
    values: Vec<i64>,
    nodes: Vec<Node>,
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
    fn start_low(&mut self) {
        let mut waiting = vec![0; self.values.len()];
        self.constraints.iter().for_each(|it| waiting[it.high] += 1);
        let mut ready: Vec<_> = (0..waiting.len()).filter(|&it| waiting[it] == 0).collect();
        while let Some(low) = ready.pop() {
            let touching = self.touching[low].iter().map(|&index| self.constraints[index]);
            for Constraint { high, gap, .. } in touching.filter(|it| it.low == low) {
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
    fn grow(&mut self) {
        let mut is_reached = vec![false; self.values.len()];
        let mut reached = Vec::with_capacity(self.values.len());
        // The constraints that lead up from the tree, and those that lead down.
        let mut frontier = [BinaryHeap::new(), BinaryHeap::new()];
        let (mut offset, mut newest) = (0, ROOT);
        loop {
            is_reached[newest] = true;
            reached.push(newest);
            self.values[newest] -= offset;
            for &index in &self.touching[newest] {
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
            let Some((slack, _, via, other, sign)) = nearest.min() else { break };
            (offset, newest) = (offset + sign * slack, other);
            self.is_in_tree[via] = true;
            self.nodes[newest].parent = self.constraints[via].other(newest);
            self.nodes[newest].via = via;
        }
        for constraint in self.constraints {
            self.nodes[constraint.low].pull += constraint.weight;
            self.nodes[constraint.high].pull -= constraint.weight;
        }
        for &child in reached[1..].iter().rev() {
            let Node { parent, pull, size, .. } = self.nodes[child];
            self.nodes[parent].pull += pull;
            self.nodes[parent].size += size;
        }
    }

    /// The top of a subtree that is pulled away from its parent.
    fn most_pulled(&mut self) -> Option<usize> {
        let (mut best, mut found) = (None, 0);
        for _ in 0..self.nodes.len() {
            self.cursor = if self.cursor + 1 < self.nodes.len() { self.cursor + 1 } else { 0 };
            self.work += 1;
            let Node { via, pull, .. } = self.nodes[self.cursor];
            let Some(tie) = self.constraints.get(via) else { continue };
            let gain = if tie.high == self.cursor { pull } else { -pull };
            if gain > 0 {
                best = best.max(Some((gain, self.cursor)));
                found += 1;
                if found == CHOICES {
                    break;
                }
            }
        }
        best.map(|(_, top)| top)
    }

    /// Moves a subtree, or else the rest if that is smaller, and ties it to what stops it.
    fn shift(&mut self, top: usize) {
        let Node { via, pull, size, .. } = self.nodes[top];
        let moves_subtree = 2 * size <= self.nodes.len() as i64;
        let goes_up = (pull > 0) == moves_subtree;
        self.is_in_tree[via] = false;
        self.gather(if moves_subtree { top } else { ROOT });

        let mut stop = (i64::MAX, via, top);
        for &variable in &self.moving {
            self.work += self.touching[variable].len();
            for &index in &self.touching[variable] {
                let constraint = self.constraints[index];
                let other = constraint.other(variable);
                if (constraint.low == variable) == goes_up && !self.is_moving[other] {
                    let inner = if moves_subtree { variable } else { other };
                    stop = stop.min((self.slack(index), index, inner));
                }
            }
        }
        let (slack, tie, inner) = stop;
        for variable in self.moving.drain(..) {
            self.values[variable] += if goes_up { slack } else { -slack };
            self.is_moving[variable] = false;
        }
        self.is_in_tree[tie] = true;
        self.hang(top, inner, tie);
    }

    /// Marks all that the tree joins to a variable as moving.
    fn gather(&mut self, first: usize) {
        self.moving.push(first);
        self.is_moving[first] = true;
        let mut next = 0;
        while let Some(&variable) = self.moving.get(next) {
            next += 1;
            for &index in self.touching[variable].iter().filter(|&&it| self.is_in_tree[it]) {
                let other = self.constraints[index].other(variable);
                if !std::mem::replace(&mut self.is_moving[other], true) {
                    self.moving.push(other);
                }
            }
        }
    }

    /// Takes the subtree below `top` off its parent, and hangs it from `tie` at its node `inner`.
    fn hang(&mut self, top: usize, inner: usize, tie: usize) {
        let whole = self.nodes[top];
        let outer = self.constraints[tie].other(inner);
        for (mut ancestor, sign) in [(whole.parent, -1), (outer, 1)] {
            while ancestor != ROOT {
                let node = &mut self.nodes[ancestor];
                node.pull += sign * whole.pull;
                node.size += sign * whole.size;
                ancestor = node.parent;
                self.work += 1;
            }
        }
        // The way from `inner` up to `top` now leads down.
        let (mut at, mut new) = (inner, Node { parent: outer, via: tie, ..whole });
        loop {
            let old = std::mem::replace(&mut self.nodes[at], new);
            if at == top {
                break;
            }
            let (pull, size) = (whole.pull - old.pull, whole.size - old.size);
            (at, new) = (old.parent, Node { parent: at, via: old.via, pull, size });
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
