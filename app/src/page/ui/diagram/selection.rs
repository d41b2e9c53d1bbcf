//! Which nodes a command is for, and how one that is hidden comes into view.

use leptos::prelude::*;
use toscope_base::ItemPath;
use toscope_diagram::View;

use super::stage::Stage;
use crate::protocol::queries::diagram::Find;
use crate::scheduler::QueryError;

impl Stage {
    /// Goes to a node template, and opens the hosts that hide it. It need not be drawn yet.
    pub fn reveal_node(self, name: &str) {
        let id = ItemPath::node(name);
        self.awaited.set(Some(id.clone()));
        self.open_hosts_of(name.into());
        self.go_to(id);
    }

    pub fn open_hosts_of(self, name: String) {
        self.session.query(Find { view: View::Topology, text: name.clone() }, move |result| {
            let id = ItemPath::node(&name);
            let found = match result {
                Err(QueryError::Stale) => return self.open_hosts_of(name),
                result => result.into_iter().flat_map(|it| it.matches).find(|it| it.id == id),
            };
            for host in found.iter().flat_map(|it| &it.hosts) {
                self.diagram.state.write().set_collapsed(host, false);
            }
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
        nodes.retain(|name| picture.with_id(&ItemPath::node(name)).is_some());
        nodes
    }

    /// The box of this name, and all that are selected with it if it is one of them.
    pub fn selected_with(self, name: &str) -> Vec<String> {
        let chosen = untrack(|| self.selected_nodes());
        if chosen.iter().any(|it| it == name) { chosen } else { vec![name.into()] }
    }

    pub fn unmark(self) {
        self.marked.maybe_update(|marked| !std::mem::take(marked).is_empty());
    }
}
