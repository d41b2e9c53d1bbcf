//! Renames a type or a member in all templates of the project that read it.

use toscope_edit::{ProjectRename, Rename};

use super::analyzed::Analyzed;
use super::project::Project;
use crate::protocol::{Refusal, WorkspaceEdit};

impl Project {
    pub fn rename(&mut self, drawn: &Analyzed, intent: &Rename) -> Result<WorkspaceEdit, Refusal> {
        let mut rename = ProjectRename::within(drawn.analysis(), intent)?;
        let files = rename.definitions().filter_map(|it| drawn.analysis().file(it.file));
        let paths: Vec<_> = files.map(|it| it.path().to_owned()).collect();
        for root in self.roots_that_read(&paths, drawn.name()).iter().skip(1) {
            rename.follow(&toscope_check::analyze(&mut self.workspace, root))?;
        }
        let edit = rename.finish();
        let renames = Vec::from_iter(drawn.renamed(intent).filter(|_| !edit.patches.is_empty()));
        Ok(WorkspaceEdit { warning: edit.caution, renames, ..self.workspace_edit(&edit.patches)? })
    }
}
