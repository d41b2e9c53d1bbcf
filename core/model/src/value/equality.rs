//! Equality of values at any depth, by their types: units, versions, timestamps and defaults count.
//!
//! The values of one question are brought to a normal form, which can be sorted and searched. A
//! value without a type takes that of the values which it is compared with.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use toscope_syntax::grammar::{Call, unescape};
use toscope_yaml::Node;

use super::comparison::{Notation, meaning, meanings};
use super::datum::{Entries, all, any};
use super::{CallFailure, Datum, EvalBudget, Literal};
use crate::types::{Amount, Schema, TypeId, Types};

/// Work that the sizes of the arguments do not foretell is paid for in portions of this many steps.
const STEPS_OF_A_PORTION: usize = 10_000;

/// Equal values have the same normal form, and so has NaN, which equals nothing.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Normal {
    Unknown,
    Null,
    Boolean(bool),
    Number(Amount),
    Text(Arc<str>),
    Timestamp(i128),
    Version([u64; 3], Option<(Box<str>, u64)>),
    List(Vec<Normal>),
    Map(BTreeMap<Arc<str>, Normal>),
}

impl Normal {
    /// `None` if that depends on a part that is unknown.
    pub fn equals(&self, other: &Self) -> Option<bool> {
        match (self, other) {
            (Self::Unknown, _) | (_, Self::Unknown) => None,
            (Self::Number(a), Self::Number(b)) => Some(a == b && !a.is_nan()),
            (Self::List(a), Self::List(b)) if a.len() == b.len() => {
                all(a.iter().zip(b).map(|(a, b)| a.equals(b)))
            }
            (Self::Map(a), Self::Map(b)) if a.len() == b.len() => all(a
                .iter()
                .zip(b)
                .map(|(a, b)| if a.0 == b.0 { a.1.equals(b.1) } else { Some(false) })),
            _ => Some(self == other),
        }
    }
}

/// Values among which others are looked for.
#[derive(Default)]
pub(super) struct Set<'a> {
    known: BTreeSet<&'a Normal>,
    has_unknown: bool,
}

impl<'a> Set<'a> {
    pub fn of(values: &'a [Normal]) -> Self {
        let mut set = Self::default();
        values.iter().for_each(|value| set.insert(value));
        set
    }

    pub fn insert(&mut self, value: &'a Normal) {
        match value.equals(value) {
            Some(true) => _ = self.known.insert(value),
            Some(false) => {}
            None => self.has_unknown = true,
        }
    }

    pub fn contains(&self, value: &Normal) -> Option<bool> {
        if self.known.contains(value) {
            return Some(true);
        }
        (!self.has_unknown && value.equals(value).is_some()).then_some(false)
    }
}

/// What the values of one question show of their type.
#[derive(Default)]
struct Shape<'a> {
    notation: Option<Notation<'a>>,
    complex: Option<TypeId>,
    items: Option<Box<Shape<'a>>>,
    entries: BTreeMap<&'a str, Shape<'a>>,
}

impl<'a> Shape<'a> {
    fn learn(&mut self, types: &Types, value: &'a Datum) {
        match value {
            Datum::List(items) => {
                let shape = self.items.get_or_insert_default();
                items.iter().for_each(|item| shape.learn(types, item));
            }
            Datum::Map(entries) => {
                let complex = entries.ty().filter(|ty| !types[*ty].properties.is_empty());
                self.complex = self.complex.or(complex);
                for (key, value) in entries.iter() {
                    if matches!(value, Datum::TypedText(..) | Datum::List(_) | Datum::Map(_)) {
                        self.entries.entry(key).or_default().learn(types, value);
                    }
                }
            }
            _ => self.notation = self.notation.or(Notation::of(value)),
        }
    }
}

/// Answers one question about equality.
pub(super) struct Equality<'a> {
    types: &'a Types,
    budget: &'a EvalBudget,
    unpaid: usize,
    is_exhausted: bool,
}

impl<'a> Equality<'a> {
    pub fn new(types: &'a Types, budget: &'a EvalBudget) -> Self {
        Self { types, budget, unpaid: 0, is_exhausted: false }
    }

    pub fn equal(&mut self, a: &Datum, b: &Datum) -> Result<bool, CallFailure> {
        if ![a, b].iter().any(|it| matches!(it, Datum::List(_) | Datum::Map(_))) {
            let (a, b) = meanings(a, b)?;
            return Ok(a.compare(&b).is_some_and(|order| order.is_eq()));
        }
        self.has(std::slice::from_ref(a), b).ok_or(CallFailure::Unknown)
    }

    pub fn has(&mut self, values: &[Datum], wanted: &Datum) -> Option<bool> {
        let forms = self.normal_forms(&[values, std::slice::from_ref(wanted)]);
        any(forms[0].iter().map(|value| value.equals(&forms[1][0])))
    }

