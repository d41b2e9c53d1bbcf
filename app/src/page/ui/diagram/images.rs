//! Defines the icons from a package once, for all the shapes that use them.

use leptos::prelude::*;
use leptos::svg;
use wasm_bindgen::prelude::*;
use web_sys::{Element, Event};

use super::renderer;
use super::stage::Stage;

#[component]
pub fn Images() -> impl IntoView {
    let stage = Stage::current();
    let layer = NodeRef::<svg::G>::new();
    let ids = Memo::new(move |_| {
        stage.laid_out.read().scene().images.iter().map(|it| it.id.clone()).collect::<Vec<_>>()
    });
    Effect::new(move || {
        // A memo that is tracked but never read does not run, and so never changes.
        _ = ids.get();
        let markup = stage.laid_out.read_untracked().scene().image_definitions();
        layer.get().inspect(|layer| renderer::show(layer, markup.as_ref()));
    });
    // An image that is damaged, or that the page's policy blocks, gives way to the family's icon.
    layer.on_load(|layer| {
        let remove = Closure::<dyn Fn(Event)>::new(|event: Event| {
            event_target::<Element>(&event).parent_element().inspect(|it| it.remove());
        });
        let remove = remove.into_js_value();
        _ = layer.add_event_listener_with_callback_and_bool("error", remove.unchecked_ref(), true);
    });
    view! { <g node_ref=layer aria-hidden="true"></g> }
}
