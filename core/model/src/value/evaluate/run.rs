//! The work on one result, and the values that are written out in it.

use std::rc::Rc;
use std::sync::Arc;

use rustc_hash::FxHashMap;
use toscope_syntax::dialect::Dialect;
use toscope_syntax::grammar::{Call, unescape};
use toscope_yaml::{Entry, Node};

use super::extent::Extent;
use crate::types::{Members, Primitive, Schema, Types};
use crate::value::{Datum, Entries, EvalBudget, HolderId, Reference, Resolver, Trace};

/// What each property, input and default has come to; `None` while it is being worked out, so that
/// a cycle ends. Without it, values that each use the one before twice would take for ever.
pub(super) type Results = FxHashMap<Key, Option<Rc<Outcome>>>;

/// A value, its schema and its holder.
pub(super) type Key = (usize, usize, Option<HolderId>);

pub(super) struct Outcome {
    pub value: Datum,
    pub extent: Extent,
    pub trace: Trace,
}

pub(super) struct Run<'e, 's> {
    pub types: &'s Types,
    pub budget: &'e EvalBudget,
    /// What `$value` means.
    pub subject: Option<&'e Datum>,
    pub results: &'e mut Results,
    pub trace: Trace,
    pub allowed: usize,
    pub spent: usize,
    pub depth: usize,
    /// The value that lay too deep. Nothing more is worked out until it has been.
    pub postponed: Option<Reference<'s>>,
}

impl<'s> Run<'_, 's> {
    pub fn result(
        &mut self,
        resolver: &(dyn Resolver + 's),
        schema: Option<&'s Schema>,
        node: &'s Node,
    ) -> Option<Datum> {
        let mut waiting: Vec<Reference<'s>> = Vec::new();
        while self.spent <= self.allowed {
            self.trace = Trace::default();
            let value = match waiting.last() {
                None => Some(self.part(resolver, schema, node)),
                Some(needed) => self.work_out(needed).and(None),
            };
            match self.postponed.take() {
                Some(needed) => {
                    // It is still under way, as far as a cycle through it is concerned.
                    self.results.extend(waiting.last().map(|it| (key_of(it), None)));
                    waiting.push(needed);
                }
                None if waiting.pop().is_none() && self.spent <= self.allowed => return value,
                None => {}
            }
        }
        waiting.iter().for_each(|it| _ = self.results.remove(&key_of(it)));
        self.trace.failure = None;
        None
    }

    /// `None` when the work has to stop.
    pub fn spend(&mut self, steps: usize) -> Option<()> {
        self.spent = self.spent.saturating_add(steps);
        (self.spent <= self.allowed && self.postponed.is_none()).then_some(())
    }

    pub fn part(
        &mut self,
        resolver: &(dyn Resolver + 's),
        schema: Option<&'s Schema>,
        node: &'s Node,
    ) -> Datum {
        if self.spend(if node.scalar().is_some() { node.weight() } else { 1 }).is_none() {
            return Datum::Deferred(None);
        }
        self.depth += 1;
        let dialect = self.types.graph().dialect_at(node);
        let value = match Call::of(node, dialect) {
            Some(call) => self.call(resolver, schema, call).map_or_else(
                || Datum::Deferred(Some(node.clone())),
                |it| self.typed(schema, node, it, dialect),
            ),
            None => self.literal(resolver, schema, node, dialect),
        };
        self.depth -= 1;
        value
    }

    /// A string that a function gives may be meant as a version, a timestamp or a scalar, and in 1.x
    /// as a number or a boolean.
    fn typed(
        &self,
        schema: Option<&Schema>,
        call: &Node,
        value: Datum,
        dialect: &Dialect,
    ) -> Datum {
        // 1.x takes a number for a string, from a function as from the text.
        let holds_text = !dialect.has_exact_types()
            && schema.and_then(|it| self.types.primitive(it)) == Some(Primitive::String);
        if holds_text
            && !matches!(value, Datum::Text(_))
            && let Some(text) = value.scalar_text()
        {
            return Datum::Text(text.into());
        }
        let ty = schema.and_then(|schema| Some(&self.types[schema.ty?]));
        if let (Datum::Text(text), Some(Primitive::Integer | Primitive::Float | Primitive::Boolean)) =
            (&value, ty.and_then(|ty| ty.primitive).filter(|_| !dialect.has_exact_types()))
            && let Some(converted) = Datum::read(ty, &Node::plain(call.span(), text))
        {
            return converted;
        }
        match (
            value,
            ty.and_then(|ty| {
                Some((ty.primitive.filter(|it| it.is_written_as_string())?, &ty.scale))
            }),
        ) {
            (Datum::Text(text), Some((primitive, scale))) => {
                Datum::TypedText(text, primitive, scale.clone())
            }
            (value, _) => value,
        }
    }

    fn literal(
        &mut self,
        resolver: &(dyn Resolver + 's),
        schema: Option<&'s Schema>,
        node: &'s Node,
        dialect: &Dialect,
    ) -> Datum {
        let types = self.types;
        let ty = schema.and_then(|schema| Some(&types[schema.ty?]));
        let entry_schema = schema.and_then(|schema| types.entry_schema(schema));
        if let Some(items) = node.items() {
            return Datum::List(
                items.iter().map(|item| self.part(resolver, entry_schema, item)).collect(),
            );
        }
        // The draft's `number` is a float that may well go on to be an integer.
        if dialect.untyped_scalars
            && ty.is_some_and(|ty| ty.primitive == Some(Primitive::Float))
            && !node.is_string()
        {
            return Datum::as_written(node);
        }
        let Some(entries) = node.entries() else {
            return match Datum::read(ty, node)
                .filter(|_| !node.is_null())
                .unwrap_or_else(|| Datum::as_written(node))
            {
                Datum::Text(text) => Datum::Text(unescape(&text, dialect).into()),
                other => other,
            };
        };
        let fields = ty.map(|ty| &ty.properties);
        let mut map = Vec::with_capacity(entries.len());
        for Entry { key, value } in entries {
            let field = fields.zip(key.text()).and_then(|(fields, key)| fields.get(key));
            let value = self.part(resolver, field.map(|it| &it.schema).or(entry_schema), value);
            map.push((self.key(resolver, key, dialect), value));
        }
        for field in fields.into_iter().flat_map(Members::iter) {
            let Some(preset) = field.preset.as_ref().filter(|_| node.get(field.name()).is_none())
            else {
                continue;
            };
            let value = if preset.scalar().is_some() {
                self.part(resolver, Some(&field.schema), preset)
            } else {
                // It may be of a type with defaults of its own, to any depth or in a circle.
                let preset =
                    Reference { node: preset, schema: &field.schema, resolver: resolver.boxed() };
                self.referenced(preset)
                    .and_then(|it| self.copy(&it))
                    .unwrap_or(Datum::Deferred(None))
            };
            map.push((field.name().as_str().into(), value));
        }
        Datum::Map(Entries::of_type(schema.and_then(|it| it.ty), map))
    }

    fn key(
        &mut self,
        resolver: &(dyn Resolver + 's),
        key: &'s Node,
        dialect: &Dialect,
    ) -> Arc<str> {
        if let Some(text) = key.text() {
            return unescape(text, dialect).into();
        }
        let computed = dialect
            .has_expressions()
            .then(|| self.part(resolver, None, key).scalar_text())
            .flatten();
        computed.unwrap_or_else(|| Datum::as_written(key).to_json().to_string()).into()
    }
}

pub(super) fn key_of(Reference { node, schema, resolver }: &Reference) -> Key {
    (node.identity(), std::ptr::from_ref(*schema).addr(), resolver.holder())
}
