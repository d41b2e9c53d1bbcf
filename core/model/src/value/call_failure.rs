//! Why a call of a built-in function gives no value.

#[derive(Clone, Debug, PartialEq)]
pub enum CallFailure {
    /// An argument that matters is not known yet.
    Unknown,
    /// It can never succeed. The words follow the function's name, and quote no value, which may
    /// be a secret.
    Invalid(String),
}
