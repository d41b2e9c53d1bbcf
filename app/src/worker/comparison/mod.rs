//! Compares the project with a base: the drawn file, and each other template that reads a file
//! which differs.

mod rows;
mod side;

use std::collections::{BTreeSet, HashMap};

use toscope_base::source::Patch;
use toscope_core::{Analysis, Diff, Workspace};
use toscope_diagram::{Diagram, ViewOptions};

use super::input_binding::InputBinding;
use super::project::{NO_FILE, Project};
use crate::protocol::queries::comparison::{Base, ChangeList};
use crate::protocol::{InputOverrides, ProjectUpdate, Refusal, WorkspaceEdit};
pub(super) use rows::summary;
use side::Side;

pub(super) struct Comparison {
    pub id: u32,
    base: Project,
    base_entry: Option<String>,
    binding: InputBinding,
    /// What the old side's drawn file was analysed with.
    overrides: InputOverrides,
    old: Side,
    new: Side,
    /// Of the worker's last analysis, once it has been asked for.
    diff: Option<Diff>,
}

/// The new side.
pub(super) struct Current<'a> {
    pub project: &'a mut Project,
    pub drawn: &'a Analysis,
    pub overrides: &'a InputOverrides,
}

impl Comparison {
    /// `update` gives the base its files in the way in which the new side got its own.
    pub fn new(
        id: u32,
        Base { files, entry, .. }: Base,
        update: fn(&mut Project, ProjectUpdate),
    ) -> Self {
        let mut base = Project::default();
        update(&mut base, files);
        let base_entry = base.workspace.project_entry(entry.as_deref());
        let (binding, overrides, old, new, diff) = Default::default();
        Self { id, base, base_entry, binding, overrides, old, new, diff }
    }

    /// The new side has been analysed again.
    pub fn outdate(&mut self) {
        self.diff = None;
    }

    /// An engine or a profile has come that the analyses so far may have lacked.
    pub fn start_over(&mut self) {
        (self.old, self.new, self.diff) = Default::default();
    }

    pub fn diff(&mut self, current: &mut Current) -> &Diff {
        let diff = self.diff.take().unwrap_or_else(|| self.compare(current));
        self.diff.insert(diff)
    }

    pub fn list(&mut self, current: &mut Current) -> ChangeList {
        self.diff(current);
        let old = self.old.drawn.as_ref().map(|it| it.entry().path());
        let sides = [
            (&self.base, old.unwrap_or(NO_FILE)),
            (&*current.project, current.drawn.entry().path()),
        ];
        self.diff.as_ref().map(|diff| rows::list(diff, sides)).unwrap_or_default()
    }

    pub fn diagram(&mut self, current: &mut Current, options: &ViewOptions) -> Diagram {
        self.diff(current);
        let both = self.diff.as_ref().zip(self.old.drawn.as_ref());
        both.map(|(diff, old)| diff.diagram(old, current.drawn, options).into()).unwrap_or_default()
    }

    /// `key` is that of a row.
    pub fn revert(&mut self, current: &mut Current, key: &str) -> Result<WorkspaceEdit, Refusal> {
        let diff = self.diff(current).clone();
        let refusal = |message: String| Refusal { message, hint: None };
        let change = diff.changes.iter().zip(rows::keys(&diff)).find(|it| it.1 == key);
        let (change, _) = change.ok_or_else(|| refusal("that change is gone".into()))?;
        let Current { project, drawn, .. } = &*current;
        let shown = project.root_of(drawn.entry().path());
        let roots: Vec<_> = [shown].into_iter().chain(self.new.other_roots()).collect();
        let mut analyze = |patches: &[Patch]| {
            let mut workspace = Workspace::from(project.workspace.clone());
            for file in patches.chunk_by(|a, b| a.span.file == b.span.file) {
                if let Some(source) = project.workspace.source(file[0].span.file) {
                    workspace.set_file(source.path(), source.patched(file));
                }
            }
            roots.iter().map(|root| workspace.analyze(root)).collect()
        };
        let revert =
            self.with_sides(current, |old, new| diff.revert(change, old, new, &mut analyze));
        let revert = revert.map_err(refusal)?;
        Ok(WorkspaceEdit { warning: revert.caution, ..project.workspace_edit(&revert.patches)? })
    }

    fn compare(&mut self, current: &mut Current) -> Diff {
        let shown = current.drawn.entry().path();
        let counterpart = self.counterpart(current.project, shown);
        let is_known = self.old.drawn.as_ref().is_some_and(|it| it.entry().path() == counterpart);
        if !is_known || self.overrides != *current.overrides {
            self.overrides = current.overrides.clone();
            let root = self.base.root_of(&counterpart).to_owned();
            let analysis =
                self.binding.analyze(&mut self.base.workspace, &root, None, &self.overrides);
            self.old.drawn = Some(analysis.into());
        }
        let differing = differing(&self.base, current.project);
        self.old.update(&mut self.base, &differing, &counterpart);
        self.new.update(current.project, &differing, shown);
        self.with_sides(current, Diff::between_projects)
    }

    /// The file of the base that `shown` was.
    fn counterpart(&self, project: &Project, shown: &str) -> String {
        let is_in_base = self.base.texts.iter().any(|it| it == shown);
        let is_entry = project.entry() == Some(shown);
        match &self.base_entry {
            _ if is_in_base => shown.into(),
            Some(entry) if is_entry || !project.texts.contains(entry) => entry.clone(),
            _ => NO_FILE.into(),
        }
    }

    fn with_sides<T>(
        &self,
        current: &Current,
        work: impl FnOnce(&toscope_core::Project, &toscope_core::Project) -> T,
    ) -> T {
        let (before, after) = (texts(&self.base), texts(current.project));
        // The worker has no content of the other files, so those count as unchanged.
        let content = |of: &HashMap<&str, &str>, path: &str| {
            let is_on_both = before.contains_key(path) && after.contains_key(path);
            Some(
                of.get(path).filter(|_| is_on_both).map_or(Vec::new(), |it| it.as_bytes().to_vec()),
            )
        };
        let (of_old, of_new) =
            (|path: &str| content(&before, path), |path: &str| content(&after, path));
        let drawn = self.old.drawn.iter().filter(|it| it.entry().path() != NO_FILE);
        let old = toscope_core::Project::new("", drawn.chain(self.old.others()));
        let new =
            toscope_core::Project::new("", [current.drawn].into_iter().chain(self.new.others()));
        work(&old.with_content(&of_old), &new.with_content(&of_new))
    }
}

fn texts(project: &Project) -> HashMap<&str, &str> {
    project.workspace.sources().map(|it| (it.path(), it.text())).collect()
}

/// The paths of the texts that only one of the two has, or that they have otherwise, in order.
fn differing(one: &Project, other: &Project) -> Vec<String> {
    let (one, other) = (texts(one), texts(other));
    let all = one.keys().chain(other.keys()).filter(|path| one.get(*path) != other.get(*path));
    let paths: BTreeSet<_> = all.map(|&path| path.to_owned()).collect();
    paths.into_iter().collect()
}
