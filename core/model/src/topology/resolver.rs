//! Resolves the functions that ask about the topology.

use toscope_base::TypeKind;
use toscope_syntax::grammar::{Call, Function};
use toscope_yaml::{Name, Node};

use super::{Entity, Lookup, PathEnd, Scope};
use crate::types::{Property, Schema, Types};
use crate::value::{Datum, EvalBudget, HolderId, Reference, Resolved, Resolver};

/// The topology as it looks from one place in it.
#[derive(Clone, Copy)]
pub struct TopologyResolver<'a> {
    pub scope: Scope<'a>,
    pub inputs: InputValues,
}

/// What an input counts as.
#[derive(Clone, Copy, PartialEq)]
pub enum InputValues {
    /// So that what is written is judged whatever the inputs may be.
    Unknown,
    Given,
    GivenOrDefault,
}

impl Resolver for TopologyResolver<'_> {
    fn holder(&self) -> Option<HolderId> {
        self.scope.this.map(Entity::id)
    }

    fn boxed<'s>(&self) -> Box<dyn Resolver + 's>
    where
        Self: 's,
    {
        Box::new(*self)
    }

    fn resolve<'s>(&self, call: Call<'s>, budget: &EvalBudget) -> Resolved<'s>
    where
        Self: 's,
    {
        let resolver: TopologyResolver<'s> = *self;
        resolver.answer(call, budget).unwrap_or(Resolved::AtDeployment)
    }
}

impl<'a> TopologyResolver<'a> {
    /// `None` when only a deployment can tell.
    fn answer(&self, call: Call<'a>, budget: &EvalBudget) -> Option<Resolved<'a>> {
        let (scope, topology) = (self.scope, self.scope.topology?);
        match (call.function, call.arguments()) {
            (Function::GetInput, [name, steps @ ..]) if self.inputs != InputValues::Unknown => {
                let input = topology.inputs.get(name.text()?)?;
                let takes_preset = input.fixed || self.inputs == InputValues::GivenOrDefault;
                let preset = input.preset.as_ref().filter(|_| takes_preset);
                let passed = topology.passed.get(input.name());
                let whole = topology.bound.get(input.name());
                let whole = whole.or(passed.map_or(preset, Option::as_ref))?;
                Some(self.reference(None, input.name(), whole, &input.schema, steps))
            }
            (Function::GetProperty, arguments) => {
                self.property(scope.follow(budget, arguments, PathEnd::Property)?)
            }
            (Function::Extra, path) if call.name() == "get_ref_property" => {
                self.property(scope.follow_requirement(budget, path)?)
            }
            (Function::GetNodesOfType, [name]) => {
                let wanted = scope.types.lookup(TypeKind::Node, &Name::of(name)?)?;
                budget.spend(topology.nodes.len()).then_some(())?;
                let nodes = topology.nodes.iter().filter(|it| scope.types.derives(it.ty, wanted));
                Some(Resolved::Known(Datum::List(
                    nodes.map(|node| Datum::Text(node.name().as_str().into())).collect(),
                )))
            }
            (Function::NodeIndex, _) => {
                let node = match scope.this? {
                    Entity::Node(node) => node,
                    Entity::Relationship(relationship) => relationship.source,
                    _ => return None,
                };
                (topology.count(node)? == 1).then_some(Resolved::Known(Datum::Integer(0)))
            }
            (Function::RelationshipIndex, _) => {
                let Entity::Relationship(relationship) = scope.this? else { return None };
                let indices = topology.indices(relationship).filter(|it| it.end - it.start == 1)?;
                Some(Resolved::Known(Datum::Integer(indices.start.into())))
            }
            _ => None,
        }
    }

    /// The part that `steps` lead to, of the value that `holder` has for `name`.
    pub fn reference(
        &self,
        holder: Option<Entity<'a>>,
        name: &'a Name,
        whole: &'a Node,
        schema: &'a Schema,
        steps: &'a [Node],
    ) -> Resolved<'a> {
        let (node, schema, rest) = narrow(self.scope.types, whole, schema, steps);
        let resolver = Box::new(Self { scope: Scope { this: holder, ..self.scope }, ..*self });
        Resolved::Part { name, of: Reference { node, schema, resolver }, steps: rest }
    }

    /// In a blueprint, the value of a data type keeps those parts of the default that it leaves out.
    fn default_behind(
        &self,
        property: &'a Property,
        value: &'a Node,
        steps: &'a [Node],
    ) -> Option<&'a Node> {
        let (types, dialect) = (self.scope.types, self.scope.topology?.dialect);
        let default = property.preset.as_ref().filter(|_| dialect.blueprint)?;
        let (reached, schema, rest) = narrow(types, value, &property.schema, steps);
        let is_left_out = types.data_type(schema).is_some() && Call::of(reached, dialect).is_none();
        let goes_further = narrow(types, default, &property.schema, steps).2.len() < rest.len();
        (is_left_out && goes_further).then_some(default)
    }

    fn property(&self, lookup: Lookup<'a>) -> Option<Resolved<'a>> {
        match lookup {
            Lookup::Found { property, .. } if self.scope.is_unset(&lookup) => {
                Some(Resolved::Unset(property))
            }
            Lookup::Found { property, holder, assigned, rest } => {
                let whole = self.scope.value_of(holder, property, assigned)?;
                let whole = self.default_behind(property, whole, rest).unwrap_or(whole);
                Some(self.reference(Some(holder), property.name(), whole, &property.schema, rest))
            }
            Lookup::Error(_) => Some(Resolved::Invalid),
            Lookup::Each(all) => {
                let each = all.into_iter().map(|(it, times)| self.property(it).zip(times));
                each.collect::<Option<_>>().map(Resolved::Each)
            }
            Lookup::Unknown | Lookup::Artifact => None,
        }
    }
}

/// Takes as many of `steps` as the text itself can, so that one part of a value may use another.
pub(super) fn narrow<'a>(
    types: &'a Types,
    mut node: &'a Node,
    mut schema: &'a Schema,
    mut steps: &'a [Node],
) -> (&'a Node, &'a Schema, &'a [Node]) {
    static ANY: std::sync::LazyLock<Schema> = std::sync::LazyLock::new(Schema::default);
    while let [step, rest @ ..] = steps
        && let Some(key) =
            step.text().filter(|_| Call::of(node, types.graph().dialect_at(node)).is_none())
        && let Some(part) = node.get(key).or_else(|| node.items()?.get(key.parse::<usize>().ok()?))
    {
        (node, schema, steps) = (part, types.part_schema(schema, key).unwrap_or(&ANY), rest);
    }
    (node, schema, steps)
}
