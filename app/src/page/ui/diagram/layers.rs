//! Decides which shapes are drawn, in how much detail and in which state.

use std::collections::HashSet;
use std::sync::Arc;

use leptos::prelude::*;
use leptos::svg;
use toscope_base::ItemPath;
use toscope_diagram::{Badges, RenderMode};

use super::images::Images;
use super::renderer::{self, Renderer, State, Transition};
use super::stage::Stage;
use crate::picture::{Picture, Shape};

/// Below this scale no text can be read, and a large picture is drawn without it.
pub const DETAIL_SCALE: f64 = 0.4;
/// With more visible shapes than this, they are drawn as an overview.
const MAX_SHAPES: usize = 1200;
/// Nobody can follow more from afar, and their animations would hold up typing.
const MAX_ANIMATED: usize = 60;
/// Over an overview, so many of the nodes that have problems or were found stand out.
const MAX_NOTABLE: usize = 300;

/// The picture, in the coordinates of its scene.
#[component]
pub fn Layers(tab_stop: Memo<Option<usize>>) -> impl IntoView {
    let stage = Stage::current();
    let Stage { picture, camera, .. } = stage;
    let [overview, shapes, caption] = [(); 3].map(|()| NodeRef::<svg::G>::new());
    let area = Memo::new(move |_| camera.view.get().culling_area(camera.pane.get()));
    let is_far = Memo::new(move |_| camera.view.get().scale < DETAIL_SCALE);
    let visible = Memo::new(move |_| picture.read().within(area.get()));
    let is_crowded = Memo::new(move |_| is_far.get() && visible.read().len() > MAX_SHAPES);
    let highlighted = Memo::new(move |_| {
        let picture = picture.read();
        Some(
            stage
                .highlighted
                .read()
                .as_ref()?
                .iter()
                .flat_map(|id| picture.representatives(id).iter().map(|&at| picture.shown(at)))
                .collect(),
        )
    });
    let badges = Memo::new(move |_| stage.badges.read().folded(picture.read().scene()));
    let list_caption = Memo::new(move |_| picture.read().scene().overlay_caption());
    let renderer = StoredValue::new_local(None::<Renderer>);

    Effect::new(move || {
        let markup = is_crowded.get().then(|| picture.read().overview(true));
        overview.get().inspect(|layer| renderer::show(layer, markup.as_ref()));
    });
    Effect::new(move || {
        caption.get().inspect(|layer| renderer::show(layer, list_caption.read().as_ref()));
    });
    // The list comes and goes with no new layout.
    let counted = Memo::new(move |_| list_caption.read().as_ref().map(|it| it.text.clone()));
    Effect::new(move || counted.with(|_| camera.keep_fitted()));
    Effect::new(move || {
        let Some(layer) = shapes.get() else { return };
        let mut renderer = renderer.write_value();
        let renderer = renderer.get_or_insert_with(|| Renderer::new(layer.into()));
        let (earlier, now) = (renderer.picture(), picture.get());
        let old_view = camera.view.get_untracked();
        let is_new_layout = !now.shares_layout(&earlier);
        if is_new_layout {
            camera.follow(&earlier, &now, stage.selected.get_untracked());
        }
        let new_view = camera.view.get_untracked();
        let is_rearranged = !Arc::ptr_eq(&now, &earlier) && stage.drag.read_untracked().is_none();
        let is_too_many = visible.read().len() > MAX_ANIMATED && is_far.get();
        let animates = (is_new_layout || is_rearranged) && !is_too_many && now.continues(&earlier);
        let transition: Transition = &|point| new_view.in_scene(old_view.in_pane(point));

        let mut wanted = match is_crowded.get() {
            true => notable(&now, &visible.read(), &badges.read(), &highlighted.read()),
            false => visible.get(),
        };
        if let Some(Err(place)) = tab_stop.get().map(|at| wanted.binary_search(&at)) {
            wanted.splice(place..place, tab_stop.get());
        }
        let mode = if now.is_large() && is_far.get() && !now.scene().is_bundled {
            RenderMode::Distant
        } else {
            RenderMode::Interactive
        };
        renderer.render(now.clone(), &wanted, mode, &badges.read(), animates.then_some(transition));
        renderer.show_states(&states(stage, &now, highlighted.get(), tab_stop.get()));

        if let Some(at) = stage.pending_zoom.get().and_then(|id| now.with_id(&id)) {
            stage.pending_zoom.set(None);
            now.shape(at).landmark().inspect(|&landmark| camera.zoom_to(landmark));
        }
        // A host that is about to open must not take the focus that is meant for a node on it.
        stage.awaited.maybe_update(|it| it.take_if(|id| now.with_id(id).is_some()).is_some());
        let is_awaited = |id: &ItemPath| {
            [stage.pending_zoom, stage.awaited].iter().any(|it| it.read().as_ref() == Some(id))
        };
        let to_focus = stage.pending_focus.get().filter(|id| !is_awaited(id));
        let to_focus = to_focus
            .and_then(|id| now.representative_near(&id, stage.near.read_untracked().as_ref()));
        if to_focus.is_some_and(|at| renderer.focus(at)) {
            stage.pending_focus.set(None);
        }
    });

    view! {
        <Images />
        <g node_ref=overview aria-hidden="true"></g>
        <g node_ref=shapes></g>
        <g node_ref=caption></g>
    }
}

