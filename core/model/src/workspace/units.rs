//! The files of an import graph. All but the entry file are shared with other graphs.

use std::iter::Chain;
use std::ops::{Index, IndexMut};
use std::sync::{Arc, OnceLock};
use std::{option, slice};

use rustc_hash::FxHashMap;
use toscope_base::source::FileId;

use super::memo::Memo;
use super::type_names::TypeNames;
use super::{ImportTarget, Unit, UnitOrigin};

/// The entry file has the index 0, and the others follow in the order of loading.
#[derive(Default)]
pub struct Units {
    entry: Option<Unit>,
    pub(super) others: Arc<OtherUnits>,
}

#[derive(Default)]
pub(super) struct OtherUnits {
    units: Vec<Unit>,
    /// The indices count the entry file.
    by_file: FxHashMap<FileId, usize>,
    known: Known,
}

/// What follows from the other units, worked out when it is first needed.
#[derive(Default)]
struct Known {
    summary: OnceLock<Summary>,
    type_names: OnceLock<TypeNames>,
    memo: Memo,
}

struct Summary {
    bytes: usize,
    with_topology: Vec<usize>,
    parents: Vec<usize>,
    import_entry: bool,
}

impl Units {
    pub fn len(&self) -> usize {
        usize::from(self.entry.is_some()) + self.others.len()
    }

    pub fn is_empty(&self) -> bool {
        self.entry.is_none()
    }

    pub fn first(&self) -> Option<&Unit> {
        self.entry.as_ref()
    }

    pub fn get(&self, index: usize) -> Option<&Unit> {
        index.checked_sub(1).map_or(self.first(), |index| self.others.units.get(index))
    }

    pub fn iter(&self) -> Chain<option::Iter<'_, Unit>, slice::Iter<'_, Unit>> {
        self.entry.iter().chain(&self.others.units)
    }

    /// The size of all their texts.
    pub fn bytes(&self) -> usize {
        self.first().map_or(0, |entry| entry.source.text().len()) + self.others.summary().bytes
    }

    /// Those that have a topology.
    pub fn with_topology(&self) -> impl Iterator<Item = &Unit> {
        let others = self.others.summary().with_topology.iter().map(|&it| &self.others.units[it]);
        self.entry.iter().filter(|entry| entry.template.topology.is_some()).chain(others)
    }

    pub(super) fn parents(&self) -> impl Iterator<Item = &Unit> {
        self.others.summary().parents.iter().map(|&it| &self.others.units[it])
    }

    pub(super) fn index_of(&self, file: FileId) -> Option<usize> {
        match &self.entry {
            Some(entry) if entry.source.id() == file => Some(0),
            _ => self.others.by_file.get(&file).copied(),
        }
    }

    pub(super) fn is_entry_imported(&self) -> bool {
        self.others.summary().import_entry
    }

    /// What `make` gives. It is kept for all graphs that share all but the entry file with this one,
    /// so it must depend on nothing but those files and `key`.
    pub fn remember<K, V>(&self, key: K, make: impl FnOnce() -> V) -> Arc<V>
    where
        K: PartialEq + Send + Sync + 'static,
        V: Send + Sync + 'static,
    {
        self.others.known.memo.get(key, make)
    }

    pub(super) fn forget(&self) {
        self.others.known.memo.clear();
    }

    pub(crate) fn with_entry(&self, entry: Unit) -> Self {
        Self { entry: Some(entry), others: self.others.clone() }
    }

    /// Gives its index.
    pub(crate) fn push(&mut self, unit: Unit) -> usize {
        let index = self.len();
        if index == 0 {
            self.entry = Some(unit);
        } else {
            let others = self.others_mut();
            others.by_file.insert(unit.source.id(), index);
            others.units.push(unit);
        }
        index
    }

    fn others_mut(&mut self) -> &mut OtherUnits {
        let others = Arc::make_mut(&mut self.others);
        others.known = Known::default();
        others
    }
}

impl OtherUnits {
    pub fn len(&self) -> usize {
        self.units.len()
    }

    pub fn contains(&self, file: FileId) -> bool {
        self.by_file.contains_key(&file)
    }

    pub fn type_names(&self) -> &TypeNames {
        let templates = self.units.iter().map(|unit| &*unit.template);
        self.known.type_names.get_or_init(|| TypeNames::of(templates))
    }

    fn summary(&self) -> &Summary {
        let units = &self.units;
        self.known.summary.get_or_init(|| Summary {
            bytes: units.iter().map(|unit| unit.source.text().len()).sum(),
            with_topology: (0..units.len())
                .filter(|&it| units[it].template.topology.is_some())
                .collect(),
            parents: (0..units.len())
                .filter(|&it| units[it].origin == UnitOrigin::Parent)
                .collect(),
            import_entry: units.iter().any(|unit| unit.targets.contains(&ImportTarget::Unit(0))),
        })
    }
}

/// A copy is made in order to be changed, so it keeps nothing that follows from the units.
impl Clone for OtherUnits {
    fn clone(&self) -> Self {
        Self { units: self.units.clone(), by_file: self.by_file.clone(), known: Known::default() }
    }
}

impl PartialEq for OtherUnits {
    fn eq(&self, other: &Self) -> bool {
        let mut pairs = self.units.iter().zip(&other.units);
        self.len() == other.len() && pairs.all(|(one, other)| one.is_same(other))
    }
}

/// With it, an `Arc` is equal to itself at no cost.
impl Eq for OtherUnits {}

impl Index<usize> for Units {
    type Output = Unit;

    fn index(&self, index: usize) -> &Unit {
        match index.checked_sub(1) {
            Some(index) => &self.others.units[index],
            None => &self.entry.as_slice()[0],
        }
    }
}

impl IndexMut<usize> for Units {
    fn index_mut(&mut self, index: usize) -> &mut Unit {
        match index.checked_sub(1) {
            Some(index) => &mut self.others_mut().units[index],
            None => &mut self.entry.as_mut_slice()[0],
        }
    }
}

impl<'a> IntoIterator for &'a Units {
    type Item = &'a Unit;
    type IntoIter = Chain<option::Iter<'a, Unit>, slice::Iter<'a, Unit>>;

    fn into_iter(self) -> Self::IntoIter {
        self.iter()
    }
}
