//! Gives the wires between two tiers their tracks: the levels at which they run sideways.

use toscope_base::sort::LeanSort;

use super::mesh::{DOWN, Mesh, UP};

/// Two lines that are nearer than this look like one.
const NEAR: f64 = 6.0;
/// Between two wires on the same track.
const APART: f64 = 12.0;

/// How a segment gets across.
#[derive(Clone, Copy, Default)]
pub(super) struct Crossing {
    pub track: usize,
    /// For a wire that changes places with another: the earlier track that it takes first, and
    /// where it leaves that.
    pub detour: Option<(usize, f64)>,
}

/// Sets the crossings of the segments below a tier, and gives the number of tracks.
pub(super) fn route(mesh: &Mesh, tier: usize, crossings: &mut [Crossing]) -> usize {
    let mut segments: Vec<_> = mesh.below(tier).collect();
    segments.lean_sort_by_key(|&segment| mesh.segments[segment].wire);
    let wires = segments.chunk_by(|&a, &b| mesh.segments[a].wire == mesh.segments[b].wire);
    let mut wires: Vec<_> = wires.map(|segments| Wire::new(mesh, segments)).collect();
    let mut uprights: Vec<_> = wires.iter().flat_map(|wire| wire.ends.concat()).collect();
    uprights.lean_sort_by(f64::total_cmp);
    wires.retain(|wire| wire.span.0 < wire.span.1);
    wires.lean_sort_by(|a, b| a.turn().0.cmp(&b.turn().0).then(a.turn().1.total_cmp(&b.turn().1)));

    let above = must_be_above(&wires);
    let mut channel = Channel { wires, uprights, floor: vec![(f64::NEG_INFINITY, 0)], tracks: 0 };
    channel.lay_all(&above);
    for wire in &channel.wires {
        wire.segments.iter().for_each(|&segment| crossings[segment] = wire.crossing);
    }
    channel.tracks
}

/// Segments that share an end, and so a track.
struct Wire<'a> {
    segments: &'a [usize],
    /// Where it comes down from the tier above, and where it goes on to the one below.
    ends: [Vec<f64>; 2],
    span: (f64, f64),
    crossing: Crossing,
}

impl<'a> Wire<'a> {
    fn new(mesh: &Mesh, segments: &'a [usize]) -> Self {
        let ends = [UP, DOWN].map(|side| {
            let mut ends: Vec<_> =
                segments.iter().map(|&it| mesh.x(mesh.segments[it].ends[side])).collect();
            ends.dedup();
            ends
        });
        let span = span(ends.iter().flatten().copied());
        Self { segments, ends, span, crossing: Crossing::default() }
    }

    /// Sorts wires that go the same way such that they do not cross: the one in front turns first.
    fn turn(&self) -> (bool, f64) {
        let [top, bottom] = self.ends.each_ref().map(|it| it.iter().sum::<f64>() / it.len() as f64);
        if bottom > top { (true, -top) } else { (false, top) }
    }
}

fn span(places: impl Iterator<Item = f64>) -> (f64, f64) {
    places.fold((f64::INFINITY, f64::NEG_INFINITY), |(left, right), x| (left.min(x), right.max(x)))
}

/// For each wire, the others that come down where it goes on. They must have turned off before.
fn must_be_above(wires: &[Wire]) -> Vec<Vec<usize>> {
    let mut tops: Vec<(f64, usize)> = Vec::new();
    for (index, wire) in wires.iter().enumerate() {
        tops.extend(wire.ends[UP].iter().map(|&x| (x, index)));
    }
    tops.lean_sort_by(|a, b| a.0.total_cmp(&b.0));
    let near = |&x: &f64| {
        let first = tops.partition_point(|top| top.0 <= x - NEAR);
        tops[first..].iter().take_while(move |top| top.0 < x + NEAR).map(|top| top.1)
    };
    let others = |(index, wire): (usize, &Wire)| {
        wire.ends[DOWN].iter().flat_map(near).filter(|&other| other != index).collect()
    };
    wires.iter().enumerate().map(others).collect()
}

struct Channel<'a> {
    wires: Vec<Wire<'a>>,
    /// Where any line runs down, from left to right.
    uprights: Vec<f64>,
    /// The first free track from each place to the next.
    floor: Vec<(f64, usize)>,
    tracks: usize,
}

impl Channel<'_> {
    /// Lays the wires in their order, but each after those that must be above it.
    fn lay_all(&mut self, above: &[Vec<usize>]) {
        let mut is_begun = vec![false; above.len()];
        let mut is_out_of_the_way = vec![false; above.len()];
        let mut pending = Vec::new();
        for first in 0..above.len() {
            pending.extend(Some(first).filter(|&it| !is_begun[it]));
            while let Some(&wire) = pending.last() {
                is_begun[wire] = true;
                match above[wire].iter().copied().find(|&other| !is_out_of_the_way[other]) {
                    // Each waits for the other.
                    Some(other) if is_begun[other] => {
                        self.lay_detour(other);
                        is_out_of_the_way[other] = true;
                    }
                    Some(other) => pending.push(other),
                    None => {
                        self.wires[wire].crossing.track = self.take_track(self.wires[wire].span);
                        is_out_of_the_way[wire] = true;
                        pending.pop();
                    }
                }
            }
        }
    }

    /// Leads a wire from its upper ends to a place where no other line is.
    fn lay_detour(&mut self, wire: usize) {
        let (left, right) = self.wires[wire].span;
        let first = self.uprights.partition_point(|&x| x < left);
        let gaps = self.uprights[first..].windows(2).map(|pair| (pair[0], pair[1]));
        let mut roomy = gaps.filter(|gap| gap.1 - gap.0 >= 2.0 * NEAR);
        let beyond = self.uprights.last().map_or(right, |last| last + APART);
        let x = roomy.next().map_or(beyond, |gap| ((gap.0 + gap.1) / 2.0).round());
        self.uprights.insert(self.uprights.partition_point(|&it| it < x), x);

        let reach = |ends: &Vec<f64>| span(ends.iter().copied().chain([x]));
        let [upper, lower] = self.wires[wire].ends.each_ref().map(reach);
        self.wires[wire].crossing.detour = Some((self.take_track(upper), x));
        self.wires[wire].span = lower;
    }

    /// The first track that is below all that has been laid within a span.
    fn take_track(&mut self, (left, right): (f64, f64)) -> usize {
        let (left, right) = (left - APART / 2.0, right + APART / 2.0);
        let first = self.floor.partition_point(|step| step.0 <= left) - 1;
        let end = self.floor.partition_point(|step| step.0 < right);
        let track = self.floor[first..end].iter().map(|step| step.1).max().unwrap_or(0);
        let beyond = Some((right, self.floor[end - 1].1));
        let beyond = beyond.filter(|_| self.floor.get(end).is_none_or(|next| next.0 > right));
        self.floor.splice(first + 1..end, [Some((left, track + 1)), beyond].into_iter().flatten());
        self.tracks = self.tracks.max(track + 1);
        track
    }
}
