//! Fixes in bulk, as a host does.

use toscope_core::{Analysis, Supply, Workspace};
use toscope_edit::{FixHost, FixScope, Fixed, fix_all};
use toscope_model::workspace;

struct Host<'a> {
    supply: &'a mut dyn FnMut(&str) -> Supply,
}

impl FixHost for Host<'_> {
    fn analyze(
        &mut self,
        workspace: &mut workspace::Workspace,
        entry: &str,
    ) -> toscope_check::Analysis {
        toscope_check::analyze_with(workspace, entry, self.supply)
    }

    fn may_change(&self, _: &str) -> bool {
        true
    }

    fn graph(&self, analysis: toscope_check::Analysis) -> String {
        Analysis::from(analysis).graph().to_string()
    }
}

/// Leaves the fixed texts in the workspace.
pub fn fix(
    workspace: &mut Workspace,
    entries: &[&str],
    scope: FixScope,
    supply: &mut dyn FnMut(&str) -> Supply,
) -> Fixed {
    let entries: Vec<_> = entries.iter().map(|&it| it.to_owned()).collect();
    let fixed = fix_all(workspace.as_mut(), &entries, scope, &mut Host { supply });
    for file in &fixed.files {
        workspace.set_file(file.source.path(), file.source.patched(&file.patches));
    }
    fixed
}
