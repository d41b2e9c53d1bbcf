//! Groups the repeats of a problem, so that they take one entry of a list.

use indexmap::IndexMap;
use rustc_hash::FxHashMap;
use toscope_base::diagnostic::Severity;

/// Fewer problems with one message are as quickly read one by one.
const SAME: usize = 3;
/// The same for warnings and notes that differ in the names that they quote.
const ALIKE: usize = 10;

/// Each group has at least one problem, and stands where its first did. `describe` gives a
/// problem's severity, code and message. Errors with different messages are never in one group.
pub fn fold<T>(problems: &[T], describe: impl Fn(&T) -> (Severity, &str, &str)) -> Vec<Vec<&T>> {
    let keys = |problem| {
        let (severity, code, message) = describe(problem);
        let wording: Vec<_> = message.split('`').step_by(2).collect();
        let alike =
            (severity != Severity::Error).then_some((Key::Alike(severity, code, wording), ALIKE));
        alike.into_iter().chain([(Key::Same(severity, code, message), SAME)])
    };
    let mut counts = FxHashMap::<_, usize>::default();
    for (key, _) in problems.iter().flat_map(keys) {
        *counts.entry(key).or_default() += 1;
    }
    let mut groups = IndexMap::<_, Vec<_>>::new();
    for (index, problem) in problems.iter().enumerate() {
        let shared = keys(problem).find(|(key, least)| counts[key] >= *least);
        groups.entry(shared.map_or(Key::Alone(index), |it| it.0)).or_default().push(problem);
    }
    groups.into_values().collect()
}

#[derive(PartialEq, Eq, Hash)]
enum Key<'a> {
    Alike(Severity, &'a str, Vec<&'a str>),
    Same(Severity, &'a str, &'a str),
    Alone(usize),
}
