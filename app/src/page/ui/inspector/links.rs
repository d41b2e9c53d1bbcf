//! The rows that lead from the selection to its neighbours.

use leptos::prelude::*;
use toscope_base::ItemPath;
use toscope_ide::Link;

use crate::page::session::Session;

/// `role` replaces that of the headings.
#[component]
pub fn Links(
    links: Memo<Vec<Link>>,
    used_by: Memo<Vec<Link>>,
    is_node: bool,
    follow: Callback<ItemPath>,
    #[prop(optional)] role: Option<&'static str>,
) -> impl IntoView {
    let caption = Signal::derive(move || match is_node {
        true if links.read().iter().all(|it| it.is_requirement) => "Requirements",
        true => "Relationships",
        false => "Ends",
    });
    view! {
        <Group caption links follow role is_incoming=false />
        <Group caption=Signal::stored("Used by") links=used_by follow role is_incoming=true />
    }
}

#[component]
fn Group(
    caption: Signal<&'static str>,
    links: Memo<Vec<Link>>,
    follow: Callback<ItemPath>,
    role: Option<&'static str>,
    is_incoming: bool,
) -> impl IntoView {
    let own = Session::current().selection.get_untracked();
    let is_end = own.as_ref().is_some_and(|it| it.as_relationship().is_some());
    let cell = move |text: String, title: String, to: Option<ItemPath>| match to {
        Some(to) => view! {
            <button class="link" title=title on:click=move |_| follow.run(to.clone())>
                {text}
            </button>
        }
        .into_any(),
        None => view! { <span>{text}</span> }.into_any(),
    };
    let row = move |Link { label, node, detail, relationship, is_unfulfilled, matched, .. }| {
        let is_assigned = relationship.is_some() || node.is_some();
        let tag = if is_unfulfilled {
            Some("required")
        } else {
            (matched && !is_end).then_some("matched")
        };
        let tag = tag.map(|tag| view! { <span class="tag">{tag}</span> });
        let relationship =
            cell(label, detail.clone(), relationship.filter(|it| Some(it) != own.as_ref()));
        let node = match node {
            Some(name) => {
                cell(name.clone(), "Select this node".into(), Some(ItemPath::node(&name)))
            }
            None if is_assigned => cell(detail, String::new(), None),
            None if is_end => cell("no node".into(), String::new(), None),
            None => cell("not assigned".into(), String::new(), None),
        };
        let (first, second) = if is_incoming { (node, relationship) } else { (relationship, node) };
        view! { <li>{first} {tag} {second}</li> }
    };
    move || {
        let rows = links.get().into_iter().map(&row).collect_view();
        (!rows.is_empty()).then(|| {
            view! {
                <div class="group">
                    <h4 class="caption" role=role>{caption.get()}</h4>
                    <ul class="links">{rows}</ul>
                </div>
            }
        })
    }
}
