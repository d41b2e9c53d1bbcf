//! The list of keys, which `?` opens.

use leptos::prelude::*;

use super::dialog::Dialog;

/// Keys are parted by spaces, and `Mod` is Ctrl or Command.
const KEYS: &[(&str, &[(&str, &str)])] = &[
    (
        "Anywhere",
        &[
            ("Mod+Z", "Undo"),
            ("Mod+Shift+Z", "Redo"),
            ("Mod+S", "Download the text"),
            ("?", "Show these keys"),
        ],
    ),
    (
        "Text",
        &[
            ("Tab Shift+Tab", "Indent, unindent"),
            ("Esc\u{a0}then\u{a0}Tab", "Leave the editor"),
            ("Mod+/", "Comment lines in or out"),
            ("F8 Shift+F8", "Next, previous problem"),
        ],
    ),
    (
        "Diagram",
        &[
            ("← ↑ ↓ →", "Select what lies that way"),
            ("PgDn PgUp", "Select the next, the previous"),
            ("Shift+arrow", "Pan"),
            ("+ − 0", "Zoom in, zoom out, fit"),
            ("Esc", "Select nothing"),
        ],
    ),
    (
        "Inspector",
        &[
            ("Enter", "Set the value; an empty one unsets"),
            ("Shift+Enter", "Start a new line"),
            ("↑ ↓", "Step a whole number"),
            ("Esc", "Take back what you typed"),
            ("← →", "On a tab, go to the next"),
        ],
    ),
];

#[component]
pub fn KeysDialog(is_open: RwSignal<bool>) -> impl IntoView {
    let is_apple = window().navigator().user_agent().is_ok_and(|agent| agent.contains("Mac OS"));
    let modifier = if is_apple { "Cmd" } else { "Ctrl" };
    let row = move |&(keys, action): &(&'static str, &'static str)| {
        let keys = keys.split(' ').map(|key| view! { <kbd>{key.replace("Mod", modifier)}</kbd> });
        view! {
            <div>
                <dt>{action}</dt>
                <dd>{keys.collect_view()}</dd>
            </div>
        }
    };
    let group = move |&(title, rows): &(&'static str, &'static [_])| {
        view! {
            <section>
                <h3 class="caption">{title}</h3>
                <dl>{rows.iter().map(row).collect_view()}</dl>
            </section>
        }
    };
    view! {
        <Dialog title="Keys" is_open on_cancel=move || is_open.set(false)>
            <div class="keys" tabindex="-1" autofocus>
                {KEYS.iter().map(group).collect_view()}
            </div>
            <div class="dialog-actions">
                <p class="about">
                    {concat!("toscope ", env!("CARGO_PKG_VERSION"), " · Apache-2.0 · ")}
                    <a href="third-party-notices.txt" target="_blank">
                        "Third-party notices"
                    </a>
                </p>
                <button class="button" on:click=move |_| is_open.set(false)>
                    "Close"
                </button>
            </div>
        </Dialog>
    }
}
