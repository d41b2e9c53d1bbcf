//! Arranges the three panes: side by side, resizable and hideable, or as tabs in a narrow window.
//!
//! A hidden pane stays mounted, so it keeps its state. The stylesheet picks the arrangement.

use leptos::html;
use leptos::prelude::*;
use web_sys::{Element, KeyboardEvent, PointerEvent};

use super::diagram::DiagramPane;
use super::files::TransferLayer;
use super::icon::Icon;
use super::inspector::InspectorPane;
use super::overview::OverviewLayer;
use super::pane_layout::{Pane, PaneLayout};
use super::problem::ProblemBadge;
use super::templates::TemplateList;
use super::text_pane::TextPane;

/// Its children stand under the panes, across all of them.
#[component]
pub fn Panes(children: Children) -> impl IntoView {
    let root = NodeRef::<html::Main>::new();
    view! {
        <main node_ref=root class="panes">
            <TemplateList />
            <Frame pane=Pane::Text>
                <TextPane />
            </Frame>
            <Splitter pane=Pane::Diagram root />
            <Frame pane=Pane::Diagram>
                <DiagramPane />
                <OverviewLayer />
            </Frame>
            <Splitter pane=Pane::Inspector root />
            <Frame pane=Pane::Inspector>
                <InspectorPane />
            </Frame>
        <TransferLayer />
        </main>
        {children()}
        <Tabs />
    }
}

#[component]
fn Frame(pane: Pane, children: Children) -> impl IntoView {
    let panes = expect_context::<PaneLayout>();
    view! {
        <section
            id=pane.label()
            class="pane"
            class:is-hidden=move || !panes.is_shown(pane)
            class:is-tab=move || panes.tab.get() == pane
            style:flex-grow=move || panes.share(pane).to_string()
            aria-label=pane.label()
        >
            {children()}
        </section>
    }
}

/// The left edge of `pane`.
#[component]
fn Splitter(pane: Pane, root: NodeRef<html::Main>) -> impl IntoView {
    let panes = expect_context::<PaneLayout>();
    let drag = move |event: PointerEvent| {
        let (edge, Some(root)) = (event_target::<Element>(&event), root.get()) else { return };
        if edge.has_pointer_capture(event.pointer_id()) {
            let moved = f64::from(event.client_x()) - edge.get_bounding_client_rect().left();
            panes.move_edge(pane, moved * 100.0 / f64::from(root.client_width()));
        }
    };
    let key_down = move |event: KeyboardEvent| match event.key().as_str() {
        "ArrowLeft" => panes.move_edge(pane, -2.0),
        "ArrowRight" => panes.move_edge(pane, 2.0),
        _ => {}
    };
    let place = move || panes.shares.get()[..pane as usize].iter().sum::<f64>().round();
    view! {
        <div
            class="splitter"
            role="separator"
            tabindex="0"
            aria-orientation="vertical"
            aria-label=format!("Left edge of the {}", pane.label().to_ascii_lowercase())
            aria-valuenow=place
            hidden=move || !panes.is_shown(pane) || panes.before(pane).is_none()
            on:pointerdown=|event| {
                event.prevent_default();
                _ = event_target::<Element>(&event).set_pointer_capture(event.pointer_id());
            }
            on:pointermove=drag
            on:keydown=key_down
        ></div>
    }
}

#[component]
pub fn PaneToggles() -> impl IntoView {
    let panes = expect_context::<PaneLayout>();
    let toggle = move |pane: Pane| {
        let is_last = move || Pane::ALL.iter().all(|&it| panes.is_shown(it) == (it == pane));
        let name = pane.label().to_ascii_lowercase();
        view! {
            <button
                class="tool"
                aria-label=format!("{} pane", pane.label())
                aria-pressed=move || panes.is_shown(pane).to_string()
                title=move || {
                    format!(
                        "{} the {name}",
                        if panes.is_shown(pane) { "Hide" } else { "Show" },
                    )
                }
                disabled=is_last
                on:click=move |_| panes.toggle(pane)
            >
                <Icon path=pane.icon() />
            </button>
        }
    };
    view! {
        <div class="top-bar-group pane-toggles">
            {move || (!panes.is_shown(Pane::Text)).then(|| view! { <ProblemBadge /> })}
            {Pane::ALL.map(toggle)}
        </div>
    }
}

#[component]
fn Tabs() -> impl IntoView {
    let tab = expect_context::<PaneLayout>().tab;
    let button = move |pane: Pane| {
        view! {
            <button
                role="tab"
                aria-controls=pane.label()
                aria-selected=move || (tab.get() == pane).to_string()
                on:click=move |_| tab.set(pane)
            >
                <Icon path=pane.icon() />
                {pane.label()}
                {move || {
                    (pane == Pane::Text && tab.get() != pane).then(|| view! { <ProblemBadge /> })
                }}
            </button>
        }
    };
    view! {
        <nav class="tabs" aria-label="Panes">
            <div role="tablist">{Pane::ALL.map(button)}</div>
        </nav>
    }
}
