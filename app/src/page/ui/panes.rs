//! Arranges the three panes: side by side, resizable and hideable, or as tabs in a narrow window.
//!
//! A hidden pane stays mounted, so it keeps its state. The stylesheet picks the arrangement.

use leptos::html;
use leptos::prelude::*;
use web_sys::{Element, KeyboardEvent, PointerEvent};

use super::diagram::DiagramPane;
use super::files::TransferLayer;
use super::icon::{self, Icon};
use super::inspector::InspectorPane;
use super::problem::ProblemBadge;
use super::text_pane::TextPane;
use crate::protocol::Problem;

/// No pane can be made narrower than this percentage of the window.
const MIN_SHARE: f64 = 15.0;

#[derive(Clone, Copy, PartialEq)]
pub enum Pane {
    Text,
    Diagram,
    Inspector,
}

impl Pane {
    const ALL: [Self; 3] = [Self::Text, Self::Diagram, Self::Inspector];

    /// Where `problem` can be fixed.
    pub fn of(problem: &Problem) -> Self {
        if problem.override_origin.is_some() { Self::Inspector } else { Self::Text }
    }

    fn label(self) -> &'static str {
        ["Text", "Diagram", "Inspector"][self as usize]
    }

    fn icon(self) -> &'static str {
        [icon::TEXT, icon::DIAGRAM, icon::FORM][self as usize]
    }
}

#[derive(Clone, Copy)]
pub struct PaneLayout {
    shown: RwSignal<[bool; 3]>,
    /// The panes that are shown share the width in these proportions, which add up to 100.
    shares: RwSignal<[f64; 3]>,
    tab: RwSignal<Pane>,
}

impl PaneLayout {
    pub fn new() -> Self {
        Self {
            shown: RwSignal::new([true; 3]),
            shares: RwSignal::new([32.0, 45.0, 23.0]),
            tab: RwSignal::new(Pane::Diagram),
        }
    }

    /// `None` for a component that is used outside the app.
    pub fn current() -> Option<Self> {
        use_context()
    }

    /// Brings `pane` into view, and then runs `then`.
    pub fn show(this: Option<Self>, pane: Pane, then: impl FnOnce() + 'static) {
        if let Some(this) = this {
            this.shown.write()[pane as usize] = true;
            this.tab.set(pane);
        }
        // Queued behind the rendering of these signals.
        leptos::task::spawn_local(async move { then() });
    }

    fn is_shown(self, pane: Pane) -> bool {
        self.shown.get()[pane as usize]
    }

    /// The pane that is shown to the left of `pane`.
    fn before(self, pane: Pane) -> Option<Pane> {
        Pane::ALL[..pane as usize].iter().rev().copied().find(|&other| self.is_shown(other))
    }

    /// Moves the left edge of `pane` by a percentage of the window.
    fn move_edge(self, pane: Pane, percent: f64) {
        let Some(left) = self.before(pane) else { return };
        let mut shares = self.shares.get();
        let in_use: f64 =
            Pane::ALL.iter().filter(|&&it| self.is_shown(it)).map(|&it| shares[it as usize]).sum();
        let by = (percent * in_use / 100.0)
            .max(MIN_SHARE - shares[left as usize])
            .min(shares[pane as usize] - MIN_SHARE);
        shares[left as usize] += by;
        shares[pane as usize] -= by;
        self.shares.set(shares);
    }
}

#[component]
pub fn Panes() -> impl IntoView {
    let root = NodeRef::<html::Main>::new();
    view! {
        <main node_ref=root class="panes">
            <Frame pane=Pane::Text>
                <TextPane />
            </Frame>
            <Splitter pane=Pane::Diagram root />
            <Frame pane=Pane::Diagram>
                <DiagramPane />
            </Frame>
            <Splitter pane=Pane::Inspector root />
            <Frame pane=Pane::Inspector>
                <InspectorPane />
            </Frame>
        <TransferLayer />
        </main>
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
            style:flex-grow=move || panes.shares.get()[pane as usize].to_string()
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
                on:click=move |_| panes.shown.write()[pane as usize] ^= true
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
