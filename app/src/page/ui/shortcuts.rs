//! The list of keys, which `?` opens.

use leptos::prelude::*;

use super::dialog::Dialog;

/// Keys are parted by spaces, and `Mod` is Ctrl or Command.
const KEYS: &[(&str, &[(&str, &str)])] = &[
    (
        "Anywhere",
        &[
            ("Mod+Z Mod+Shift+Z", "Undo, redo"),
            ("Mod+S", "Save or download"),
            ("Mod+P", "Go to a file"),
            ("Mod+Shift+F", "Search in files"),
            ("/", "Find a node"),
            ("?", "Show these keys"),
        ],
    ),
    (
        "Text",
        &[
            ("Ctrl+Space", "Complete"),
            ("Mod+K\u{a0}then\u{a0}Mod+I", "Explain this word"),
            ("F12 Shift+F12", "Definition, references"),
            ("F2", "Rename everywhere"),
            ("Mod+.", "Choose a quick fix"),
            ("F8 Shift+F8", "Next, previous problem"),
            ("Mod+F", "Search and replace"),
            ("Ctrl+Shift+[ ]", "Fold, unfold"),
            ("Mod+/", "Comment lines in or out"),
            ("Tab Shift+Tab", "Indent, unindent"),
            ("Esc\u{a0}then\u{a0}Tab", "Leave the editor"),
        ],
    ),
    (
        "Diagram",
        &[
            ("← ↑ ↓ →", "Select what lies that way"),
            ("PgDn PgUp", "Select the next, the previous"),
            ("Shift+arrow", "Pan"),
            ("+ − 0", "Zoom in, zoom out, fit"),
            ("Space", "Collapse or expand a host or a type"),
            ("Enter", "Look into a substitute"),
            ("F", "Focus on the neighbours"),
            ("H", "Hide the selected nodes"),
            ("T", "Show the next flavour"),
            ("Alt+arrow", "Nudge the node"),
            ("Esc", "Select nothing; then go back"),
        ],
    ),
    (
        "Overview",
        &[
            ("← ↑ ↓ →", "Go to the next cell"),
            ("Enter", "Edit the cell, or go to its node"),
            ("Delete", "Unset the value"),
            ("Esc", "Cancel; then go back"),
        ],
    ),
    (
        "Building",
        &[
            ("A", "Add a node"),
            ("C", "Connect, or give another target"),
            ("M", "Move to another host"),
            ("F2 D", "Rename, duplicate"),
            ("X", "Mark one of several"),
            ("Delete", "Delete"),
        ],
    ),
    (
        "Workflow",
        &[
            ("A", "Add a step"),
            ("C F", "Link on success, on failure"),
            ("O", "Add an activity"),
            ("F2 Delete", "Rename, delete"),
        ],
    ),
    (
        "Inspector",
        &[
            ("Enter", "Set the value; an empty one unsets"),
            ("Shift+Enter", "Start a new line"),
            ("↑ ↓", "Step a whole number"),
            ("Alt+↑ Alt+↓", "Move an entry or an activity"),
            ("Esc", "Take back what you typed"),
            ("← →", "On a tab, go to the next"),
        ],
    ),
    ("Files", &[("F2", "Rename or move"), ("Delete", "Delete; undo brings it back")]),
];

#[component]
pub fn ShortcutsDialog(is_open: RwSignal<bool>) -> impl IntoView {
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
