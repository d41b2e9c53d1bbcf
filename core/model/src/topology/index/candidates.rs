//! Hands out the candidates of each requirement, and learns from those that fail.

use std::collections::hash_map::Entry;

use fixedbitset::FixedBitSet;
use rustc_hash::FxHashMap;

use super::column::{Cell, Column};
use super::pool::{Demand, Offer, TypeIndex};
use super::query::{FilterReader, Probe, Query};
use crate::topology::allocation::Shortfall;
use crate::topology::facts::{Absence, Facts};
use crate::topology::fit::Mismatch;
use crate::topology::work::Work;
use crate::topology::{Entity, Relationship};
use crate::types::TypeId;
use crate::value::Datum;

const STEPS_PER_REQUIREMENT: usize = 20;
/// To test one candidate, and more for each value that the filters are written with.
const STEPS_PER_TEST: usize = 10;
const STEPS_PER_WEIGHT: usize = 2;
/// To evaluate and sort one value of a column.
const STEPS_PER_CELL: usize = 50;
/// To find the values that pass one test.
const STEPS_PER_SEARCH: usize = 10;
/// How many rows of a set are combined in one step.
const ROWS_PER_STEP: usize = 512;
/// How many rows are compared with an allocation in one step.
const ROOMS_PER_STEP: usize = 16;

/// It holds what it has read of the topology's values, and so lasts for one round of matching.
pub(in crate::topology) struct CandidateIndex<'a> {
    facts: Facts<'a>,
    work: &'a Work<'a>,
    by_type: TypeIndex<'a>,
    pools: FxHashMap<Demand<'a>, Pool<'a>>,
}

/// The nodes whose types meet one demand. A *row* is a place in `offers`.
#[derive(Default)]
struct Pool<'a> {
    offers: Vec<Offer>,
    /// By the name of their probe.
    columns: FxHashMap<String, Column>,
    /// By the fingerprint of filters, the rows that are known to fail them.
    failing: FxHashMap<String, FixedBitSet>,
    /// By the name of a property, one for each type that it has.
    rooms: FxHashMap<&'a str, Vec<Room>>,
}

struct Room {
    ty: Option<TypeId>,
    /// For each row, the most that it may have left.
    left: Vec<f64>,
}

/// The candidates of one relationship.
pub(in crate::topology) struct Candidates<'i, 'a> {
    pool: &'i mut Pool<'a>,
    reader: FilterReader<'a>,
    work: &'a Work<'a>,
    rows: fixedbitset::IntoOnes,
    steps_to_test: usize,
    /// The rooms that it takes from, each with how much.
    wanted: Vec<(&'a str, usize, f64)>,
    /// The one that was handed out last.
    row: usize,
    fingerprint: Option<String>,
    failed: Vec<usize>,
}

impl<'a> CandidateIndex<'a> {
    pub fn new(facts: Facts<'a>, work: &'a Work<'a>) -> Self {
        // The search that comes first finds out if this was too much.
        _ = work.add(facts.topology.nodes.len());
        let by_type = TypeIndex::new(facts.types, facts.topology);
        Self { facts, work, by_type, pools: FxHashMap::default() }
    }

    /// `None` when the budget runs out.
    pub fn candidates(&mut self, open: &'a Relationship) -> Option<Candidates<'_, 'a>> {
        let (work, reader) = (self.work, FilterReader { facts: self.facts, open });
        let steps_to_test = STEPS_PER_TEST + STEPS_PER_WEIGHT * reader.weight();
        work.add(STEPS_PER_REQUIREMENT + steps_to_test)?;
        let pool = match self.pools.entry(self.by_type.demand(open)) {
            Entry::Occupied(known) => known.into_mut(),
            Entry::Vacant(new) => {
                let offers = self.by_type.offers(work, open, new.key())?;
                new.insert(Pool { offers, ..Pool::default() })
            }
        };
        let mut rows = pool.select(work, &reader, &reader.query())?;
        let fingerprint = rows.ones().nth(2).and_then(|_| reader.fingerprint());
        if let Some(failing) = fingerprint.as_ref().and_then(|it| pool.failing.get(it)) {
            rows.difference_with(failing);
        }
        let mut wanted = Vec::new();
        for share in &self.facts.topology.assignment(open).allocation {
            for (at, room) in pool.rooms.get(share.name.as_str()).into_iter().flatten().enumerate()
            {
                work.add(steps_to_test)?;
                let amount = self.facts.rough_share(open, room.ty, &share.value);
                wanted.push((share.name.as_str(), at, amount.unwrap_or(f64::MIN)));
            }
        }
        let (rows, failed) = (rows.into_ones(), Vec::new());
        Some(Candidates {
            pool,
            reader,
            work,
            rows,
            steps_to_test,
            wanted,
            row: 0,
            fingerprint,
            failed,
        })
    }
}

impl Pool<'_> {
    fn select(&mut self, work: &Work, reader: &FilterReader, query: &Query) -> Option<FixedBitSet> {
        let steps_per_set = 1 + self.offers.len() / ROWS_PER_STEP;
        work.add(steps_per_set)?;
        let mut rows = FixedBitSet::with_capacity(self.offers.len());
        match query {
            Query::All(parts) => {
                rows.insert_range(..);
                for part in parts {
                    rows.intersect_with(&self.select(work, reader, part)?);
                }
            }
            Query::Any(parts) => {
                for part in parts {
                    rows.union_with(&self.select(work, reader, part)?);
                }
            }
            Query::Value(probe, tests) => {
                let name = reader.name_of(*probe);
                if !self.columns.contains_key(&name) {
                    let column = Column::new(self.offers.len(), self.cells(work, reader, *probe)?);
                    self.columns.insert(name.clone(), column);
                }
                let column = &self.columns[&name];
                let searches = tests.len().saturating_mul(column.runs());
                work.add(searches.saturating_mul(STEPS_PER_SEARCH + steps_per_set))?;
                rows = column.select(reader.facts.types, tests);
            }
        }
        Some(rows)
    }

