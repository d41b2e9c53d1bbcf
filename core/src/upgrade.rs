//! Upgrades the files of a workspace, and holds the result against the diff.

use toscope_base::TypeKind;
use toscope_edit::{Difference, Upgrade, UpgradeHost, UpgradeTarget};

use crate::analysis::Analysis;
use crate::diff::{Change, ChangeKind, Diff};
use crate::workspace::Workspace;

struct AtHand;

impl UpgradeHost for AtHand {
    fn may_change(&self, _: &str) -> bool {
        true
    }
}

impl Workspace {
    /// The patches that take the files at `entries`, and all of the project's own that they read, to
    /// a later version of TOSCA. The workspace keeps its texts.
    ///
    /// An error in the result, or a change of its meaning, is among the manual steps.
    pub fn upgrade(&mut self, entries: &[String], target: UpgradeTarget) -> Upgrade {
        self.upgrade_with(entries, target, &mut AtHand)
    }

    /// Like [`upgrade`](Self::upgrade), with a host that loads files and says which may change.
    pub fn upgrade_with(
        &mut self,
        entries: &[String],
        target: UpgradeTarget,
        host: &mut dyn UpgradeHost,
    ) -> Upgrade {
        toscope_edit::upgrade(self.as_mut(), entries, target, host, &|before, after| {
            let diff = Diff::between(&Analysis(before), &Analysis(after));
            diff.changes.into_iter().filter(|it| !is_intended(it)).map(difference).collect()
        })
    }
}

/// Whether every upgrade may make it.
fn is_intended(change: &Change) -> bool {
    match &change.path[..] {
        // A new type means nothing until something else changes to use it.
        [section, _] if change.kind == ChangeKind::Added => {
            TypeKind::ALL.iter().any(|it| it.section() == section)
        }
        path => path.first().is_some_and(|it| it == "tosca_definitions_version"),
    }
}

fn difference(change: Change) -> Difference {
    let [old, new] = [change.old_place, change.new_place].map(|it| it.map(|it| it.span));
    Difference { message: change.message, old, new }
}
