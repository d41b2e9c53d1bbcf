//! The interface's icons, as strokes on a grid of 16 pixels.

use leptos::prelude::*;
use toscope_base::diagnostic::Severity;
use toscope_model::family::NodeFamily;

pub const UNDO: &str = "M5.5 3 2.5 6l3 3M2.5 6h7.3a3.5 3.5 0 0 1 0 7H7";
pub const REDO: &str = "M10.5 3l3 3-3 3M13.5 6H6.2a3.5 3.5 0 0 0 0 7H9";
pub const CHEVRON: &str = "M4.5 6.5 8 10l3.5-3.5";
pub const CLOSE: &str = "M4.5 4.5l7 7m0-7-7 7";
pub const PLUS: &str = "M8 3.5v9M3.5 8h9";
pub const MINUS: &str = "M3.5 8h9";
pub const TILDE: &str = "M3 9q2.5-5 5-1t5-1";
pub const LETTER: &str = "M4.5 12.5 8 3.5l3.5 9M5.7 9.7h4.6";
pub const ARROW: &str = "M3 13V8.5a2.5 2.5 0 0 1 2.5-2.5H13M10 3l3 3-3 3";
pub const HELP: &str = "M8 1.7a6.3 6.3 0 1 0 0 12.6A6.3 6.3 0 0 0 8 1.7\
    M6.2 6.4C6.3 4.2 9.8 4.2 9.8 6.4 9.8 7.7 8 7.7 8 9M8 11.3v.1";
pub const MOON: &str = "M13.7 9.6A6 6 0 0 1 6.4 2.3a6 6 0 1 0 7.3 7.3z";
pub const SUN: &str = "M8 5.3a2.7 2.7 0 1 0 0 5.4 2.7 2.7 0 0 0 0-5.4M8 1.5v1.2m0 10.6v1.2\
    M1.5 8h1.2m10.6 0h1.2\
    M3.4 3.4l.8.8m7.6 7.6.8.8m0-9.2-.8.8m-7.6 7.6-.8.8";
pub const TEXT: &str = "M2.5 3.5h7M5.5 6.5h8M5.5 9.5h5M2.5 12.5h6";
pub const DIAGRAM: &str = "M2 2.5h6v4H2zM9 9.5h5v4H9zM5 6.5v5h4";
pub const FORM: &str = "M2.5 5h5m3.5 0h2.5M2.5 11H5m3.5 0h5\
    M9.3 3.3a1.7 1.7 0 1 0 0 3.4 1.7 1.7 0 0 0 0-3.4\
    M6.7 9.3a1.7 1.7 0 1 0 0 3.4 1.7 1.7 0 0 0 0-3.4";
pub const SEARCH: &str = "M7 2.5a4.5 4.5 0 1 0 0 9 4.5 4.5 0 0 0 0-9M10.3 10.3l3.2 3.2";
pub const GO_TO_FILE: &str = "M4 6V2h5l3 3v9H4v-1.5M9 2v3h3M1.5 9.3H8M6.2 7.3l2 2-2 2";
pub const LIST: &str = "M6 4h7.5M6 8h7.5M6 12h7.5M2.5 4h.6M2.5 8h.6M2.5 12h.6";
pub const FOCUS: &str =
    "M2.5 5.5v-3h3m5 0h3v3m0 5v3h-3m-5 0h-3v-3M8 6.3a1.7 1.7 0 1 0 0 3.4 1.7 1.7 0 0 0 0-3.4";
pub const LAYERS: &str = "M8 2.2 14 5.4 8 8.6 2 5.4zM2 8.2l6 3.2 6-3.2M2 10.9l6 3.2 6-3.2";
pub const EXPORT: &str = "M8 2.5v7.5M5 7l3 3 3-3M2.5 10.5v3h11v-3";
pub const LEAVE: &str = "M6.5 3.5h-3v9h9v-3M9.5 2.5h4v4M13.5 2.5l-6 6";
pub const FULL_SCREEN: &str = "M2.5 6V2.5H6m4 0h3.5V6m0 4v3.5H10m-4 0H2.5V10";
pub const TABLE: &str = "M2.5 3h11v10h-11zM2.5 6.3h11M2.5 9.7h11M6.3 6.3V13";
pub const CHECK: &str = "M3.5 8.5l3 3 6-7";

#[component]
pub fn Icon(#[prop(into)] path: Signal<&'static str>) -> impl IntoView {
    view! {
        <svg class="icon" viewBox="0 0 16 16" aria-hidden="true">
            <path d=path />
        </svg>
    }
}

/// A family's icon, as on its boxes in the diagram.
#[component]
pub fn Tile(family: NodeFamily) -> impl IntoView {
    view! {
        <svg class=format!("tile dg {}", toscope_diagram::icon::class(family)) viewBox="0 0 30 30" aria-hidden="true">
            <rect class="dg-tile" width="30" height="30" rx="8" />
            <path class="dg-icon" d=toscope_diagram::icon::path(family) />
        </svg>
    }
}

/// A disc, a triangle or a ring, so that colour is not all that tells them apart.
#[component]
pub fn SeverityMark(severity: Severity) -> impl IntoView {
    let name = severity_name(severity);
    view! { <span class=format!("mark mark-{name}") role="img" aria-label=name></span> }
}

pub fn severity_name(severity: Severity) -> &'static str {
    match severity {
        Severity::Error => "error",
        Severity::Warning => "warning",
        Severity::Info => "info",
    }
}
