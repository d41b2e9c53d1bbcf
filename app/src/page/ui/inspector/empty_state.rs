//! What a panel says when it has nothing to show.

use leptos::prelude::*;

use crate::page::session::Session;
use crate::page::ui::message_text::MessageText;

#[component]
pub fn Empty(title: &'static str, advice: &'static str) -> impl IntoView {
    view! {
        <div class="empty">
            <strong>{title}</strong>
            <p>
                <MessageText text=advice />
            </p>
        </div>
    }
}

/// For a list of the report that is empty, which may be for want of a template.
#[component]
pub fn EmptyList(title: &'static str, advice: &'static str) -> impl IntoView {
    let session = Session::current();
    move || {
        let report = session.report.get()?;
        let (title, advice) = match (report.is_readable, &report.dialect) {
            (false, _) => {
                ("The text cannot be read", "Fix the YAML where the problem list points.")
            }
            (_, None) => ("No template yet", "Paste one into the text, or pick one from Examples."),
            _ => (title, advice),
        };
        Some(view! { <Empty title advice /> })
    }
}
