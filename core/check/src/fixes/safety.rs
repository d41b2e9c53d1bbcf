//! Takes the mark "safe" from the fixes whose place in the text makes them unsafe.
//!
//! A check sees what a node means, through aliases and merge keys. It cannot know that the same
//! text serves another place too, where `yes` may be a string.

use rustc_hash::{FxHashMap, FxHashSet};
use toscope_base::diagnostic::Diagnostic;
use toscope_base::source::Patch;
use toscope_model::workspace::{ImportGraph, Unit};
use toscope_yaml::{Entry, Node, ScalarStyle};

pub(super) fn revoke_unsafe(graph: &ImportGraph, problems: &mut [Diagnostic]) {
    let mut aliased_by_file = FxHashMap::default();
    for fix in problems.iter_mut().flat_map(|it| &mut it.fixes).filter(|it| it.is_safe) {
        fix.is_safe = fix.patches.iter().all(|patch| {
            let unit = graph.unit(patch.span.file).filter(|unit| unit.document.readable);
            let Some((unit, root)) = unit.and_then(|it| Some((it, it.document.root.as_ref()?)))
            else {
                return false;
            };
            let aliased = aliased_by_file.entry(patch.span.file).or_insert_with(|| {
                let mut aliased = FxHashSet::default();
                if unit.source.text().contains('*') {
                    gather_aliased(root, &mut aliased);
                }
                aliased
            });
            replaces_only_a_value(unit, patch) && serves_one_place(root, patch, aliased)
        });
    }
}

/// No comment, anchor, alias or tag goes with the old text.
fn replaces_only_a_value(unit: &Unit, patch: &Patch) -> bool {
    !unit.source.slice(patch.span).contains(['#', '&', '*', '!'])
}

fn gather_aliased(node: &Node, aliased: &mut FxHashSet<usize>) {
    if node.alias_target().is_some() {
        aliased.insert(node.identity());
        return;
    }
    let entries = node.written_entries().unwrap_or_default();
    let parts = entries.iter().flat_map(|entry| [&entry.key, &entry.value]);
    for part in parts.chain(node.items().unwrap_or_default()) {
        gather_aliased(part, aliased);
    }
}

/// Goes down from `node` to the one that `patch` replaces.
fn serves_one_place(node: &Node, patch: &Patch, aliased: &FxHashSet<usize>) -> bool {
    if !node.span().contains(patch.span) || aliased.contains(&node.identity()) {
        return false;
    }
    if node.span() == patch.span {
        // A tag would outlast the new spelling, and a block scalar's text may hold line breaks.
        let is_in_line = |style| {
            matches!(
                style,
                ScalarStyle::Plain | ScalarStyle::SingleQuoted | ScalarStyle::DoubleQuoted
            )
        };
        return node.tag().is_none() && node.scalar().is_none_or(|it| is_in_line(it.style));
    }
    let is_before = |part: &Node| part.span().end < patch.span.end;
    let part = match (node.written_entries(), node.items()) {
        (Some(entries), _) => match entries.get(entries.partition_point(|it| is_before(&it.value)))
        {
            Some(Entry { key, .. }) if key.span() == patch.span => {
                // A new name may clash with another key, or uncover one that is merged in.
                let clashes =
                    |it: &Entry| it.key.text().is_some_and(|it| it == "<<" || it == patch.text);
                Some(key).filter(|_| !entries.iter().any(clashes))
            }
            entry => entry.map(|it| &it.value),
        },
        (None, Some(items)) => items.get(items.partition_point(is_before)),
        (None, None) => None,
    };
    part.is_some_and(|part| serves_one_place(part, patch, aliased))
}
