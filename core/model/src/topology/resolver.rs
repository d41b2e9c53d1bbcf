//! Resolves the functions that ask about the topology.

use toscope_base::TypeKind;
use toscope_syntax::grammar::{Call, Function};
use toscope_yaml::{Name, Node};

use super::{Entity, Lookup, Scope};
use crate::types::{Schema, Types};
use crate::value::{Datum, Resolved, Resolver};

/// The topology as it looks from one place in it.
#[derive(Clone, Copy)]
pub struct TopologyResolver<'a> {
    pub scope: Scope<'a>,
    /// Whether a default stands in for what a deployment may yet supply: the value of an input,
    /// or a property of an abstract node. A check may not count on it.
    pub use_defaults: bool,
}

impl Resolver for TopologyResolver<'_> {
    fn identity(&self) -> Option<usize> {
        self.scope.this.map_or(Some(usize::MAX), Entity::identity)
    }

    fn cost(&self, call: Call) -> usize {
        let searched = self.scope.topology.filter(|_| call.function == Function::GetNodesOfType);
        searched.map_or(0, |topology| topology.nodes.len())
    }

    fn resolve<'s>(&'s self, call: Call<'s>) -> Option<Resolved<'s>> {
        let scope: Scope<'s> = self.scope;
        let topology = scope.topology?;
        match (call.function, call.arguments()) {
            (Function::GetInput, [name, steps @ ..]) if self.use_defaults => {
                let input = topology.inputs.get(name.text()?)?;
                let whole = topology.bound.get(input.name()).or(input.preset.as_ref())?;
                let ((node, schema, steps), resolver) =
                    (narrow(scope.types, whole, &input.schema, steps), self.at(None));
                Some(Resolved::Reference { node, schema, steps, resolver })
            }
            (Function::GetProperty, arguments) => self.property(scope.lookup(arguments, false)?),
            (Function::Extra, path) if call.name() == "get_ref_property" => {
                self.property(scope.lookup_via_requirement(scope.this?, path))
            }
            (Function::GetNodesOfType, [name]) => {
                let wanted = scope.types.lookup(TypeKind::Node, &Name::of(name)?)?;
                let nodes =
                    topology.nodes.iter().filter(|node| scope.types.derives(node.ty, wanted));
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
}

impl<'a> TopologyResolver<'a> {
    fn at(&self, this: Option<Entity<'a>>) -> Box<dyn Resolver + 'a> {
        Box::new(TopologyResolver { scope: Scope { this, ..self.scope }, ..*self })
    }

    fn property(&self, lookup: Lookup<'a>) -> Option<Resolved<'a>> {
        match lookup {
            Lookup::Found { property, holder, assigned, rest } => {
                let is_settled = match holder {
                    Entity::AnyOf(_) | Entity::Requirement(..) => false,
                    Entity::Node(node) => {
                        self.use_defaults
                            || !self.scope.topology?.nodes[node].template.is_abstract()
                    }
                    Entity::Relationship(_) | Entity::Other(..) => true,
                };
                let preset = property.preset.as_ref().filter(|_| is_settled || property.fixed);
                let Some(whole) = assigned.filter(|node| !node.is_null()).or(preset) else {
                    // An orchestrator fills in what an abstract node leaves out.
                    let is_abstract = matches!((holder, self.scope.topology), (Entity::Node(node), Some(it)) if it.nodes[node].template.is_abstract());
                    return (is_settled && !is_abstract).then_some(Resolved::Missing);
                };
                let (node, schema, steps) = narrow(self.scope.types, whole, &property.schema, rest);
                Some(Resolved::Reference { node, schema, steps, resolver: self.at(Some(holder)) })
            }
            Lookup::Missing { .. } | Lookup::Error(_) => Some(Resolved::Missing),
            Lookup::Each(all) => all
                .into_iter()
                .map(|it| self.property(it))
                .collect::<Option<_>>()
                .map(Resolved::Each),
            _ => None,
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
        let field = schema.ty.and_then(|ty| types[ty].properties.get(key)).map(|it| &it.schema);
        (node, schema, steps) = (part, field.or(types.entry_schema(schema)).unwrap_or(&ANY), rest);
    }
    (node, schema, steps)
}
