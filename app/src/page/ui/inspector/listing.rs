//! Rows under a caption: a group's members, a type's capabilities, a step's activities.

use leptos::html;
use leptos::prelude::*;
use toscope_base::ItemPath;
use toscope_edit::Detail;
use toscope_ide::{Listing, NameLink, Row};

use super::edits::Edits;
use super::inline_prompt::add_button;
use super::navigator::FormNavigator;
use super::row_actions::RowActions;
use super::sticky_memo::sticky_memo;
use super::tool_button::ToolButton;
use super::{focus, notes};
use crate::page::ui::icon::{self, Icon};

/// A listing shows this many rows until it is asked for all.
const FEW: usize = 40;
const FEW_INHERITED: usize = 4;

/// `own` is the selection that they belong to, which no link needs to lead to.
pub fn listings(listings: Memo<Vec<Listing>>, own: Option<ItemPath>) -> AnyView {
    let captions = move || listings.read().iter().map(|it| it.caption.clone()).collect::<Vec<_>>();
    let own = StoredValue::new(own);
    let child = move |caption: String| {
        listing(
            sticky_memo(move || listings.read().iter().find(|it| it.caption == caption).cloned()),
            own,
        )
    };
    view! { <For each=captions key=Clone::clone children=child /> }.into_any()
}

fn listing(listing: Memo<Listing>, own: StoredValue<Option<ItemPath>>) -> AnyView {
    let caption = listing.get_untracked().caption;
    let insertion_point = Memo::new(move |_| listing.read().add_button.clone());
    let (root, shows_all) = (NodeRef::<html::Div>::new(), RwSignal::new(false));
    let actions = RowActions::new(root);
    let count = move || listing.read().rows.len();
    let is_short = move || count() <= FEW;
    let toggle_label =
        move || if shows_all.get() { "Show fewer".into() } else { format!("Show all {}", count()) };
    let rows = move || {
        let shown =
            listing.get().rows.into_iter().take(if shows_all.get() { usize::MAX } else { FEW });
        shown
            .enumerate()
            .map(|(at, it)| row(it, &own.read_value(), root, (actions, at)))
            .collect_view()
    };
    view! {
        <div node_ref=root class="group" data-listing=caption.clone()>
            <h4 class="caption">{caption.clone()}</h4>
            <ul class="rows" hidden=move || count() == 0>
                {rows}
            </ul>
            <button class="link" hidden=is_short on:click=move |_| *shows_all.write() ^= true>
                {toggle_label}
            </button>
            {actions.prompt.view()}
            {move || insertion_point.get().map(add_button)}
        </div>
    }
    .into_any()
}

/// The members that a type inherits. Many of them start folded.
pub fn inherited_rows(rows: Memo<Vec<Row>>) -> AnyView {
    let root = NodeRef::<html::Div>::new();
    let is_open = RwSignal::new(rows.read_untracked().len() <= FEW_INHERITED);
    let own = FormNavigator::current().session.selection.get_untracked();
    let actions = RowActions::new(root);
    let shown = move || {
        let all = rows.get().into_iter().filter(|_| is_open.get());
        all.enumerate().map(|(at, it)| row(it, &own, root, (actions, at))).collect_view()
    };
    view! {
        <div node_ref=root class="inherited" hidden=move || rows.read().is_empty()>
            <button
                class="link more-fields"
                aria-expanded=move || is_open.get().to_string()
                on:click=move |_| *is_open.write() ^= true
            >
                <Icon path=icon::CHEVRON />
                {move || format!("{} inherited", rows.read().len())}
            </button>
            <ul class="rows" hidden=move || !is_open.get()>{shown}</ul>
        </div>
    }
    .into_any()
}

fn refine_button(detail: Detail, name: &str) -> impl IntoView + use<> {
    let (edits, navigator) = (Edits::current(), FormNavigator::current());
    let refine = move |_| {
        if let Detail::Refine { item } = &detail {
            navigator.added.set_value(Some(item.clone()));
        }
        navigator.hold_focus();
        edits.make_or_warn(detail.clone(), || ());
    };
    view! {
        <button class="link refine edits" aria-label=format!("Refine {name}") on:click=refine>
            "Refine"
        </button>
    }
}

fn row(
    row: Row,
    own: &Option<ItemPath>,
    listing: NodeRef<html::Div>,
    (row_actions, place): (RowActions, usize),
) -> AnyView {
    let Row { name, detail, origins, note, removal, refinement, actions, .. } = row;
    let refinement = refinement.map(|detail| refine_button(detail, &name.text));
    // The rows of activities have the same few names.
    let is_activity = matches!(&removal, Some(Detail::Unset { .. }));
    let whole = match detail.as_ref().filter(|_| is_activity) {
        Some(detail) => format!("{} {}", name.text, detail.text),
        None => name.text.clone(),
    };
    let menu =
        (!actions.is_empty()).then(|| row_actions.menu(place, whole.clone(), actions.clone()));
    let (edits, navigator) = (Edits::current(), FormNavigator::current());
    let label = format!("Remove {whole}");
    let removal = removal.map(|detail| {
        // The row goes away, and focus must not go with it.
        let remove = move || {
            navigator.hold_focus();
            focus::first(listing, ".adder button");
            edits.make_or_warn(detail.clone(), || ());
        };
        let hidden = Signal::derive(move || edits.session.is_stale());
        view! { <ToolButton icon=icon::CLOSE label hidden action=remove /> }
    });
    let is_inherited = origins.first().is_some_and(|first| first.path != *own);
    let origins = origins.into_iter().enumerate().filter(|_| is_inherited).map(|(at, origin)| {
        let is_own = origin.path == *own;
        let words = match at {
            0 => "from ",
            _ if is_own => ", refined here",
            _ => ", refined in ",
        };
        (words, (!is_own).then(|| link_to(origin)))
    });
    let origins = origins.collect_view();
    let title = detail.as_ref().map(|it| it.text.clone());
    view! {
        <li on:keydown=move |event| row_actions.key_down(place, &actions, &event)>
            <div>
                {link_to(name)} <span class="row-detail" title=title>{detail.map(link_to)}</span> {refinement} {menu} {removal}
            </div>
            {is_inherited.then(|| view! { <p class="field-note origin">{origins}</p> })}
            {note.map(|note| notes::note("field-note sentence", note))}
        </li>
    }
    .into_any()
}

fn link_to(NameLink { text, path, .. }: NameLink) -> AnyView {
    link(text, path)
}

/// A text, which leads to `path` if there is one.
pub fn link(text: String, path: Option<ItemPath>) -> AnyView {
    let Some(path) = path else { return view! { <span>{text}</span> }.into_any() };
    let navigator = FormNavigator::current();
    view! {
        <button class="link" on:click=move |_| navigator.to(path.clone())>
            {text}
        </button>
    }
    .into_any()
}
