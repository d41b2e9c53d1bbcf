//! Upgrades all of the project's own files as one edit.

use toscope_check::Analysis;
use toscope_core::{Upgrade, UpgradeHost, UpgradeTarget, Workspace};

use super::project::Project;
use crate::protocol::{Refusal, WorkspaceEdit, is_read_only};

struct OwnFiles;

impl UpgradeHost for OwnFiles {
    fn may_change(&self, path: &str) -> bool {
        !is_read_only(path)
    }
}

impl Project {
    /// `shown` is the drawn file, which need not be a root.
    pub fn upgrade(&self, shown: &str, target: UpgradeTarget) -> Upgrade {
        let mut entries: Vec<_> = self.roots.iter().map(|it| it.path.clone()).collect();
        for root in self.entry().into_iter().chain([shown]).map(|it| self.root_of(it)) {
            if !entries.iter().any(|it| it == root) {
                entries.push(root.into());
            }
        }
        Workspace::from(self.workspace.clone()).upgrade_with(&entries, target, &mut OwnFiles)
    }

    pub fn upgrade_edit(
        &self,
        shown: &str,
        target: UpgradeTarget,
    ) -> Result<WorkspaceEdit, Refusal> {
        let files = self.upgrade(shown, target).files;
        self.workspace_edit(&files.into_iter().flat_map(|it| it.patches).collect::<Vec<_>>())
    }
}

/// Those that are later than the version of the entry file.
pub(super) fn targets(analysis: &Analysis) -> Vec<UpgradeTarget> {
    let dialect = analysis.entry_unit().template.dialect;
    let all = [UpgradeTarget::V1_3, UpgradeTarget::V2_0].into_iter();
    all.filter(|it| analysis.is_tosca() && it.is_later_than(dialect)).collect()
}
