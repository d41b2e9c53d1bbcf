//! The project as a folder of many templates: what there is to check in it, and its config.

use std::collections::HashSet;

use toscope_base::diagnostic::Report;
use toscope_base::source::Patch;
use toscope_check::Analysis;
use toscope_check::repository::{Root, RootKind, roots};
use toscope_model::archive::is_yaml;
use toscope_model::config::{Config, FILE_NAME, with_mapping};
use toscope_model::workspace::{ImportGraph, Supply};

use super::project::Project;
use crate::protocol::{CheckedRoot, ProjectUpdate, Refusal, TextFile, WorkspaceEdit, is_url};

impl Project {
    /// Like [`update`](Self::update), and lets all files of a folder supply types.
    ///
    /// A search reads every file, so typing brings one only if it may change which files count.
    pub fn update_folder(&mut self, update: ProjectUpdate) {
        if update.listing.is_none() && !self.is_folder() {
            return self.update(update);
        }
        let paths: Vec<_> = update.texts.iter().map(|file| file.name.clone()).collect();
        let is_typing = update.listing.is_none() && paths.iter().all(|path| is_yaml(path));
        let before = is_typing.then(|| self.are_tosca(&paths));
        self.update(update);
        if before.is_none_or(|before| before != self.are_tosca(&paths)) {
            self.search();
        }
    }

    /// Finds the roots again.
    pub fn search(&mut self) {
        self.roots.clear();
        if !self.is_folder() {
            return;
        }
        self.workspace.set_checked(&[String::new()]);
        for Root { path, kind } in roots(&mut self.workspace, "") {
            let entry = match kind {
                RootKind::Package => self.entry_of_package(&path),
                RootKind::Template | RootKind::Library => path.clone(),
            };
            let is_library = kind == RootKind::Library;
            self.roots.push(CheckedRoot { path, entry, is_library, counts: None });
        }
    }

    pub fn is_folder(&self) -> bool {
        let is_archive = self.workspace.project.as_ref().is_some_and(|it| it.is_archive());
        let mut own = self.texts.iter().filter(|path| is_yaml(path) && !is_url(path));
        !is_archive && own.nth(1).is_some()
    }

    pub fn has_templates_besides(&self, analysis: &Analysis) -> bool {
        self.roots.iter().any(|root| !root.is_library && analysis.file_at(&root.entry).is_none())
    }

    /// Where the analyses start that a change of these files bears on, and that of `shown`.
    pub fn roots_that_read(&mut self, paths: &[String], shown: &str) -> Vec<String> {
        let shown = self.root_of(shown).to_owned();
        let mut roots: Vec<_> = self.roots.iter().map(|root| root.path.clone()).collect();
        let paths: HashSet<_> = paths.iter().map(String::as_str).collect();
        let reads =
            |graph: ImportGraph| graph.units.iter().any(|it| paths.contains(it.source.path()));
        roots.retain(|root| *root != shown && reads(self.import_graph(root)));
        [shown].into_iter().chain(roots).collect()
    }

    pub fn map_import(&mut self, prefix: &str, folder: &str) -> Result<WorkspaceEdit, Refusal> {
        let config = self.workspace.config();
        self.change_config(config.as_deref(), FILE_NAME.into(), |text| {
            Ok(with_mapping(text, prefix, folder))
        })
    }

    /// Without a `config`, it makes one at `path`.
    pub fn change_config(
        &self,
        config: Option<&Config>,
        path: String,
        change: impl FnOnce(&str) -> Result<String, Refusal>,
    ) -> Result<WorkspaceEdit, Refusal> {
        if let Some(config) = config {
            let old = config.source.text();
            let new = change(old)?;
            let start = shared_bytes(old.chars(), new.chars());
            let end = shared_bytes(old[start..].chars().rev(), new[start..].chars().rev());
            let span = config.source.span(start..old.len() - end);
            return self
                .workspace_edit(&[Patch { span, text: new[start..new.len() - end].into() }]);
        }
        if self.workspace.project.as_ref().is_some_and(|it| it.paths.contains(&*path)) {
            let message = format!("`{FILE_NAME}` is not read yet; open it as text first");
            return Err(Refusal { message, hint: None });
        }
        let created = TextFile { name: path, text: change("")? };
        Ok(WorkspaceEdit { created: Some(created), ..WorkspaceEdit::default() })
    }

    fn are_tosca(&mut self, paths: &[String]) -> Vec<bool> {
        paths.iter().map(|path| self.workspace.survey(path).is_some()).collect()
    }

    /// Of one that names none, its `TOSCA.meta`, where that is to be mended.
    fn entry_of_package(&mut self, folder: &str) -> String {
        let graph = self.import_graph(folder);
        let meta = graph.package.iter().flat_map(|package| &package.sources);
        let mut sources = [&graph.entry().source].into_iter().chain(meta).map(|it| it.path());
        sources.find(|path| *path != folder).unwrap_or(folder).to_owned()
    }

    fn import_graph(&mut self, root: &str) -> ImportGraph {
        self.workspace.import_graph(root, &mut |_| Supply::Absent, &mut Report::default())
    }
}

fn shared_bytes(one: impl Iterator<Item = char>, other: impl Iterator<Item = char>) -> usize {
    one.zip(other).take_while(|(a, b)| a == b).map(|(c, _)| c.len_utf8()).sum()
}
