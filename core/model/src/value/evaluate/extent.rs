//! How large an evaluated value is, so that the budget bounds memory as well as time.

use toscope_syntax::grammar::Function;

use crate::value::Datum;

/// With these prices, the whole budget buys about 200 MB.
const STEPS_PER_VALUE: usize = 16;
const BYTES_PER_STEP: usize = 2;

#[derive(Clone, Copy)]
pub(super) struct Extent {
    /// What a copy of it costs.
    pub steps: usize,
    pub depth: usize,
}

impl Extent {
    pub fn of(value: &Datum) -> Self {
        let leaf =
            |bytes: usize| Self { steps: STEPS_PER_VALUE + bytes / BYTES_PER_STEP, depth: 0 };
        let add = |whole: Self, part: Self| Self {
            steps: whole.steps.saturating_add(part.steps),
            depth: whole.depth.max(part.depth + 1),
        };
        match value {
            Datum::List(items) => items.iter().map(Self::of).fold(leaf(0), add),
            Datum::Map(entries) => {
                let parts = entries.iter().flat_map(|(key, it)| [leaf(key.len()), Self::of(it)]);
                parts.fold(leaf(0), add)
            }
            Datum::Deferred(node) => leaf(node.as_ref().map_or(0, |it| it.weight())),
            _ => leaf(value.as_text().map_or(0, str::len)),
        }
    }

    /// The steps for the result of a function, where that may be larger than any argument.
    pub fn of_result(function: Function, arguments: &[Datum]) -> usize {
        let all = || arguments.iter().map(|it| Self::of(it).steps).fold(0, usize::saturating_add);
        match (function, arguments) {
            (Function::Join, [Datum::List(parts), delimiter]) => {
                let between = parts.len().saturating_mul(delimiter.as_text().map_or(0, str::len));
                all().saturating_add(between / BYTES_PER_STEP)
            }
            (Function::Concat | Function::Join, _) => all(),
            _ => 0,
        }
    }
}
