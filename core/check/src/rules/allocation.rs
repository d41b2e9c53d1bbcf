//! What relationships take from the capability that they end at (2.0, Capability Allocation).

use rustc_hash::FxHashMap;
use toscope_base::TypeKind;
use toscope_base::diagnostic::{Diagnostic, Rule, excerpt};
use toscope_model::topology::{Entity, Relationship, Topology};
use toscope_model::types::{Amount, Schema, TypeId};
use toscope_model::value::{Evaluator, ValueLabel};
use toscope_syntax::grammar::Assignment;
use toscope_yaml::{Name, Node};

use super::context::Context;

impl<'a> Context<'a> {
    /// `target` is the type of the target, as far as it is known.
    pub(super) fn allocation(
        &mut self,
        topology: &'a Topology,
        relationship: &'a Relationship,
        target: Option<TypeId>,
    ) {
        let (types, assignment) = (self.types, topology.assignment(relationship));
        let this = Some(Entity::Relationship(relationship));
        for Assignment { name, value } in &assignment.allocation {
            let written = assignment.capability.as_ref();
            let named =
                written.zip(target).and_then(|(name, target)| types[target].capabilities.get(name));
            let of_type = written.and_then(|name| types.lookup(TypeKind::Capability, name));
            let (ty, known) = match relationship.capability.as_ref().or(named) {
                Some(capability) => (capability.ty, &capability.properties),
                None => {
                    let ty = of_type
                        .or_else(|| relationship.definition.as_ref()?.capability)
                        .unwrap_or(TypeId::UNKNOWN);
                    (ty, &types[ty].properties)
                }
            };
            match known.get(name) {
                // What is asked of the whole need not hold for a part of it.
                Some(property) if self.allocatable(name, &property.schema) => {
                    self.value(
                        this,
                        ValueLabel::Named(name),
                        &Schema { ty: property.schema.ty, ..Schema::default() },
                        value,
                    );
                }
                Some(_) => {}
                // The standard forbids it, but its test suite has valid files that do it.
                None => {
                    self.warn_unless_typo(name, |it| {
                        it.unknown_member(
                            Rule::InvalidAllocation,
                            "property",
                            ty,
                            name,
                            known.names(),
                        )
                    });
                    self.calls(this, value);
                }
            }
        }
    }

    /// The relationships that are sure to end at `node` may not take more than it has.
    pub(super) fn allocations(&mut self, topology: &'a Topology, node: usize) {
        let mut taken = FxHashMap::<(&Name, &Name), Amount>::default();
        // Matching has left room for those that it adds.
        for relationship in topology.relationships_to(node).into_iter().filter(|it| !it.matched) {
            let assignment = topology.assignment(relationship);
            let Some(capability) =
                relationship.capability.as_ref().filter(|_| !assignment.optional)
            else {
                continue;
            };
            let each = topology.indices(relationship).map(|it| i128::from(it.end - it.start));
            let times = each
                .zip(topology.count(relationship.source))
                .map_or(0, |(each, sources)| each * sources as i128);
            for Assignment { name, value } in &assignment.allocation {
                let Some(property) = capability.properties.get(name) else { continue };
                let template = &topology.nodes[node].template;
                let assigned = template
                    .capability(&capability.name)
                    .and_then(|it| Assignment::find(&it.properties, name));
                let assigned = assigned.map(|it| &it.value);
                let written = self.scope(None).value_of(Entity::Node(node), property, assigned);
                let Some((written, nodes)) = written.zip(topology.count(node)) else { continue };
                let capacity = self
                    .amount(Entity::Node(node), &property.schema, written)
                    .map(|it| &it * &Amount::from(nodes as i128));
                let Some((capacity, part)) = capacity.zip(self.amount(
                    Entity::Relationship(relationship),
                    &property.schema,
                    value,
                )) else {
                    continue;
                };
                let sum = taken.entry((&capability.name, name)).or_default();
                let did_fit = *sum <= capacity;
                *sum = &*sum + &(&part * &Amount::from(times));
                if did_fit && *sum > capacity {
                    let message = format!(
                        "with this, more `{name}` is allocated than `{}` has",
                        template.name
                    );
                    let hint = format!(
                        "its capability `{}` has `{}`",
                        capability.name,
                        excerpt(&written.flow_text(60), 60)
                    );
                    let error = Diagnostic::error(Rule::InvalidAllocation, name.span(), message)
                        .hint_at(written.span(), hint);
                    self.with_subject(
                        || topology.path_of(relationship),
                        |this| this.report.push(error),
                    );
                }
            }
        }
    }

    fn amount(&self, this: Entity<'a>, schema: &Schema, node: &Node) -> Option<Amount> {
        let value = Evaluator::new(self.types, self.budget).value(
            &self.resolver(Some(this)),
            Some(schema),
            node,
        );
        value.amount()
    }
}
