//! What a value must be like: its type, its constraints, and the schemas of its keys and entries.

use std::sync::Arc;

use toscope_syntax::grammar::Constraint;

use super::TypeId;

#[derive(Clone, Default)]
pub struct Schema {
    /// `None` allows any value.
    pub ty: Option<TypeId>,
    pub constraints: Vec<Constraint>,
    pub key: Option<Arc<Schema>>,
    pub entry: Option<Arc<Schema>>,
}
