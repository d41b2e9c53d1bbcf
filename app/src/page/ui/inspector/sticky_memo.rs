//! A memo for a component that outlives its data by a moment.

use leptos::prelude::*;

/// Follows `part` of a form, and keeps its last value once it is gone: a component is removed
/// only after its signals have changed. `part` must be there at first.
pub fn sticky_memo<T>(part: impl Fn() -> Option<T> + Send + Sync + 'static) -> Memo<T>
where
    T: Clone + PartialEq + Send + Sync + 'static,
{
    let first = untrack(&part).expect("a component is made for a part that is there");
    Memo::new(move |last: Option<&T>| part().unwrap_or_else(|| last.unwrap_or(&first).clone()))
}
