//! Why a call of a built-in function gives no value.

use super::Datum;

#[derive(Clone, Debug, PartialEq)]
pub enum CallFailure {
    /// An argument that matters is not known yet.
    Unknown,
    /// It can never succeed. The words follow the function's name, and quote no value, which may
    /// be a secret.
    Invalid(String),
}

impl CallFailure {
    /// Of an argument that is not what is `wanted`. Null may stand for a value yet to be given.
    pub(super) fn wrong_type(wanted: &str, found: &Datum) -> Self {
        match found {
            Datum::Deferred(_) | Datum::Null => Self::Unknown,
            _ => Self::Invalid(format!("takes {wanted}, but is given {}", found.noun())),
        }
    }

    pub(super) fn wrong_count() -> Self {
        Self::Invalid("has the wrong number of arguments".into())
    }
}

/// `None` for what is unknown, so that a later argument can still be found invalid.
pub(super) fn if_known<T>(result: Result<T, CallFailure>) -> Result<Option<T>, CallFailure> {
    match result {
        Err(CallFailure::Unknown) => Ok(None),
        result => result.map(Some),
    }
}

/// All of `results`. One that is invalid counts before one that is unknown.
pub(super) fn all_known<T>(
    results: impl IntoIterator<Item = Result<T, CallFailure>>,
) -> Result<Vec<T>, CallFailure> {
    let known: Vec<_> = results.into_iter().map(if_known).collect::<Result<_, _>>()?;
    known.into_iter().collect::<Option<_>>().ok_or(CallFailure::Unknown)
}
