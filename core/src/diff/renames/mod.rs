//! Finds out which definitions have only taken another name.
//!
//! Each round pairs what is left over on both sides: first by equal content, and once that finds no
//! more, by similar content. A pair brings its members into the next round.

mod candidates;
mod similar;
mod twins;

use super::matching::Renames;
use crate::model::canonical::Term;
use candidates::Candidates;

/// A file, a type, an interface, an operation and an input may each take two.
const ROUNDS: usize = 10;

pub(super) fn renames<'t, 'a>(old: &'t [Term<'a>], new: &'t [Term<'a>]) -> Renames<'t> {
    let mut renames = Renames::default();
    for _ in 0..ROUNDS {
        let Some(candidates) = Candidates::find(old, new, &renames) else { break };
        let mut pairs = twins::pairs(&candidates);
        if pairs.is_empty() {
            pairs = similar::pairs(&candidates, &renames);
        }
        if pairs.is_empty() {
            break;
        }
        renames.reserve(pairs.len());
        for [old, new] in pairs {
            renames
                .insert(candidates.sides[0].all[old].term, &*candidates.sides[1].all[new].term.key);
        }
    }
    renames
}
