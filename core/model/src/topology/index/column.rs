//! The values that the candidates have for one property, sorted so that a test finds its rows.

use std::cmp::Ordering;
use std::mem::{Discriminant, discriminant};
use std::ops::{Bound, Range};
use std::sync::Arc;

use fixedbitset::FixedBitSet;
use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;
use toscope_base::sort::LeanSort;
use toscope_yaml::Node;

use crate::types::{Amount, Primitive, Scale, TypeId, Types};
use crate::value::{Datum, Version};

/// Into how many blocks a run of sorted values is cut, each with a set of its rows.
const BLOCKS: usize = 32;

pub(super) enum Test {
    Equal(Operand),
    Between(Bound<Operand>, Bound<Operand>),
}

pub(super) enum Operand {
    /// In 1.x it is read as a value of the property's type.
    Written(Node),
    Known(Datum),
}

/// A row, with the type that an operand is read as and its value. `None` is not known yet.
pub(super) type Cell = (usize, Option<(Option<TypeId>, Datum)>);

pub(super) struct Column {
    runs: Vec<Run>,
    /// The rows whose value has no place in an order, which pass every test here.
    unsorted: FixedBitSet,
}

/// Values of one kind, which therefore have a total order.
struct Run {
    ty: Option<TypeId>,
    values: Vec<(Key, usize)>,
    /// A segment tree over the blocks, so that the rows of a wide range are a few unions. It is
    /// empty for a short run.
    tree: Vec<FixedBitSet>,
}

/// A value, with its amount if that is dear to read from its text.
struct Key {
    value: Datum,
    amount: Option<Amount>,
}

