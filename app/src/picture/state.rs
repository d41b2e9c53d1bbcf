//! How the user has set the diagram up. It is kept with the project, and never in its text.

use serde::{Deserialize, Serialize};
use toscope_base::ItemKind;
use toscope_diagram::{Collapse, View, ViewOptions};
use toscope_layout::Direction;

use crate::protocol::{RenameTarget, Renamed};

/// Part of the stored format: fields may be added, and none may change its meaning.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct ViewState {
    pub view: Option<View>,
    pub direction: Direction,
    pub flat: bool,
    pub collapse: Collapse,
    /// The file whose nodes `hosts` and `focus` name. With `None`, it is the first that is drawn.
    pub file: Option<String>,
    /// Hosts, and whether each is collapsed whatever `collapse` says.
    pub hosts: Vec<(String, bool)>,
    pub focus: Option<String>,
    /// Relationship types.
    pub hidden: Vec<String>,
    pub groups: bool,
    pub policies: bool,
    pub legend: bool,
    pub elsewhere: Vec<FileViewState>,
}

/// The `hosts` and the `focus` that another file was left with.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct FileViewState {
    file: String,
    hosts: Vec<(String, bool)>,
    focus: Option<String>,
}

impl ViewState {
    pub fn options(&self, aspect: Option<u16>) -> ViewOptions {
        let mut options = ViewOptions::default();
        options.view = self.view.clone();
        options.direction = self.direction;
        options.aspect = aspect;
        options.flat = self.flat;
        options.collapse = self.collapse;
        options.hosts = self.hosts.clone();
        options.focus = self.focus.clone();
        options.hidden = self.hidden.clone();
        options
    }

    pub fn set_collapsed(&mut self, host: &str, is_collapsed: bool) {
        self.hosts.retain(|(name, _)| name != host);
        self.hosts.push((host.into(), is_collapsed));
    }

    pub fn collapse_all(&mut self, collapse: Collapse) {
        self.collapse = collapse;
        self.hosts.clear();
    }

    pub fn toggle_hidden(&mut self, relationship: &str) {
        match self.hidden.iter().position(|it| it == relationship) {
            Some(at) => _ = self.hidden.remove(at),
            None => self.hidden.push(relationship.into()),
        }
    }

    /// Puts away what names the nodes of the last file, and takes up what names those of `file`.
    pub fn switch_to_file(&mut self, file: &str) {
        let Some(left) = self.file.replace(file.into()).filter(|left| left != file) else { return };
        let kept = self.elsewhere.iter().position(|it| it.file == file);
        let FileViewState { hosts, focus, .. } =
            kept.map(|at| self.elsewhere.remove(at)).unwrap_or_default();
        let hosts = std::mem::replace(&mut self.hosts, hosts);
        let focus = std::mem::replace(&mut self.focus, focus);
        if !hosts.is_empty() || focus.is_some() {
            self.elsewhere.push(FileViewState { file: left, hosts, focus });
        }
    }

    pub fn follow(&mut self, renamed: &Renamed) {
        let apply = |name: &mut String| renamed.apply(name);
        let RenameTarget::Item { kind, file, .. } = &renamed.what else {
            let others = self.elsewhere.iter_mut().map(|it| &mut it.file);
            return others.chain(&mut self.file).for_each(apply);
        };
        match (kind, &mut self.view) {
            (ItemKind::Node, _) => {
                let (hosts, focus) = match self.elsewhere.iter_mut().find(|it| it.file == *file) {
                    Some(other) => (&mut other.hosts, &mut other.focus),
                    None if self.file.as_ref() == Some(file) => (&mut self.hosts, &mut self.focus),
                    None => return,
                };
                hosts.iter_mut().map(|(name, _)| name).chain(focus).for_each(apply);
            }
            (ItemKind::Workflow, Some(View::Workflow(name))) => apply(name),
            (ItemKind::Type(_), _) => self.hidden.iter_mut().for_each(apply),
            _ => {}
        }
    }
}
