//! Evaluates a value as far as it can be known before deployment (1.3, section 4; 2.0, TOSCA Functions).

use std::sync::Arc;

use rustc_hash::FxHashMap;
use toscope_syntax::dialect::Dialect;
use toscope_syntax::grammar::{Call, Function, unescape};
use toscope_yaml::{Entry, Name, Node};

use super::{Datum, Entries, EvalBudget, builtin};
use crate::types::{Members, Primitive, Schema, Types};

/// How many values may be needed for one another in a row. Past it, as in a cycle, a call stays
/// as it is written.
const MAX_DEPTH: usize = 200;
/// How many steps one result may take, when it is to be shown: one for each value, and more for text.
const STEPS_FOR_RESULT: usize = 1_000_000;
/// The same for a check, of which there is one for each value at each keystroke.
const STEPS_FOR_CHECK: usize = 100_000;

/// Resolves the calls that ask about the topology, as it looks from one place in it.
pub trait Resolver {
    /// `None` when only a deployment can tell.
    fn resolve<'s>(&'s self, call: Call<'s>) -> Option<Resolved<'s>>;

    /// How many steps it takes to answer `call`, where that is more than a few.
    fn cost(&self, _call: Call) -> usize {
        0
    }

    /// Equal for two places only if they give the same answers; `None` promises nothing.
    fn identity(&self) -> Option<usize> {
        None
    }
}

pub enum Resolved<'s> {
    Known(Datum),
    /// The part that `steps` lead to, of a value that stands elsewhere.
    Reference {
        node: &'s Node,
        schema: &'s Schema,
        steps: &'s [Node],
        resolver: Box<dyn Resolver + 's>,
    },
    Each(Vec<Resolved<'s>>),
    /// There is no such value, and a deployment will not supply one.
    Missing,
}

/// Outside any topology.
pub struct NoTopology;

impl Resolver for NoTopology {
    fn resolve<'s>(&'s self, _: Call<'s>) -> Option<Resolved<'s>> {
        None
    }
}

pub struct Evaluator<'a> {
    types: &'a Types,
    budget: &'a EvalBudget,
    /// What `$value` means.
    subject: Option<Datum>,
    /// The calls under way.
    calls_in_progress: Vec<(usize, Option<usize>)>,
    depth: usize,
    /// For one result, however much the budget has left.
    max_steps: usize,
    /// For the current result.
    allowed: usize,
    spent: usize,
    /// What each property and input has evaluated to, by its value, its schema and its holder, with
    /// what that cost. Without it, values that each use the one before twice would take for ever.
    cache: FxHashMap<[usize; 3], (Option<Datum>, usize)>,
    /// How often a cycle or the depth has cut an evaluation short, whose result is not cached.
    cutoffs: usize,
    /// The inputs that the last result asked for.
    pub inputs: Vec<Name>,
    /// It has met a call that only a deployment can answer.
    pub awaits_deployment: bool,
}

impl<'a> Evaluator<'a> {
    pub fn for_result(types: &'a Types, budget: &'a EvalBudget) -> Self {
        Self {
            types,
            budget,
            subject: None,
            calls_in_progress: Vec::new(),
            depth: 0,
            max_steps: STEPS_FOR_RESULT,
            allowed: 0,
            spent: 0,
            cache: FxHashMap::default(),
            cutoffs: 0,
            inputs: Vec::new(),
            awaits_deployment: false,
        }
    }

    pub fn for_check(types: &'a Types, budget: &'a EvalBudget, subject: Option<Datum>) -> Self {
        Self { subject, max_steps: STEPS_FOR_CHECK, ..Self::for_result(types, budget) }
    }

    /// A value that takes too many steps stays as it is written.
    pub fn value(
        &mut self,
        resolver: &dyn Resolver,
        schema: Option<&Schema>,
        node: &Node,
    ) -> Datum {
        (self.allowed, self.spent) = (self.budget.available().min(self.max_steps), 0);
        self.inputs.clear();
        let value = self.part(resolver, schema, node);
        self.budget.spend(self.spent.min(self.allowed + 1));
        self.budget.attribute_to(node.span());
        if self.spent > self.allowed { Datum::Deferred(Some(node.clone())) } else { value }
    }

    fn part(&mut self, resolver: &dyn Resolver, schema: Option<&Schema>, node: &Node) -> Datum {
        self.cutoffs += usize::from(self.depth >= MAX_DEPTH);
        let cost = if node.scalar().is_some() { node.weight() } else { 1 };
        if self.spend(cost).is_none() || self.depth >= MAX_DEPTH {
            return Datum::Deferred(None);
        }
        self.depth += 1;
        let dialect = self.types.graph().dialect_at(node);
        let value = match Call::of(node, dialect) {
            Some(call) => {
                // A default is one call for all nodes of its type, and one node may need another's.
                let key = (node.identity(), resolver.identity());
                let cyclic = self.calls_in_progress.contains(&key);
                self.cutoffs += usize::from(cyclic);
                self.calls_in_progress.push(key);
                let result = if cyclic { None } else { self.call(resolver, schema, call) };
                self.calls_in_progress.pop();
                result.map_or_else(
                    || Datum::Deferred(Some(node.clone())),
                    |it| self.typed(schema, it, dialect),
                )
            }
            None => self.literal(resolver, schema, node, dialect),
        };
        self.depth -= 1;
        value
    }

