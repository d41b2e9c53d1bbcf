//! Adds to the new side's diagram what only the old one has, and marks all that differs.

use rustc_hash::{FxHashMap, FxHashSet};
use toscope_base::sort::LeanSort;
use toscope_model::config::KEY_SEPARATOR;

use super::difference::Difference;
use super::pairing::{self, Renames};
use super::subjects::Side;
use crate::change::{ChangeMark, ChangeStatus, is_gone};
use crate::edge_family::EdgeFamily;
use crate::model::{Diagram, DiagramEdge, DiagramNode, DiagramOverlay, Part};
use crate::options::View;
use crate::text::Font;

/// A tooltip spells out no more differences.
const MAX_NOTES: usize = 6;

/// The new side's shapes come first, with the indices that they had.
pub(super) fn of(
    old: Side,
    new: Side,
    renames: &Renames,
    view: &View,
    differences: &[Difference],
) -> Diagram {
    let mut union = Union { diagram: new.diagram.clone(), old: &old, new: &new, view, differences };
    let places = union.join_nodes(renames);
    union.join_edges(&places);
    union.join_overlays(&places, renames);
    union.diagram.images.extend_from_slice(&old.diagram.images);
    union.diagram
}

struct Union<'a> {
    diagram: Diagram,
    old: &'a Side,
    new: &'a Side,
    view: &'a View,
    differences: &'a [Difference],
}

