//! Leaves nodes out of the picture, and brings them back.

use leptos::prelude::*;

use super::stage::Stage;

impl Stage {
    pub fn can_hide(self) -> bool {
        self.shows_topology()
            && self.selected_node().is_some_and(|it| it.id.is_some_and(|id| id.as_node().is_some()))
    }

    /// With the nodes that are selected with it.
    pub fn hide_selected(self) {
        let Some(node) = self.selected_node().filter(|_| self.can_hide()) else { return };
        let keys = self.boxes_with(&node);
        self.session.select(None);
        let mut state = self.diagram.state.write();
        state.focus.take_if(|it| keys.contains(it));
        state.hidden_nodes.extend(keys);
        drop(state);
        self.focus();
    }
}

#[component]
pub fn HiddenCount() -> impl IntoView {
    let stage = Stage::current();
    let count = Memo::new(move |_| {
        if stage.shows_topology() { stage.diagram.state.read().hidden_nodes.len() } else { 0 }
    });
    let show = move |_| stage.diagram.state.write().hidden_nodes.clear();
    move || {
        let label = format!("Show {} hidden", count.get());
        (count.get() > 0)
            .then(|| view! { <button class="link diagram-hidden" on:click=show>{label}</button> })
    }
}
