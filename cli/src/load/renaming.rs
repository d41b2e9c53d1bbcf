//! Renames an item in all templates of a folder.

use toscope_base::diagnostic::{excerpt, list_names};
use toscope_check::Analysis;
use toscope_core::{Refusal, Rename};
use toscope_edit::{ProjectRename, item_called};

use super::changed::{ChangedFile, Files};
use super::repository::Repository;

impl Repository<'_> {
    /// Gives the caution too.
    pub fn rename(
        mut self,
        old: &str,
        new: &str,
    ) -> Result<(Vec<ChangedFile>, Option<String>), Refusal> {
        let all = self.analyze_all();
        let analyses: Vec<&Analysis> = all.iter().map(AsRef::as_ref).collect();
        let mut named = Vec::new();
        for &analysis in &analyses {
            named
                .extend(item_called(analysis, old)?.map(|item| (analysis, Rename::new(item, new))));
        }
        let (name, names) = (excerpt(old, 120), &self.supplier.names);
        let Some(((first, intent), others)) = named.split_first() else {
            return Err(Refusal::new(format!("nothing in this folder is called `{name}`")));
        };
        let mut rename = ProjectRename::within(first, intent)?;
        analyses.iter().try_for_each(|analysis| rename.follow(analysis))?;
        if let Some((other, _)) =
            others.iter().find(|(analysis, it)| !rename.covers(analysis, &it.item))
        {
            let files = [first, other].map(|it| names.for_user(it.entry().path()));
            let files = list_names(files.iter().map(String::as_str), "and");
            let message = format!("`{name}` means different items in {files}");
            return Err(
                Refusal::new(message).hint("name the file, or write the item with its type")
            );
        }
        let edit = rename.finish();
        let files = Files { workspace: &self.workspace, names, within: Some(&self.name) };
        Ok((files.changed(&analyses, &edit.patches)?, edit.caution))
    }
}