impl Union<'_> {
    fn mark(&self, status: ChangeStatus, numbers: &[&[u32]]) -> Option<Box<ChangeMark>> {
        let mut mark = ChangeMark::new(status);
        mark.own = numbers.concat();
        mark.own.lean_sort();
        mark.own.dedup();
        let shown = mark.own.iter().take(MAX_NOTES);
        mark.notes = shown.map(|&it| self.differences[it as usize].text.clone()).collect();
        let more = mark.own.len().saturating_sub(MAX_NOTES);
        mark.notes.extend((more > 0).then(|| format!("and {more} more")));
        Some(mark)
    }

    /// Whether a shape on one side alone is new or gone. A type may just have come into use, or
    /// have another name in another dialect.
    fn counts_alone(&self, numbers: &[u32]) -> bool {
        *self.view != View::Types || !numbers.is_empty()
    }

    /// Gives the index that each node of the old side has in the union.
    fn join_nodes(&mut self, renames: &Renames) -> Vec<Option<usize>> {
        let (old, new) = (self.old, self.new);
        let pairs = pairing::nodes(&old.diagram, &new.diagram, renames);
        let others = pairing::other_flavours(&old.diagram, &new.diagram, &pairs);
        let is_left_out = |node: &DiagramNode| {
            (1..=node.within.len())
                .any(|end| others.contains(&node.within[..end].join(KEY_SEPARATOR)))
        };
        let needed = self.former_targets();
        let mut places = pairs.of_old;
        for (at, node) in old.diagram.nodes.iter().enumerate() {
            if is_left_out(node) {
                places[at] = None;
            } else if places[at].is_none() {
                let is_removed = self.is_one_sided(&old.of_nodes[at], |it| it.new.is_none());
                if is_removed || needed.contains(&at) {
                    let mark = self.mark(ChangeStatus::Removed, &[&old.of_nodes[at]]);
                    places[at] = Some(self.diagram.nodes.len());
                    let change = mark.filter(|_| is_removed);
                    self.diagram.nodes.push(DiagramNode { change, ..former(node) });
                }
            }
        }
        let mut is_added = vec![true; new.diagram.nodes.len()];
        for (at, place) in places.iter().enumerate().filter_map(|(at, it)| Some((at, (*it)?))) {
            let host = old.diagram.nodes[at].host.and_then(|it| places[it]);
            match is_added.get_mut(place) {
                Some(is_added) => {
                    *is_added = false;
                    self.mark_pair(at, place, host, renames);
                }
                None => self.diagram.nodes[place].host = host,
            }
        }
        for at in (0..is_added.len()).filter(|&at| is_added[at]) {
            let numbers = &new.of_nodes[at];
            self.diagram.nodes[at].change = match self.is_one_sided(numbers, |it| it.old.is_none())
            {
                true => self.mark(ChangeStatus::Added, &[numbers]),
                false => {
                    self.mark(ChangeStatus::Changed, &[numbers]).filter(|_| !numbers.is_empty())
                }
            };
        }
        places
    }

    /// Whether a node that only one side draws is missing on the other.
    fn is_one_sided(&self, numbers: &[u32], lacks_other: fn(&Difference) -> bool) -> bool {
        let is_of_whole = |it: &Difference| {
            lacks_other(it) && it.old.iter().chain(&it.new).all(|path| path.segments().len() == 1)
        };
        *self.view != View::Types
            || numbers.iter().any(|&it| is_of_whole(&self.differences[it as usize]))
    }

    /// The nodes of the old side that a changed one points at.
    fn former_targets(&self) -> FxHashSet<usize> {
        let ends = self.old.diagram.edges.iter().map(DiagramEdge::ends);
        ends.filter(|it| !self.old.of_nodes[it.0].is_empty()).map(|it| it.1).collect()
    }

    /// `host` is where it was, in the union.
    fn mark_pair(&mut self, was: usize, at: usize, host: Option<usize>, renames: &Renames) {
        let (before, after) = (&self.old.diagram.nodes[was], &self.new.diagram.nodes[at]);
        let is_machine = |host: &usize| self.diagram.nodes[*host].part == Part::Box;
        let (from, to) = (host.filter(is_machine), after.host.filter(is_machine));
        let is_moved = from != to && *self.view != View::Order && after.placeholder_for.is_none();
        let is_renamed = before.name != after.name
            && (after.part == Part::Exposure
                || before.id.as_ref().is_some_and(|it| renames.of(it).is_some()));
        let numbers = [&self.old.of_nodes[was][..], &self.new.of_nodes[at], &self.new.reaching[at]];
        let status = match () {
            _ if is_renamed => ChangeStatus::Renamed,
            _ if is_moved => ChangeStatus::Moved,
            _ if !numbers[0].is_empty() || !numbers[1].is_empty() => ChangeStatus::Changed,
            _ if !numbers[2].is_empty() => ChangeStatus::Affected,
            // A policy gives a VDU its number.
            _ if before.multiplicity != after.multiplicity => ChangeStatus::Affected,
            _ => return,
        };
        self.diagram.nodes[at].change = self.mark(status, &numbers);
        if *self.view != View::Types {
            self.diagram.nodes[at].show_former_values(before);
        }
        if is_renamed {
            self.diagram.nodes[at].show_former_name(before, self.view);
        }
        if let Some(from) = from.filter(|_| is_moved) {
            self.add_trace(at, from, before.part);
        }
    }

    /// Leaves an outline of the node `at` in the host that it has left.
    fn add_trace(&mut self, at: usize, from: usize, part: Part) {
        let Diagram { nodes, edges, .. } = &mut self.diagram;
        let node = &nodes[at];
        let words =
            node.host.map_or("moved out".into(), |it| format!("moved to {}", nodes[it].name));
        let change = Some(ChangeMark::new(ChangeStatus::Trace));
        if *self.view != View::Network {
            let arrow = DiagramEdge::plain(nodes.len(), at, EdgeFamily::Other, "moved");
            edges.push(DiagramEdge { change: change.clone(), ..arrow });
        }
        nodes.push(DiagramNode {
            name: node.name.clone(),
            facts: if part == Part::Box { Vec::new() } else { vec!["moved".into()] },
            subtitle: words,
            family: node.family,
            host: Some(from),
            within: node.within.clone(),
            part,
            change,
            ..DiagramNode::default()
        });
    }

    fn join_edges(&mut self, places: &[Option<usize>]) {
        let (old, new) = (self.old, self.new);
        let pairs = pairing::edges(old, new, places);
        let mut former = vec![None; new.diagram.edges.len()];
        pairs
            .of_old
            .iter()
            .enumerate()
            .for_each(|(was, at)| _ = at.inspect(|&at| former[at] = Some(was)));
        let mut added = FxHashMap::default();
        for (at, edge) in new.diagram.edges.iter().enumerate() {
            self.diagram.edges[at].change = match former[at] {
                Some(was) => {
                    let mark =
                        self.mark(ChangeStatus::Changed, &[&old.of_edges[was], &new.of_edges[at]]);
                    mark.filter(|it| !it.own.is_empty())
                }
                None => {
                    added.insert((edge.ends().0, &edge.label), at);
                    self.mark(ChangeStatus::Added, &[&new.of_edges[at]])
                        .filter(|_| self.counts(edge))
                }
            };
        }
        for (was, edge) in
            old.diagram.edges.iter().enumerate().filter(|it| pairs.of_old[it.0].is_none())
        {
            let Some((source, target)) = places[edge.source].zip(places[edge.target]) else {
                continue;
            };
            let change = self.mark(ChangeStatus::Removed, &[&old.of_edges[was]]);
            let mut edge = DiagramEdge { source, target, change, ..edge.clone() };
            if self.counts(&edge) {
                if let Some(at) = added.remove(&(edge.ends().0, &old.diagram.edges[was].label)) {
                    self.note_retargeting(&mut edge, at);
                }
                self.diagram.edges.push(edge);
            }
        }
    }

    /// Whether an edge of the union that only one side has is new or gone.
    fn counts(&self, edge: &DiagramEdge) -> bool {
        let source = self.diagram.nodes[edge.ends().0].change.as_ref();
        self.counts_alone(source.map_or(&[], |it| &it.own))
    }

    fn note_retargeting(&mut self, removed: &mut DiagramEdge, added: usize) {
        let Diagram { nodes, edges, .. } = &mut self.diagram;
        let added = &mut edges[added];
        let (from, to) = (&nodes[removed.ends().1].name, &nodes[added.ends().1].name);
        removed.change.iter_mut().for_each(|it| it.notes.insert(0, format!("Now leads to {to}")));
        added.change.iter_mut().for_each(|it| it.notes.insert(0, format!("Led to {from} before")));
    }

    fn join_overlays(&mut self, places: &[Option<usize>], renames: &Renames) {
        let (old, new) = (self.old, self.new);
        for (at, numbers) in new.of_overlays.iter().enumerate() {
            self.diagram.overlays[at].change = self.mark(ChangeStatus::Added, &[numbers]);
        }
        let pairs = pairing::overlays(&old.diagram, &new.diagram, renames);
        let mut appended = new.diagram.overlays.len()..;
        let overlay_places: Vec<_> =
            pairs.of_old.iter().map(|it| it.or_else(|| appended.next())).collect();
        for ((overlay, numbers), pair) in
            old.diagram.overlays.iter().zip(&old.of_overlays).zip(pairs.of_old)
        {
            let Some(at) = pair else {
                let mut members: Vec<_> =
                    overlay.members.iter().filter_map(|&it| places[it]).collect();
                members.lean_sort();
                let change = self.mark(ChangeStatus::Removed, &[numbers]);
                let groups = overlay.groups.iter().filter_map(|&it| overlay_places[it]).collect();
                self.diagram.overlays.push(DiagramOverlay {
                    members,
                    groups,
                    change,
                    ..overlay.clone()
                });
                continue;
            };
            let is_renamed = overlay.name != new.diagram.overlays[at].name;
            let status = if is_renamed { ChangeStatus::Renamed } else { ChangeStatus::Changed };
            let mark = self.mark(status, &[numbers, &new.of_overlays[at]]);
            self.diagram.overlays[at].change = mark.filter(|it| !it.own.is_empty());
        }
        // One that only came or went with its substitute would cover the picture for nothing.
        let (mut kept, mut indices) = (Vec::new(), 0..);
        self.diagram.overlays.retain_mut(|overlay| {
            let is_gone = is_gone(&overlay.change);
            let stays = overlay.change.take_if(|it| it.own.is_empty()).is_none() || !is_gone;
            kept.push(stays.then(|| indices.next()).flatten());
            stays
        });
        for overlay in &mut self.diagram.overlays {
            overlay.groups = overlay.groups.iter().filter_map(|&it| kept[it]).collect();
        }
    }
}

