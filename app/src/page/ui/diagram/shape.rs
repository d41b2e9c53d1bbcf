//! One node or edge, in the markup that the scene's stylesheet expects.

use std::collections::HashSet;
use std::sync::Arc;

use leptos::prelude::*;
use leptos::svg;
use toscope_core::{
    Badge, Badges, Point, Rect, SceneEdge, SceneMark, SceneNode, SceneText, Selection,
};
use web_sys::KeyboardEvent;

use crate::page::session::Session;
use crate::page::ui::panes::{Arrangement, Pane};
use crate::picture::{Picture, Shape};

/// What all the shapes of a canvas share.
#[derive(Clone, Copy)]
pub struct Drawing {
    pub picture: Memo<Arc<Picture>>,
    pub badges: Memo<Badges>,
    pub selected: Memo<Option<Selection>>,
    /// The nodes that depend on the selected one.
    pub dependents: Memo<HashSet<Selection>>,
    /// The one shape that Tab leads to.
    pub tab_stop: Memo<Option<Selection>>,
    pub wants_focus: RwSignal<Option<Selection>>,
    pub has_detail: Memo<bool>,
    pub has_dragged: StoredValue<bool>,
}

/// Stays the same element for as long as `id` is in sight, so it keeps focus through edits.
#[component]
pub fn ShapeView(id: Selection, drawing: Drawing, on_pick: Callback<Selection>) -> impl IntoView {
    let id = StoredValue::new(id);
    let is = move |other: &Option<Selection>| other.as_ref() == Some(&*id.read_value());
    let shape = Memo::new(move |_| drawing.picture.read().shape(&id.read_value()));
    let badge =
        Memo::new(move |_| drawing.picture.read().badge(&id.read_value(), &drawing.badges.read()));
    let is_selected = Memo::new(move |_| drawing.selected.with(is));
    let is_dependent = Memo::new(move |_| drawing.dependents.read().contains(&*id.read_value()));
    let is_tab_stop = Memo::new(move |_| drawing.tab_stop.with(is));

    let group = NodeRef::<svg::G>::new();
    Effect::new(move || {
        if is_selected.get()
            && drawing.wants_focus.with(is)
            && let Some(group) = group.get()
        {
            drawing.wants_focus.set(None);
            _ = wasm_bindgen::JsCast::unchecked_ref::<web_sys::SvgElement>(&group).focus();
        }
    });

    let class = move || {
        let own = match &*shape.read() {
            Some(Shape::Node(node)) => node.class(),
            Some(Shape::Edge(edge)) => edge.class().into(),
            None => String::new(),
        };
        let state = match (is_selected.get(), is_dependent.get()) {
            (true, _) => "is-selected",
            (_, true) => "is-dependent",
            _ => "",
        };
        format!("{own} {state} {}", badge.get().map_or("", Badge::class))
    };
    let label = move || {
        let (Shape::Node(SceneNode { tooltip, .. }) | Shape::Edge(SceneEdge { tooltip, .. })) =
            shape.get()?;
        let problems = badge.get().map(|badge| format!(", {}", badge.description()));
        Some(tooltip.replace('\n', ", ") + &problems.unwrap_or_default())
    };
    let of_edge = move |read: fn(&SceneEdge) -> Option<&str>| {
        move || match &*shape.read() {
            Some(Shape::Edge(edge)) => read(edge).map(str::to_owned),
            _ => None,
        }
    };
    let node_name = match id.get_value() {
        Selection::Node { name } => Some(name),
        _ => None,
    };
    let body = move || match (shape.get()?, drawing.has_detail.get()) {
        (Shape::Node(node), true) => Some(node_body(node).into_any()),
        (Shape::Node(node), false) => {
            Some(rect("dg-box", node.frame, SceneNode::RADIUS).into_any())
        }
        (Shape::Edge(edge), true) => Some(edge_body(edge).into_any()),
        (Shape::Edge(edge), false) => {
            let end = edge.placeholder.map(|it| {
                let frame = rect("dg-box", it.frame, SceneNode::RADIUS);
                svg::g().class("dg-placeholder").child(frame)
            });
            Some((path("dg-route", edge.path), end).into_any())
        }
    };
    let badge_view = move || {
        let badge = badge.get()?;
        let (Shape::Node(SceneNode { badge: at, .. }) | Shape::Edge(SceneEdge { badge: at, .. })) =
            shape.get()?;
        Some(view! { <BadgeView badge at id drawing /> })
    };
    let key_down = move |event: KeyboardEvent| {
        if matches!(event.key().as_str(), "Enter" | " ") {
            event.prevent_default();
            on_pick.run(id.get_value());
        }
    };

    view! {
        <g
            node_ref=group
            class=class
            data-node=node_name
            data-edge=of_edge(|_| Some(""))
            data-source=of_edge(|edge| Some(&edge.source))
            data-target=of_edge(|edge| edge.target.as_deref())
            role="button"
            aria-label=label
            aria-pressed=move || is_selected.get().to_string()
            tabindex=move || if is_tab_stop.get() { "0" } else { "-1" }
            on:click=move |_| {
                if !drawing.has_dragged.get_value() {
                    on_pick.run(id.get_value())
                }
            }
            on:keydown=key_down
        >
            {body}
            {badge_view}
        </g>
    }
}

