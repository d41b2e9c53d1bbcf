//! Which files each file sees. It follows from the imports, and from no text of the entry file.

use std::sync::OnceLock;

use rustc_hash::FxHashMap;
use toscope_yaml::Name;

use super::gaps::Gaps;
use crate::workspace::{ImportTarget, Unit, Units};

/// With where its import leads.
type Prefix = (Box<str>, ImportTarget);

pub(super) struct Scopes {
    pub has_prefixes: bool,
    /// Of all but the entry file.
    pub gaps: Gaps,
    /// By the name of a function or a repository, the units but the entry file that define one.
    pub declaring: FxHashMap<Name, Vec<usize>>,
    reach: Vec<OnceLock<Vec<bool>>>,
    prefixes: Vec<OnceLock<Vec<Prefix>>>,
}

impl Scopes {
    pub fn of(units: &Units) -> Self {
        let mut declaring = FxHashMap::<_, Vec<_>>::default();
        for (index, unit) in units.iter().enumerate().skip(1) {
            for name in declared_names(unit) {
                let homes = declaring.entry(name.clone()).or_default();
                homes.extend((homes.last() != Some(&index)).then_some(index));
            }
        }
        Self {
            has_prefixes: units.iter().flat_map(Unit::imports).any(|it| it.0.prefix.is_some()),
            gaps: Gaps::of(units.iter().skip(1)),
            declaring,
            reach: units.iter().map(|_| OnceLock::new()).collect(),
            prefixes: units.iter().map(|_| OnceLock::new()).collect(),
        }
    }

    /// For each unit, whether the imports of `unit` without a prefix lead to it.
    pub fn reach(&self, units: &Units, unit: usize) -> &[bool] {
        self.reach[unit].get_or_init(|| {
            let mut reached = vec![false; units.len()];
            let mut pending = vec![unit];
            while let Some(unit) = pending.pop() {
                if !std::mem::replace(&mut reached[unit], true) {
                    for (import, target) in units[unit].imports() {
                        if let (None, ImportTarget::Unit(next)) = (&import.prefix, target) {
                            pending.push(next);
                        }
                    }
                }
            }
            reached
        })
    }

    /// The imports with a prefix, of `unit` and of what it imports without one.
    pub fn prefixes(&self, units: &Units, unit: usize) -> &[Prefix] {
        if !self.has_prefixes {
            return &[];
        }
        self.prefixes[unit].get_or_init(|| {
            let reached = units.iter().zip(self.reach(units, unit)).filter(|(_, it)| **it);
            let imports = reached.flat_map(|(unit, _)| unit.imports());
            imports.filter_map(|(it, to)| Some((it.prefix.as_deref()?.into(), to))).collect()
        })
    }
}

/// Those of its functions and repositories.
pub(super) fn declared_names(unit: &Unit) -> impl Iterator<Item = &Name> {
    let functions = unit.template.functions.iter().map(|it| &it.name);
    functions.chain(unit.template.repositories.iter().map(|it| &it.name))
}