    /// Whether `part` stands in `whole` without a gap.
    pub fn has_run(&mut self, whole: &[Datum], part: &[Datum]) -> Option<bool> {
        if part.is_empty() {
            return Some(true);
        }
        let steps = part.iter().map(Datum::weight).sum::<usize>() / part.len() / 4 + 1;
        let forms = self.normal_forms(&[whole, part]);
        any(forms[0].windows(part.len()).map(|run| {
            let mut pairs = run.iter().zip(&forms[1]);
            let paid = std::iter::from_fn(|| pairs.next().filter(|_| self.pay(steps)));
            let verdict = all(paid.map(|(a, b)| a.equals(b)));
            verdict.filter(|_| !self.is_exhausted)
        }))
    }

    /// Those of each of `lists`, whose entries are all taken to be of one type.
    pub fn normal_forms(&mut self, lists: &[&[Datum]]) -> Vec<Vec<Normal>> {
        let mut shape = Shape::default();
        lists.iter().copied().flatten().for_each(|value| shape.learn(self.types, value));
        let mut forms =
            |list: &[Datum]| list.iter().map(|it| self.normal(it, Some(&shape))).collect();
        lists.iter().map(|list| forms(list)).collect()
    }

    fn normal(&mut self, value: &Datum, shape: Option<&Shape>) -> Normal {
        match value {
            Datum::List(items) => {
                let shape = shape.and_then(|it| it.items.as_deref());
                Normal::List(items.iter().map(|item| self.normal(item, shape)).collect())
            }
            Datum::Map(entries) => self.normal_map(entries, shape),
            _ => match (meaning(value, shape.and_then(|it| it.notation)), value) {
                (Ok(Literal::Null), _) => Normal::Null,
                (Ok(Literal::Boolean(value)), _) => Normal::Boolean(value),
                (Ok(Literal::Timestamp(moment)), _) => Normal::Timestamp(moment),
                (Ok(Literal::Version(version)), _) => {
                    let (numbers, branch) = version.parts();
                    Normal::Version(numbers, branch.map(|(name, build)| (name.into(), build)))
                }
                // One that is not of the others' type can still equal its like.
                (
                    Ok(Literal::Text(_)) | Err(CallFailure::Invalid(_)),
                    Datum::Text(text) | Datum::TypedText(text, ..),
                ) => Normal::Text(text.clone()),
                (meaning, _) => {
                    meaning.ok().and_then(|it| it.amount()).map_or(Normal::Unknown, Normal::Number)
                }
            },
        }
    }

    fn normal_map(&mut self, entries: &Entries, shape: Option<&Shape>) -> Normal {
        let shape_of = |key: &str| shape?.entries.get(key);
        let mut map = BTreeMap::new();
        for (key, value) in entries.iter() {
            map.insert(key.clone(), self.normal(value, shape_of(key)));
        }
        // A value of that very type has its defaults already.
        let (types, ty) = (self.types, shape.and_then(|it| it.complex));
        let lacked = ty.filter(|_| entries.ty() != ty).map(|ty| &types[ty].properties);
        for property in lacked.into_iter().flat_map(|all| all.iter()) {
            let name = property.name().as_str();
            let preset = property.preset.as_ref().filter(|_| !map.contains_key(name));
            if !self.pay(preset.map_or(1, |it| it.weight() * 8)) {
                return Normal::Unknown;
            }
            if let Some(preset) = preset {
                let value = self.default_value(Some(&property.schema), preset);
                map.insert(name.into(), self.normal(&value, shape_of(name)));
            }
        }
        Normal::Map(map)
    }

    /// Its calls stay unknown, as nothing tells whose default it would be.
    fn default_value(&self, schema: Option<&Schema>, node: &Node) -> Datum {
        let (types, dialect) = (self.types, self.types.graph().dialect_at(node));
        let ty = schema.and_then(|it| Some(&types[it.ty?]));
        let entry_schema = schema.and_then(|it| types.entry_schema(it));
        if Call::of(node, dialect).is_some() {
            Datum::Deferred(None)
        } else if let Some(items) = node.items() {
            Datum::List(items.iter().map(|it| self.default_value(entry_schema, it)).collect())
        } else if let Some(entries) = node.entries() {
            let entries = entries.iter().map(|entry| {
                let key = unescape(entry.key.text().unwrap_or_default(), dialect);
                let field = ty.and_then(|ty| ty.properties.get(key)).map(|it| &it.schema);
                (key.into(), self.default_value(field.or(entry_schema), &entry.value))
            });
            Datum::Map(entries.collect())
        } else {
            match Datum::read(ty, node).unwrap_or_else(|| Datum::as_written(node)) {
                Datum::Text(text) => Datum::Text(unescape(&text, dialect).into()),
                value => value,
            }
        }
    }

    /// Whether the work may go on.
    fn pay(&mut self, steps: usize) -> bool {
        self.unpaid += steps;
        if self.unpaid >= STEPS_OF_A_PORTION && !self.is_exhausted {
            self.is_exhausted = !self.budget.spend(std::mem::take(&mut self.unpaid));
        }
        !self.is_exhausted
    }
}