/// A click on it leads to the first of the problems that it counts.
#[component]
fn BadgeView(
    badge: Badge,
    at: Point,
    id: StoredValue<Selection>,
    drawing: Drawing,
) -> impl IntoView {
    let session = Session::current();
    let arrangement = Arrangement::current();
    let click = move |event: web_sys::MouseEvent| {
        let (report, picture) = (session.report.get(), drawing.picture.get());
        let is_here = |subject: &Selection| picture.stand_in(subject) == Some(id.get_value());
        let problems = report.iter().flat_map(|report| &report.problems);
        let here = problems.filter(|it| it.subject.as_ref().is_some_and(is_here));
        if let Some(problem) = here.min_by_key(|it| it.severity).cloned() {
            event.stop_propagation();
            Arrangement::show(arrangement, Pane::of(&problem), move || {
                session.go_to_problem(&problem, false)
            });
        }
    };
    view! {
        <g class="dg-badge" transform=translation(at.x, at.y) on:click=click>
            <path d=badge.shape() />
            <text y=Badge::BASELINE>{badge.text()}</text>
        </g>
    }
}

fn node_body(node: SceneNode) -> impl IntoView {
    let halo = rect("dg-halo", node.halo(), SceneNode::HALO_RADIUS);
    let mark = node.mark.clone().map(|SceneMark { at, tooltip, .. }| {
        view! {
            <g class="dg-mark" transform=translation(at.x, at.y)>
                {svg::title().child(tooltip)}
                <path d=SceneMark::SHAPE />
                <text y=SceneMark::BASELINE>{SceneMark::TEXT}</text>
            </g>
        }
    });
    (card(node), halo, mark)
}

/// What a node and a placeholder have in common.
fn card(node: SceneNode) -> impl IntoView {
    (
        rect("dg-box", node.frame, SceneNode::RADIUS),
        node.stack().map(|stack| path("dg-stack", stack)),
        rect("dg-tile", node.tile, SceneNode::TILE_RADIUS),
        view! {
            <path
                class="dg-icon"
                transform=translation(node.tile.x, node.tile.y)
                d=node.family.icon()
            />
        },
        text("dg-title", node.title),
        text("dg-subtitle", node.subtitle),
        svg::title().child(node.tooltip),
    )
}

fn edge_body(edge: SceneEdge) -> impl IntoView {
    let placeholder = edge.placeholder.map(|node| {
        let (name, class) = (node.name.clone(), node.placeholder_class());
        view! {
            <g data-placeholder=name class=class>
                {card(*node)}
            </g>
        }
    });
    (
        path("dg-route", edge.path.clone()),
        path("dg-halo", edge.path),
        path("dg-arrow", edge.arrow),
        rect("dg-pill", edge.pill, SceneEdge::PILL_RADIUS),
        text("dg-label", edge.label),
        placeholder,
        svg::title().child(edge.tooltip),
    )
}

fn path(class: &'static str, d: String) -> impl IntoView {
    view! { <path class=class d=d /> }
}

fn rect(class: &'static str, Rect { x, y, width, height }: Rect, radius: f64) -> impl IntoView {
    view! { <rect class=class x=x y=y width=width height=height rx=radius /> }
}

fn text(class: &'static str, SceneText { text, at, .. }: SceneText) -> impl IntoView {
    view! {
        <text class=class x=at.x y=at.y>
            {text}
        </text>
    }
}

fn translation(x: f64, y: f64) -> String {
    format!("translate({x} {y})")
}