type Kind = (Option<TypeId>, Discriminant<Datum>, Option<(&'static str, Option<*const Scale>)>);

impl Column {
    /// A row may have several cells, or none.
    pub fn new(rows: usize, cells: Vec<Cell>) -> Self {
        let mut unsorted = FixedBitSet::with_capacity(rows);
        let mut kinds = IndexMap::<Kind, Vec<_>, FxBuildHasher>::default();
        for (row, cell) in cells {
            let Some((ty, value)) = cell.filter(|(_, value)| is_sortable(value)) else {
                unsorted.insert(row);
                continue;
            };
            let typed = match &value {
                Datum::TypedText(_, it, scale) => {
                    Some((it.name(), scale.as_ref().map(Arc::as_ptr)))
                }
                _ => None,
            };
            kinds
                .entry((ty, discriminant(&value), typed))
                .or_default()
                .push((Key::new(value), row));
        }
        let runs = kinds.into_iter().map(|((ty, ..), values)| Run::new(rows, ty, values)).collect();
        Self { runs, unsorted }
    }

    /// How many searches one test takes.
    pub fn runs(&self) -> usize {
        self.runs.len()
    }

    /// The rows that may pass one of `tests`.
    pub fn select(&self, types: &Types, tests: &[Test]) -> FixedBitSet {
        let mut rows = self.unsorted.clone();
        for run in &self.runs {
            for test in tests {
                run.add_rows(run.passing(types, test).unwrap_or(0..run.values.len()), &mut rows);
            }
        }
        rows
    }
}

impl Run {
    fn new(rows: usize, ty: Option<TypeId>, mut values: Vec<(Key, usize)>) -> Self {
        values.lean_sort_by(|(a, _), (b, _)| a.order(b).unwrap_or(Ordering::Equal));
        let mut tree = Vec::new();
        if values.len() >= (2 * BLOCKS).max(rows / BLOCKS) {
            tree = vec![FixedBitSet::with_capacity(rows); 2 * BLOCKS];
            for (block, values) in values.chunks(values.len().div_ceil(BLOCKS)).enumerate() {
                tree[BLOCKS + block].extend(values.iter().map(|(_, row)| *row));
            }
            for at in (1..BLOCKS).rev() {
                tree[at] = &tree[2 * at] | &tree[2 * at + 1];
            }
        }
        Self { ty, values, tree }
    }

    /// `None` when the order of the values says nothing about the test.
    fn passing(&self, types: &Types, test: &Test) -> Option<Range<usize>> {
        let first = &self.values[0].0;
        let read = |operand: &Operand| first.peer(operand.read(types, self.ty)?);
        let (low, high) = match test {
            Test::Equal(operand) => {
                let operand = read(operand)?;
                return Some(
                    self.count(&operand, Ordering::is_lt)?
                        ..self.count(&operand, Ordering::is_le)?,
                );
            }
            // Their order here is not the standard's.
            Test::Between(..) if first.value.as_bool().is_some() => return None,
            Test::Between(low, high) => (low, high),
        };
        let start = match low {
            Bound::Included(it) => self.count(&read(it)?, Ordering::is_lt)?,
            Bound::Excluded(it) => self.count(&read(it)?, Ordering::is_le)?,
            Bound::Unbounded => 0,
        };
        let end = match high {
            Bound::Included(it) => self.count(&read(it)?, Ordering::is_le)?,
            Bound::Excluded(it) => self.count(&read(it)?, Ordering::is_lt)?,
            Bound::Unbounded => self.values.len(),
        };
        Some(start..end.max(start))
    }

    /// How many values at its start stand in this order to `operand`.
    fn count(&self, operand: &Key, is_before: fn(Ordering) -> bool) -> Option<usize> {
        let mut is_ordered = true;
        let count = self.values.partition_point(|(value, _)| {
            let order = value.order(operand);
            is_ordered &= order.is_some();
            order.is_some_and(is_before)
        });
        is_ordered.then_some(count)
    }

    fn add_rows(&self, range: Range<usize>, rows: &mut FixedBitSet) {
        let mut add_each =
            |range: Range<usize>| rows.extend(self.values[range].iter().map(|it| it.1));
        let size = self.values.len().div_ceil(BLOCKS);
        let (first, last) = (range.start.div_ceil(size), range.end / size);
        if self.tree.is_empty() || first >= last {
            return add_each(range);
        }
        add_each(range.start..first * size);
        add_each(last * size..range.end);
        let (mut low, mut high) = (BLOCKS + first, BLOCKS + last);
        while low < high {
            if low % 2 == 1 {
                rows.union_with(&self.tree[low]);
            }
            if high % 2 == 1 {
                rows.union_with(&self.tree[high - 1]);
            }
            (low, high) = (low.div_ceil(2), high / 2);
        }
    }
}

impl Key {
    fn new(value: Datum) -> Self {
        let amount = matches!(value, Datum::TypedText(..)).then(|| value.amount()).flatten();
        Self { value, amount }
    }

    /// `operand` as a key, unless it has no place among the values of this one's kind.
    fn peer(&self, operand: Datum) -> Option<Key> {
        order(&self.value, &operand)?;
        match (&self.value, operand) {
            // Bare strings take their meaning from such an operand, and with it another order.
            (Datum::Text(_), Datum::TypedText(..)) => None,
            (Datum::TypedText(_, primitive, scale), Datum::Text(text)) => {
                Some(Key::new(Datum::TypedText(text, *primitive, scale.clone())))
            }
            (_, operand) => Some(Key::new(operand)),
        }
    }

    fn order(&self, other: &Key) -> Option<Ordering> {
        match (&self.amount, &other.amount) {
            (Some(own), Some(theirs)) => own.compare(theirs),
            _ => order(&self.value, &other.value),
        }
    }
}

impl Operand {
    pub fn items(&self) -> Option<Vec<Operand>> {
        Some(match self {
            Self::Written(node) => node.items()?.iter().cloned().map(Self::Written).collect(),
            Self::Known(value) => value.as_list()?.iter().cloned().map(Self::Known).collect(),
        })
    }

    pub fn text(&self) -> Option<&str> {
        match self {
            Self::Written(node) => node.text(),
            Self::Known(value) => value.as_text(),
        }
    }

    fn read(&self, types: &Types, ty: Option<TypeId>) -> Option<Datum> {
        let ty = ty.map(|it| &types[it]);
        match self {
            Self::Known(value) => Some(value.clone()),
            // An integer's bound may have a fraction.
            Self::Written(node) => Datum::read(ty, node).or_else(|| {
                let is_integer = ty?.primitive == Some(Primitive::Integer);
                Datum::read(None, node).filter(|it| is_integer && matches!(it, Datum::Float(_)))
            }),
        }
    }
}

fn is_sortable(value: &Datum) -> bool {
    match value {
        Datum::Null | Datum::List(_) | Datum::Map(_) | Datum::Deferred(_) => false,
        // Versions with different qualifiers have no order.
        Datum::TypedText(text, Primitive::Version, _) => {
            Version::parse(text).is_some_and(|it| it.parts().1.is_none())
        }
        _ => order(value, value) == Some(Ordering::Equal),
    }
}

fn order(a: &Datum, b: &Datum) -> Option<Ordering> {
    match (a, b) {
        (Datum::Boolean(a), Datum::Boolean(b)) => Some(a.cmp(b)),
        _ => a.compare(b)?,
    }
}
