//! Shows a message of the core, in which names stand in backticks.

use leptos::prelude::*;
use toscope_base::diagnostic::without_credentials;

#[component]
pub fn MessageText(#[prop(into)] text: String) -> impl IntoView {
    let part = |(index, part): (usize, &str)| match index % 2 {
        0 => view! { <span>{part.to_owned()}</span> }.into_any(),
        _ => view! { <code>{part.to_owned()}</code> }.into_any(),
    };
    let text = without_credentials(&text);
    text.split('`').enumerate().filter(|(_, part)| !part.is_empty()).map(part).collect_view()
}

/// Such as `1 node` or `2 nodes`.
pub fn pluralize(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
