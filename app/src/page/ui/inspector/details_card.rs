//! What is selected, only to be read: the element's inspector.
//!
//! It has no headings, since it cannot know the level that they would have in its page.

use leptos::prelude::*;
use toscope_base::ItemPath;
use toscope_ide::{Summary, SummaryRow};

use super::heading::tile;
use super::links::Links;
use super::notes;
use super::sticky_memo::sticky_memo;
use crate::page::session::Session;
use crate::page::ui::diagram::EmbeddedDiagram;
use crate::page::ui::icon::{self, Icon};

#[component]
pub fn DetailsCard() -> impl IntoView {
    let session = Session::current();
    let selection = Memo::new(move |_| session.inspection.get().map(|it| it.selection.clone()));
    move || selection.get().map(|selection| view! { <Card selection /> })
}

#[component]
fn Card(selection: ItemPath) -> impl IntoView {
    let (session, embedded) = (Session::current(), expect_context::<EmbeddedDiagram>());
    let is_node = selection.as_node().is_some();
    let summary = sticky_memo(move || session.inspection.get()?.summary.clone());
    let problems = Memo::new(move |_| {
        let report = session.report.get();
        let problems = report.iter().flat_map(|report| &report.problems);
        let subject = Some(session.as_drawn(selection.clone()));
        problems.filter(|it| it.subject == subject).cloned().collect()
    });
    let heading = move || {
        let Summary { family, title, type_name, description, .. } = summary.get();
        view! {
            <div class="form-heading">
                {tile(family)}
                <div>
                    <p class="details-title">{title}</p>
                    <p class="lineage">{type_name}</p>
                </div>
            </div>
            {description.map(|text| notes::note("description", text))}
        }
    };
    let groups = move || summary.get().groups.into_iter().map(group).collect_view();
    let links = Memo::new(move |_| summary.read().links.clone());
    let used_by = Memo::new(move |_| summary.read().used_by.clone());
    let follow = Callback::new(move |selection| embedded.go_to(Some(selection)));
    let key_down = move |event: web_sys::KeyboardEvent| {
        if event.key() == "Escape" {
            event.prevent_default();
            embedded.go_to(None);
        }
    };
    view! {
        <div class="details form" role="group" aria-label="Details" tabindex="0" on:keydown=key_down>
            <button class="tool details-close" aria-label="Close the details" on:click=move |_| embedded.go_to(None)>
                <Icon path=icon::CLOSE />
            </button>
            {heading}
            {notes::problems(problems)}
            {groups}
            <Links links used_by is_node follow role="none" />
        </div>
    }
}

fn group((caption, rows): (String, Vec<SummaryRow>)) -> impl IntoView {
    let row = |SummaryRow { name, text, is_default, evaluated, .. }| {
        let hook = name.clone();
        view! {
            <div data-property=hook>
                <dt>{name}</dt>
                <dd>
                    <span class="details-value" class:is-default=is_default>{text}</span>
                    {evaluated.map(|it| notes::evaluated(it, false))}
                </dd>
            </div>
        }
    };
    view! {
        <div class="group">
            <p class="caption">{caption}</p>
            <dl>{rows.into_iter().map(row).collect_view()}</dl>
        </div>
    }
}
