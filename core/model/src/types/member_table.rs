//! The named members of a type, its inherited ones among them.

use std::sync::{Arc, OnceLock};

use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;
use toscope_yaml::Name;

type Table<T> = IndexMap<Name, Arc<T>, FxBuildHasher>;

/// Up to this many, inherited members are copied into the next layer, so that a search along a
/// chain of types takes few steps.
const MAX_COPIED: usize = 24;

pub(crate) trait Member {
    /// About how many values it adds to a template.
    fn weight(&self) -> usize {
        1
    }
}

/// A type shares what it inherits with its parent, so a long chain of types stays small.
pub struct Members<T>(Option<Arc<Layer<T>>>);

struct Layer<T> {
    own: Table<T>,
    inherited: Members<T>,
    /// Of own and inherited members, those that are refined too.
    weight: usize,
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

    /// Equal for two tables that live at one time only if they have the same members.
    pub fn identity(&self) -> usize {
        self.0.as_ref().map_or(0, |top| Arc::as_ptr(top).addr())
    }

    pub fn weight(&self) -> usize {
        self.0.as_ref().map_or(0, |top| top.weight)
    }

    /// Like `iter().any(..)`, without making a list of them all.
    pub fn any(&self, wanted: &dyn Fn(&T) -> bool) -> bool {
        let mut all = self.layers().flat_map(|layer| &layer.own);
        all.any(|(name, it)| wanted(it) && self.get(name).is_some_and(|last| Arc::ptr_eq(last, it)))
    }

    /// Ancestors' first; a refinement stands in the place of what it refines.
    pub fn iter(&self) -> impl Iterator<Item = &Arc<T>> + Clone {
        self.0.iter().flat_map(|top| top.table().values())
    }

    pub fn names(&self) -> impl Iterator<Item = &str> + Clone {
        self.0.iter().flat_map(|top| top.table().keys()).map(Name::as_str)
    }

    pub(super) fn entries(&self) -> impl Iterator<Item = (&Name, &Arc<T>)> {
        self.0.iter().flat_map(|top| top.table())
    }

    /// These members, with `own` added or put in their place.
    pub(super) fn with(&self, own: impl IntoIterator<Item = (Name, T)>) -> Self
    where
        T: Member,
    {
        self.with_all(&mut own.into_iter())
    }

    fn with_all(&self, added: &mut dyn Iterator<Item = (Name, T)>) -> Self
    where
        T: Member,
    {
        let Some(first) = added.next() else { return self.clone() };
        let (mut own, inherited) = match &self.0 {
            Some(top) if top.own.len() < MAX_COPIED => (top.own.clone(), top.inherited.clone()),
            _ => (Table::default(), self.clone()),
        };
        let mut weight = self.weight();
        for (name, member) in [first].into_iter().chain(added) {
            weight = weight.saturating_add(member.weight());
            own.insert(name, Arc::new(member));
        }
        Self(Some(Arc::new(Layer { own, inherited, weight, all: OnceLock::new() })))
    }

    fn layers(&self) -> impl Iterator<Item = &Layer<T>> {
        std::iter::successors(self.0.as_deref(), |layer| layer.inherited.0.as_deref())
    }
}

impl<T> Layer<T> {
    fn table(&self) -> &Table<T> {
        if self.inherited.is_empty() {
            return &self.own;
        }
        self.all.get_or_init(|| {
            let layers: Vec<_> = [self].into_iter().chain(self.inherited.layers()).collect();
            let members = layers.into_iter().rev().flat_map(|layer| &layer.own);
            members.map(|(name, member)| (name.clone(), member.clone())).collect()
        })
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