/// What is drawn over an overview.
fn notable(
    picture: &Picture,
    visible: &[usize],
    badges: &Badges,
    highlighted: &Option<HashSet<usize>>,
) -> Vec<usize> {
    // A bundled picture is crowded by its edges, and its names can be read.
    let is_named = |at: &usize| !matches!(picture.shape(*at), Shape::Edge(it) if !it.is_traced());
    if picture.scene().is_bundled && visible.iter().copied().filter(is_named).count() <= MAX_SHAPES
    {
        return visible.iter().copied().filter(is_named).collect();
    }
    let lit: HashSet<_> = picture.scene().lit.iter().collect();
    let is_notable = |at: &usize| match highlighted {
        Some(highlighted) => highlighted.contains(at),
        None => {
            badges.of_node(*at).is_some()
                || lit.contains(at)
                || picture.shape(*at).change().is_some()
        }
    };
    (0..picture.scene().nodes.len())
        .filter(|&at| picture.shown(at) == at)
        .filter(is_notable)
        .take(MAX_NOTABLE)
        .collect()
}

fn states(
    stage: Stage,
    picture: &Picture,
    highlighted: Option<HashSet<usize>>,
    tab_stop: Option<usize>,
) -> impl Fn(usize) -> State + use<> {
    let shapes_of = |names: &[String]| -> HashSet<_> {
        names.iter().flat_map(|name| picture.representatives(&stage.id_of(name))).copied().collect()
    };
    let inspection = stage.session.inspection.get();
    // A bundled picture says the same by its traced edges.
    let inspection = inspection.filter(|_| !picture.scene().is_bundled);
    let lit: HashSet<_> = picture.scene().lit.iter().map(|&at| picture.shown(at)).collect();
    let dependents = inspection.map(|it| shapes_of(&it.dependents)).unwrap_or_default();
    let mut selected = shapes_of(&stage.selected_nodes());
    selected.extend(stage.selected.get());
    let change = stage.diagram.comparison.selected.get();
    let pointed: HashSet<_> = change.into_iter().flat_map(|it| picture.with_change(it)).collect();
    move |at| {
        let is_selected = selected.contains(&at);
        let class = match highlighted.as_ref().map(|highlighted| highlighted.contains(&at)) {
            _ if is_selected => "is-selected",
            Some(true) => "is-lit",
            Some(false) => "is-dim",
            None if lit.contains(&at) => "is-lit",
            None if pointed.contains(&at) => "is-pointed",
            None if dependents.contains(&at) => "is-dependent",
            None => "",
        };
        State { class, is_selected, is_tab_stop: tab_stop == Some(at) }
    }
}
