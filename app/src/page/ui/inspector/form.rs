//! The form of the selected node or relationship.
//!
//! Its parts are keyed by name and updated in place, so a fresh answer never takes away focus.

use leptos::html;
use leptos::prelude::*;
use toscope_core::{Form, PropertyOwner, Section};

use super::entry::Target;
use super::field::FieldView;
use super::links::Links;
use super::meaning::{DeploymentView, MatchingView, SubstitutesView};
use super::{Empty, lasting};
use crate::page::session::Session;
use crate::page::ui::icon::{self, Icon};
use crate::page::ui::problem::ProblemCard;
use crate::page::ui::prose::Prose;
use crate::page::ui::scroll;

/// `body` is the element that scrolls it.
#[component]
pub fn SelectionPanel(body: NodeRef<html::Div>) -> impl IntoView {
    let session = Session::current();
    let form = Memo::new(move |_| session.inspection.get().map(|it| it.form.clone()));
    let selection = Memo::new(move |_| form.read().as_ref().map(|form| form.selection.clone()));
    let empty = || {
        let advice = "Click a node or an arrow in the diagram, or put the cursor in its text, \
            to edit its properties.";
        view! { <Empty title="Nothing is selected" advice /> }
    };
    view! {
        // Another selection gets new elements, so that nothing typed is carried over to it.
        <For each=move || selection.get() key=Clone::clone let:selection>
            <FormView form=lasting(move || form.get().filter(|it| it.selection == selection)) body />
        </For>
        {move || selection.read().is_none().then(empty)}
    }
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
    // A link goes away when it is followed, and focus must not go with it.
    let follow = Callback::new(move |selection| {
        _ = body.get_untracked().map(|body| body.focus());
        session.select(Some(selection));
    });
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
            <MatchingView form follow />
            <SubstitutesView form />
            {sections(false)}
            <Links form follow />
            <DeploymentView form follow />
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
        view! { <FieldView target=Target::Property(owner.clone()) field /> }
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
