//! The place in which the glue shows two texts and their differences.

use leptos::html;
use leptos::prelude::*;

use crate::glue::TextPair;
use crate::page::comparison_commands::ComparisonCommands;

#[component]
pub fn SideBySide(#[prop(into)] texts: Signal<Option<TextPair>>) -> impl IntoView {
    let commands = ComparisonCommands::current();
    let parent = NodeRef::<html::Div>::new();
    Effect::new(move || {
        let Some(parent) = parent.get() else { return };
        commands.show_texts(&parent, texts.read().as_ref());
    });
    on_cleanup(move || {
        _ = parent.try_get_untracked().flatten().map(|parent| commands.show_texts(&parent, None));
    });
    view! { <div node_ref=parent class="side-by-side editor"></div> }
}
