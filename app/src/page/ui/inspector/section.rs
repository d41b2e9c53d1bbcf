//! Fields under a caption that folds.

use leptos::prelude::*;
use toscope_ide::{Field, Section, SectionKind};

use super::field::fields;
use super::filter::{FieldFilter, open_while};
use super::fold::Fold;
use super::inline_prompt::add_button;
use super::listing::inherited_rows;
use super::sticky_memo::sticky_memo;
use crate::page::ui::icon::{self, Icon};
use crate::rebase::Versioned;

/// The rarely used sections that the user has opened. They stay open for the next selection.
#[derive(Clone, Copy, Default)]
pub struct OpenSections(StoredValue<Vec<SectionKind>>);

pub fn sections(sections: Memo<Versioned<Vec<Section>>>) -> AnyView {
    let topics = move || sections.read().value.iter().map(|it| it.kind.clone()).collect::<Vec<_>>();
    let child = move |kind: SectionKind| {
        let about = move |all: &Vec<Section>| all.iter().find(|it| it.kind == kind).cloned();
        section(sticky_memo(move || sections.read().find(&about)))
    };
    view! { <For each=topics key=Clone::clone children=child /> }.into_any()
}

fn section(section: Memo<Versioned<Section>>) -> AnyView {
    let Section { kind, fields: first, .. } = section.get_untracked().value;
    let OpenSections(open_sections) = expect_context();
    let (caption, name) = match &kind {
        SectionKind::Capability(name) => ("Capability ", Some(name.clone())),
        SectionKind::Interface(name) => ("Interface ", Some(name.clone())),
        SectionKind::Artifacts => ("Artifacts", None),
        SectionKind::Definition => ("Type, description, metadata", None),
        SectionKind::OfType(caption) => (caption.as_str(), None),
        _ => ("Properties", None),
    };
    let caption = caption.to_owned();
    let hook = matches!(kind, SectionKind::OfType(_)).then(|| caption.clone());
    let (is_own, is_capability) =
        (kind == SectionKind::Properties, matches!(kind, SectionKind::Capability(_)));
    let filter = use_context::<FieldFilter>().filter(|_| is_own || is_capability);
    let is_big = filter.is_some_and(|it| it.is_big.get_untracked());
    let is_wanted = match &kind {
        SectionKind::Properties | SectionKind::OfType(_) => true,
        SectionKind::Capability(_) => !is_big || first.iter().any(Field::is_prominent),
        SectionKind::Definition => false,
        _ => has_value(&first),
    };
    let is_open = RwSignal::new(is_wanted || open_sections.read_value().contains(&kind));
    let all = Memo::new(move |_| section.read().map(|it| it.fields.clone()));
    let hides_problem = Memo::new(move |_| all.read().value.iter().any(Field::has_problem));
    Effect::new(move || {
        if hides_problem.get() {
            is_open.set(true);
        }
    });
    let has_match = Memo::new(move |_| {
        let all = all.read();
        let mut paths = all.value.iter().filter_map(|it| it.path.as_ref());
        filter.is_some_and(|filter| paths.any(|path| filter.opens(path)))
    });
    let is_prominent = Memo::new(move |_| all.read().value.iter().any(Field::is_prominent));
    open_while(is_open, has_match, is_prominent);
    let fold = Fold::new(Signal::derive(move || all.get().value), filter, is_own);
    let owner = Signal::stored(name.clone().unwrap_or_else(|| "the properties".into()));
    let toggle = move |event: web_sys::MouseEvent| {
        event.prevent_default();
        *is_open.write() ^= true;
        open_sections.write_value().retain(|other| *other != kind);
        open_sections.write_value().extend(is_open.get().then(|| kind.clone()));
    };
    let is_shown = Memo::new(move |_| is_open.get());
    let button = Memo::new(move |_| section.read().value.add_button.clone());
    let inherited = Memo::new(move |_| section.read().value.inherited.clone());
    let content = move || {
        let none = || view! { <p class="description">"None of its own."</p> };
        let none = move || (is_own && all.read().value.is_empty()).then(none);
        is_shown.get().then(|| {
            let adder = move || button.get().map(add_button);
            (fields(all, Some((fold, owner))), none, adder, inherited_rows(inherited))
        })
    };
    view! {
        <details
            class="group"
            class:has-match=has_match
            open=is_shown
            data-section=hook
            data-capability=name.clone().filter(|_| is_capability)
        >
            <summary class="caption" on:click=toggle>
                <span>{caption} <span class="caption-name">{name.clone()}</span></span>
                <Icon path=icon::CHEVRON />
            </summary>
            {content}
        </details>
    }
    .into_any()
}

fn has_value(fields: &[Field]) -> bool {
    fields.iter().any(|field| field.value.is_some() || has_value(&field.children))
}
