//! Which nodes a command is for, and how one that is hidden comes into sight.

use leptos::prelude::*;
use toscope_core::{Selection, View};

use super::stage::Stage;
use crate::queries::diagram::Find;
use crate::schedule::Unanswered;

impl Stage {
    /// Goes to a node template, and opens the hosts that hide it. It need not be drawn yet.
    pub fn uncover(self, name: &str) {
        let id = Selection::Node { name: name.into() };
        self.awaited.set(Some(id.clone()));
        self.open_hosts_of(name.into());
        self.go_to(id);
    }

    pub fn open_hosts_of(self, name: String) {
        self.session.ask(Find { view: View::Topology, text: name.clone() }, move |reply| {
            let id = Selection::Node { name: name.clone() };
            let found = match reply {
                Err(Unanswered::Stale) => return self.open_hosts_of(name),
                reply => reply.into_iter().flat_map(|it| it.found).find(|it| it.id == id),
            };
            for host in found.iter().flat_map(|it| &it.hosts) {
                self.drafting.state.write().set_collapsed(host, false);
            }
        });
    }

    /// The selected node and the marked ones, as far as they are in the picture.
    pub fn chosen_nodes(self) -> Vec<String> {
        let mut nodes = self.marked.get();
        if let Some(Selection::Node { name }) = self.session.selection.get()
            && !nodes.contains(&name)
        {
            nodes.push(name);
        }
        let picture = self.laid_out.read();
        nodes.retain(|name| picture.with_id(&Selection::Node { name: name.clone() }).is_some());
        nodes
    }

    /// The box of this name, and all that are selected with it if it is one of them.
    pub fn group_of(self, name: &str) -> Vec<String> {
        let chosen = untrack(|| self.chosen_nodes());
        if chosen.iter().any(|it| it == name) { chosen } else { vec![name.into()] }
    }

    pub fn unmark(self) {
        self.marked.maybe_update(|marked| !std::mem::take(marked).is_empty());
    }
}
