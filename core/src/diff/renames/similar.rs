//! Pairs the candidates that were renamed and edited at once, by how much they still share.

use std::cmp::Reverse;

use rustc_hash::FxHashMap;

use super::candidates::{BLANK, Candidates, Side};
use super::twins::likeness;
use crate::diff::matching::{Renames, Visitor, mix, name_hash, visit};
use crate::model::canonical::{Reference, Role, Root, Term};

/// A trait that more candidates have than this proposes none of them.
const COMMON: usize = 16;
/// With how many others one candidate is compared in full.
const TRIED: usize = 4;
/// Of a value, a use, or a name that is much like the other.
const WEIGHT: usize = 2;

/// The hash of a leaf or a use, and how much it says.
type Trait = (u64, usize);

pub(super) fn pairs(candidates: &Candidates, renames: &Renames) -> Vec<[usize; 2]> {
    let [before, after] = &candidates.sides;
    let (old, new) = (traits(before, renames), traits(after, &Renames::default()));
    let mut having = FxHashMap::<_, Vec<_>>::default();
    for (at, traits) in new.iter().enumerate() {
        traits.iter().for_each(|it| having.entry(it.0).or_default().push(at));
    }
    let weight = |traits: &Vec<Trait>| traits.iter().map(|it| it.1).sum::<usize>();
    let weights = [&old, &new].map(|it| it.iter().map(weight).collect::<Vec<_>>());
    let mut scored = Vec::new();
    for (at, own) in old.iter().enumerate() {
        let mut proposed = FxHashMap::<usize, usize>::default();
        for (hash, weight) in own {
            let others = having.get(hash).filter(|it| it.len() <= COMMON).into_iter().flatten();
            others.for_each(|other| *proposed.entry(*other).or_default() += weight);
        }
        let names = |other: usize| (&*before.all[at].term.key, &*after.all[other].term.key);
        let mut proposed: Vec<_> = proposed.into_iter().collect();
        proposed.sort_unstable_by_key(|&(other, weight)| {
            (Reverse(weight + bonus(names(other))), other)
        });
        for (other, _) in proposed.into_iter().take(TRIED) {
            let is_shared = |it: &&Trait| new[other].binary_search(it).is_ok();
            let shared = own.iter().filter(is_shared).map(|it| it.1).sum::<usize>();
            let (bonus, most) = (bonus(names(other)), weights[0][at].max(weights[1][other]));
            let (shared, most) = (shared + bonus, most + bonus);
            if shared > WEIGHT + bonus / 2
                && 2 * shared >= most
                && candidates.may_be_one([at, other])
            {
                scored.push((Reverse(1_000 * shared / most), at, other));
            }
        }
    }
    scored.sort_unstable();
    let mut is_paired = [&old, &new].map(|it| vec![false; it.len()]);
    let mut pairs = Vec::new();
    for (_, old, new) in scored {
        if !is_paired[0][old] && !is_paired[1][new] {
            (is_paired[0][old], is_paired[1][new]) = (true, true);
            pairs.push([old, new]);
        }
    }
    pairs
}

/// The names of types share their package, which says nothing.
fn bonus((old, new): (&str, &str)) -> usize {
    let [old, new] = [old, new].map(|it| it.rsplit('.').next().unwrap_or(it));
    if 3 * likeness(old, new) >= 2 * old.len().min(new.len()).max(3) { WEIGHT } else { 0 }
}

/// Of each candidate, sorted.
fn traits(side: &Side, renames: &Renames) -> Vec<Vec<Trait>> {
    let of = |at: usize| {
        let candidate = &side.all[at];
        let mut traits = Traits { side, renames, weight: WEIGHT, all: Vec::new() };
        for part in candidate.term.parts() {
            traits.weight = weight_of(part, candidate.term);
            visit(part, candidate.section, &mut traits);
        }
        let uses = candidate.uses.iter().map(|it| (mix(candidate.section, *it), WEIGHT));
        let mut all = traits.all;
        all.extend(uses);
        all.sort_unstable();
        all.dedup();
        all
    };
    (0..side.all.len()).map(of).collect()
}

/// Many unrelated definitions are strings, or optional. Few have the same description.
fn weight_of(part: &Term, owner: &Term) -> usize {
    match (&*part.key, owner.role) {
        ("description", _) => WEIGHT + 1,
        ("type" | "required" | "status" | "derived_from" | "occurrences", Role::Definition(_)) => 1,
        _ => WEIGHT,
    }
}

struct Traits<'s, 't, 'a> {
    side: &'s Side<'t, 'a>,
    renames: &'s Renames<'s>,
    weight: usize,
    all: Vec<Trait>,
}

impl Visitor for Traits<'_, '_, '_> {
    fn name(&mut self, root: &Root, name: &Reference, _: u64) -> u64 {
        let candidate = self.side.symbols.of_reference(root, name);
        candidate.map_or_else(|| name_hash(self.renames, root, name), |_| BLANK)
    }

    fn leaf(&mut self, hash: u64) {
        self.all.push((hash, self.weight));
    }
}
