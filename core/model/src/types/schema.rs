//! What a value must be like: its type, its constraints, and the schemas of its keys and entries.

use std::sync::Arc;

use toscope_syntax::grammar::Constraint;

use super::TypeId;

#[derive(Clone, Default)]
pub struct Schema {
    /// `None` allows any value.
    pub ty: Option<TypeId>,
    /// The latest. [`stated_constraints`](Self::stated_constraints) has them all.
    pub constraints: Vec<Constraint>,
    pub older: Option<Arc<SharedConstraints>>,
    pub key: Option<Arc<Schema>>,
    pub entry: Option<Arc<Schema>>,
}

/// Constraints that refinements share, so that a long chain of types stays small.
pub struct SharedConstraints {
    constraints: Vec<Constraint>,
    older: Option<Arc<SharedConstraints>>,
}

/// Up to this many, a refinement has its own copy of the constraints that it inherits.
const MAX_COPIED: usize = 32;

impl Schema {
    /// Those of its definition and of all that this refines, but not those of its type.
    pub fn stated_constraints(&self) -> impl Iterator<Item = &Constraint> {
        let older = std::iter::successors(self.older.as_deref(), |it| it.older.as_deref());
        self.constraints.iter().chain(older.flat_map(|it| &it.constraints))
    }

    /// Adds `own` to the constraints of `base`, in a schema that says nothing else.
    pub(super) fn constrained(base: Option<&Schema>, own: &[Constraint]) -> Schema {
        let inherited = base.map_or(&[][..], |it| &it.constraints);
        let (mut constraints, mut older) =
            ([inherited, own].concat(), base.and_then(|it| it.older.clone()));
        if constraints.len() > MAX_COPIED {
            let constraints = std::mem::take(&mut constraints);
            older = Some(Arc::new(SharedConstraints { constraints, older }));
        }
        Schema { constraints, older, ..Schema::default() }
    }
}

/// In a loop, because the derived drop would recurse along the chain.
impl Drop for SharedConstraints {
    fn drop(&mut self) {
        let mut next = self.older.take();
        while let Some(mut layer) = next.and_then(Arc::into_inner) {
            next = layer.older.take();
        }
    }
}
