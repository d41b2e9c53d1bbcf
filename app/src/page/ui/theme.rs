//! The switch between light and dark. Until it is used, the page follows the system.

use gloo_events::EventListener;
use leptos::prelude::*;

use super::icon::{self, Icon};

const KEY: &str = "toscope.theme";

#[component]
pub fn ThemeSwitch() -> impl IntoView {
    let storage = || window().local_storage().ok().flatten();
    let kept = storage().and_then(|storage| storage.get_item(KEY).ok().flatten());
    let chosen = RwSignal::new(kept.map(|theme| theme == "dark"));
    let system = system_is_dark();
    let is_dark = move || chosen.get().unwrap_or_else(|| system.get());

    Effect::new(move || {
        let (Some(root), storage) = (document().document_element(), storage()) else { return };
        // With storage blocked, the choice lasts until the page is closed.
        match chosen.get().map(|is_dark| if is_dark { "dark" } else { "light" }) {
            Some(theme) => {
                _ = root.set_attribute("data-theme", theme);
                _ = storage.map(|storage| storage.set_item(KEY, theme));
            }
            None => {
                _ = root.remove_attribute("data-theme");
                _ = storage.map(|storage| storage.remove_item(KEY));
            }
        }
    });

    // Switching back to the system's theme follows the system again.
    let switch = move |_| chosen.set(Some(!is_dark()).filter(|&dark| dark != system.get()));
    let label =
        move || if is_dark() { "Switch to the light theme" } else { "Switch to the dark theme" };
    view! {
        <button class="tool" data-repeats aria-label=label title=label on:click=switch>
            <Icon path=Signal::derive(move || if is_dark() { icon::SUN } else { icon::MOON }) />
        </button>
    }
}

fn system_is_dark() -> RwSignal<bool> {
    let is_dark = RwSignal::new(false);
    if let Ok(Some(query)) = window().match_media("(prefers-color-scheme: dark)") {
        is_dark.set(query.matches());
        let changed = query.clone();
        let on_change = move |_: &_| is_dark.set(changed.matches());
        StoredValue::new_local(EventListener::new(&query, "change", on_change));
    }
    is_dark
}
