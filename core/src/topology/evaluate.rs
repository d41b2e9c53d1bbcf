//! Answers the functions that ask about the topology.

use super::{Entity, Lookup, Scope};
use crate::grammar::{Call, Function};
use crate::value::{Answer, Datum, Surroundings};

/// The topology as it looks from one place in it.
#[derive(Clone, Copy)]
pub(crate) struct Viewpoint<'a> {
    pub scope: Scope<'a>,
    /// Whether a default stands in for what a deployment may yet supply: the value of an input,
    /// or a property of an abstract node. A check may not count on it.
    pub defaults: bool,
}

impl Surroundings for Viewpoint<'_> {
    fn identity(&self) -> Option<usize> {
        match self.scope.this {
            Some(Entity::Node(index)) => Some(index),
            Some(Entity::Relationship(relationship)) => {
                Some(std::ptr::from_ref(relationship).addr())
            }
            Some(Entity::Other(_, [first, ..])) => Some(std::ptr::from_ref(first).addr()),
            Some(_) => None,
            None => Some(usize::MAX),
        }
    }

    fn answer<'s>(&'s self, call: Call<'s>) -> Option<Answer<'s>> {
        let scope: Scope<'s> = self.scope;
        let topology = scope.topology?;
        match (call.function, call.arguments()) {
            (Function::GetInput, [name, steps @ ..]) if self.defaults => {
                let input = topology.inputs.get(name.text()?)?;
                let surroundings = self.at(None);
                Some(Answer::Written {
                    node: input.preset.as_ref()?,
                    schema: &input.schema,
                    steps,
                    surroundings,
                })
            }
            (Function::GetProperty, arguments) => self.property(scope.lookup(arguments, false)?),
            (Function::NodeIndex, _) => {
                let node = match scope.this? {
                    Entity::Node(node) => node,
                    Entity::Relationship(relationship) => relationship.source,
                    _ => return None,
                };
                (topology.count(node)? == 1).then_some(Answer::Known(Datum::Integer(0)))
            }
            (Function::RelationshipIndex, _) => {
                let Entity::Relationship(relationship) = scope.this? else { return None };
                let indices = topology.indices(relationship).filter(|it| it.end - it.start == 1)?;
                Some(Answer::Known(Datum::Integer(indices.start.into())))
            }
            _ => None,
        }
    }
}

impl<'a> Viewpoint<'a> {
    fn at(&self, this: Option<Entity<'a>>) -> Box<dyn Surroundings + 'a> {
        Box::new(Viewpoint { scope: Scope { this, ..self.scope }, ..*self })
    }

    fn property(&self, lookup: Lookup<'a>) -> Option<Answer<'a>> {
        match lookup {
            Lookup::Found { property, holder, assigned, rest } => {
                let is_settled = match holder {
                    Entity::AnyOf(_) | Entity::Requirement(..) => false,
                    Entity::Node(node) => {
                        self.defaults || !self.scope.topology?.nodes[node].template.is_abstract()
                    }
                    Entity::Relationship(_) | Entity::Other(..) => true,
                };
                let preset = property.preset.as_ref().filter(|_| is_settled || property.fixed);
                let node = assigned.filter(|node| !node.is_null()).or(preset)?;
                Some(Answer::Written {
                    node,
                    schema: &property.schema,
                    steps: rest,
                    surroundings: self.at(Some(holder)),
                })
            }
            Lookup::Each(all) => {
                all.into_iter().map(|it| self.property(it)).collect::<Option<_>>().map(Answer::Each)
            }
            _ => None,
        }
    }
}
