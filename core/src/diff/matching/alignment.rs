//! Pairs the entries of two maps.

use std::hash::{BuildHasher, Hash};

use rustc_hash::{FxBuildHasher, FxHashMap};
use toscope_base::ItemKind;

use super::leaves::digest;
use super::symbols::Renames;
use crate::model::canonical::{Role, Term};

pub(in crate::diff) struct Alignment<'t, 'a> {
    old: &'t [Term<'a>],
    new: &'t [Term<'a>],
    /// Of each entry, the index of its partner. `None` where all pair up in their order.
    partners: Option<[Vec<Option<usize>>; 2]>,
}

pub(in crate::diff) fn align<'t, 'a>(
    old: &'t [Term<'a>],
    new: &'t [Term<'a>],
    renames: &Renames,
) -> Alignment<'t, 'a> {
    let none = &Renames::default();
    let corresponds = |(before, after): (&Term, &Term)| {
        renames.of_key(before).unwrap_or(&before.key) == after.key
            && (old.len() == 1 || home(before, renames) == home(after, none))
    };
    if old.len() == new.len() && old.iter().zip(new).all(corresponds) {
        return Alignment { old, new, partners: None };
    }
    let mut pairing = Pairing { old, new, partners: [old, new].map(|it| vec![None; it.len()]) };
    let key = |it: &'t Term, names| Renames::of_key(names, it).unwrap_or(&it.key);
    // Only where keys repeat does more than the key decide.
    let sides = [renames, none];
    if [old, new].iter().any(|it| has_repeats(it)) {
        pairing.by(|it, side| {
            Some((key(it, sides[side]), home(it, sides[side]), digest(it, sides[side])))
        });
        pairing.by(|it, side| Some((key(it, sides[side]), home(it, sides[side]))));
        pairing.by(|it, side| Some((key(it, sides[side]), digest(it, sides[side]))));
    }
    pairing.by(|it, side| Some(key(it, sides[side])));
    // A reference may have stayed behind when its name changed.
    pairing.by(|it, side| (side == 1 || renames.of_key(it).is_some()).then_some(&it.key));
    let is_unnamed = |it: &Term| it.role == Role::Relationship { is_named: false };
    pairing.by(|it, side| is_unnamed(it).then(|| home(it, sides[side])));
    Alignment { old, new, partners: Some(pairing.partners) }
}

/// What tells apart entries of one key: the target of a relationship, or the file of a type.
fn home(term: &Term, renames: &Renames) -> u64 {
    match term.role {
        Role::Relationship { .. } => term.get("node").map_or(0, |it| digest(it, renames)),
        Role::Definition(ItemKind::Type(_)) => FxBuildHasher.hash_one(term.file_key()),
        _ => 0,
    }
}

fn has_repeats(terms: &[Term]) -> bool {
    let mut keys = rustc_hash::FxHashSet::with_capacity_and_hasher(terms.len(), FxBuildHasher);
    !terms.iter().all(|it| keys.insert(&*it.key))
}

struct Pairing<'t, 'a> {
    old: &'t [Term<'a>],
    new: &'t [Term<'a>],
    partners: [Vec<Option<usize>>; 2],
}

impl<'t, 'a> Pairing<'t, 'a> {
    /// Pairs those that are still single and have the same key, in their order.
    fn by<K: Hash + Eq>(&mut self, key: impl Fn(&'t Term<'a>, usize) -> Option<K>) {
        let [of_old, of_new] = &mut self.partners;
        let (mut first, mut next) = (FxHashMap::default(), Vec::new());
        for at in (0..self.old.len()).rev().filter(|&it| of_old[it].is_none()) {
            if let Some(key) = key(&self.old[at], 0) {
                next.resize(self.old.len(), None);
                next[at] = first.insert(key, Some(at)).flatten();
            }
        }
        for (at, term) in self.new.iter().enumerate().filter(|_| !next.is_empty()) {
            if of_new[at].is_none()
                && let Some(slot) = key(term, 1).and_then(|it| first.get_mut(&it))
                && let Some(partner) = *slot
            {
                (of_old[partner], of_new[at], *slot) = (Some(at), Some(partner), next[partner]);
            }
        }
    }
}

impl<'t, 'a> Alignment<'t, 'a> {
    /// In the order of the new side, with what was removed near where it stood.
    pub fn pairs(&self) -> impl Iterator<Item = [Option<&'t Term<'a>>; 2]> {
        let (mut old, mut new) = (0, 0);
        std::iter::from_fn(move || {
            let Some([of_old, of_new]) = &self.partners else {
                new += 1;
                return Some([Some(self.old.get(new - 1)?), self.new.get(new - 1)]);
            };
            let end = of_new.get(new).map_or(self.old.len(), |it| it.unwrap_or(old + 1));
            while old < end.min(self.old.len()) {
                old += 1;
                if of_old[old - 1].is_none() {
                    return Some([Some(&self.old[old - 1]), None]);
                }
            }
            new += 1;
            Some([of_new.get(new - 1)?.map(|it| &self.old[it]), self.new.get(new - 1)])
        })
    }

    /// For each requirement whose assignments have changed places, a pair that has. Paths count them.
    pub fn reordered(&self) -> Vec<[&'t Term<'a>; 2]> {
        let Some([_, of_new]) = &self.partners else { return Vec::new() };
        let (mut latest, mut found) = (FxHashMap::default(), Vec::new());
        for (term, partner) in self.new.iter().zip(of_new) {
            if let (Role::Relationship { .. }, Some(partner)) = (term.role, *partner) {
                let (before, is_told) = latest.entry(&term.key).or_insert((partner, false));
                if std::mem::replace(before, partner) > partner && !std::mem::replace(is_told, true)
                {
                    found.push([&self.old[partner], term]);
                }
            }
        }
        found
    }
}
