//! Works out a value as far as it can be known before deployment (1.3, section 4; 2.0, TOSCA Functions).

use std::sync::Arc;

use rustc_hash::FxHashMap;
use toscope_syntax::dialect::Dialect;
use toscope_syntax::grammar::{Call, Function, unescape};
use toscope_yaml::{Entry, Name, Node};

use super::{Datum, EvalBudget, builtin};
use crate::types::{Members, Primitive, Schema, Types};

/// How many values may be needed for one another in a row. Past it, as in a cycle, a call stays
/// as it is written.
const DEPTH: usize = 200;
/// How many steps one result may take, when it is to be shown: one for each value, and more for text.
const FOR_RESULT: usize = 1_000_000;
/// The same for a check, of which there is one for each value at each keystroke.
const FOR_CHECK: usize = 100_000;

/// Answers the calls that ask about the topology, as it looks from one place in it.
pub trait Surroundings {
    /// `None` when only a deployment can tell.
    fn answer<'s>(&'s self, call: Call<'s>) -> Option<Answer<'s>>;

    /// How many steps it takes to answer `call`, where that is more than a few.
    fn cost(&self, _call: Call) -> usize {
        0
    }

    /// Equal for two places only if they give the same answers; `None` promises nothing.
    fn identity(&self) -> Option<usize> {
        None
    }
}

pub enum Answer<'s> {
    Known(Datum),
    /// The part that `steps` lead to, of a value that stands elsewhere.
    Written {
        node: &'s Node,
        schema: &'s Schema,
        steps: &'s [Node],
        surroundings: Box<dyn Surroundings + 's>,
    },
    Each(Vec<Answer<'s>>),
    /// There is no such value, and a deployment will not bring one.
    Nothing,
}

/// Outside any topology.
pub struct Nowhere;

impl Surroundings for Nowhere {
    fn answer<'s>(&'s self, _: Call<'s>) -> Option<Answer<'s>> {
        None
    }
}