/// A node of the old side, without what only the new one can offer.
fn former(node: &DiagramNode) -> DiagramNode {
    DiagramNode { topologies: Vec::new(), unassigned: Vec::new(), substitute: None, ..node.clone() }
}

impl DiagramNode {
    /// Such as `2 CPU → 4 CPU`.
    fn show_former_values(&mut self, before: &Self) {
        if before.multiplicity != self.multiplicity {
            let [from, to] = [before, self].map(|it| it.multiplicity.as_deref().unwrap_or("1"));
            self.multiplicity = Some(format!("{from} → {to}"));
        }
        if before.facts.len() != self.facts.len() || self.part == Part::Boundary {
            return;
        }
        for (fact, former) in self.facts.iter_mut().zip(&before.facts).filter(|it| it.0 != it.1) {
            let added = format!("{former} → ");
            self.facts_width += Font::SUBTITLE.fit(&added).width as u16;
            // `port 80 → 81` need not say `port` twice.
            let word = fact.find(' ').map(|end| &fact[..=end]).filter(|it| former.starts_with(it));
            let word = word.filter(|it| it.starts_with(char::is_alphabetic)).unwrap_or_default();
            *fact = added + &fact[word.len()..];
        }
    }

    fn show_former_name(&mut self, before: &Self, view: &View) {
        let words = format!("was {}", before.title());
        match view {
            View::Network => self.facts.insert(0, words),
            _ => self.subtitle = format!("{words} · {}", self.subtitle),
        }
    }
}
