//! Which nodes a command is for, and how one that is hidden comes into view.

use leptos::prelude::*;
use toscope_base::ItemPath;
use toscope_diagram::{SceneNode, View};

use super::stage::Stage;
use crate::protocol::queries::diagram::Find;
use crate::scheduler::QueryError;

impl Stage {
    /// That of a node template of the opened file.
    pub fn id_of(self, name: &str) -> ItemPath {
        self.session.as_drawn(ItemPath::node(name))
    }

    /// The shape that stands for a node template of the opened file.
    pub fn shape_of(self, name: &str) -> Option<usize> {
        self.shape_near(&self.id_of(name))
    }

    /// Of the shapes that stand for `id`, the nearest to the one that was last gone to.
    pub fn shape_near(self, id: &ItemPath) -> Option<usize> {
        self.laid_out.read().representative_near(id, self.near.read().as_ref())
    }

    /// The name of a node template, if it is one of the opened file.
    pub fn name_of(self, id: Option<&ItemPath>) -> Option<String> {
        Some(id.filter(|id| self.session.is_opened(id))?.as_node()?.into())
    }

    /// Goes to a node template, and opens the hosts that hide it. It need not be drawn yet.
    pub fn reveal_node(self, name: &str) {
        let id = self.id_of(name);
        self.open_hosts_of(id.clone());
        self.awaited.set(Some(id.clone()));
        self.go_to(id);
    }

    pub fn open_hosts_of(self, id: ItemPath) {
        let text = id.name().unwrap_or_default().to_owned();
        self.session.query(Find { view: View::Topology, text }, move |result| {
            let found = match result {
                Err(QueryError::Stale) => return self.open_hosts_of(id),
                result => result.into_iter().flat_map(|it| it.matches).find(|it| it.id == id),
            };
            let Some(found) = found else { return };
            if id.file().is_some_and(|file| !self.laid_out.read_untracked().shows_file(file)) {
                self.diagram.choose(&found.substitutes);
            }
            found
                .hosts
                .iter()
                .for_each(|host| self.diagram.state.write().set_collapsed(host, false));
        });
    }

    /// The selected node and the marked ones, as far as they are in the picture.
    pub fn selected_nodes(self) -> Vec<String> {
        let mut nodes = self.marked.get();
        if let Some(name) = self.session.selection.get().as_ref().and_then(ItemPath::as_node)
            && nodes.iter().all(|it| it != name)
        {
            nodes.push(name.into());
        }
        let picture = self.laid_out.read();
        nodes.retain(|name| picture.with_id(&self.id_of(name)).is_some());
        nodes
    }

    /// The node of this name, and all that are selected with it if it is one of them.
    pub fn selected_with(self, name: &str) -> Vec<String> {
        let chosen = untrack(|| self.selected_nodes());
        if chosen.iter().any(|it| it == name) { chosen } else { vec![name.into()] }
    }

    /// The same for any box, as keys.
    pub fn boxes_with(self, node: &SceneNode) -> Vec<String> {
        let name = untrack(|| self.name_of(node.id.as_ref()));
        let names = name.map_or_else(|| vec![node.name.clone()], |name| self.selected_with(&name));
        names.iter().map(|name| node.key_beside(name)).collect()
    }

    pub fn unmark(self) {
        self.marked.maybe_update(|marked| !std::mem::take(marked).is_empty());
    }
}
