//! Evaluates a value as far as it can be known before deployment (1.3, section 4; 2.0, TOSCA Functions).

use std::rc::Rc;
use std::sync::Arc;

use rustc_hash::FxHashMap;
use toscope_base::diagnostic::{Diagnostic, Rule, excerpt};
use toscope_base::limits;
use toscope_base::source::Span;
use toscope_syntax::dialect::Dialect;
use toscope_syntax::grammar::{Call, Function, unescape};
use toscope_yaml::{Entry, Name, Node};

use super::extent::Extent;
use super::{
    CallFailure, Datum, Entries, EvalBudget, HolderId, Reference, Resolved, Resolver, Trace,
    builtin, is_secret, split_scalar,
};
use crate::types::{Members, Primitive, Schema, Types};

/// How deep it recurses before it turns to the value that is needed there, and then starts over.
/// So a chain of values may be of any length, and the stack stays small.
const MAX_DEPTH: usize = 48;
const STEPS_PER_CALL: usize = 8;

pub struct Evaluator<'a> {
    types: &'a Types,
    budget: &'a EvalBudget,
    /// What `$value` means.
    subject: Option<Datum>,
    /// What each property, input and default has come to; `None` while it is being worked out, so
    /// that a cycle ends. Without it, values that each use the one before twice would take for ever.
    results: FxHashMap<Key, Option<Rc<Outcome>>>,
    /// Of the last result.
    pub trace: Trace,
}

/// A value, its schema and its holder.
type Key = (usize, usize, Option<HolderId>);

struct Outcome {
    value: Datum,
    extent: Extent,
    trace: Trace,
}

/// The work on one result.
struct Run<'e, 'a, 's> {
    evaluator: &'e mut Evaluator<'a>,
    types: &'s Types,
    allowed: usize,
    spent: usize,
    depth: usize,
    /// The value that lay too deep. Nothing more is worked out until it has been.
    postponed: Option<Reference<'s>>,
}

impl<'a> Evaluator<'a> {
    /// It remembers values by their address, so what it is given has to outlive it.
    pub fn new(types: &'a Types, budget: &'a EvalBudget) -> Self {
        Self {
            types,
            budget,
            subject: None,
            results: FxHashMap::default(),
            trace: Trace::default(),
        }
    }

    /// For a validation clause about `subject`.
    pub fn for_clause(types: &'a Types, budget: &'a EvalBudget, subject: Datum) -> Self {
        Self { subject: Some(subject), ..Self::new(types, budget) }
    }

    /// A value that is past a limit stays as it is written, and the budget says so.
    pub fn value(
        &mut self,
        resolver: &dyn Resolver,
        schema: Option<&Schema>,
        node: &Node,
    ) -> Datum {
        let (types, budget, allowed) = (self.types, self.budget, self.budget.available());
        let mut run = Run { evaluator: self, types, allowed, spent: 0, depth: 0, postponed: None };
        let value = run.result(resolver, schema, node);
        budget.spend(run.spent.min(allowed + 1));
        budget.attribute_to(node.span());
        value.unwrap_or_else(|| Datum::Deferred(Some(node.clone())))
    }
}

