//! The units of a scalar type, its inherited ones among them (2.0, scalar).

use toscope_base::limits;
use toscope_syntax::grammar::{Multiplier, ScalarDefinition};

use super::{Amount, TypeId};

#[derive(Clone)]
pub struct Scale {
    /// The type of the number before the unit.
    pub number: TypeId,
    pub units: Vec<Multiplier>,
    pub prefixes: Vec<Multiplier>,
    /// The unit that results are given in.
    pub canonical: Option<String>,
    /// It may have more units than these.
    pub has_errors: bool,
}

impl Scale {
    /// `number` counts only without a `base`, since a derived type cannot change it.
    pub(super) fn derive(base: Option<&Scale>, own: &ScalarDefinition, number: TypeId) -> Self {
        let mut scale = base.cloned().unwrap_or_else(|| Scale {
            number,
            units: Vec::new(),
            prefixes: Vec::new(),
            canonical: own.canonical_unit.as_deref().map(Into::into),
            has_errors: false,
        });
        for (all, added) in [(&mut scale.units, &own.units), (&mut scale.prefixes, &own.prefixes)] {
            all.extend(added.iter().flat_map(|it| &it.entries).cloned());
            scale.has_errors |= own.has_errors || all.len() > limits::UNITS;
            all.truncate(limits::UNITS);
        }
        scale.has_errors |= scale.units.is_empty();
        if scale.canonical.is_none() {
            scale.canonical = scale.base_units().into_iter().next();
        }
        scale
    }

    /// How many of the canonical unit make one `unit`.
    pub fn factor(&self, unit: &str) -> Option<Amount> {
        let prefixed = |base: &Multiplier| {
            let prefix = unit.strip_suffix(base.name.as_str())?;
            let prefix = self.prefixes.iter().find(|it| it.name.as_str() == prefix)?;
            Some(&Self::multiplier(prefix)? * &Self::multiplier(base)?)
        };
        let plain = || Self::multiplier(self.units.iter().find(|it| it.name.as_str() == unit)?);
        self.units.iter().find_map(prefixed).or_else(plain)
    }

    /// In all the digits that are written.
    pub fn multiplier(of: &Multiplier) -> Option<Amount> {
        Amount::parse(of.written.text()?)
    }

    /// Every unit, with each prefix.
    pub fn names(&self) -> Vec<String> {
        let none = self.prefixes.is_empty().then_some("");
        let prefixes = self.prefixes.iter().map(|it| it.name.as_str()).chain(none);
        let prefixed = |unit: &Multiplier| {
            prefixes
                .clone()
                .map(|it| format!("{it}{}", unit.name.as_str()))
                .take(limits::UNITS)
                .collect::<Vec<_>>()
        };
        self.units.iter().flat_map(prefixed).take(limits::UNITS).collect()
    }

    /// The units whose multiplier is one, with each prefix whose multiplier is.
    pub fn base_units(&self) -> Vec<String> {
        let is_one = |it: &&Multiplier| it.factor == 1.0;
        let ones =
            |all: &[Multiplier]| all.iter().filter(is_one).take(8).cloned().collect::<Vec<_>>();
        let base = Scale {
            units: ones(&self.units),
            prefixes: ones(&self.prefixes),
            canonical: None,
            ..*self
        };
        if base.prefixes.is_empty() == self.prefixes.is_empty() { base.names() } else { Vec::new() }
    }
}
