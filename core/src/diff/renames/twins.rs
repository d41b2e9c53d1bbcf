//! Pairs the candidates whose content is equal, and tells twins apart by their surroundings.
//!
//! This is colour refinement: each level adds the colours of a candidate's neighbours to its own.
//! What has a colour to itself on both sides is paired, the finest first, and a pair is followed
//! along its references. Of true twins any will do, so long as their neighbours follow suit.

use std::cmp::Reverse;

use super::candidates::{Candidates, Side};
use crate::diff::matching::mix;

const LEVELS: usize = 4;
/// Among up to this many twins on a side, names decide before the order of the text does.
const FEW: usize = 16;

/// A colour, a side and a candidate.
type Coloured = (u64, u8, u32);

pub(super) fn pairs(candidates: &Candidates) -> Vec<[usize; 2]> {
    let sides = candidates.sides.each_ref();
    let mut twins = Twins {
        candidates,
        colours: sides.map(colours),
        is_paired: sides.map(|it| vec![false; it.all.len()]),
        pairs: Vec::new(),
        followed: 0,
        breaks_ties: false,
    };
    for breaks_ties in [false, true] {
        twins.breaks_ties = breaks_ties;
        (0..LEVELS).rev().for_each(|level| twins.pair_level(level));
    }
    twins.pairs
}

/// By level, and then by candidate.
fn colours(side: &Side) -> Vec<Vec<u64>> {
    let first = side.all.iter().map(|it| it.content).collect();
    let refined = |last: &Vec<u64>| {
        let colour = |at: usize| {
            let around = side.links_of(at).iter().map(|it| mix(it.label, last[it.to as usize]));
            mix(
                last[at],
                around.chain(side.all[at].uses.iter().copied()).fold(0, u64::wrapping_add),
            )
        };
        Some((0..last.len()).map(colour).collect())
    };
    std::iter::successors(Some(first), refined).take(LEVELS).collect()
}

struct Twins<'c, 't, 'a> {
    candidates: &'c Candidates<'t, 'a>,
    colours: [Vec<Vec<u64>>; 2],
    is_paired: [Vec<bool>; 2],
    pairs: Vec<[usize; 2]>,
    /// How many of the pairs have been followed along their references.
    followed: usize,
    breaks_ties: bool,
}

impl Twins<'_, '_, '_> {
    fn pair_level(&mut self, level: usize) {
        let mut all = Vec::new();
        for side in 0..2 {
            let single = (0..self.is_paired[side].len()).filter(|&it| !self.is_paired[side][it]);
            all.extend(single.map(|it| (self.colours[side][level][it], side as u8, it as u32)));
        }
        all.sort_unstable();
        for class in all.chunk_by(|a, b| a.0 == b.0) {
            // Each choice among twins settles their neighbours before the next is made.
            self.pair_class(class, self.breaks_ties);
        }
        self.follow();
    }

    /// Pairs what it can of those of one colour.
    fn pair_class(&mut self, class: &[Coloured], follows_each: bool) {
        if let [(_, 0, old), (_, 1, new)] = *class {
            return self.pair([old as usize, new as usize], follows_each);
        }
        let (old, new) = class.split_at(class.partition_point(|it| it.1 == 0));
        let index = |it: &Coloured| it.2 as usize;
        if !self.breaks_ties {
            return;
        }
        if old.len().max(new.len()) <= FEW {
            let name = |side: usize, at: usize| &*self.candidates.sides[side].all[at].term.key;
            let mut all: Vec<_> =
                old.iter().flat_map(|old| new.iter().map(|new| [index(old), index(new)])).collect();
            all.sort_unstable_by_key(|&[old, new]| {
                (Reverse(likeness(name(0, old), name(1, new))), old, new)
            });
            return all.into_iter().for_each(|it| self.pair(it, follows_each));
        }
        let mut others = new.iter().map(index);
        for old in old.iter().map(index) {
            if !self.is_paired[0][old]
                && let Some(new) = others.find(|&it| !self.is_paired[1][it])
            {
                self.pair([old, new], follows_each);
            }
        }
    }

    fn pair(&mut self, [old, new]: [usize; 2], follows: bool) {
        let is_free = !self.is_paired[0][old] && !self.is_paired[1][new];
        if is_free && self.candidates.may_be_one([old, new]) {
            (self.is_paired[0][old], self.is_paired[1][new]) = (true, true);
            self.pairs.push([old, new]);
            if follows {
                self.follow();
            }
        }
    }

    /// Pairs the neighbours of each new pair that stand in the same place and have the same colour.
    fn follow(&mut self) {
        let mut around = Vec::new();
        while let Some(&pair) = self.pairs.get(self.followed) {
            self.followed += 1;
            for level in [LEVELS - 1, 0] {
                around.clear();
                for (side, at) in pair.into_iter().enumerate() {
                    let links = self.candidates.sides[side].links_of(at).iter();
                    let single = links.filter(|it| !self.is_paired[side][it.to as usize]);
                    let colours = &self.colours[side][level];
                    around.extend(
                        single
                            .map(|it| (mix(it.label, colours[it.to as usize]), side as u8, it.to)),
                    );
                }
                around.sort_unstable();
                around.dedup();
                around.chunk_by(|a, b| a.0 == b.0).for_each(|it| self.pair_class(it, false));
            }
        }
    }
}

/// How many bytes two names share: at their two ends, or all of one that the other contains.
pub(super) fn likeness(old: &str, new: &str) -> usize {
    let shorter = old.len().min(new.len());
    if old.contains(new) || new.contains(old) {
        return shorter;
    }
    let start = old.bytes().zip(new.bytes()).take_while(|(a, b)| a == b).count();
    let end = old.bytes().rev().zip(new.bytes().rev()).take_while(|(a, b)| a == b).count();
    (start + end).min(shorter)
}
