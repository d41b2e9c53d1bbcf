//! Moves the picture out from under the list of targets, any of which may be clicked instead.

use leptos::prelude::*;
use toscope_layout::Rect;

use super::state::Editing;

/// For as long as the component that calls it is there.
pub fn keep_targets_clear(editing: Editing) {
    let stage = editing.stage;
    Effect::new(move || {
        if stage.highlighted.read().is_some() {
            // Once the list has its rows, and so its size.
            request_animation_frame(move || _ = make_room(editing));
        }
    });
    on_cleanup(move || stage.camera.come_back());
}

fn make_room(Editing { stage, .. }: Editing) -> Option<()> {
    let canvas = stage.canvas.try_get_untracked()??;
    let list = canvas.parent_element()?.query_selector(".picker:not(.is-near)").ok()??;
    let (list, pane) = (list.get_bounding_client_rect(), canvas.get_bounding_client_rect());
    let (width, height) = (list.right() - pane.left(), list.bottom() - pane.top());
    let picture = stage.picture.get_untracked();
    let targets = stage.highlighted.get_untracked()?;
    let shapes =
        targets.iter().flat_map(|id| picture.representatives(id)).map(|&at| picture.shown(at));
    let parts: Vec<_> = shapes
        .chain(stage.selected.get_untracked())
        .filter_map(|at| picture.shape(at).handle())
        .collect();
    stage.camera.step_aside(&parts, Rect { x: 0.0, y: 0.0, width, height });
    Some(())
}
