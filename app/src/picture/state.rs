//! How the user has set the diagram up. It is kept with the project, and never in its text.

use serde::{Deserialize, Serialize};
use toscope_base::{ItemKind, ItemPath};
use toscope_diagram::{Collapse, View, ViewOptions};
use toscope_layout::Direction;

use super::KeyRename;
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
    pub substitutes: Vec<ChosenSubstitute>,
}

/// The substitute that the user has chosen to see in a node. It goes by its file, so that the
/// choice outlasts a change of the flavour's id.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct ChosenSubstitute {
    /// The path of the file that has the node.
    file: String,
    node: String,
    shows: String,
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
        let choice = |ChosenSubstitute { file, node, shows }: &ChosenSubstitute| {
            let node = ItemPath::node(node);
            (
                if self.file.as_ref() == Some(file) { node } else { node.in_file(file) },
                shows.clone(),
            )
        };
        options.substitutes = self.substitutes.iter().map(choice).collect();
        options
    }

    /// Has a node of the picture show the topology of the file at `path`.
    pub fn choose(&mut self, node: &ItemPath, path: &str) {
        let Some((file, node)) = node.file().or(self.file.as_deref()).zip(node.as_node()) else {
            return;
        };
        let chosen = ChosenSubstitute { file: file.into(), node: node.into(), shows: path.into() };
        self.substitutes.retain(|it| (&it.file, &it.node) != (&chosen.file, &chosen.node));
        self.substitutes.push(chosen);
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
            let chosen = self.substitutes.iter_mut().flat_map(|it| [&mut it.file, &mut it.shows]);
            return others.chain(chosen).chain(&mut self.file).for_each(apply);
        };
        match (kind, &mut self.view) {
            (ItemKind::Node, _) => {
                let chosen = self.substitutes.iter_mut().filter(|it| it.file == *file);
                chosen.for_each(|it| apply(&mut it.node));
                let (hosts, focus) = match self.elsewhere.iter_mut().find(|it| it.file == *file) {
                    Some(other) => (&mut other.hosts, &mut other.focus),
                    None if self.file.as_ref() == Some(file) => (&mut self.hosts, &mut self.focus),
                    None => return,
                };
                follow_keys(hosts, focus, &KeyRename::outermost(renamed));
            }
            (ItemKind::Workflow, Some(View::Workflow(name))) => apply(name),
            (ItemKind::Type(_), _) => self.hidden.iter_mut().for_each(apply),
            _ => {}
        }
    }

    /// The same for a node of a substitute in the picture.
    pub fn follow_inside(&mut self, rename: &KeyRename) {
        follow_keys(&mut self.hosts, &mut self.focus, rename);
    }
}

fn follow_keys(hosts: &mut [(String, bool)], focus: &mut Option<String>, rename: &KeyRename) {
    hosts.iter_mut().map(|(key, _)| key).chain(focus).for_each(|key| rename.apply(key));
}
