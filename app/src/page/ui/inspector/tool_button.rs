//! The small buttons of a field or a row, and their icons.

use leptos::prelude::*;

use crate::page::ui::icon::Icon;

const EYE: &str = "M1.8 8C4.5 2.7 11.5 2.7 14.2 8 11.5 13.3 4.5 13.3 1.8 8\
    M8 6.3a1.7 1.7 0 1 0 0 3.4 1.7 1.7 0 0 0 0-3.4";
const EYE_SHUT: &str = "M1.8 8C4.5 2.7 11.5 2.7 14.2 8 11.5 13.3 4.5 13.3 1.8 8M3 13 13 3";
pub const DOTS: &str = "M3.5 7.7v.6M8 7.7v.6m4.5-.6v.6";
pub const CALENDAR: &str = "M2.5 3.5h11v10h-11zM2.5 6.5h11M5.5 2v2.5m5-2.5v2.5";
pub const INFINITY: &str = "M8 8C6 4.5 2 5 2 8s4 3.5 6 0 6-3 6 0-4 3.5-6 0";

/// It leaves the focus where it is, so that what is being typed is not committed on the way.
#[component]
pub fn ToolButton(
    #[prop(into)] icon: Signal<&'static str>,
    #[prop(into)] label: Signal<String>,
    #[prop(into, optional)] hidden: Signal<bool>,
    #[prop(into)] action: Callback<()>,
) -> impl IntoView {
    view! {
        <button
            class="tool"
            aria-label=label
            title=label
            hidden=hidden
            on:mousedown=|event| event.prevent_default()
            on:click=move |_| action.run(())
        >
            <Icon path=icon />
        </button>
    }
}

/// The eye that shows and hides the secrets of `name`.
pub fn reveal(name: String, is_revealed: RwSignal<bool>) -> AnyView {
    let pick = move |hide, show| if is_revealed.get() { hide } else { show };
    let icon = Signal::derive(move || pick(EYE_SHUT, EYE));
    let label = Signal::derive(move || format!("{} {name}", pick("Hide", "Show")));
    view! { <ToolButton icon label action=move || *is_revealed.write() ^= true /> }.into_any()
}
