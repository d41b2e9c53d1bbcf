//! Walks into the values of nodes and policies, through defaults and calls, and keeps their places.

use std::cell::{Cell, RefCell};

use toscope_base::ItemPath;
use toscope_base::limits::FLAVOUR_ENTRIES;
use toscope_syntax::grammar::{Assignment, Call};
use toscope_yaml::{Name, Node};

use super::field::{Field, Key, Keyed, Origin};
use crate::topology::{Entity, InputValues, Scope, Topology, TopologyResolver};
use crate::types::{Members, Primitive, Property, Quantity, Schema, Types};
use crate::value::{Datum, EvalBudget, Evaluator, Literal};

pub(super) struct Reader<'a> {
    pub types: &'a Types,
    pub topology: &'a Topology,
    evaluator: RefCell<Evaluator<'a>>,
    /// How many entries of maps and lists have been read, or worked out from them.
    entries: Cell<usize>,
}

/// A value, or a part of one, which need not exist.
#[derive(Clone)]
pub(super) struct Place<'r, 'a> {
    reader: &'r Reader<'a>,
    holder: Entity<'a>,
    path: ItemPath,
    schema: Option<&'a Schema>,
    content: Content<'a>,
    origin: Origin,
}

#[derive(Clone)]
enum Content<'a> {
    Absent,
    Written(&'a Node),
    /// With the call that gives it.
    Computed(Datum, &'a Node),
}

impl<'a> Reader<'a> {
    pub fn new(types: &'a Types, topology: &'a Topology, budget: &'a EvalBudget) -> Self {
        let evaluator = Evaluator::new(types, budget).into();
        Self { types, topology, evaluator, entries: Cell::default() }
    }

    pub fn property(&self, node: usize, name: &str) -> Place<'_, 'a> {
        let it = &self.topology.nodes[node];
        let definitions = Some(&self.types[it.ty].properties);
        self.member(Entity::Node(node), &it.path(), &it.template.properties, definitions, name)
    }

    pub fn capability_property(&self, node: usize, capability: &str, name: &str) -> Place<'_, 'a> {
        let it = &self.topology.nodes[node];
        let assigned = it.template.capability(capability).map_or(&[][..], |it| &it.properties);
        let definitions = self.types[it.ty].capabilities.get(capability).map(|it| &it.properties);
        let owner = it.path().capability(capability);
        self.member(Entity::Node(node), &owner, assigned, definitions, name)
    }

    pub fn has_capability(&self, node: usize, capability: &str) -> bool {
        self.topology.nodes[node].template.capability(capability).is_some()
    }

    /// The property `name` of the item at `owner`.
    pub fn member(
        &self,
        holder: Entity<'a>,
        owner: &ItemPath,
        assigned: &'a [Assignment],
        definitions: Option<&'a Members<Property>>,
        name: &str,
    ) -> Place<'_, 'a> {
        let definition = definitions.and_then(|it| it.get(name)).map(|it| &**it);
        let written = Assignment::find(assigned, name).map(|it| &it.value);
        self.value(holder, owner.property(name), written, definition)
    }

    pub fn value(
        &self,
        holder: Entity<'a>,
        path: ItemPath,
        written: Option<&'a Node>,
        definition: Option<&'a Property>,
    ) -> Place<'_, 'a> {
        let schema = definition.map(|it| &it.schema);
        let (content, origin) = (Content::Absent, Origin::Template);
        Place { reader: self, holder, path, schema, content, origin }
            .filled(written, definition.and_then(|it| it.preset.as_ref()))
    }

    /// Counts so many entries, and says whether they are within the limit.
    pub fn admits(&self, entries: usize) -> bool {
        self.entries.set(self.entries.get().saturating_add(entries));
        !self.is_past_limit()
    }

    pub fn is_past_limit(&self) -> bool {
        self.entries.get() > FLAVOUR_ENTRIES
    }

    fn evaluate(&self, holder: Entity, schema: Option<&Schema>, call: &Node) -> (Datum, Origin) {
        let (types, topology) = (self.types, self.topology);
        let scope = Scope { types, topology: Some(topology), this: Some(holder) };
        let resolver = TopologyResolver { scope, inputs: InputValues::GivenOrDefault };
        let mut evaluator = self.evaluator.borrow_mut();
        let value = evaluator.value(&resolver, schema, call);
        if topology.reads_secret_input(types, &evaluator.trace) {
            return (Datum::Deferred(None), Origin::Call);
        }
        let is_settled = |name: &Name| {
            topology.bound.contains_key(name)
                || topology.inputs.get(name).is_some_and(|it| it.fixed)
        };
        let is_certain = evaluator.trace.inputs.iter().all(is_settled);
        (value, if is_certain { Origin::Call } else { Origin::InputDefault })
    }
}

impl<'a> Place<'_, 'a> {
    fn filled(mut self, written: Option<&'a Node>, default: Option<&'a Node>) -> Self {
        let written = written.filter(|it| !it.is_null());
        let Some(node) = written.or(default).filter(|it| !it.is_null()) else { return self };
        if written.is_none() {
            self.origin = Origin::TypeDefault;
        }
        self.content = Content::Written(node);
        if Call::is_meant(node, self.reader.types.graph().dialect_at(node)) {
            let is_call = Call::of(node, self.reader.types.graph().dialect_at(node)).is_some();
            let (value, origin) = match is_call {
                true => self.reader.evaluate(self.holder, self.schema, node),
                false => (Datum::Deferred(None), Origin::Call),
            };
            (self.content, self.origin) = (Content::Computed(value, node), origin);
        }
        self
    }

    fn child(&self, path: ItemPath, step: &str) -> Self {
        let schema = self.schema.and_then(|it| self.reader.types.part_schema(it, step));
        Self { path, schema, content: Content::Absent, ..*self }
    }

    fn computed(mut self, value: Option<&Datum>, call: &'a Node) -> Self {
        if let Some(value) = value.filter(|it| !matches!(it, Datum::Null)) {
            self.content = Content::Computed(value.clone(), call);
        }
        self
    }

    /// An entry of this map, or a property of this complex value.
    pub fn get(&self, key: &str) -> Self {
        let child = self.child(self.path.key(key), key);
        match &self.content {
            Content::Absent => child,
            Content::Written(node) if node.entries().is_some() => {
                let ty = self.schema.and_then(|it| it.ty);
                let definition = ty.and_then(|ty| self.reader.types[ty].properties.get(key));
                child.filled(node.get(key), definition.and_then(|it| it.preset.as_ref()))
            }
            Content::Computed(map @ Datum::Map(_), call) => child.computed(map.part(key), call),
            Content::Written(node) | Content::Computed(_, node) => {
                child.computed(Some(&Datum::Deferred(None)), node)
            }
        }
    }

    /// `self`, unless only `other` exists.
    pub fn or(self, other: impl FnOnce() -> Self) -> Self {
        match self.is_absent() {
            true => Some(other()).filter(|it| !it.is_absent()).unwrap_or(self),
            false => self,
        }
    }

    pub fn is_absent(&self) -> bool {
        matches!(self.content, Content::Absent)
    }

    /// What is absent has none. `None` if they are not known.
    pub fn items(&self) -> Option<Vec<Self>> {
        let child = |index: usize| self.child(self.path.index(index), "0");
        match &self.content {
            Content::Absent => Some(Vec::new()),
            Content::Written(node) => {
                let items = node.items().filter(|it| self.reader.admits(it.len()))?.iter();
                Some(items.enumerate().map(|(at, it)| child(at).filled(Some(it), None)).collect())
            }
            Content::Computed(value, call) => {
                let items = value.as_list().filter(|it| self.reader.admits(it.len()))?.iter();
                Some(items.enumerate().map(|(at, it)| child(at).computed(Some(it), call)).collect())
            }
        }
    }

    /// The entries of this map, each as `read` takes it. One that is absent is not complete.
    pub fn keyed<T>(&self, mut read: impl FnMut(Key, Self) -> T) -> Keyed<T> {
        let mut keyed = Keyed::default();
        let mut add = |name: Option<Name>, fill: &dyn Fn(Self) -> Self| {
            let Some(name) = name else { return keyed.is_complete = false };
            let value = fill(self.child(self.path.key(&name), &name));
            let key = Key { name: name.clone(), path: value.path.clone(), origin: self.origin };
            keyed.entries.insert(name, read(key, value));
        };
        match &self.content {
            Content::Written(node)
                if let Some(entries) = node.entries()
                    && self.reader.admits(entries.len()) =>
            {
                for entry in entries {
                    add(Name::of(&entry.key), &|it| it.filled(Some(&entry.value), None));
                }
            }
            Content::Computed(Datum::Map(entries), call) if self.reader.admits(entries.len()) => {
                for (key, value) in entries.iter() {
                    let name = Name::of(&Node::string(call.span(), key));
                    add(name, &|it| it.computed(Some(value), call));
                }
            }
            _ => keyed.is_complete = false,
        }
        keyed
    }

    pub fn field<T>(&self, value: Option<T>) -> Field<T> {
        let written = match self.content {
            Content::Absent => None,
            Content::Written(node) | Content::Computed(_, node) => Some(node.clone()),
        };
        Field { value, path: self.path.clone(), written, origin: self.origin }
    }

    fn scalar(&self) -> Option<String> {
        match &self.content {
            Content::Absent => None,
            Content::Written(node) => node.text().map(Into::into),
            Content::Computed(value, _) => value.scalar_text(),
        }
    }

    pub fn text(&self) -> Field<String> {
        self.field(self.scalar())
    }

    /// A list of strings, or one string in the place of one.
    pub fn texts(&self) -> Field<Vec<Field<String>>> {
        let all = || Some(self.items()?.iter().map(Self::text).collect());
        let one = self.scalar().map(|_| vec![self.text()]);
        self.field(one.or_else(all).filter(|_| !self.is_absent()))
    }

    pub fn number(&self) -> Field<u64> {
        let number = self.scalar().and_then(|it| toscope_yaml::integer_value(&it));
        self.field(number.and_then(|it| it.try_into().ok()))
    }

    pub fn flag(&self) -> Field<bool> {
        self.field(match &self.content {
            Content::Absent => None,
            Content::Written(node) => node.scalar().and_then(|it| it.as_loose_bool()),
            Content::Computed(value, _) => value.as_bool(),
        })
    }

    pub fn bytes(&self) -> Field<u64> {
        let bytes =
            |text: String| match Literal::parse(Primitive::ScalarUnit(Quantity::Size), &text)? {
                Literal::Amount(amount) => amount.truncated().to_string().parse().ok(),
                _ => None,
            };
        self.field(self.scalar().and_then(bytes))
    }
}
