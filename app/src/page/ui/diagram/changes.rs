//! What a comparison adds to the diagram: its legend, and the way to the selected change.

use leptos::prelude::*;

use super::controls::Legend;
use super::stage::Stage;
use crate::picture::Shape;

#[component]
pub fn Changes() -> impl IntoView {
    let stage = Stage::current();
    let Stage { diagram, picture, camera, .. } = stage;
    let comparison = diagram.comparison;
    Effect::new(move || {
        if !comparison.is_to_be_shown.get() || !diagram.is_settled() {
            return;
        }
        let (picture, selected) = (picture.get(), comparison.selected.get());
        let shape =
            selected.and_then(|it| picture.with_change(it).next()).map(|at| picture.shape(at));
        let views =
            selected.and_then(|it| comparison.row(it)).map(|it| it.views).unwrap_or_default();
        let is_hiding = |shape: Shape| {
            shape.change().zip(selected).is_some_and(|(mark, it)| !mark.own.contains(&(it as u32)))
        };
        match shape {
            Some(shape @ Shape::Node(host)) if is_hiding(shape) && host.can_collapse() => {
                let key = host.key().into_owned();
                if !diagram.state.read_untracked().hosts.contains(&(key.clone(), false)) {
                    return diagram.state.write().set_collapsed(&key, false);
                }
            }
            Some(shape) => _ = shape.landmark().map(|it| camera.zoom_to(it)),
            None if !views.is_empty() && !views.contains(&picture.scene().view) => {
                // Of several, the template's own choice is the best.
                let chosen = diagram.state.read_untracked().view.clone();
                let view = Some(views[0].clone()).filter(|_| views.len() == 1 || chosen.is_none());
                if view != chosen {
                    return diagram.state.write().view = view;
                }
            }
            None => {}
        }
        comparison.is_to_be_shown.set(false);
    });
    let has_legend =
        Memo::new(move |_| !diagram.state.read().legend && picture.read().scene().has_changes());
    move || has_legend.get().then(|| view! { <Legend is_of_changes=true /> })
}
