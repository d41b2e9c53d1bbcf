//! Reads from a requirement's filters what an index of values can answer.

use std::fmt::Write;
use std::ops::Bound::{self, Excluded, Included, Unbounded};
use std::sync::Arc;

use toscope_base::TypeKind;
use toscope_syntax::grammar::{Call, Function, Operator, PropertyFilter};
use toscope_yaml::{Name, Node};

use super::column::{Operand, Test};
use crate::topology::facts::Facts;
use crate::topology::{Entity, Relationship};
use crate::value::Datum;

/// A condition that every node meets which passes the filters, or may pass them.
pub(super) enum Query<'a> {
    /// Of none, it rules out no node.
    All(Vec<Query<'a>>),
    Any(Vec<Query<'a>>),
    /// The value passes one of the tests.
    Value(Probe<'a>, Vec<Test>),
}

/// A value of the candidate, which is the same whoever asks.
#[derive(Clone, Copy)]
pub(super) enum Probe<'a> {
    /// A property in a filter of 1.x, after the name of its capability.
    Property(Option<&'a Name>, &'a Name),
    /// A call that reads the target or its capability.
    Path(&'a Node),
    /// Each entry of what such a call gives.
    Entries(&'a Node),
}

/// Reads the filters of one open relationship.
pub(super) struct FilterReader<'a> {
    pub facts: Facts<'a>,
    pub open: &'a Relationship,
}

impl<'a> FilterReader<'a> {
    pub fn query(&self) -> Query<'a> {
        let conditions =
            self.conditions().map(|it| self.clause(it).unwrap_or(Query::All(Vec::new())));
        let properties = self.property_filters().flat_map(|(capability, filter)| {
            let probe = Probe::Property(capability, &filter.name);
            filter.constraints.iter().filter_map(move |constraint| {
                let operand = self.facts.operand(constraint, Entity::Node(self.open.source))?;
                Some(Query::Value(probe, tests(constraint.operator, Operand::Written(operand))?))
            })
        });
        Query::All(conditions.chain(properties).collect())
    }

    /// Equal for two relationships only if their filters fail the same nodes. `None` promises nothing.
    pub fn fingerprint(&self) -> Option<String> {
        let mut text = String::new();
        for condition in self.conditions() {
            self.write_expression(&mut text, condition)?;
        }
        for filter in self.facts.topology.filters(self.open) {
            let capabilities = filter.capabilities.iter().map(|(name, all)| (Some(name), all));
            for (capability, all) in [(None, &filter.properties)].into_iter().chain(capabilities) {
                self.write_capability(&mut text, capability);
                for PropertyFilter { name, constraints } in all {
                    write_node(&mut text, name.node());
                    for constraint in constraints {
                        _ = write!(text, "<{}>", constraint.operator.keyname());
                        let operand =
                            self.facts.operand(constraint, Entity::Node(self.open.source));
                        operand.iter().for_each(|it| write_node(&mut text, it));
                    }
                }
            }
        }
        Some(text)
    }

    /// Equal for two probes only if they read the same values.
    pub fn name_of(&self, probe: Probe) -> String {
        let mut text = String::new();
        match probe {
            Probe::Property(capability, name) => {
                self.write_capability(&mut text, capability);
                text.push_str(name);
            }
            Probe::Path(call) => write_node(&mut text, call),
            Probe::Entries(call) => {
                text.push('*');
                write_node(&mut text, call);
            }
        }
        text
    }

    /// How many values the filters and the allocation are written with.
    pub fn weight(&self) -> usize {
        let constraints = self.property_filters().flat_map(|(_, it)| &it.constraints);
        let allocation = self.facts.topology.assignment(self.open).allocation.iter();
        let nodes = constraints.map(|it| &it.operand).chain(allocation.map(|it| &it.value));
        let capabilities = self.facts.topology.filters(self.open).map(|it| it.capabilities.len());
        self.conditions().chain(nodes).map(|it| 4 + it.weight()).chain(capabilities).sum::<usize>()
            + self.property_filters().count()
    }

    fn conditions(&self) -> impl Iterator<Item = &'a Node> + use<'a> {
        self.facts.topology.filters(self.open).filter_map(|it| it.condition.as_ref())
    }

    fn property_filters(
        &self,
    ) -> impl Iterator<Item = (Option<&'a Name>, &'a PropertyFilter)> + use<'a> {
        self.facts.topology.filters(self.open).flat_map(|filter| {
            let of_capabilities = filter
                .capabilities
                .iter()
                .flat_map(|(name, all)| all.iter().map(move |it| (Some(name), it)));
            filter.properties.iter().map(|it| (None, it)).chain(of_capabilities)
        })
    }

    /// `None` where the index cannot tell which nodes make it true.
    fn clause(&self, clause: &'a Node) -> Option<Query<'a>> {
        let call = self.call(clause)?;
        let parts = call.arguments().iter().map(|it| self.clause(it));
        match (call.function, call.arguments()) {
            (Function::And, _) => Some(Query::All(parts.flatten().collect())),
            (Function::Or, _) => parts.collect::<Option<_>>().map(Query::Any),
            (function, [path, other]) if self.is_probe(path) => {
                let (operand, entries) = (Operand::Known(self.known(other)?), Probe::Entries(path));
                Some(match function {
                    Function::HasEntry => Query::Value(entries, vec![Test::Equal(operand)]),
                    Function::HasAnyEntry => {
                        Query::Value(entries, tests(Operator::ValidValues, operand)?)
                    }
                    Function::HasAllEntries => {
                        let has = |it| Query::Value(entries, vec![Test::Equal(it)]);
                        Query::All(operand.items()?.into_iter().map(has).collect())
                    }
                    _ => Query::Value(Probe::Path(path), tests(operator(function)?, operand)?),
                })
            }
            (function, [other, path]) if self.is_probe(path) => {
                let mirrored = match function {
                    Function::Equal => Operator::Equal,
                    Function::GreaterThan => Operator::LessThan,
                    Function::GreaterOrEqual => Operator::LessOrEqual,
                    Function::LessThan => Operator::GreaterThan,
                    Function::LessOrEqual => Operator::GreaterOrEqual,
                    _ => return None,
                };
                let operand = Operand::Known(self.known(other)?);
                Some(Query::Value(Probe::Path(path), tests(mirrored, operand)?))
            }
            _ => None,
        }
    }

    fn call<'n>(&self, node: &'n Node) -> Option<Call<'n>> {
        Call::of(node, self.facts.types.graph().dialect_at(node))
    }

    fn is_probe(&self, node: &Node) -> bool {
        let path = self.call(node).filter(|it| it.function == Function::GetProperty);
        let path = path.map_or(&[][..], |it| it.arguments());
        matches!(path, [this, end, _, ..]
            if this.text() == Some("SELF") && matches!(end.text(), Some("TARGET" | "CAPABILITY")))
            && path.iter().all(|step| step.scalar().is_some() && self.call(step).is_none())
    }

    /// What is known while the target is open is the same for every candidate.
    fn known(&self, node: &Node) -> Option<Datum> {
        self.facts.value(Entity::Relationship(self.open), None, node).ok().filter(Datum::is_known)
    }

    /// With the values that it reads from anywhere but the candidate in the place of their calls.
    fn write_expression(&self, text: &mut String, node: &Node) -> Option<()> {
        use Function::*;
        let parts = match (self.call(node), node.items()) {
            (Some(_), _) if self.is_probe(node) => None,
            (None, None) if node.scalar().is_some() => None,
            (None, Some(items)) => Some(("", items)),
            (Some(call), _)
                if !matches!(
                    call.function,
                    GetInput
                        | GetProperty
                        | GetAttribute
                        | GetOperationOutput
                        | GetNodesOfType
                        | GetArtifact
                        | NodeIndex
                        | RelationshipIndex
                        | AvailableAllocation
                        | Extra
                ) =>
            {
                Some((call.name(), call.arguments()))
            }
            _ => return self.known(node).map(|it| write_datum(text, &it)),
        };
        let Some((name, parts)) = parts else {
            write_node(text, node);
            return Some(());
        };
        _ = write!(text, "{name}(");
        parts.iter().try_for_each(|it| self.write_expression(text, it))?;
        text.push(')');
        Some(())
    }

    fn write_capability(&self, text: &mut String, name: Option<&Name>) {
        let ty = name.and_then(|it| self.facts.types.lookup(TypeKind::Capability, it));
        _ = write!(text, "/{:?}{ty:?}/", name.map(Name::as_str));
    }
}