    fn spend(&mut self, cost: usize) -> Option<()> {
        self.spent = self.spent.saturating_add(cost);
        (self.spent <= self.allowed).then_some(())
    }

    /// A string that a function gives may be meant as a version, a timestamp or a scalar.
    fn typed(&self, schema: Option<&Schema>, value: Datum, dialect: &Dialect) -> Datum {
        // 1.x takes a number for a string, from a function as from the text.
        let holds_text = !dialect.has_exact_types()
            && schema.and_then(|it| self.types.primitive(it)) == Some(Primitive::String);
        if let Some(text) =
            value.scalar_text().filter(|_| holds_text && !matches!(value, Datum::Text(_)))
        {
            return Datum::Text(text.into());
        }
        let ty = schema.and_then(|schema| Some(&self.types[schema.ty?]));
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
        resolver: &dyn Resolver,
        schema: Option<&Schema>,
        node: &Node,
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
            if let Some(preset) = field.preset.as_ref().filter(|_| node.get(field.name()).is_none())
            {
                map.push((
                    field.name().as_str().into(),
                    self.part(resolver, Some(&field.schema), preset),
                ));
            }
        }
        Datum::Map(Entries::of_type(schema.and_then(|it| it.ty), map))
    }

    fn key(&mut self, resolver: &dyn Resolver, key: &Node, dialect: &Dialect) -> Arc<str> {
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
        resolver: &dyn Resolver,
        schema: Option<&Schema>,
        call: Call,
    ) -> Option<Datum> {
        use Function::*;
        let (function, written) = (call.function, call.arguments());
        match function {
            Value => {
                let subject = self.subject.clone()?;
                return self.descend(resolver, subject, written);
            }
            GetInput | GetProperty | GetAttribute | GetOperationOutput | GetNodesOfType
            | GetArtifact | NodeIndex | RelationshipIndex | AvailableAllocation | Extra => {
                let input = written.first().filter(|_| function == GetInput).and_then(Name::of);
                self.inputs.extend(input.filter(|input| !self.inputs.contains(input)));
                self.spend(resolver.cost(call))?;
                let resolved = resolver.resolve(call);
                self.awaits_deployment |= resolved.is_none();
                return self.evaluate_resolved(resolver, resolved?);
            }
            _ => {}
        }
        // Nothing but the type that is wanted tells what `1 GB` means in a sum.
        let scalar = schema.filter(|it| self.types.primitive(it) == Some(Primitive::Scalar));
        let argument = |(position, node): (usize, &Node)| match (function, node.items()) {
            (Join, Some(items)) => {
                Datum::List(items.iter().map(|item| self.text(resolver, item)).collect())
            }
            (Concat | Join | Token, _) => self.text(resolver, node),
            (Sum | Difference, _) => self.part(resolver, scalar, node),
            (Product | Quotient | Remainder, _) if position == 0 => {
                self.part(resolver, scalar, node)
            }
            _ => self.part(resolver, None, node),
        };
        let arguments: Vec<_> = written.iter().enumerate().map(argument).collect();
        self.spend(builtin::cost(function, &arguments))?;
        builtin::apply(self.types, self.budget, function, &arguments).ok()
    }

    /// A literal keeps its spelling, so that `1.10` does not become `1.1`.
    fn text(&mut self, resolver: &dyn Resolver, node: &Node) -> Datum {
        match node.text().filter(|_| !node.is_string()) {
            Some(text) => Datum::Text(text.into()),
            None => self.part(resolver, None, node),
        }
    }

    fn evaluate_resolved(&mut self, resolver: &dyn Resolver, resolved: Resolved) -> Option<Datum> {
        match resolved {
            Resolved::Known(value) => Some(value),
            Resolved::Missing => None,
            Resolved::Reference { node, schema, steps, resolver: of_holder } => {
                let value = self.referenced(&*of_holder, schema, node)?;
                self.descend(resolver, value, steps)
            }
            Resolved::Each(all) if self.spend(all.len()).is_none() => None,
            Resolved::Each(all) => all
                .into_iter()
                .map(|it| self.evaluate_resolved(resolver, it))
                .collect::<Option<_>>()
                .map(Datum::List),
        }
    }

    fn referenced(
        &mut self,
        resolver: &dyn Resolver,
        schema: &Schema,
        node: &Node,
    ) -> Option<Datum> {
        let key = resolver
            .identity()
            .map(|holder| [node.identity(), std::ptr::from_ref(schema).addr(), holder]);
        if let Some((value, cost)) = key.and_then(|key| self.cache.get(&key)).cloned() {
            return self.spend(cost).and(value);
        }
        let (spent, cutoffs) = (self.spent, self.cutoffs);
        let value = Some(self.part(resolver, Some(schema), node)).filter(Datum::is_known);
        self.spend(0)?;
        if let Some(key) = key.filter(|_| self.cutoffs == cutoffs) {
            self.cache.insert(key, (value.clone(), self.spent - spent));
        }
        value
    }

    fn descend(&mut self, resolver: &dyn Resolver, value: Datum, steps: &[Node]) -> Option<Datum> {
        steps.iter().try_fold(value, |value, step| {
            value.part(&self.text(resolver, step).scalar_text()?).cloned()
        })
    }
}
