//! Whether a capability has room for what a relationship takes from it (2.0, section 8.5.5).

use toscope_syntax::grammar::Assignment;
use toscope_yaml::{Name, Node, float_value};

use super::facts::{Absence, Facts};
use super::ledger::{Ledger, Taken};
use super::{Entity, Relationship};
use crate::types::{Amount, Capability, Schema, TypeId};
use crate::value::Datum;

pub enum Shortfall<'a> {
    /// The property, its type, and the nearest float to the most that one relationship can get.
    Lacks { name: &'a Name, ty: Option<TypeId>, left: f64 },
    /// Only a deployment can tell if there is enough of this property.
    Undecided(&'a Name),
}

impl Facts<'_> {
    /// Whether the target of `candidate` has enough left of each property in `allocation`.
    pub(super) fn has_room<'f>(
        &self,
        ledger: &Ledger,
        candidate: &Relationship,
        allocation: &'f [Assignment],
    ) -> Result<(), Shortfall<'f>> {
        let Some((node, capability)) = candidate.target.node().zip(candidate.capability.as_ref())
        else {
            return Ok(());
        };
        let mut result = Ok(());
        for share in allocation {
            match self.has_room_for(ledger, candidate, node, capability, share) {
                Ok(()) => {}
                undecided @ Err(Shortfall::Undecided(_)) => result = undecided,
                lacks => return lacks,
            }
        }
        result
    }

    fn has_room_for<'f>(
        &self,
        ledger: &Ledger,
        candidate: &Relationship,
        node: usize,
        capability: &Capability,
        Assignment { name, value }: &'f Assignment,
    ) -> Result<(), Shortfall<'f>> {
        let has_none = Shortfall::Lacks { name, ty: None, left: f64::NEG_INFINITY };
        let undecided = || Shortfall::Undecided(name);
        let Some(property) = capability.properties.get(name) else {
            return Err(if self.types[capability.ty].complete { has_none } else { undecided() });
        };
        let of_one = match self.property(node, property, self.assigned_in(node, &capability.name)) {
            Ok((capacity, _)) => {
                capacity.amount().filter(|it| !it.is_nan()).ok_or_else(undecided)?
            }
            Err(Absence::AwaitsDeployment) => return Err(undecided()),
            Err(Absence::Unset) => return Err(has_none),
        };
        let ty = property.schema.ty;
        let part = self.share(candidate, ty, value).ok_or_else(undecided)?;
        let key = (node, capability.name.clone(), name.clone());
        let taken = ledger.get(&key).cloned().unwrap_or_default();
        let left = self.nodes(node).map(|nodes| &(&of_one * &nodes) - &taken.amount);
        // One relationship ends at one of the nodes that the template stands for.
        let most = left.iter().fold(&of_one, Ord::min);
        if part > *most {
            return Err(Shortfall::Lacks { name, ty, left: nearest_float(most) });
        }
        // Relationships that do not all fit here may yet be spread over several nodes.
        let whole = self.times(candidate).map(|times| &part * &times);
        match whole.zip(left) {
            Some((whole, left)) if whole <= left && !taken.is_partial => Ok(()),
            _ => Err(undecided()),
        }
    }

    /// Takes the share of a relationship that names its target. An optional one may find none left.
    pub(super) fn allocate_named(&self, ledger: &mut Ledger, relationship: &Relationship) {
        let assignment = self.topology.assignment(relationship);
        let lacks = || {
            let room = self.has_room(ledger, relationship, &assignment.allocation);
            matches!(room, Err(Shortfall::Lacks { .. }))
        };
        if !(assignment.optional && lacks()) {
            self.allocate(ledger, relationship);
        }
    }

    pub(super) fn allocate(&self, ledger: &mut Ledger, relationship: &Relationship) {
        let Some((node, capability)) =
            relationship.target.node().zip(relationship.capability.as_ref())
        else {
            return;
        };
        for Assignment { name, value } in &self.topology.assignment(relationship).allocation {
            let Some(property) = capability.properties.get(name) else { continue };
            let Taken { amount, is_partial } =
                ledger.entry((node, capability.name.clone(), name.clone())).or_default();
            match self.share(relationship, property.schema.ty, value).zip(self.times(relationship))
            {
                Some((part, times)) => *amount = &*amount + &(&part * &times),
                None => *is_partial = true,
            }
        }
    }

    /// The nearest float to what `open` takes of a property of type `ty`, whatever its target.
    pub(super) fn rough_share(
        &self,
        open: &Relationship,
        ty: Option<TypeId>,
        value: &Node,
    ) -> Option<f64> {
        self.share(open, ty, value).as_ref().map(nearest_float)
    }

    /// No relationship gives anything back, so what is left only ever shrinks.
    fn share(
        &self,
        relationship: &Relationship,
        ty: Option<TypeId>,
        value: &Node,
    ) -> Option<Amount> {
        let schema = Schema { ty, ..Schema::default() };
        let amount =
            self.value(Entity::Relationship(relationship), Some(&schema), value).ok()?.amount();
        Some(amount.filter(Amount::is_finite)?.max(Amount::default()))
    }

    /// How many relationships it stands for.
    fn times(&self, relationship: &Relationship) -> Option<Amount> {
        let written = self.topology.assignment(relationship).count.as_ref();
        let each = self.count(Entity::Relationship(relationship), written)?;
        Some(&each * &self.nodes(relationship.source)?)
    }

    /// How many nodes a template stands for.
    fn nodes(&self, node: usize) -> Option<Amount> {
        self.count(Entity::Node(node), self.topology.nodes[node].template.count.as_ref())
    }

    fn count(&self, this: Entity, written: Option<&Node>) -> Option<Amount> {
        match written.map_or(Ok(Datum::Integer(1)), |it| self.value(this, None, it)) {
            Ok(Datum::Integer(count @ 0..)) => Some(count.into()),
            _ => None,
        }
    }
}

fn nearest_float(amount: &Amount) -> f64 {
    float_value(&amount.to_string()).unwrap_or(f64::INFINITY)
}
