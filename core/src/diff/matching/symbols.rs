//! Looks names up as the references to them mean them: a member also in the ancestors of its type.

use std::hash::BuildHasher;

use rustc_hash::{FxBuildHasher, FxHashMap};
use toscope_base::ItemKind;
use toscope_model::types::TypeId;

use crate::model::canonical::{Namespace, Reference, Root, Standing, Term};

/// A member's rename is followed this far down a chain of types.
const ANCESTORS: usize = 256;

/// Has a value for some of the definitions of one side.
pub(in crate::diff) struct Symbols<'t, T> {
    all: FxHashMap<(Namespace, &'t str), T>,
    /// By name alone, for a reference whose type is not known.
    members: FxHashMap<&'t str, T>,
}

/// The new name of each definition of the old side that has one.
pub(in crate::diff) type Renames<'t> = Symbols<'t, &'t str>;

impl<T> Default for Symbols<'_, T> {
    fn default() -> Self {
        Self { all: FxHashMap::default(), members: FxHashMap::default() }
    }
}

impl<'t, T: Copy> Symbols<'t, T> {
    pub fn reserve(&mut self, more: usize) {
        self.all.reserve(more);
    }

    pub fn insert(&mut self, definition: &'t Term, value: T) {
        let namespace = match definition.namespace {
            Some(Namespace::Member(kind, owner)) => {
                self.members.insert(&definition.key, value);
                of_member(definition.root, kind, owner)
            }
            Some(namespace) => namespace,
            None => return,
        };
        self.all.insert((namespace, &definition.key), value);
    }

    pub fn get(&self, root: &Root, namespace: Namespace, name: &str) -> Option<T> {
        let Namespace::Member(kind, owner) = namespace else {
            return self.all.get(&(namespace, name)).copied();
        };
        let any = self.members.get(name).copied()?;
        if owner == TypeId::UNKNOWN {
            return Some(any);
        }
        let owners = root.types().ancestors(owner);
        owners
            .take(ANCESTORS)
            .find_map(|it| self.all.get(&(of_member(root, kind, it), name)).copied())
    }

    pub fn of_key(&self, term: &Term) -> Option<T> {
        self.get(term.root, term.namespace?, &term.key)
    }

    pub fn of_reference(&self, root: &Root, reference: &Reference) -> Option<T> {
        let is_own = reference.standing != Standing::BuiltIn;
        is_own.then(|| self.get(root, reference.namespace, reference.name))?
    }
}

/// Each analysis has its own number for a type, and all have the same name.
fn of_member(root: &Root, kind: ItemKind, owner: TypeId) -> Namespace {
    let ty = &root.types()[owner];
    Namespace::Local(kind, FxBuildHasher.hash_one((ty.kind(), ty.name())) as u32)
}
