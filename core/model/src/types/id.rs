//! The number by which a type is known in one analysis.

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct TypeId(pub(super) u32);

impl TypeId {
    /// Stands for every name that does not resolve. It is not [complete](super::Type::complete),
    /// which silences the checks that would need it.
    pub const UNKNOWN: TypeId = TypeId(0);
}