impl<'s> Run<'_, '_, 's> {
    fn result(
        &mut self,
        resolver: &(dyn Resolver + 's),
        schema: Option<&'s Schema>,
        node: &'s Node,
    ) -> Option<Datum> {
        let mut waiting: Vec<Reference<'s>> = Vec::new();
        while self.spent <= self.allowed {
            self.evaluator.trace = Trace::default();
            let value = match waiting.last() {
                None => Some(self.part(resolver, schema, node)),
                Some(needed) => self.work_out(needed).and(None),
            };
            match self.postponed.take() {
                Some(needed) => {
                    // It is still under way, as far as a cycle through it is concerned.
                    self.evaluator.results.extend(waiting.last().map(|it| (key_of(it), None)));
                    waiting.push(needed);
                }
                None if waiting.pop().is_none() && self.spent <= self.allowed => return value,
                None => {}
            }
        }
        waiting.iter().for_each(|it| _ = self.evaluator.results.remove(&key_of(it)));
        self.evaluator.trace.failure = None;
        None
    }

    /// `None` when the work has to stop.
    fn spend(&mut self, steps: usize) -> Option<()> {
        self.spent = self.spent.saturating_add(steps);
        (self.spent <= self.allowed && self.postponed.is_none()).then_some(())
    }

    fn part(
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

    fn call(
        &mut self,
        resolver: &(dyn Resolver + 's),
        schema: Option<&'s Schema>,
        call: Call<'s>,
    ) -> Option<Datum> {
        use Function::*;
        self.spend(STEPS_PER_CALL)?;
        let (function, written, budget) = (call.function, call.arguments(), self.evaluator.budget);
        match function {
            Value => {
                let subject = self.evaluator.subject.clone()?;
                let part = written.iter().try_fold(subject, |value, step| {
                    value.part(&self.text(resolver, step).scalar_text()?).cloned()
                })?;
                return self.spend(part.weight()).map(|()| part);
            }
            GetInput | GetProperty | GetAttribute | GetOperationOutput | GetNodesOfType
            | GetArtifact | NodeIndex | RelationshipIndex | AvailableAllocation | Extra => {
                let trace = &mut self.evaluator.trace;
                let input = written.first().filter(|_| function == GetInput).and_then(Name::of);
                trace.inputs.extend(input);
                let names = &written[usize::from(function != GetInput).min(written.len())..];
                trace.reads_secret |= names.iter().filter_map(Node::text).any(is_secret);
                let value = self.resolved(resolver, resolver.resolve(call, budget))?;
                return Some(value).filter(Datum::is_known);
            }
            _ => {}
        }
        // Nothing but the type that is wanted tells what `1 GB` means in a sum, or in a list.
        let wanted = |primitive| schema.filter(|it| self.types.primitive(it) == Some(primitive));
        let (scalar, list) = (wanted(Primitive::Scalar), wanted(Primitive::List));
        let argument = |(position, node): (usize, &'s Node)| match (function, node.items()) {
            (Join, Some(items)) => {
                Datum::List(items.iter().map(|item| self.text(resolver, item)).collect())
            }
            (Concat | Union | Intersection, Some(_)) => self.part(resolver, list, node),
            (Concat | Join | Token, _) => self.text(resolver, node),
            (Sum | Difference, _) => self.part(resolver, scalar, node),
            (Product | Quotient | Remainder, _) if position == 0 => {
                self.part(resolver, scalar, node)
            }
            _ => self.part(resolver, scalar.filter(|_| may_add_scalars(self.types, node)), node),
        };
        let arguments: Vec<_> = written.iter().enumerate().map(argument).collect();
        self.spend(builtin::cost(function, &arguments))?;
        self.spend(Extent::of_result(function, &arguments))?;
        match builtin::apply(self.types, budget, function, &arguments) {
            Ok(value) => Some(value),
            Err(CallFailure::Unknown) => None,
            // In a clause, only these can fail for one value and not for another.
            Err(_) if self.evaluator.subject.is_some() && !is_partial(function) => None,
            Err(CallFailure::Invalid(reason)) => {
                self.fail(call.key.span(), format!("`{}` {reason}", call.name()))
            }
        }
    }

    fn fail(&mut self, span: Span, message: String) -> Option<Datum> {
        let error = Diagnostic::error(Rule::InvalidArguments, span, message);
        self.evaluator.trace.failure.get_or_insert(error);
        None
    }

    /// A literal keeps its spelling, so that `1.10` does not become `1.1`.
    fn text(&mut self, resolver: &(dyn Resolver + 's), node: &'s Node) -> Datum {
        match node.text().filter(|_| !node.is_string()) {
            Some(text) => Datum::Text(text.into()),
            None => self.part(resolver, None, node),
        }
    }

    fn resolved(
        &mut self,
        resolver: &(dyn Resolver + 's),
        resolved: Resolved<'s>,
    ) -> Option<Datum> {
        match resolved {
            Resolved::Known(value) => self.spend(Extent::of(&value).steps).map(|()| value),
            Resolved::Invalid => None,
            Resolved::AtDeployment => {
                self.evaluator.trace.awaits_deployment = true;
                None
            }
            // That a required one has no value is said where it lacks it.
            Resolved::Unset(property) if property.required => None,
            Resolved::Unset(property) => {
                self.evaluator.trace.unset.get_or_insert_with(|| property.name().clone());
                None
            }
            Resolved::Part { name, of, steps } => {
                let schema = of.schema;
                let whole = self.referenced(of)?;
                if steps.is_empty() {
                    return self.copy(&whole);
                }
                let part = self.descend(resolver, name, whole.value.clone(), schema, steps)?;
                self.spend(Extent::of(&part).steps).map(|()| part)
            }
            Resolved::Each(all) => {
                let mut list = Vec::new();
                for (one, times) in all {
                    let is_flat = !matches!(one, Resolved::Each(_));
                    let value = self.resolved(resolver, one)?;
                    let items =
                        if is_flat { std::slice::from_ref(&value) } else { value.as_list()? };
                    let times = usize::try_from(times).unwrap_or(usize::MAX);
                    self.spend(Extent::of(&value).steps.saturating_mul(times))?;
                    (0..times).for_each(|_| list.extend_from_slice(items));
                }
                Some(Datum::List(list.into()))
            }
        }
    }

    /// Each use of a value costs as much as it is large, since it may be checked or printed.
    fn copy(&mut self, outcome: &Outcome) -> Option<Datum> {
        self.spend(outcome.extent.steps).map(|()| outcome.value.clone())
    }

    fn referenced(&mut self, reference: Reference<'s>) -> Option<Rc<Outcome>> {
        let outcome = match self.evaluator.results.get(&key_of(&reference)) {
            Some(outcome) => outcome.clone()?,
            None if self.depth >= MAX_DEPTH => {
                self.postponed.get_or_insert(reference);
                return None;
            }
            None => self.work_out(&reference)?,
        };
        self.spend(outcome.trace.inputs.len())?;
        self.evaluator.trace.absorb(&outcome.trace);
        Some(outcome)
    }

    fn work_out(&mut self, reference: &Reference<'s>) -> Option<Rc<Outcome>> {
        let key = key_of(reference);
        self.evaluator.results.insert(key, None);
        let outer = std::mem::take(&mut self.evaluator.trace);
        let mut value = self.part(&*reference.resolver, Some(reference.schema), reference.node);
        let trace = std::mem::replace(&mut self.evaluator.trace, outer);
        if self.spend(0).is_none() {
            self.evaluator.results.remove(&key);
            return None;
        }
        let mut extent = Extent::of(&value);
        if extent.depth > limits::NESTING {
            self.evaluator.budget.nested_too_deeply(reference.node.span());
            value = Datum::Deferred(Some(reference.node.clone()));
            extent = Extent::of(&value);
        }
        let outcome = Rc::new(Outcome { value, extent, trace });
        self.evaluator.results.insert(key, Some(outcome.clone()));
        Some(outcome)
    }

    fn descend(
        &mut self,
        resolver: &(dyn Resolver + 's),
        name: &Name,
        mut value: Datum,
        schema: &'s Schema,
        steps: &'s [Node],
    ) -> Option<Datum> {
        let mut schema = Some(schema);
        for step in steps {
            let key = self.text(resolver, step).scalar_text()?;
            self.spend(if let Datum::Map(entries) = &value { entries.len() / 8 } else { 0 })?;
            let ty = schema.and_then(|it| it.ty).map(|ty| &self.types[ty]);
            let field = ty.and_then(|ty| ty.properties.get(&key));
            value = match (value.part(&key), &value, field) {
                (Some(part), ..) => part.clone(),
                (None, Datum::Map(_), Some(field)) => {
                    return self.resolved(resolver, Resolved::Unset(field));
                }
                (None, Datum::Deferred(_) | Datum::Null, _) => return None,
                // 1.3, section 2.20.2: each node of the template takes another entry.
                (None, Datum::List(_), _) if key == "INDEX" => {
                    return self.resolved(resolver, Resolved::AtDeployment);
                }
                // A key that a function gives may be a secret.
                (None, ..) => {
                    let entry = step
                        .text()
                        .map_or("such entry".into(), |it| format!("entry `{}`", excerpt(it, 120)));
                    return self.fail(step.span(), format!("the value of `{name}` has no {entry}"));
                }
            };
            schema = schema.and_then(|it| self.types.part_schema(it, &key));
        }
        Some(value)
    }
}

/// Whether it has no result for some arguments of the right types.
fn is_partial(function: Function) -> bool {
    use Function::*;
    matches!(
        function,
        Token | Sum | Difference | Product | Quotient | Remainder | Round | Floor | Ceil
    )
}

/// Whether `node` is arithmetic on a scalar that is written out, or a condition that may hold some.
fn may_add_scalars(types: &Types, node: &Node) -> bool {
    use Function::*;
    Call::of(node, types.graph().dialect_at(node)).is_some_and(|call| match call.function {
        Sum | Difference | Product | Quotient | Remainder => {
            call.arguments().first().and_then(Node::text).and_then(split_scalar).is_some()
        }
        function => matches!(
            function,
            And | Or | Not | Xor | Equal | GreaterThan | GreaterOrEqual | LessThan | LessOrEqual
        ),
    })
}

fn key_of(Reference { node, schema, resolver }: &Reference) -> Key {
    (node.identity(), std::ptr::from_ref(*schema).addr(), resolver.holder())
}
