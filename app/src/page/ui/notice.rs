//! Shows the current notice.

use leptos::prelude::*;

use super::icon::{self, Icon};
use super::message_text::MessageText;
use crate::page::notices::{Notice, Notices};

#[component]
pub fn NoticeArea() -> impl IntoView {
    let notices = Notices::current();
    let notice = move |Notice { message, action, is_brief }| {
        let action = action.map(|(label, action)| {
            view! {
                <button class="link" on:click=move |_| action()>
                    {label}
                </button>
            }
        });
        view! {
            <div class="notice" class:is-brief=is_brief>
                <p>
                    <MessageText text=message />
                </p>
                {action}
                <button class="tool" aria-label="Dismiss" on:click=move |_| notices.dismiss()>
                    <Icon path=icon::CLOSE />
                </button>
            </div>
        }
    };
    view! {
        <section class="notices" aria-label="Notices" aria-live="polite">
            {move || notices.shown.get().map(notice)}
        </section>
    }
}
