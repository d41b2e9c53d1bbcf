//! What the evaluator asks of a topology.

use toscope_syntax::grammar::Call;
use toscope_yaml::{Name, Node};

use super::{Datum, EvalBudget};
use crate::types::{Property, Schema, TypeId};

/// Resolves the calls that ask about the topology, as it looks from one place in it.
pub trait Resolver {
    fn resolve<'s>(&self, call: Call<'s>, budget: &EvalBudget) -> Resolved<'s>
    where
        Self: 's;

    /// What `SELF` means. Of two resolvers that one evaluator meets, those with one holder must
    /// give the same answers.
    fn holder(&self) -> Option<HolderId>;

    /// A copy that can be kept.
    fn boxed<'s>(&self) -> Box<dyn Resolver + 's>
    where
        Self: 's;
}

/// Tells what holds a value from all else in its topology.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum HolderId {
    Node(usize),
    /// A type, and the address of what else there is to know.
    Other(TypeId, usize),
}

pub enum Resolved<'s> {
    Known(Datum),
    /// What `steps` lead to, in the value of a property or an input of this name.
    Part {
        name: &'s Name,
        of: Reference<'s>,
        steps: &'s [Node],
    },
    /// One list of them all, each so many times.
    Each(Vec<(Resolved<'s>, u64)>),
    AtDeployment,
    /// The property has no value, and a deployment will not supply one.
    Unset(&'s Property),
    /// The call, or the value that it asks for, has a mistake that the checks report.
    Invalid,
}

/// A value that stands elsewhere.
pub struct Reference<'s> {
    pub node: &'s Node,
    pub schema: &'s Schema,
    pub resolver: Box<dyn Resolver + 's>,
}

/// Outside any topology.
pub struct NoTopology;

impl Resolver for NoTopology {
    fn resolve<'s>(&self, _: Call<'s>, _: &EvalBudget) -> Resolved<'s>
    where
        Self: 's,
    {
        Resolved::AtDeployment
    }

    fn holder(&self) -> Option<HolderId> {
        None
    }

    fn boxed<'s>(&self) -> Box<dyn Resolver + 's>
    where
        Self: 's,
    {
        Box::new(Self)
    }
}