fn operator(function: Function) -> Option<Operator> {
    Some(match function {
        Function::Equal => Operator::Equal,
        Function::GreaterThan => Operator::GreaterThan,
        Function::GreaterOrEqual => Operator::GreaterOrEqual,
        Function::LessThan => Operator::LessThan,
        Function::LessOrEqual => Operator::LessOrEqual,
        Function::InRange => Operator::InRange,
        Function::ValidValues => Operator::ValidValues,
        _ => return None,
    })
}

fn tests(operator: Operator, operand: Operand) -> Option<Vec<Test>> {
    let between = |low: Bound<Operand>, high| Some(vec![Test::Between(low, high)]);
    match operator {
        Operator::Equal => Some(vec![Test::Equal(operand)]),
        Operator::ValidValues => Some(operand.items()?.into_iter().map(Test::Equal).collect()),
        Operator::GreaterThan => between(Excluded(operand), Unbounded),
        Operator::GreaterOrEqual => between(Included(operand), Unbounded),
        Operator::LessThan => between(Unbounded, Excluded(operand)),
        Operator::LessOrEqual => between(Unbounded, Included(operand)),
        Operator::InRange => {
            let [low, high] = <[Operand; 2]>::try_from(operand.items()?).ok()?;
            let is_open = high.text() == Some("UNBOUNDED");
            between(Included(low), if is_open { Unbounded } else { Included(high) })
        }
        _ => None,
    }
}

/// With each scalar's type and spelling, since `1.10` is not the version `1.1`.
fn write_node(text: &mut String, node: &Node) {
    if let (Some(ty), Some(spelling)) = (node.scalar_type(), node.text()) {
        _ = write!(text, "{}:{}:{spelling}", ty as u8, spelling.len());
        return;
    }
    text.push(if node.items().is_some() { '[' } else { '{' });
    let entries = node.entries().unwrap_or_default().iter().flat_map(|it| [&it.key, &it.value]);
    node.items().unwrap_or_default().iter().chain(entries).for_each(|it| write_node(text, it));
    text.push(']');
}

fn write_datum(text: &mut String, value: &Datum) {
    text.push_str("=(");
    match value {
        Datum::List(items) => items.iter().for_each(|it| write_datum(text, it)),
        Datum::Map(entries) => {
            _ = write!(text, "{{{:?}", entries.ty());
            for (key, value) in entries.iter() {
                _ = write!(text, "{key:?}");
                write_datum(text, value);
            }
        }
        Datum::TypedText(spelling, primitive, scale) => {
            _ = write!(
                text,
                "{spelling:?}{}{:?}",
                primitive.name(),
                scale.as_ref().map(Arc::as_ptr)
            );
        }
        _ => _ = write!(text, "{:?}{}", std::mem::discriminant(value), value.to_json()),
    }
    text.push(')');
}
