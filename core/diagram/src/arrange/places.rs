//! Keeps the nodes of an arrangement where they are, whatever the layout makes of a changed text.

use rustc_hash::{FxHashMap, FxHashSet};
use serde::{Deserialize, Serialize};
use toscope_base::sort::LeanSort;
use toscope_layout::route::distance;
use toscope_layout::{Point, Rect};

use super::host_frame::{HEADER, PADDING, grow_around};
use super::overlap_removal::Occupancy;
use crate::scene::Scene;

/// What a node that has no place yet keeps free around it.
const NEW_MARGIN: f64 = 16.0;
/// Places may come from a link. None counts as farther out than this.
const MAX_COORDINATE: f64 = 1e6;

/// Where the top left corner of a node is, from that of its host.
///
/// Part of the formats of stored projects and links.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct NodePlace {
    pub node: String,
    pub host: Option<String>,
    pub x: f64,
    pub y: f64,
}

/// Of two boxes that want the same room, the one of higher priority keeps it.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Priority {
    Dropped,
    Placed,
    New,
}

impl Scene {
    /// Where `moves` put the nodes.
    pub fn places(&self, moves: &[Point]) -> Vec<NodePlace> {
        let place = |(at, &by): (usize, &Point)| {
            let Point { x, y } = self.corner_in_host(at).moved(by);
            let host = self.nodes[at].host.map(|host| self.nodes[host].key().into());
            NodePlace { node: self.nodes[at].key().into(), host, x, y }
        };
        moves.iter().enumerate().map(place).collect()
    }

    /// The moves that bring the nodes to `places`, with no box on another: a new node finds free
    /// room, and one that has grown pushes its neighbours aside. None, if `places` are those of
    /// another topology.
    pub fn moves_to(&self, places: &[NodePlace]) -> Vec<Point> {
        let keys: Vec<_> = self.nodes.iter().map(|node| node.key()).collect();
        let keys: Vec<&str> = keys.iter().map(|key| &**key).collect();
        let hidden = self.nodes.iter().flat_map(|node| &node.hidden_nodes).map(String::as_str);
        let names: FxHashSet<_> = hidden.chain(keys.iter().copied()).collect();
        let kept = places.iter().filter(|it| names.contains(&*it.node)).count();
        if kept == 0 || 2 * kept < places.len().min(names.len()) {
            return Vec::new();
        }
        let levels = self.levels();
        let found = self.find_places(&levels, places, &keys, &names);
        let mut moves = vec![Point::default(); self.nodes.len()];
        let mut priorities = vec![Priority::Placed; self.nodes.len()];
        for level in &levels {
            let (placed, new): (Vec<usize>, Vec<usize>) =
                level.iter().partition(|&&at| found[at].is_some());
            for (at, place) in placed.iter().filter_map(|&at| Some((at, found[at]?))) {
                let [x, y] = [place.x, place.y].map(|it| it.clamp(-MAX_COORDINATE, MAX_COORDINATE));
                moves[at] = Point::new(x, y).moved(self.corner_in_host(at).times(-1.0));
            }
            // It wants to stand to its nearest neighbour as it does in the layout.
            for at in new {
                let distance_to = |&other: &usize| {
                    distance(self.nodes[at].frame.center(), self.nodes[other].frame.center())
                };
                if let Some(&nearest) =
                    placed.iter().min_by(|a, b| distance_to(a).total_cmp(&distance_to(b)))
                {
                    (moves[at], priorities[at]) = (moves[nearest], Priority::New);
                }
            }
        }
        self.remove_overlaps(&levels, moves, &priorities)
    }

    /// `moves`, but what lies under the nodes at `dropped`, or under their hosts, makes way.
    pub fn without_overlaps(&self, moves: Vec<Point>, dropped: &[usize]) -> Vec<Point> {
        let mut priorities = vec![Priority::Placed; self.nodes.len()];
        dropped
            .iter()
            .flat_map(|&at| self.with_hosts(at))
            .for_each(|at| priorities[at] = Priority::Dropped);
        self.remove_overlaps(&self.levels(), moves, &priorities)
    }

    /// The nodes that have no host, and then the hosted nodes of each node.
    fn levels(&self) -> Vec<Vec<usize>> {
        let mut levels = vec![Vec::new(); self.nodes.len() + 1];
        for (at, node) in self.nodes.iter().enumerate() {
            levels[node.host.map_or(0, |host| host + 1)].push(at);
        }
        levels
    }

    fn corner_in_host(&self, at: usize) -> Point {
        let host = self.nodes[at].host.map(|host| self.nodes[host].frame.corner());
        self.nodes[at].frame.corner().moved(host.unwrap_or_default().times(-1.0))
    }

    /// The place of each node. One in another host does not count. Where just one node has come
    /// and one has gone, a name was most likely typed over, and the place passes on.
    fn find_places<'p>(
        &self,
        levels: &[Vec<usize>],
        places: &'p [NodePlace],
        keys: &[&str],
        names: &FxHashSet<&str>,
    ) -> Vec<Option<&'p NodePlace>> {
        let known: FxHashSet<_> = places.iter().map(|it| &*it.node).collect();
        let (mut by_name, mut vacant) = (FxHashMap::default(), FxHashMap::default());
        // Types of two namespaces may have one name. They take their places in turn.
        for place in places.iter().rev() {
            let host = place.host.as_deref();
            match names.contains(&*place.node) {
                true => by_name.entry((host, &*place.node)).or_insert_with(Vec::new).push(place),
                false => vacant.entry(host).or_insert_with(Vec::new).push(place),
            }
        }
        let mut found: Vec<Option<&NodePlace>> = vec![None; self.nodes.len()];
        for (index, level) in levels.iter().enumerate() {
            let host = index.checked_sub(1);
            let host = host.map(|at| found[at].map_or(keys[at], |it| &*it.node));
            for &at in level {
                found[at] = by_name.get_mut(&(host, keys[at])).and_then(Vec::pop);
            }
            let mut new = level.iter().filter(|&&at| !known.contains(keys[at]));
            if let (Some(&at), None, Some(&[place])) =
                (new.next(), new.next(), vacant.get(&host).map(Vec::as_slice))
            {
                found[at] = Some(place);
            }
        }
        found
    }

    /// From the inside out, since a host is as large as its hosted nodes make it.
    fn remove_overlaps(
        &self,
        levels: &[Vec<usize>],
        mut moves: Vec<Point>,
        priorities: &[Priority],
    ) -> Vec<Point> {
        let mut frames: Vec<Rect> = self.nodes.iter().map(|node| node.frame).collect();
        for (index, level) in levels.iter().enumerate().rev() {
            let host = index.checked_sub(1);
            let inside = host.map(|host| frames[host].corner().moved(Point::new(PADDING, HEADER)));
            let mut occupancy = Occupancy::from_corner(inside);
            // Boxes grow to the right and downward, so that is the way that a push is passed on.
            let mut level = level.clone();
            level.lean_sort_by_key(|&at| {
                let Rect { x, y, .. } = frames[at].moved(moves[at]);
                (priorities[at], (x + y) as i64)
            });
            for at in level {
                let margin = if priorities[at] == Priority::New { NEW_MARGIN } else { 0.0 };
                moves[at] =
                    moves[at].moved(occupancy.place_near(frames[at].moved(moves[at]), margin));
                if let Some(host) = host {
                    frames[host] = grow_around(frames[host], frames[at].moved(moves[at]));
                }
            }
        }
        moves
    }
}
