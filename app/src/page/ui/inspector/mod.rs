//! The inspector: the form of the selected node or relationship.
//!
//! Its parts are keyed by name and updated in place, so a fresh answer never takes away focus.

mod controls;
mod entry;
mod field;
mod links;

use leptos::html;
use leptos::prelude::*;
use toscope_core::{Form, PropertyOwner, Section, Selection};

use super::icon::{self, Icon};
use super::problem::ProblemCard;
use super::prose::Prose;
use super::scroll;
use crate::page::session::Session;
use field::FieldView;
use links::Links;

#[component]
pub fn InspectorPane() -> impl IntoView {
    let session = Session::current();
    let form = Memo::new(move |_| session.inspection.get().map(|it| it.form.clone()));
    let selection = Memo::new(move |_| form.read().as_ref().map(|form| form.selection.clone()));
    let title = move || match selection.get() {
        None => "Inspector",
        Some(Selection::Node { .. }) => "Node",
        Some(_) => "Relationship",
    };
    let body = NodeRef::<html::Div>::new();
    view! {
        <div class="pane-head">
            <h2>{title}</h2>
            <span>
                {move || {
                    (session.is_stale() && selection.read().is_some()).then_some("Out of date")
                }}
            </span>
        </div>
        <div node_ref=body class="inspector" tabindex="-1">
            // Another selection gets new elements, so that nothing typed is carried over to it.
            <For each=move || selection.get() key=Clone::clone let:selection>
                <FormView
                    form=lasting(move || form.get().filter(|it| it.selection == selection))
                    body
                />
            </For>
            {move || selection.read().is_none().then(|| view! { <Empty /> })}
        </div>
    }
}

/// Follows `part` of a form, and keeps its last value once it is gone: a component is removed
/// only after its signals have changed. `part` must be there at first.
fn lasting<T>(part: impl Fn() -> Option<T> + Send + Sync + 'static) -> Memo<T>
where
    T: Clone + PartialEq + Send + Sync + 'static,
{
    let first = untrack(&part).expect("a component is made for a part that is there");
    Memo::new(move |last: Option<&T>| part().unwrap_or_else(|| last.unwrap_or(&first).clone()))
}

#[component]
fn FormView(form: Memo<Form>, body: NodeRef<html::Div>) -> impl IntoView {
    let session = Session::current();
    let root = NodeRef::<html::Div>::new();
    root.on_load(move |root| {
        _ = body.get_untracked().map(|body| body.set_scroll_top(0));
        if let Ok(Some(first)) = root.query_selector(".field.has-problem") {
            scroll::into_sight(&first);
        }
    });
    let problems = Memo::new(move |_| session.problems_at(&form.read().problems));
    let sections = move |of_capabilities: bool| {
        let owners = move || {
            let owners = form.read().sections.iter().map(|it| it.owner.clone()).collect::<Vec<_>>();
            owners
                .into_iter()
                .filter(move |it| matches!(it, PropertyOwner::Capability { .. }) == of_capabilities)
        };
        let section = move |owner: PropertyOwner| {
            let section =
                lasting(move || form.read().sections.iter().find(|it| it.owner == owner).cloned());
            view! { <SectionView section /> }
        };
        view! { <For each=owners key=Clone::clone children=section /> }
    };
    view! {
        <div node_ref=root class="form" class:is-stale=move || session.is_stale()>
            {move || view! { <Heading form=form.get() /> }}
            {move || {
                problems
                    .get()
                    .into_iter()
                    .map(|problem| view! { <ProblemCard problem /> })
                    .collect_view()
            }}
            {sections(false)}
            <Links form body />
            {sections(true)}
        </div>
    }
}

#[component]
fn Heading(form: Form) -> impl IntoView {
    let tile = match form.family {
        Some(family) => view! {
            <svg class=format!("tile dg {}", family.class()) viewBox="0 0 30 30" aria-hidden="true">
                <rect class="dg-tile" width="30" height="30" rx="8" />
                <path class="dg-icon" d=family.icon() />
            </svg>
        }
        .into_any(),
        None => view! {
            <span class="tile">
                <Icon path=icon::ARROW />
            </span>
        }
        .into_any(),
    };
    // An ancestor with the short name of a descendant goes by its full name.
    let types = form.types.iter().enumerate().map(|(index, label)| {
        let is_taken = form.types[..index].iter().any(|it| it.short == label.short);
        let name = if is_taken { &label.full } else { &label.short };
        view! { <li title=label.full.clone()>{name.clone()}</li> }
    });
    let types = types.collect_view();
    view! {
        <div class="form-heading">
            {tile} <div>
                <h3>{form.title}</h3>
                <ol class="lineage" aria-label="Type and ancestors">
                    {types}
                </ol>
            </div>
        </div>
        {form
            .description
            .map(|text| {
                view! {
                    <p class="description">
                        <Prose text />
                    </p>
                }
            })}
    }
}

#[component]
fn SectionView(section: Memo<Section>) -> impl IntoView {
    let owner = section.read_untracked().owner.clone();
    let (caption, name) = match &owner {
        PropertyOwner::Capability { capability, .. } => ("Capability ", Some(capability.clone())),
        _ => ("Properties", None),
    };
    let names = move || section.read().fields.iter().map(|it| it.name.clone()).collect::<Vec<_>>();
    let field = move |name: String| {
        let field =
            lasting(move || section.read().fields.iter().find(|it| it.name == name).cloned());
        view! { <FieldView owner=owner.clone() field /> }
    };
    let none = || view! { <p class="description">"None of its own."</p> };
    view! {
        <details class="group" open data-capability=name.clone()>
            <summary class="caption">
                <span>{caption} <span class="caption-name">{name.clone()}</span></span>
                <Icon path=icon::CHEVRON />
            </summary>
            <For each=names key=Clone::clone children=field />
            {move || section.read().fields.is_empty().then(none)}
        </details>
    }
}

#[component]
fn Empty() -> impl IntoView {
    view! {
        <div class="empty">
            <strong>"Nothing is selected"</strong>
            <p>
                "Click a node or an arrow in the diagram, or put the cursor in its text, "
                "to edit its properties."
            </p>
        </div>
    }
}
