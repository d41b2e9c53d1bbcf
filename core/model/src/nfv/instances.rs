//! How many instances a VDU has at an instantiation level, and what the steps of scaling add.

use super::field::Field;
use super::flavour::Flavour;
use super::roles::TableKind;
use super::scaling::{Allotment, Level, ScalingTable};
use super::vdu::Vdu;

impl Flavour {
    /// At the level of this name, or with `None` at the one [by default](Self::level_by_default).
    ///
    /// A VDU that the level lists has that many. Another has its initial delta, or without one the
    /// least that its profile allows, and what its deltas add up to the level's scale levels.
    pub fn instances(&self, vdu: &Vdu, level: Option<&str>) -> Option<u64> {
        let level = match level {
            _ if self.is_past_limit => return None,
            Some(name) => Some(self.levels.get(name)?),
            None if self.levels.is_empty() && self.levels.is_complete => None,
            None => Some(self.level_by_default()?),
        };
        let Some(level) = level else { return self.initial_instances(vdu) };
        if let Some(listed) = self.listed(vdu, level) {
            return listed.amount.value;
        }
        let may_list = self.tables_of(&vdu.tables, TableKind::Levels).any(|it| it.1.may_hide_level);
        self.scaled_instances(vdu, level).filter(|_| !may_list && self.has_all_tables)
    }

    /// The value that states [`instances`](Self::instances) for a level, if a table lists it.
    pub fn listed_instances(&self, vdu: &Vdu, level: &str) -> Option<&Field<u64>> {
        Some(&self.listed(vdu, self.levels.get(level)?)?.amount)
    }

    /// What the VDU's initial delta and its deltas give at the scale levels of `level`.
    pub fn scaled_instances(&self, vdu: &Vdu, level: &Level) -> Option<u64> {
        let mut deltas = self.tables_of(&vdu.tables, TableKind::Deltas);
        deltas.try_fold(self.initial_instances(vdu)?, |sum, (index, table)| {
            let aspect = self.aspects.get(table.aspect.value.as_deref()?)?;
            let steps = match level.scale_levels.get(&aspect.id.name) {
                Some((_, steps)) => steps.value?,
                None => level.scale_levels.is_complete.then_some(0)?,
            };
            let added =
                self.added(index, steps)[0].filter(|_| steps == 0 || !aspect.has_dangling_step);
            sum.checked_add(added?)
        })
    }

    /// The first initial delta among these tables.
    pub fn initial_delta(&self, tables: &[usize]) -> Option<&Allotment> {
        self.tables_of(tables, TableKind::InitialDelta).find_map(|(_, it)| it.entries.iter().next())
    }

    /// Before any scaling.
    pub fn initial_instances(&self, vdu: &Vdu) -> Option<u64> {
        if let Some(initial) = self.initial_delta(&vdu.tables) {
            return initial.amount.value;
        }
        let stated =
            [&vdu.default_instances, &vdu.min_instances].into_iter().find(|it| !it.is_absent());
        let count = stated.map_or((!vdu.has_profile).then_some(1), |it| it.value);
        count.filter(|_| self.has_all_tables)
    }

    /// The amount and the leaf bitrate that a table of deltas adds in so many steps from level 0.
    pub fn added(&self, table: usize, steps: u64) -> [Option<u64>; 2] {
        let (sums, table) = (&self.sums[table], &self.tables[table]);
        if steps == 0 {
            return [Some(0); 2];
        }
        if !sums.is_empty() {
            let sum = usize::try_from(steps - 1).ok().and_then(|it| sums.get(it));
            return sum.copied().unwrap_or_default();
        }
        let each = self.uniform_delta(table).unwrap_or_default();
        each.map(|it| Some(it?.saturating_mul(steps)))
    }

    /// An aspect with one delta applies it in every step, and need not list it.
    fn uniform_delta(&self, table: &ScalingTable) -> Option<[Option<u64>; 2]> {
        let steps = &self.aspects.get(table.aspect.value.as_deref()?)?.steps;
        match steps.value.as_deref().or(steps.is_absent().then_some(&[]))? {
            [] if table.entries.len() == 1 => table.entries.iter().next().map(Allotment::amounts),
            [delta] => Some(table.added_by(delta)),
            _ => None,
        }
    }

    fn listed(&self, vdu: &Vdu, level: &Level) -> Option<&Allotment> {
        let mut tables = self.tables_of(&vdu.tables, TableKind::Levels);
        tables.find_map(|(_, it)| it.entries.get(&level.id.name))
    }

    /// Those of this kind among `tables`, each with its index.
    pub fn tables_of(
        &self,
        tables: &[usize],
        kind: TableKind,
    ) -> impl Iterator<Item = (usize, &ScalingTable)> {
        tables.iter().map(|&at| (at, &self.tables[at])).filter(move |(_, it)| it.kind == kind)
    }
}
