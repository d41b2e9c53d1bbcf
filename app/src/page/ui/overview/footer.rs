//! Says of the cell that has the focus where its value is from, and what is wrong with it.

use leptos::prelude::*;

use super::cell_state::FocusedCell;
use crate::page::session::Session;
use crate::page::ui::message_text::MessageText;
use crate::page::ui::problem::ProblemCard;
use crate::protocol::Refusal;

const ADVICE: &str = "Click a value to edit it, or a name to go to its node.";
const STALE: &str = "Out of date and read-only until the YAML can be read.";

#[component]
pub fn Footer() -> impl IntoView {
    let (session, FocusedCell(focused)) = (Session::current(), expect_context());
    let problems = Memo::new(move |_| focused.get().map_or(Vec::new(), |it| it.problems()));
    let refusal = Memo::new(move |_| focused.get()?.refusal());
    let note = Memo::new(move |_| match refusal.get() {
        _ if session.is_stale() => Some(STALE.into()),
        Some(Refusal { message, hint: None }) => Some(format!("Not changed: {message}.")),
        Some(Refusal { message, hint: Some(hint) }) => {
            Some(format!("Not changed: {message}; {hint}"))
        }
        None => {
            let advice = || problems.read().is_empty().then(|| ADVICE.into());
            focused.get().and_then(|it| it.explanation()).or_else(advice)
        }
    });
    let card = |problem| view! { <ProblemCard problem /> };
    view! {
        <div class="overview-foot" aria-live="polite">
            <p class:is-refused=move || refusal.read().is_some()>
                {move || note.get().map(|text| view! { <MessageText text /> })}
            </p>
            {move || problems.get().into_iter().map(card).collect_view()}
        </div>
    }
}
