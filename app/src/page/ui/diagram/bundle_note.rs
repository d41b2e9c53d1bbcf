//! Says how a bundled picture is read.

use leptos::prelude::*;

use super::stage::Stage;
use crate::page::ui::message_text::pluralize;

/// Counts all relationships, or those of the selected node in the colours of their lines.
#[component]
pub fn BundleNote() -> impl IntoView {
    let stage = Stage::current();
    let counts = Memo::new(move |_| {
        let picture = stage.picture.read();
        let scene = Some(picture.scene()).filter(|it| it.is_bundled)?;
        let all = scene.edges.iter().map(|it| it.relationships.len()).sum::<usize>();
        let node = stage.selected.get().filter(|&at| at < scene.nodes.len());
        Some((all, node.map(|at| scene.relationship_counts(at))))
    });
    move || {
        let text = match counts.get()? {
            (_, Some((outgoing, incoming))) => view! {
                <span class="is-outgoing">{format!("{outgoing} outgoing")}</span>
                <span class="is-incoming">{format!("{incoming} incoming")}</span>
            }
            .into_any(),
            (all, None) => format!(
                "{}, bundled. Select a node to see its own.",
                pluralize(all, "relationship")
            )
            .into_any(),
        };
        Some(view! { <p class="bundle-note">{text}</p> })
    }
}
