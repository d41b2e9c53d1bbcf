//! What stands beside the picture: the zoom, the minimap and the legend.

use leptos::prelude::*;
use leptos::{html, svg};
use toscope_layout::{Point, Rect};
use web_sys::PointerEvent;

use super::camera::ZOOM_STEP;
use super::renderer;
use super::stage::Stage;
use crate::page::ui::icon::{self, Icon};
use crate::viewport::{Size, Viewport};

const MINIMAP: Size = Size { width: 168.0, height: 120.0 };

#[component]
pub fn Controls() -> impl IntoView {
    let stage = Stage::current();
    let camera = stage.camera;
    let scale = Memo::new(move |_| camera.view.get().scale);
    let is_arranged = Memo::new(move |_| !stage.is_embedded() && !stage.moves.read().is_empty());
    let tidy = move |_| {
        stage.tidy();
        stage.focus();
    };
    view! {
        <div class="diagram-controls">
            <button class="button" title="Put all nodes back where the layout has them" hidden=move || !is_arranged.get() on:click=tidy>
                "Tidy"
            </button>
            <button class="button" data-repeats aria-label="Zoom out" title="Zoom out (−)" on:click=move |_| camera.zoom(1.0 / ZOOM_STEP)>
                <Icon path=icon::MINUS />
            </button>
            <button class="button zoom-level" title="Zoom to 100%" on:click=move |_| camera.zoom(1.0 / scale.get())>
                {move || format!("{}%", (scale.get() * 100.0).round().max(1.0) as u32)}
            </button>
            <button class="button" data-repeats aria-label="Zoom in" title="Zoom in (+)" on:click=move |_| camera.zoom(ZOOM_STEP)>
                <Icon path=icon::PLUS />
            </button>
            <button class="button" title="Show everything (0)" on:click=move |_| camera.fit()>
                "Fit"
            </button>
        </div>
    }
}

/// There while the picture is larger than the pane. Shift and the arrow keys do what it does.
#[component]
pub fn Minimap() -> impl IntoView {
    let Stage { picture, camera, .. } = Stage::current();
    let (map, layer) = (NodeRef::<html::Div>::new(), NodeRef::<svg::G>::new());
    let bounds = Memo::new(move |_| picture.read().bounds());
    let is_needed = Memo::new(move |_| {
        let (Rect { width, height, .. }, scale, pane) =
            (bounds.get(), camera.view.get().scale, camera.pane.get());
        width * scale > pane.width || height * scale > pane.height
    });
    // From the scene to the map.
    let projection = Memo::new(move |_| {
        let bounds = bounds.get();
        let scale = (MINIMAP.width / bounds.width).min(MINIMAP.height / bounds.height).min(1.0);
        Viewport { scale, ..Viewport::default() }.centred_on(bounds.center(), MINIMAP)
    });
    Effect::new(move || {
        let markup = is_needed.get().then(|| picture.read().overview(!picture.read().is_large()));
        layer.get().inspect(|layer| renderer::show(layer, markup.as_ref()));
    });
    let window = Memo::new(move |_| {
        let (view, pane, projection) = (camera.view.get(), camera.pane.get(), projection.get());
        let Point { x, y } = projection.in_pane(view.in_scene(Point::default()));
        let length = |length: f64| (length / view.scale * projection.scale).max(4.0);
        Rect { x, y, width: length(pane.width), height: length(pane.height) }
    });
    let steer = move |event: PointerEvent| {
        let Some(map) = map.get_untracked().filter(|_| event.buttons() == 1) else { return };
        _ = map.set_pointer_capture(event.pointer_id());
        let corner = map.get_bounding_client_rect();
        let (x, y) = (
            f64::from(event.client_x()) - corner.left(),
            f64::from(event.client_y()) - corner.top(),
        );
        camera.centre_on(projection.get_untracked().in_scene(Point { x, y }));
    };
    let follow = move |event: PointerEvent| {
        if map.get_untracked().is_some_and(|map| map.has_pointer_capture(event.pointer_id())) {
            steer(event);
        }
    };
    let transform =
        move || projection.with(|it| format!("translate({} {}) scale({})", it.x, it.y, it.scale));
    view! {
        <div
            node_ref=map
            class="minimap"
            role="img"
            aria-label="Minimap"
            hidden=move || !is_needed.get()
            on:pointerdown=steer
            on:pointermove=follow
        >
            <svg width=MINIMAP.width height=MINIMAP.height>
                <g node_ref=layer transform=transform></g>
            </svg>
            <div
                class="minimap-window"
                style:translate=move || window.with(|it| format!("{}px {}px", it.x, it.y))
                style:width=move || format!("{}px", window.get().width)
                style:height=move || format!("{}px", window.get().height)
            ></div>
        </div>
    }
}

#[component]
pub fn Legend(#[prop(optional)] is_of_changes: bool) -> impl IntoView {
    let stage = Stage::current();
    let layer = NodeRef::<svg::Svg>::new();
    let width = Memo::new(move |_| stage.camera.pane.get().width - 32.0);
    let legend = Memo::new(move |_| match is_of_changes {
        true => stage.picture.read().scene().legend_of_changes(width.get()),
        false => stage.picture.read().scene().legend(width.get()),
    });
    Effect::new(move || {
        _ = layer.get().inspect(|it| renderer::show(it, Some(&legend.read().markup)))
    });
    view! {
        <div class="legend dg" role="group" aria-label="Legend" tabindex="0">
            <svg node_ref=layer width=move || legend.read().width height=move || legend.read().height></svg>
        </div>
    }
}
