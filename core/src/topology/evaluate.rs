//! Works out a value as far as it can be known before deployment (1.3, section 4).

use rustc_hash::FxHashMap;
use serde_json::{Map, Value};

use super::{Entity, Lookup, Scope, Topology};
use crate::grammar::{Call, Function};
use crate::types::{Members, Primitive, Property, Schema, Types};
use crate::value::Literal;
use crate::yaml::Node;

/// How many values may be needed for one another in a row. Past it, as in a cycle, a call stays
/// as it is written.
const DEPTH: usize = 200;
/// How many values and bytes of text one result may be made from.
const BUDGET: usize = 1_000_000;

pub(super) struct Evaluator<'a> {
    types: &'a Types,
    topology: &'a Topology,
    /// The calls under way.
    open: Vec<usize>,
    depth: usize,
    spent: usize,
    /// What each property and input has come to, by its value, its schema and its holder, with
    /// what that cost. Without it, values that each use the one before twice would take for ever.
    settled: FxHashMap<[usize; 3], (Option<Value>, usize)>,
    /// How often a cycle or the depth has cut an evaluation short, which settles nothing.
    cuts: usize,
}

/// A value, and whether it holds no call that had to stay.
struct Outcome {
    value: Value,
    known: bool,
}

impl<'a> Evaluator<'a> {
    pub fn new(types: &'a Types, topology: &'a Topology) -> Self {
        Self {
            types,
            topology,
            open: Vec::new(),
            depth: 0,
            spent: 0,
            settled: FxHashMap::default(),
            cuts: 0,
        }
    }

    pub fn evaluate(
        &mut self,
        scope: Scope<'a>,
        schema: Option<&'a Schema>,
        node: &'a Node,
    ) -> Value {
        self.spent = 0;
        self.value(scope, schema, node).value
    }

    fn value(&mut self, scope: Scope<'a>, schema: Option<&'a Schema>, node: &'a Node) -> Outcome {
        self.spent += 1 + node.text().map_or(0, str::len);
        self.cuts += usize::from(self.depth >= DEPTH);
        if self.depth >= DEPTH || self.spent > BUDGET {
            return Outcome { value: Value::Null, known: false };
        }
        self.depth += 1;
        let outcome = match Call::of(node, self.topology.dialect) {
            Some(call) => {
                let cyclic = self.open.contains(&node.identity());
                self.cuts += usize::from(cyclic);
                self.open.push(node.identity());
                let result = if cyclic { None } else { self.call(scope, call) };
                self.open.pop();
                Outcome {
                    known: result.is_some(),
                    value: result.unwrap_or_else(|| as_written(node)),
                }
            }
            None => self.literal(scope, schema, node),
        };
        self.depth -= 1;
        outcome
    }

    fn literal(&mut self, scope: Scope<'a>, schema: Option<&'a Schema>, node: &'a Node) -> Outcome {
        let types = self.types;
        let entry_schema = schema.and_then(|schema| types.entry_schema(schema));
        let mut known = true;
        let mut inner = |schema, node| {
            let outcome = self.value(scope, schema, node);
            known &= outcome.known;
            outcome.value
        };
        let value = if let Some(items) = node.items() {
            Value::Array(items.iter().map(|item| inner(entry_schema, item)).collect())
        } else if let Some(entries) = node.entries() {
            let fields: Option<&Members<Property>> =
                schema.and_then(|schema| Some(&types[schema.ty?].properties));
            let mut map = Map::new();
            for entry in entries {
                let key = entry
                    .key
                    .text()
                    .map_or_else(|| as_written(&entry.key).to_string(), str::to_owned);
                let schema = fields.and_then(|fields| fields.get(&key)).map(|field| &field.schema);
                map.insert(key, inner(schema.or(entry_schema), &entry.value));
            }
            for field in fields.into_iter().flat_map(Members::iter) {
                if let Some(preset) =
                    field.preset.as_ref().filter(|_| !map.contains_key(field.name().as_str()))
                {
                    map.insert(field.name().as_str().into(), inner(Some(&field.schema), preset));
                }
            }
            Value::Object(map)
        } else {
            scalar(schema.and_then(|schema| types.primitive(schema)), node)
        };
        Outcome { value, known }
    }

    fn known(
        &mut self,
        scope: Scope<'a>,
        schema: Option<&'a Schema>,
        node: &'a Node,
    ) -> Option<Value> {
        let outcome = self.value(scope, schema, node);
        outcome.known.then_some(outcome.value)
    }