    fn cells(&self, work: &Work, reader: &FilterReader, probe: Probe) -> Option<Vec<Cell>> {
        let (facts, mut cells) = (reader.facts, Vec::new());
        for (row, (node, capability)) in self.offers.iter().enumerate() {
            let before = cells.len();
            let mut add = |found| match found {
                Ok(cell) => cells.push((row, cell)),
                Err(Absence::AwaitsDeployment) => cells.push((row, None)),
                Err(Absence::Unset) => {}
            };
            let property = |capability, name| {
                let found = facts.filtered_value(*node, capability, name)?;
                // Types that derive from one primitive read an operand alike.
                let ty = facts.types.primitive(found.schema).and_then(|it| it.schema().ty);
                Ok(Datum::read(ty.map(|it| &facts.types[it]), &found.node).map(|it| (ty, it)))
            };
            let path = |call| {
                let candidate = reader.open.ending_at(*node, capability.clone());
                facts.value(Entity::Relationship(&candidate), None, call)
            };
            match probe {
                Probe::Property(None, name) => add(property(None, name)),
                Probe::Property(Some(capability), name) => facts
                    .filtered_capabilities(*node, capability)
                    .for_each(|it| add(property(Some(it), name))),
                Probe::Path(call) => add(path(call).map(|it| Some((None, it)))),
                Probe::Entries(call) => match path(call) {
                    Ok(Datum::List(all)) => {
                        all.iter().for_each(|it| add(Ok(Some((None, it.clone())))))
                    }
                    Ok(Datum::Map(all)) => {
                        all.iter().for_each(|it| add(Ok(Some((None, it.1.clone())))))
                    }
                    other => add(other.map(|_| None)),
                },
            }
            work.add(STEPS_PER_CELL * (cells.len() - before).max(1))?;
        }
        Some(cells)
    }
}

impl Candidates<'_, '_> {
    pub fn next(&mut self) -> Option<Offer> {
        let room =
            |&(name, at, amount): &(&str, usize, f64)| (&self.pool.rooms[name][at].left, amount);
        let rooms: Vec<_> = self.wanted.iter().map(room).collect();
        let mut skipped = 0;
        let found = self.rows.find(|&row| {
            skipped += rooms.len();
            rooms.iter().all(|(left, amount)| left[row] >= *amount)
        });
        _ = self.work.add(skipped / ROOMS_PER_STEP);
        self.row = found?;
        Some(self.pool.offers[self.row].clone())
    }

    pub fn steps_to_test(&self) -> usize {
        self.steps_to_test
    }

    /// Notes why the last one does not fit, so that later requirements need not try it.
    pub fn rule_out(&mut self, mismatch: &Mismatch) {
        match mismatch {
            Mismatch::Filter(_) => self.failed.push(self.row),
            Mismatch::Allocation(Shortfall::Lacks { name, ty, left }) => {
                let allocation =
                    &self.reader.facts.topology.assignment(self.reader.open).allocation;
                let Some(share) = allocation.iter().find(|it| it.name == **name) else { return };
                let rooms = self.pool.rooms.entry(&share.name).or_default();
                let at = rooms.iter().position(|it| it.ty == *ty).unwrap_or_else(|| {
                    _ = self.work.add(self.pool.offers.len());
                    rooms.push(Room { ty: *ty, left: vec![f64::INFINITY; self.pool.offers.len()] });
                    rooms.len() - 1
                });
                rooms[at].left[self.row] = *left;
            }
            _ => {}
        }
    }

    pub fn finish(self) {
        let Some(fingerprint) = self.fingerprint else { return };
        let rows = self.pool.offers.len();
        // A set is kept only if it has taken more work than it takes room.
        if self.failed.len() > rows / ROWS_PER_STEP || self.pool.failing.contains_key(&fingerprint)
        {
            let failing = self.pool.failing.entry(fingerprint);
            failing.or_insert_with(|| FixedBitSet::with_capacity(rows)).extend(self.failed);
        }
    }
}
