//! Takes one change back. Each way of doing so is tried, and held against a new comparison.

mod candidates;
mod old_text;
mod yaml_place;

use rustc_hash::{FxHashMap, FxHashSet};
use toscope_base::diagnostic::Severity;
use toscope_base::source::Patch;

use super::Diff;
use super::change::{Change, ChangeKind};
use super::project::Project;
use crate::analysis::Analysis;

/// So many of the changes that go with it are named.
const MAX_NAMED: usize = 5;

/// The patches of the new side that take a change back.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Revert {
    /// To be applied and undone as one step. They may lie in several files.
    pub patches: Vec<Patch>,
    /// Names the changes that only followed from this one, and go with it.
    pub caution: Option<String>,
}

impl Diff {
    /// Takes back `change`, which is one of those between `old` and `new`, or says why it cannot.
    ///
    /// `analyze` gives the roots of `new` as they would be with some patches. No other change
    /// comes or is altered, and neither does an error that both sides are free of.
    pub fn revert(
        &self,
        change: &Change,
        old: &Project,
        new: &Project,
        analyze: &mut dyn FnMut(&[Patch]) -> Vec<Analysis>,
    ) -> Result<Revert, String> {
        let known: FxHashSet<_> =
            old.roots.iter().chain(&new.roots).flat_map(|it| errors(it)).collect();
        let (mut second_best, mut obstacle) = (None, None);
        for patches in candidates::of(change, &self.changes, old, new)? {
            let roots = analyze(&patches);
            if let Some(error) = roots.iter().flat_map(errors).find(|it| !known.contains(it)) {
                obstacle
                    .get_or_insert_with(|| format!("on its own, that would be an error: {error}"));
                continue;
            }
            let after = Self::between_projects(
                old,
                &Project { roots: roots.iter().collect(), ..new.clone() },
            );
            match self.gone_with(change, &after) {
                Ok(others) if others.is_empty() => return Ok(Revert { patches, caution: None }),
                Ok(others) => {
                    _ = second_best
                        .get_or_insert(Revert { patches, caution: Some(caution(&others)) })
                }
                Err(Some(other)) => {
                    obstacle.get_or_insert_with(|| {
                        format!("that would change something else: {}", other.message)
                    });
                }
                Err(None) => {}
            }
        }
        second_best.ok_or_else(|| obstacle.unwrap_or("no single place in the text holds it".into()))
    }

    /// The other changes that `after` lacks. The error is one that has come, or `None` if `change`
    /// has not gone.
    fn gone_with<'a>(
        &'a self,
        change: &Change,
        after: &'a Self,
    ) -> Result<Vec<&'a Change>, Option<&'a Change>> {
        let is_rename = change.kind == ChangeKind::Renamed;
        let mut left = FxHashMap::<_, usize>::default();
        after.changes.iter().for_each(|it| *left.entry(identity(it, is_rename)).or_default() += 1);
        let mut is_left = |it: &Change| {
            left.get_mut(&identity(it, is_rename))
                .filter(|count| **count > 0)
                .map(|count| *count -= 1)
                .is_some()
        };
        let gone: Vec<_> = self.changes.iter().filter(|it| *it != change && !is_left(it)).collect();
        match after.changes.iter().find(|it| is_left(it)) {
            Some(come) => Err(Some(come).filter(|it| it.path != change.path)),
            None => Ok(gone),
        }
    }
}

fn errors(analysis: &Analysis) -> impl Iterator<Item = &str> {
    let errors = analysis.diagnostics().iter().filter(|it| it.severity == Severity::Error);
    errors.map(|it| it.message.as_str())
}

/// What stays of a change while another is taken back. A name may stand in its path and its value.
fn identity(change: &Change, names_differ: bool) -> String {
    let Change { kind, path, old, new, file, old_place, .. } = change;
    match old_place {
        _ if !names_differ => format!("{kind:?} {file:?} {path:?} {old} {new}"),
        Some(place) => format!("{kind:?} {:?}", place.item),
        None => format!("{kind:?} {:?}", path.last()),
    }
}

/// A line for each sentence.
fn caution(others: &[&Change]) -> String {
    let named = others.iter().take(MAX_NAMED).map(|it| it.message.clone());
    let more =
        others.len().checked_sub(MAX_NAMED).filter(|&it| it > 0).map(|it| format!("and {it} more"));
    let lines = ["This also reverts:".to_owned()].into_iter().chain(named).chain(more);
    lines.collect::<Vec<_>>().join("\n")
}
