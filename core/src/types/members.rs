//! The named members of a type, its inherited ones among them.

use std::sync::{Arc, OnceLock};

use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;

use crate::yaml::Name;

type Table<T> = IndexMap<Name, Arc<T>, FxBuildHasher>;

/// A type shares what it inherits with its parent, so a long chain of types stays small.
pub(crate) struct Members<T>(Option<Arc<Layer<T>>>);

struct Layer<T> {
    own: Table<T>,
    inherited: Members<T>,
    /// Own and inherited together, for the few types whose members are listed.
    all: OnceLock<Table<T>>,
}

impl<T> Members<T> {
    pub fn get(&self, name: &str) -> Option<&Arc<T>> {
        self.layers().find_map(|layer| layer.own.get(name))
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_none()
    }

    /// Ancestors' first; a refinement stands in the place of what it refines.
    pub fn iter(&self) -> impl Iterator<Item = &Arc<T>> + Clone {
        self.table().into_iter().flat_map(Table::values)
    }

    pub fn names(&self) -> impl Iterator<Item = &str> + Clone {
        self.table().into_iter().flat_map(Table::keys).map(Name::as_str)
    }

    pub(super) fn entries(&self) -> impl Iterator<Item = (&Name, &Arc<T>)> {
        self.table().into_iter().flatten()
    }

    /// These members, with `own` added or put in their place.
    pub(super) fn with(&self, own: impl IntoIterator<Item = (Name, T)>) -> Self {
        let own: Table<T> =
            own.into_iter().map(|(name, member)| (name, Arc::new(member))).collect();
        if own.is_empty() {
            return self.clone();
        }
        Self(Some(Arc::new(Layer { own, inherited: self.clone(), all: OnceLock::new() })))
    }

    fn table(&self) -> Option<&Table<T>> {
        let top = self.0.as_ref()?;
        if top.inherited.is_empty() {
            return Some(&top.own);
        }
        Some(top.all.get_or_init(|| {
            let layers: Vec<_> = self.layers().collect();
            let members = layers.into_iter().rev().flat_map(|layer| &layer.own);
            members.map(|(name, member)| (name.clone(), member.clone())).collect()
        }))
    }

    fn layers(&self) -> impl Iterator<Item = &Layer<T>> {
        std::iter::successors(self.0.as_deref(), |layer| layer.inherited.0.as_deref())
    }
}

impl<T> Clone for Members<T> {
    fn clone(&self) -> Self {
        Self(self.0.clone())
    }
}

impl<T> Default for Members<T> {
    fn default() -> Self {
        Self(None)
    }
}

/// In a loop, because the derived drop would recurse once for each ancestor.
impl<T> Drop for Members<T> {
    fn drop(&mut self) {
        let mut next = self.0.take();
        while let Some(mut layer) = next.and_then(Arc::into_inner) {
            next = layer.inherited.0.take();
        }
    }
}
