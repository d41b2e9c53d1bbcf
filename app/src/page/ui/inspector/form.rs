//! The form of what is selected.

use leptos::html;
use leptos::prelude::*;
use toscope_base::ItemKind;
use toscope_ide::{Form, SectionKind};

use super::definition_form::TemplatePanel;
use super::filter::{FieldFilter, FilterBox};
use super::heading::Heading;
use super::links::Links;
use super::listing::listings;
use super::navigator::FormNavigator;
use super::notes;
use super::orchestration::{DeploymentView, MatchingView, SubstitutesView};
use super::section::sections;
use super::sticky_memo::sticky_memo;
use crate::page::session::Session;
use crate::page::ui::scroll;
use crate::rebase::Versioned;

#[component]
pub fn SelectionPanel() -> impl IntoView {
    let session = Session::current();
    let form = Memo::new(move |_| {
        let form = session.inspection.get()?.form.clone()?;
        Some(Versioned { revision: session.inspected.get_value(), value: form })
    });
    let selection = Memo::new(move |_| {
        let path = form.read().as_ref()?.value.path.clone();
        Some((session.report.get()?.entry.clone(), path))
    });
    let is_nothing = Memo::new(move |_| selection.read().is_none());
    view! {
        // Another selection gets new elements, so that nothing typed is carried over to it.
        <For each=move || selection.get() key=Clone::clone let:selection>
            <FormView versioned=sticky_memo(move || form.get().filter(|it| it.value.path == selection.1)) />
        </For>
        {move || is_nothing.get().then(TemplatePanel)}
    }
}

#[component]
fn FormView(versioned: Memo<Versioned<Form>>) -> impl IntoView {
    let form = Memo::new(move |_| versioned.read().value.clone());
    let (session, navigator) = (Session::current(), FormNavigator::current());
    let root = NodeRef::<html::Div>::new();
    root.on_load(move |root| {
        navigator.scroll_to_top();
        if let Ok(Some(first)) = root.query_selector(".field.has-problem") {
            scroll::scroll_into_view(&first);
        }
    });
    let problems = Memo::new(move |_| session.problems_at(&form.read().problems));
    let follow = Callback::new(move |selection| navigator.to(selection));
    let filter = FieldFilter::new(form);
    provide_context(filter);
    let properties = move |are_own: bool| {
        sections(Memo::new(move |_| {
            let mut sections = versioned.read().map(|form| form.sections.clone());
            let is_own = |kind: &SectionKind| {
                matches!(kind, SectionKind::Properties | SectionKind::OfType(_))
            };
            sections.value.retain(|section| is_own(&section.kind) == are_own);
            sections
        }))
    };
    let selection = form.read_untracked().path.clone();
    // The members of a group are what it is about. The groups of a node are not.
    let is_node = selection.as_node().is_some();
    let links = Memo::new(move |_| form.read().links.clone());
    let used_by = Memo::new(move |_| form.read().used_by.clone());
    let are_late = is_node || matches!(selection.kind(), Some(ItemKind::Type(_)));
    let rows = listings(Memo::new(move |_| form.read().listings.clone()), Some(selection));
    let (early_rows, late_rows) = if are_late { (None, Some(rows)) } else { (Some(rows), None) };
    view! {
        <div
            node_ref=root
            class="form"
            class:is-stale=move || session.is_stale()
            class:is-filtered=move || filter.is_active()
        >
            <Heading form />
            {notes::problems(problems)}
            <MatchingView form follow />
            <SubstitutesView form />
            {early_rows}
            {move || filter.is_big.get().then(|| view! { <FilterBox filter /> })}
            {properties(true)}
            // Folded, the capabilities are short enough to stand before all else.
            {move || filter.is_big.get().then(|| properties(false))}
            <Links links used_by is_node follow />
            {late_rows}
            {sections(Memo::new(move |_| versioned.read().map(|form| form.details.clone())))}
            <DeploymentView form follow />
            {move || (!filter.is_big.get()).then(|| properties(false))}
        </div>
    }
}
