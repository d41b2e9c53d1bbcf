//! How the user has set the diagram up. It is kept with the project, and never in its text.

use serde::{Deserialize, Serialize};
use toscope_base::{ItemKind, ItemPath};
use toscope_diagram::{Bundling, Collapse, TypeSet, View, ViewOptions, ViewSettings};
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
    pub bundling: Bundling,
    /// The file whose nodes are named here. With `None`, it is the first that is drawn.
    pub file: Option<String>,
    /// Hosts, and whether each is collapsed whatever `collapse` says.
    pub hosts: Vec<(String, bool)>,
    pub focus: Option<String>,
    pub hidden_nodes: Vec<String>,
    /// The named view that it started from, and the shape of the pane that this is laid out for.
    pub name: Option<String>,
    pub layout_aspect: Option<u16>,
    /// Relationship types.
    pub hidden: Vec<String>,
    pub groups: bool,
    pub policies: bool,
    pub legend: bool,
    pub values: bool,
    pub hide_mappings: bool,
    pub real_names: bool,
    pub type_set: TypeSet,
    /// The full names of the types that the user has chosen to see.
    pub types: Vec<String>,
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

/// What names nodes, as another file was left with it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct FileViewState {
    file: String,
    hosts: Vec<(String, bool)>,
    focus: Option<String>,
    hidden_nodes: Vec<String>,
}

impl ViewState {
    pub fn options(&self, aspect: Option<u16>) -> ViewOptions {
        let mut options = ViewOptions::default();
        options.view = self.view.clone();
        options.direction = self.direction;
        options.aspect = if self.name.is_some() { self.layout_aspect } else { aspect };
        (options.name, options.hidden_nodes) = (self.name.clone(), self.hidden_nodes.clone());
        options.flat = self.flat;
        options.collapse = self.collapse;
        options.bundling = self.bundling;
        options.hosts = self.hosts.clone();
        options.focus = self.focus.clone();
        options.hidden = self.hidden.clone();
        (options.values, options.hide_mappings) = (self.values, self.hide_mappings);
        options.real_names = self.real_names;
        (options.type_set, options.types) = (self.type_set, self.types.clone());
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

    /// They have neither a title nor positions.
    pub fn settings(&self, aspect: Option<u16>) -> ViewSettings {
        let Self { groups, policies, legend, .. } = *self;
        ViewSettings {
            options: self.options(aspect),
            groups,
            policies,
            legend,
            ..Default::default()
        }
    }

    /// All but the substitutes, which go by their files here.
    pub fn take_on(&mut self, settings: &ViewSettings) {
        let ViewSettings { options, groups, policies, legend, .. } = settings.clone();
        *self = Self {
            view: options.view,
            direction: options.direction,
            flat: options.flat,
            collapse: options.collapse,
            bundling: options.bundling,
            hosts: options.hosts,
            focus: options.focus,
            hidden_nodes: options.hidden_nodes,
            name: options.name,
            layout_aspect: options.aspect,
            hidden: options.hidden,
            values: options.values,
            hide_mappings: options.hide_mappings,
            real_names: options.real_names,
            type_set: options.type_set,
            types: options.types,
            groups,
            policies,
            legend,
            file: self.file.take(),
            elsewhere: std::mem::take(&mut self.elsewhere),
            substitutes: Vec::new(),
        };
    }

    /// Turns to a kind of view. What a named view has set goes with that view.
    pub fn show(&mut self, view: Option<View>) {
        if self.name.is_some() {
            self.take_on(&ViewSettings::default());
        }
        self.view = view;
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

    pub fn set_chosen(&mut self, ty: &str, is_chosen: bool) {
        self.types.retain(|it| it != ty);
        self.types.extend(is_chosen.then(|| ty.into()));
    }

    /// Puts away what names the nodes of the last file, and takes up what names those of `file`.
    pub fn switch_to_file(&mut self, file: &str) {
        let Some(left) = self.file.replace(file.into()).filter(|left| left != file) else { return };
        let kept = self.elsewhere.iter().position(|it| it.file == file);
        let FileViewState { hosts, focus, hidden_nodes, .. } =
            kept.map(|at| self.elsewhere.remove(at)).unwrap_or_default();
        let hosts = std::mem::replace(&mut self.hosts, hosts);
        let focus = std::mem::replace(&mut self.focus, focus);
        let hidden_nodes = std::mem::replace(&mut self.hidden_nodes, hidden_nodes);
        if self.name.take().is_none()
            && (!hosts.is_empty() || focus.is_some() || !hidden_nodes.is_empty())
        {
            self.elsewhere.push(FileViewState { file: left, hosts, focus, hidden_nodes });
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
                let (hosts, focus, hidden) =
                    match self.elsewhere.iter_mut().find(|it| it.file == *file) {
                        Some(other) => {
                            (&mut other.hosts, &mut other.focus, &mut other.hidden_nodes)
                        }
                        None if self.file.as_ref() == Some(file) => {
                            (&mut self.hosts, &mut self.focus, &mut self.hidden_nodes)
                        }
                        None => return,
                    };
                follow_keys(hosts, focus, hidden, &KeyRename::outermost(renamed));
            }
            (ItemKind::Workflow, Some(View::Workflow(name))) => apply(name),
            (ItemKind::Type(_), _) => self.hidden.iter_mut().chain(&mut self.types).for_each(apply),
            _ => {}
        }
    }

    /// The same for a node of a substitute in the picture.
    pub fn follow_inside(&mut self, rename: &KeyRename) {
        follow_keys(&mut self.hosts, &mut self.focus, &mut self.hidden_nodes, rename);
    }
}

fn follow_keys(
    hosts: &mut [(String, bool)],
    focus: &mut Option<String>,
    hidden: &mut [String],
    rename: &KeyRename,
) {
    hosts
        .iter_mut()
        .map(|(key, _)| key)
        .chain(focus)
        .chain(hidden)
        .for_each(|key| rename.apply(key));
}