    fn referenced(
        &mut self,
        scope: Scope<'a>,
        schema: &'a Schema,
        node: &'a Node,
    ) -> Option<Value> {
        let holder = match scope.this {
            Some(Entity::Node(index)) => index,
            Some(Entity::Relationship(relationship)) => std::ptr::from_ref(relationship).addr(),
            _ => usize::MAX,
        };
        let key = [node.identity(), std::ptr::from_ref(schema).addr(), holder];
        if let Some((value, cost)) = self.settled.get(&key) {
            self.spent += cost;
            return value.as_ref().filter(|_| self.spent <= BUDGET).cloned();
        }
        let (spent, cuts) = (std::mem::take(&mut self.spent), self.cuts);
        let value = self.known(scope, Some(schema), node);
        if self.cuts == cuts {
            self.settled.insert(key, (value.clone(), self.spent));
        }
        self.spent += spent;
        value
    }

    /// A literal keeps its spelling, so that `1.10` does not become `1.1`.
    fn text(&mut self, scope: Scope<'a>, node: &'a Node) -> Option<String> {
        node.text().map(str::to_owned).or_else(|| text_of(self.known(scope, None, node)?))
    }

    fn call(&mut self, scope: Scope<'a>, call: Call<'a>) -> Option<Value> {
        match (call.function, call.arguments()) {
            (Function::GetInput, [name, rest @ ..]) => {
                let input = self.topology.inputs.get(name.text()?)?;
                let value = self.referenced(
                    Scope { this: None, ..scope },
                    &input.schema,
                    input.preset.as_ref()?,
                )?;
                self.descend(scope, value, rest)
            }
            (Function::GetProperty, arguments) => {
                let Lookup::Found { property, holder, assigned, rest } =
                    scope.lookup(arguments, false)?
                else {
                    return None;
                };
                let node = assigned.filter(|node| !node.is_null()).or(property.preset.as_ref())?;
                let value =
                    self.referenced(Scope { this: Some(holder), ..scope }, &property.schema, node)?;
                self.descend(scope, value, rest)
            }
            (Function::Concat, parts) => parts
                .iter()
                .map(|part| self.text(scope, part))
                .collect::<Option<String>>()
                .map(Into::into),
            (Function::Join, [list, delimiter @ ..]) => {
                let parts: Option<Vec<_>> = match list.items() {
                    Some(items) => items.iter().map(|item| self.text(scope, item)).collect(),
                    None => self
                        .known(scope, None, list)?
                        .as_array()?
                        .iter()
                        .cloned()
                        .map(text_of)
                        .collect(),
                };
                let (parts, delimiter) = (
                    parts?,
                    delimiter.first().map_or(Some(String::new()), |it| self.text(scope, it))?,
                );
                self.spent += parts.len().saturating_mul(delimiter.len());
                (self.spent <= BUDGET).then(|| parts.join(&delimiter).into())
            }
            (Function::Token, [text, separators, index]) => {
                let (text, separators) = (self.text(scope, text)?, self.text(scope, separators)?);
                let index = self.text(scope, index)?.parse().ok()?;
                text.split(|c| separators.contains(c)).nth(index).map(Into::into)
            }
            _ => None,
        }
    }

    fn descend(&mut self, scope: Scope<'a>, mut value: Value, path: &'a [Node]) -> Option<Value> {
        for step in path {
            let step = self.text(scope, step)?;
            value = if value.is_array() {
                value.get_mut(step.parse::<usize>().ok()?)
            } else {
                value.get_mut(step)
            }?
            .take();
        }
        Some(value)
    }
}

fn text_of(value: Value) -> Option<String> {
    match value {
        Value::String(text) => Some(text),
        Value::Number(_) | Value::Bool(_) => Some(value.to_string()),
        _ => None,
    }
}

/// What JSON has no type for stays the text that it was written as.
fn scalar(primitive: Option<Primitive>, node: &Node) -> Value {
    let literal = Literal::read(primitive, node)
        .filter(|_| !node.is_null())
        .or_else(|| Literal::read(None, node));
    let number = match literal {
        Some(Literal::Null) => return Value::Null,
        Some(Literal::Boolean(value)) => return value.into(),
        Some(Literal::Integer(value)) => serde_json::Number::from_i128(value),
        Some(Literal::Float(value)) => serde_json::Number::from_f64(value),
        _ => None,
    };
    number.map_or_else(|| node.text().into(), Value::Number)
}

fn as_written(node: &Node) -> Value {
    match (node.items(), node.entries()) {
        (Some(items), _) => items.iter().map(as_written).collect(),
        (_, Some(entries)) => entries
            .iter()
            .map(|it| (it.key.text().unwrap_or_default(), as_written(&it.value)))
            .collect(),
        _ => scalar(None, node),
    }
}