pub struct Evaluator<'a> {
    types: &'a Types,
    budget: &'a EvalBudget,
    /// What `$value` means.
    subject: Option<Datum>,
    /// The calls under way.
    open: Vec<(usize, Option<usize>)>,
    depth: usize,
    /// For one result, however much the budget holds.
    most: usize,
    /// For the result at hand.
    allowed: usize,
    spent: usize,
    /// What each property and input has come to, by its value, its schema and its holder, with
    /// what that cost. Without it, values that each use the one before twice would take for ever.
    settled: FxHashMap<[usize; 3], (Option<Datum>, usize)>,
    /// How often a cycle or the depth has cut an evaluation short, which settles nothing.
    cuts: usize,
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
            open: Vec::new(),
            depth: 0,
            most: FOR_RESULT,
            allowed: 0,
            spent: 0,
            settled: FxHashMap::default(),
            cuts: 0,
            inputs: Vec::new(),
            awaits_deployment: false,
        }
    }

    pub fn for_check(types: &'a Types, budget: &'a EvalBudget, subject: Option<Datum>) -> Self {
        Self { subject, most: FOR_CHECK, ..Self::for_result(types, budget) }
    }

    /// A value that takes too many steps stays as it is written.
    pub fn value(&mut self, at: &dyn Surroundings, schema: Option<&Schema>, node: &Node) -> Datum {
        (self.allowed, self.spent) = (self.budget.available().min(self.most), 0);
        self.inputs.clear();
        let value = self.part(at, schema, node);
        self.budget.spend(self.spent.min(self.allowed + 1));
        self.budget.attribute_to(node.span());
        if self.spent > self.allowed { Datum::Deferred(Some(node.clone())) } else { value }
    }

    fn part(&mut self, at: &dyn Surroundings, schema: Option<&Schema>, node: &Node) -> Datum {
        self.cuts += usize::from(self.depth >= DEPTH);
        let cost = if node.scalar().is_some() { node.weight() } else { 1 };
        if self.spend(cost).is_none() || self.depth >= DEPTH {
            return Datum::Deferred(None);
        }
        self.depth += 1;
        let dialect = self.types.graph().dialect_at(node);
        let value = match Call::of(node, dialect) {
            Some(call) => {
                // A default is one call for all nodes of its type, and one node may need another's.
                let key = (node.identity(), at.identity());
                let cyclic = self.open.contains(&key);
                self.cuts += usize::from(cyclic);
                self.open.push(key);
                let result = if cyclic { None } else { self.call(at, schema, call) };
                self.open.pop();
                result.map_or_else(
                    || Datum::Deferred(Some(node.clone())),
                    |it| self.typed(schema, it, dialect),
                )
            }
            None => self.literal(at, schema, node, dialect),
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
            value.spelling().filter(|_| holds_text && !matches!(value, Datum::Text(_)))
        {
            return Datum::Text(text.into());
        }
        let ty = schema.and_then(|schema| Some(&self.types[schema.ty?]));
        match (
            value,
            ty.and_then(|ty| Some((ty.primitive.filter(|it| it.is_spelled())?, &ty.scale))),
        ) {
            (Datum::Text(text), Some((primitive, scale))) => {
                Datum::Spelled(text, primitive, scale.clone())
            }
            (value, _) => value,
        }
    }

    fn literal(
        &mut self,
        at: &dyn Surroundings,
        schema: Option<&Schema>,
        node: &Node,
        dialect: &Dialect,
    ) -> Datum {
        let types = self.types;
        let ty = schema.and_then(|schema| Some(&types[schema.ty?]));
        let entry_schema = schema.and_then(|schema| types.entry_schema(schema));
        if let Some(items) = node.items() {
            return Datum::List(
                items.iter().map(|item| self.part(at, entry_schema, item)).collect(),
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
            let value = self.part(at, field.map(|it| &it.schema).or(entry_schema), value);
            map.push((self.key(at, key, dialect), value));
        }
        for field in fields.into_iter().flat_map(Members::iter) {
            if let Some(preset) = field.preset.as_ref().filter(|_| node.get(field.name()).is_none())
            {
                map.push((
                    field.name().as_str().into(),
                    self.part(at, Some(&field.schema), preset),
                ));
            }
        }
        Datum::Map(map.into())
    }

    fn key(&mut self, at: &dyn Surroundings, key: &Node, dialect: &Dialect) -> Arc<str> {
        if let Some(text) = key.text() {
            return unescape(text, dialect).into();
        }
        let computed =
            dialect.has_expressions().then(|| self.part(at, None, key).spelling()).flatten();
        computed.unwrap_or_else(|| Datum::as_written(key).to_json().to_string()).into()
    }

    fn call(
        &mut self,
        at: &dyn Surroundings,
        schema: Option<&Schema>,
        call: Call,
    ) -> Option<Datum> {
        use Function::*;
        let (function, written) = (call.function, call.arguments());
        match function {
            Value => {
                let subject = self.subject.clone()?;
                return self.descend(at, subject, written);
            }
            GetInput | GetProperty | GetAttribute | GetOperationOutput | GetNodesOfType
            | GetArtifact | NodeIndex | RelationshipIndex | AvailableAllocation | Extra => {
                let input = written.first().filter(|_| function == GetInput).and_then(Name::of);
                self.inputs.extend(input.filter(|input| !self.inputs.contains(input)));
                self.spend(at.cost(call))?;
                let answer = at.answer(call);
                self.awaits_deployment |= answer.is_none();
                return self.answer(at, answer?);
            }
            _ => {}
        }
        // Nothing but the type that is wanted tells what `1 GB` means in a sum.
        let scalar = schema.filter(|it| self.types.primitive(it) == Some(Primitive::Scalar));
        let argument = |(position, node): (usize, &Node)| match (function, node.items()) {
            (Join, Some(items)) => {
                Datum::List(items.iter().map(|item| self.text(at, item)).collect())
            }
            (Concat | Join | Token, _) => self.text(at, node),
            (Sum | Difference, _) => self.part(at, scalar, node),
            (Product | Quotient | Remainder, _) if position == 0 => self.part(at, scalar, node),
            _ => self.part(at, None, node),
        };
        let arguments: Vec<_> = written.iter().enumerate().map(argument).collect();
        self.spend(builtin::cost(function, &arguments))?;
        builtin::apply(self.types, self.budget, function, &arguments)
    }

    /// A literal keeps its spelling, so that `1.10` does not become `1.1`.
    fn text(&mut self, at: &dyn Surroundings, node: &Node) -> Datum {
        match node.text().filter(|_| !node.is_string()) {
            Some(text) => Datum::Text(text.into()),
            None => self.part(at, None, node),
        }
    }

    fn answer(&mut self, at: &dyn Surroundings, answer: Answer) -> Option<Datum> {
        match answer {
            Answer::Known(value) => Some(value),
            Answer::Nothing => None,
            Answer::Written { node, schema, steps, surroundings } => {
                let value = self.referenced(&*surroundings, schema, node)?;
                self.descend(at, value, steps)
            }
            Answer::Each(all) if self.spend(all.len()).is_none() => None,
            Answer::Each(all) => all
                .into_iter()
                .map(|it| self.answer(at, it))
                .collect::<Option<_>>()
                .map(Datum::List),
        }
    }

    fn referenced(&mut self, at: &dyn Surroundings, schema: &Schema, node: &Node) -> Option<Datum> {
        let key = at
            .identity()
            .map(|holder| [node.identity(), std::ptr::from_ref(schema).addr(), holder]);
        if let Some((value, cost)) = key.and_then(|key| self.settled.get(&key)).cloned() {
            return self.spend(cost).and(value);
        }
        let (spent, cuts) = (self.spent, self.cuts);
        let value = Some(self.part(at, Some(schema), node)).filter(Datum::is_known);
        self.spend(0)?;
        if let Some(key) = key.filter(|_| self.cuts == cuts) {
            self.settled.insert(key, (value.clone(), self.spent - spent));
        }
        value
    }

    fn descend(&mut self, at: &dyn Surroundings, value: Datum, steps: &[Node]) -> Option<Datum> {
        steps
            .iter()
            .try_fold(value, |value, step| value.part(&self.text(at, step).spelling()?).cloned())
    }
}
