//! Takes a term apart into hashes: one for each of its leaves, with the way to it.
//!
//! Hashes only propose pairs. Whether two terms are the same is never left to them.

use std::hash::{BuildHasher, Hash, Hasher};

use rustc_hash::{FxBuildHasher, FxHasher};

use super::symbols::Renames;
use crate::model::canonical::{Reference, Role, Root, Standing, Term, Value};

pub(in crate::diff) trait Visitor {
    /// What stands for a name that is met at the end of the way `path`.
    fn name(&mut self, root: &Root, name: &Reference, path: u64) -> u64;

    fn leaf(&mut self, hash: u64);

    fn skips(&self, _: &Term) -> bool {
        false
    }
}

/// `path` is the hash of the way to the map that holds `term`.
pub(in crate::diff) fn visit(term: &Term, path: u64, visitor: &mut impl Visitor) {
    if visitor.skips(term) {
        return;
    }
    let key = match term.namespace {
        Some(namespace) => {
            let name = Reference { namespace, name: &term.key, standing: Standing::Plain };
            visitor.name(term.root, &name, path)
        }
        None => FxBuildHasher.hash_one(&*term.key),
    };
    visit_value(term, mix(path, key), visitor);
}

pub(in crate::diff) fn visit_value(term: &Term, path: u64, visitor: &mut impl Visitor) {
    let mut state = FxHasher::default();
    let (items, path, is_ordered) = match &term.value {
        Value::Map(map) => {
            if map.entries.is_empty() && term.role != Role::Section {
                visitor.leaf(path);
            }
            return map.entries.iter().for_each(|it| visit(it, path, visitor));
        }
        Value::List(items) => (items, path, true),
        Value::Set(items) => (items, path, false),
        Value::Expression(it) => {
            let path = mix(path, visitor.name(term.root, &it.function, path));
            (&it.operands, path, !it.is_unordered())
        }
        Value::Name(name) => {
            let name = visitor.name(term.root, name, path);
            return visitor.leaf(mix(path, name));
        }
        leaf => {
            match leaf {
                Value::Scalar(scalar) => scalar.hash_meaning(&mut state),
                Value::Bounds(min, max) => (min, max).hash(&mut state),
                _ => leaf.text().unwrap_or_default().hash(&mut state),
            }
            return visitor.leaf(mix(path, state.finish()));
        }
    };
    if items.is_empty() {
        visitor.leaf(path);
    }
    for (index, item) in (1..).zip(items) {
        visit_value(item, mix(path, if is_ordered { index } else { 0 }), visitor);
    }
}

/// Of the name that it has on the new side.
pub(in crate::diff) fn name_hash(renames: &Renames, root: &Root, name: &Reference) -> u64 {
    FxBuildHasher.hash_one(renames.of_reference(root, name).unwrap_or_else(|| name.common_name()))
}

/// Mostly equal for values that are the same, once the old side's names have followed `renames`.
pub(super) fn digest(term: &Term, renames: &Renames) -> u64 {
    struct Sum<'r, 't>(u64, &'r Renames<'t>);

    impl Visitor for Sum<'_, '_> {
        fn name(&mut self, root: &Root, name: &Reference, _: u64) -> u64 {
            name_hash(self.1, root, name)
        }

        fn leaf(&mut self, hash: u64) {
            self.0 = self.0.wrapping_add(hash);
        }
    }

    let mut sum = Sum(0, renames);
    visit_value(term, 0, &mut sum);
    sum.0
}

/// It scatters enough for its results to be added up.
pub(in crate::diff) fn mix(first: u64, second: u64) -> u64 {
    let mixed = FxBuildHasher.hash_one((first, second, 1_u8));
    FxBuildHasher.hash_one(mixed ^ (mixed >> 32))
}
