//! The scopes of a blueprint's names: its files share them, but for those under a namespace.

use rustc_hash::FxHashMap;
use toscope_model::workspace::{ImportGraph, ImportTarget};

/// A scope goes by the index of its first unit.
#[derive(Default)]
pub(super) struct Namespaces<'a> {
    scopes: FxHashMap<usize, usize>,
    /// By the scope that imports it, and its prefix there.
    inner: FxHashMap<(usize, &'a str), usize>,
}

impl<'a> Namespaces<'a> {
    /// There are none unless the entry file is a blueprint.
    pub fn of(graph: &'a ImportGraph) -> Self {
        let mut this = Self::default();
        if !graph.entry().template.dialect.blueprint {
            return this;
        }
        this.scopes.insert(0, 0);
        let mut pending = vec![(0, 0)];
        while let Some((unit, outer)) = pending.pop() {
            for (import, target) in graph.units[unit].imports() {
                let ImportTarget::Unit(to) = target else { continue };
                let known = this.scopes.get(&to).copied();
                let scope = import.prefix.as_deref().map_or(outer, |prefix| {
                    *this.inner.entry((outer, prefix)).or_insert(known.unwrap_or(to))
                });
                if known.is_none() {
                    this.scopes.insert(to, scope);
                    pending.push((to, scope));
                }
            }
        }
        this
    }

    pub fn scope_of(&self, unit: usize) -> Option<usize> {
        self.scopes.get(&unit).copied()
    }

    /// The scope that the prefix of `name` leads into, and the rest of the name.
    pub fn enter<'n>(&self, scope: usize, name: &'n str) -> Option<(usize, &'n str)> {
        let (prefix, rest) = name.split_once("--")?;
        Some((*self.inner.get(&(scope, prefix))?, rest))
    }
}
