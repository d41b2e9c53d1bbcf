//! A button that asks for a file.

use leptos::html;
use leptos::prelude::*;

#[component]
pub fn FileButton(
    label: &'static str,
    class: &'static str,
    on_pick: Callback<gloo_file::File>,
) -> impl IntoView {
    let picker = NodeRef::<html::Input>::new();
    let picked = move |_| {
        let Some(picker) = picker.get() else { return };
        if let Some(file) = picker.files().and_then(|files| files.get(0)) {
            on_pick.run(file.into());
        }
        // Or picking the same file again would be no change.
        picker.set_value("");
    };
    view! {
        <button class=class on:click=move |_| _ = picker.get().map(|picker| picker.click())>
            {label}
        </button>
        <input node_ref=picker type="file" hidden on:change=picked />
    }
}
