//! Gives the nets between two rows their tracks: the heights at which they run sideways.

use toscope_base::sort::LeanSort;

use super::layered_graph::{DOWN, LayeredGraph, UP};

/// Two lines that are nearer than this look like one.
const NEAR: f64 = 6.0;
/// Between two nets on the same track.
const APART: f64 = 12.0;

/// Where a segment runs sideways.
#[derive(Clone, Copy, Default)]
pub(super) struct TrackAssignment {
    pub track: usize,
    /// For a net that changes places with another: the earlier track that it takes first, and
    /// where it leaves that.
    pub dogleg: Option<(usize, f64)>,
}

/// Sets the tracks of the segments below a row, and gives the number of tracks.
pub(super) fn route(
    layered: &LayeredGraph,
    row: usize,
    assignments: &mut [TrackAssignment],
) -> usize {
    let mut segments: Vec<_> = layered.below(row).collect();
    segments.lean_sort_by_key(|&segment| layered.segments[segment].net);
    let nets = segments.chunk_by(|&a, &b| layered.segments[a].net == layered.segments[b].net);
    let mut nets: Vec<_> = nets.map(|segments| Net::new(layered, segments)).collect();
    let mut verticals: Vec<_> = nets.iter().flat_map(|net| net.ends.concat()).collect();
    verticals.lean_sort_by(f64::total_cmp);
    nets.retain(|net| net.span.0 < net.span.1);
    nets.lean_sort_by(|a, b| {
        a.sort_key().0.cmp(&b.sort_key().0).then(a.sort_key().1.total_cmp(&b.sort_key().1))
    });

    let above = vertical_constraints(&nets);
    let mut channel = Channel { nets, verticals, skyline: vec![(f64::NEG_INFINITY, 0)], tracks: 0 };
    channel.assign_all(&above);
    for net in &channel.nets {
        net.segments.iter().for_each(|&segment| assignments[segment] = net.assignment);
    }
    channel.tracks
}

/// Segments that share an end, and so a track.
struct Net<'a> {
    segments: &'a [usize],
    /// Where it comes down from the row above, and where it goes on to the one below.
    ends: [Vec<f64>; 2],
    span: (f64, f64),
    assignment: TrackAssignment,
}

impl<'a> Net<'a> {
    fn new(layered: &LayeredGraph, segments: &'a [usize]) -> Self {
        let ends = [UP, DOWN].map(|side| {
            let mut ends: Vec<_> =
                segments.iter().map(|&it| layered.x(layered.segments[it].ends[side])).collect();
            ends.dedup();
            ends
        });
        let span = span(ends.iter().flatten().copied());
        Self { segments, ends, span, assignment: TrackAssignment::default() }
    }

    /// Sorts nets that go the same way such that they do not cross: the one in front turns first.
    fn sort_key(&self) -> (bool, f64) {
        let [top, bottom] = self.ends.each_ref().map(|it| it.iter().sum::<f64>() / it.len() as f64);
        if bottom > top { (true, -top) } else { (false, top) }
    }
}

fn span(places: impl Iterator<Item = f64>) -> (f64, f64) {
    places.fold((f64::INFINITY, f64::NEG_INFINITY), |(left, right), x| (left.min(x), right.max(x)))
}

/// For each net, the others that come down where it goes on. They must have turned off before.
fn vertical_constraints(nets: &[Net]) -> Vec<Vec<usize>> {
    let mut tops: Vec<(f64, usize)> = Vec::new();
    for (index, net) in nets.iter().enumerate() {
        tops.extend(net.ends[UP].iter().map(|&x| (x, index)));
    }
    tops.lean_sort_by(|a, b| a.0.total_cmp(&b.0));
    let near = |&x: &f64| {
        let first = tops.partition_point(|top| top.0 <= x - NEAR);
        tops[first..].iter().take_while(move |top| top.0 < x + NEAR).map(|top| top.1)
    };
    let others = |(index, net): (usize, &Net)| {
        net.ends[DOWN].iter().flat_map(near).filter(|&other| other != index).collect()
    };
    nets.iter().enumerate().map(others).collect()
}

struct Channel<'a> {
    nets: Vec<Net<'a>>,
    /// Where any line runs down, from left to right.
    verticals: Vec<f64>,
    /// The first free track from each place to the next.
    skyline: Vec<(f64, usize)>,
    tracks: usize,
}

impl Channel<'_> {
    /// Assigns tracks to the nets in their order, but each after those that must be above it.
    fn assign_all(&mut self, above: &[Vec<usize>]) {
        let mut is_started = vec![false; above.len()];
        let mut is_resolved = vec![false; above.len()];
        let mut pending = Vec::new();
        for first in 0..above.len() {
            pending.extend(Some(first).filter(|&it| !is_started[it]));
            while let Some(&net) = pending.last() {
                is_started[net] = true;
                match above[net].iter().copied().find(|&other| !is_resolved[other]) {
                    // Each waits for the other.
                    Some(other) if is_started[other] => {
                        self.add_dogleg(other);
                        is_resolved[other] = true;
                    }
                    Some(other) => pending.push(other),
                    None => {
                        self.nets[net].assignment.track = self.take_track(self.nets[net].span);
                        is_resolved[net] = true;
                        pending.pop();
                    }
                }
            }
        }
    }

    /// Leads a net from its upper ends to a place where no other line is.
    fn add_dogleg(&mut self, net: usize) {
        let (left, right) = self.nets[net].span;
        let first = self.verticals.partition_point(|&x| x < left);
        let gaps = self.verticals[first..].windows(2).map(|pair| (pair[0], pair[1]));
        let mut roomy = gaps.filter(|gap| gap.1 - gap.0 >= 2.0 * NEAR);
        let beyond = self.verticals.last().map_or(right, |last| last + APART);
        let x = roomy.next().map_or(beyond, |gap| ((gap.0 + gap.1) / 2.0).round());
        self.verticals.insert(self.verticals.partition_point(|&it| it < x), x);

        let reach = |ends: &Vec<f64>| span(ends.iter().copied().chain([x]));
        let [upper, lower] = self.nets[net].ends.each_ref().map(reach);
        self.nets[net].assignment.dogleg = Some((self.take_track(upper), x));
        self.nets[net].span = lower;
    }

    /// The first track that is below all that has been assigned within a span.
    fn take_track(&mut self, (left, right): (f64, f64)) -> usize {
        let (left, right) = (left - APART / 2.0, right + APART / 2.0);
        let first = self.skyline.partition_point(|step| step.0 <= left) - 1;
        let end = self.skyline.partition_point(|step| step.0 < right);
        let track = self.skyline[first..end].iter().map(|step| step.1).max().unwrap_or(0);
        let beyond = Some((right, self.skyline[end - 1].1));
        let beyond = beyond.filter(|_| self.skyline.get(end).is_none_or(|next| next.0 > right));
        self.skyline
            .splice(first + 1..end, [Some((left, track + 1)), beyond].into_iter().flatten());
        self.tracks = self.tracks.max(track + 1);
        track
    }
}
