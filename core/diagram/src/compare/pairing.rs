//! Says which shape of the new side each shape of the old one has become.

use std::hash::Hash;

use rustc_hash::{FxHashMap, FxHashSet};
use toscope_base::ItemPath;
use toscope_model::config::KEY_SEPARATOR;

use super::difference::Difference;
use super::subjects::Side;
use crate::model::{Diagram, DiagramEdge, DiagramNode, Part};

/// The new name of each item that has one, by its old id.
pub(super) struct Renames<'a>(FxHashMap<ItemPath, &'a str>);

impl<'a> Renames<'a> {
    pub fn new(differences: &'a [Difference], id: impl Fn(&ItemPath) -> ItemPath) -> Self {
        let renames = differences.iter().filter(|it| it.is_rename);
        Self(
            renames
                .filter_map(|it| Some((id(it.old.as_ref()?), it.new.as_ref()?.name()?)))
                .collect(),
        )
    }

    pub fn of(&self, id: &ItemPath) -> Option<&'a str> {
        self.0.get(id).copied()
    }
}

/// For each shape of the old side, the index of its counterpart.
pub(super) struct Pairs {
    pub of_old: Vec<Option<usize>>,
    is_taken: Vec<bool>,
}

impl Pairs {
    fn new(old: usize, new: usize) -> Self {
        Self { of_old: vec![None; old], is_taken: vec![false; new] }
    }

    /// Pairs, in their order, those that are still single and have equal keys.
    fn by<K: Hash + Eq>(
        &mut self,
        old: impl Fn(usize) -> Option<K>,
        new: impl Fn(usize) -> Option<K>,
    ) {
        let mut single = FxHashMap::<K, Vec<usize>>::default();
        for at in (0..self.is_taken.len()).rev().filter(|&at| !self.is_taken[at]) {
            if let Some(key) = new(at) {
                single.entry(key).or_default().push(at);
            }
        }
        for (at, pair) in self.of_old.iter_mut().enumerate().filter(|it| it.1.is_none()) {
            *pair = old(at).and_then(|key| single.get_mut(&key)?.pop());
            pair.inspect(|&it| self.is_taken[it] = true);
        }
    }
}

/// Placeholders are paired by what needs them, since their titles differ between dialects.
pub(super) fn nodes(old: &Diagram, new: &Diagram, renames: &Renames) -> Pairs {
    let (before, after) = (keys(old, renames), keys(new, &Renames(FxHashMap::default())));
    let mut pairs = Pairs::new(old.nodes.len(), new.nodes.len());
    // Shared storage has a chip on each of its machines, and a port an exit for each of its names.
    pairs.by(|at| exact_key(old, &before, at), |at| exact_key(new, &after, at));
    pairs.by(|at| item_key(old, &before, at), |at| item_key(new, &after, at));
    let outermost = |node: &DiagramNode| {
        (node.part == Part::Boundary && node.host.is_none() && node.substitute.is_none())
            .then_some(())
    };
    pairs.by(|at| outermost(&old.nodes[at]), |at| outermost(&new.nodes[at]));
    let (old_needs, new_needs) = (needs(old), needs(new));
    let so_far = pairs.of_old.clone();
    pairs.by(
        |at| old_needs.get(&at).and_then(|it| Some((so_far[it.source]?, &it.label))),
        |at| new_needs.get(&at).map(|it| (it.source, &it.label)),
    );
    pairs
}

fn item_key<'a>(
    diagram: &Diagram,
    keys: &'a [String],
    at: usize,
) -> Option<impl Hash + Eq + use<'a>> {
    let DiagramNode { id, part, placeholder_for, .. } = &diagram.nodes[at];
    let kind = id.as_ref().and_then(ItemPath::kind);
    placeholder_for.is_none().then_some((&keys[at], kind, *part == Part::Exposure))
}

fn exact_key<'a>(
    diagram: &'a Diagram,
    keys: &'a [String],
    at: usize,
) -> Option<impl Hash + Eq + use<'a>> {
    let node = &diagram.nodes[at];
    Some((item_key(diagram, keys, at)?, node.host.map(|it| &keys[it]), &node.name))
}

/// The edge that ends at each placeholder.
fn needs(diagram: &Diagram) -> FxHashMap<usize, &DiagramEdge> {
    let open = diagram.edges.iter().filter(|it| diagram.nodes[it.target].placeholder_for.is_some());
    open.map(|edge| (edge.target, edge)).collect()
}

/// The key that each node has once it, and those around it, have their new names.
fn keys(diagram: &Diagram, renames: &Renames) -> Vec<String> {
    let mut substituted = FxHashMap::<String, String>::default();
    let key = |node: &DiagramNode| {
        let name =
            node.id.as_ref().and_then(|id| renames.of(id).or(id.name())).unwrap_or(&node.name);
        let key = match substituted.get(&node.within.join(KEY_SEPARATOR)) {
            Some(outer) => format!("{outer}{KEY_SEPARATOR}{name}"),
            None => name.into(),
        };
        if node.substitute.is_some() {
            substituted.insert(node.key().into(), key.clone());
        }
        key
    };
    diagram.nodes.iter().map(key).collect()
}

/// The keys of the old side's nodes that show another flavour than their counterparts, and one
/// that the new side has too. What is in them is no earlier state of what the new side shows.
pub(super) fn other_flavours(old: &Diagram, new: &Diagram, pairs: &Pairs) -> FxHashSet<String> {
    let is_other = |before: &DiagramNode, after: &DiagramNode| {
        let shown = before.topologies.iter().find(|it| it.is_shown);
        shown.is_some_and(|it| {
            after.topologies.iter().any(|tab| tab.name == it.name && !tab.is_shown)
        })
    };
    let nodes = old.nodes.iter().zip(&pairs.of_old);
    let others = nodes.filter(|(node, pair)| pair.is_some_and(|it| is_other(node, &new.nodes[it])));
    others.map(|(node, _)| node.key().into()).collect()
}

/// `places` has the index that each node of the old side has in the union.
pub(super) fn edges(old: &Side, new: &Side, places: &[Option<usize>]) -> Pairs {
    let (before, after) = (&old.diagram.edges, &new.diagram.edges);
    let ends = |at: usize| {
        let (source, target) = before[at].ends();
        places[source].zip(places[target])
    };
    let mut pairs = Pairs::new(before.len(), after.len());
    pairs.by(
        |at| Some((ends(at)?, &before[at].label)),
        |at| Some((after[at].ends(), &after[at].label)),
    );
    // A profile may call a requirement otherwise in another dialect, which is no difference.
    pairs.by(
        |at| Some((ends(at)?, &old.of_edges[at])),
        |at| Some((after[at].ends(), &new.of_edges[at])),
    );
    pairs
}

pub(super) fn overlays(old: &Diagram, new: &Diagram, renames: &Renames) -> Pairs {
    let mut pairs = Pairs::new(old.overlays.len(), new.overlays.len());
    pairs.by(
        |at| {
            let overlay = &old.overlays[at];
            Some((overlay.id.kind(), renames.of(&overlay.id).unwrap_or(&overlay.name)))
        },
        |at| Some((new.overlays[at].id.kind(), new.overlays[at].name.as_str())),
    );
    pairs
}
