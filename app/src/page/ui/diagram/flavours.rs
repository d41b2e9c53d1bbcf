//! Chooses among the substitutes of a node: by its switch, by a key, and by a menu.

use leptos::prelude::*;
use toscope_diagram::TopologyTab;

use super::stage::Stage;
use crate::page::ui::menu::{Menu, MenuCheck};

impl Stage {
    /// Has the node at `at` show the topology of this name.
    pub fn switch(self, at: usize, name: &str) {
        let picture = self.picture.get_untracked();
        let Some(node) = picture.shape(at).node() else { return };
        let is_shown = node.topologies.iter().any(|it| it.is_shown && it.name == name);
        let Some(id) = node.id.clone().filter(|_| !is_shown) else { return };
        let Some(file) = self.diagram.choose(&[(id.clone(), name.into())]) else { return };
        self.camera.pin(picture.key(at).clone());
        // The text in front must not be that of a flavour which has left the picture.
        if !untrack(|| self.session.is_opened(&id)) {
            self.session.open_tab(&file);
        }
    }

    /// Turns to the next substitute of the selected node, of the one around it, or else of the first
    /// node that has several.
    pub fn switch_to_next(self) {
        let picture = self.picture.get_untracked();
        let selected =
            self.selected.get_untracked().filter(|&at| picture.shape(at).node().is_some());
        let around = selected.into_iter().flat_map(|at| picture.scene().with_hosts(at));
        let mut all = around.map(|at| (at, &picture.scene().nodes[at])).chain(picture.switches());
        let Some((at, node)) = all.find(|(_, node)| node.topologies.len() > 1) else { return };
        let shown = node.topologies.iter().position(|it| it.is_shown).unwrap_or_default();
        self.switch(at, &node.topologies[(shown + 1) % node.topologies.len()].name);
    }
}

/// There while a node of the picture has several substitutes.
#[component]
pub fn FlavourMenu() -> impl IntoView {
    let stage = Stage::current();
    let switches = Memo::new(move |_| {
        let picture = stage.laid_out.read();
        let all =
            picture.switches().map(|(at, it)| (at, it.key().into_owned(), it.topologies.clone()));
        all.collect::<Vec<_>>()
    });
    let choice = move |at: usize, node: &str, TopologyTab { name, label, is_shown, .. }| {
        let action = move |()| stage.switch(at, &name);
        view! { <MenuCheck label note=node.to_owned() is_on=is_shown is_radio=true closes=true action /> }
    };
    let choices = move || {
        let of_node = |(at, node, tabs): (usize, String, Vec<TopologyTab>)| {
            let choices = tabs.into_iter().map(|tab| choice(at, &node, tab)).collect_view();
            view! { <div class="menu-group" role="group" aria-label=node>{choices}</div> }
        };
        switches.get().into_iter().map(of_node).collect_view()
    };
    let is_needed = Memo::new(move |_| !switches.read().is_empty());
    move || is_needed.get().then(|| view! { <Menu label="Flavour">{choices}</Menu> })
}
