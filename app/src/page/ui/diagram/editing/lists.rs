//! The three things that are picked from a list: a type, a target, and a requirement.

use std::collections::HashMap;
use std::sync::Arc;

use leptos::prelude::*;
use toscope_edit::{Candidate, PaletteItem, StepLink, TargetOption, TargetQuery};
use toscope_layout::Point;

use super::list_room::keep_targets_clear;
use super::picker::{Picker, PickerItem};
use super::state::{DragItem, Editing, Mode};
use crate::project::name_of;
use crate::protocol::queries::structure::Palette;

/// Of the ways to connect to one node. A plugin of Cloudify may bring a hundred.
pub const MOST_NAMED: usize = 4;

/// The types that `host` could host come first.
#[component]
pub fn PaletteList(host: Option<String>) -> impl IntoView {
    let editing = Editing::current();
    let items = RwSignal::new(None::<Vec<Arc<PaletteItem>>>);
    let host = StoredValue::new(host);
    let on_result = move |all: Vec<PaletteItem>| {
        let (fitting, others): (Vec<_>, Vec<_>) = all.into_iter().partition(|it| it.fits_host);
        items.try_set(Some(fitting.into_iter().chain(others).map(Arc::new).collect()));
    };
    editing.query(Palette { host: host.get_value() }, Box::new(on_result));
    let entry = move |item: &Arc<PaletteItem>| PickerItem {
        family: Some(item.family),
        title: item.short_name.clone(),
        aside: host
            .get_value()
            .filter(|_| item.fits_host)
            .map(|it| format!("on {it}"))
            .unwrap_or_default(),
        detail: item.description.clone().unwrap_or_else(|| format!("`{}`", item.type_name)),
        full_name: item.type_name.clone(),
        is_refused: false,
    };
    let entries = Signal::derive(move || Some(items.read().as_ref()?.iter().map(entry).collect()));
    let item = move |index: usize| items.read_untracked().as_ref()?.get(index).cloned();
    let on_choose = Callback::new(move |index| {
        if let Some(item) = item(index) {
            let host = host.get_value().filter(|_| item.fits_host);
            editing.mode.set(Mode::Add { item, host });
        }
    });
    let on_press = Callback::new(move |(index, event)| {
        if let Some(item) = item(index) {
            editing.press(&event, DragItem::Type(item));
        }
    });
    let label = match editing.stage.session.substitute.get_untracked() {
        Some(file) => format!("Add a node to {}", name_of(&file)),
        None => "Add a node".into(),
    };
    let placeholder = "Search the types";
    view! { <Picker label placeholder entries on_choose on_press /> }
}

/// The legal targets, and then the others with their reasons.
#[component]
pub fn TargetList(target_query: TargetQuery) -> impl IntoView {
    let editing = Editing::current();
    keep_targets_clear(editing);
    let (label, moved_node) = match target_query {
        TargetQuery::Move { node } => match editing.stage.selected_with(&node).len() {
            1 => (format!("Move {node} to"), Some(node)),
            count => (format!("Move {count} nodes to"), Some(node)),
        },
        TargetQuery::Connect { source } | TargetQuery::Link { source } => {
            (format!("Connect {source} to"), None)
        }
        TargetQuery::Retarget { ref relationship }
            if let Some((_, requirement, _)) = relationship.as_relationship() =>
        {
            (format!("New target of {requirement}"), None)
        }
        TargetQuery::NextStep { ref at } if let Some(link) = StepLink::of(at) => {
            let outcome = if link.on_failure { "fails" } else { "succeeds" };
            (format!("If {} {outcome}, go on to", link.step.name().unwrap_or_default()), None)
        }
        _ => ("Target".into(), None),
    };
    let moved_node = StoredValue::new(moved_node);
    // `None` stands for no host at all.
    let targets = Memo::new(move |_| {
        let all = editing.candidates.get()?;
        let of =
            |legal| all.iter().filter(move |it| it.options.is_ok() == legal).cloned().map(Some);
        let nowhere = moved_node.get_value().map(|_| None);
        Some(of(true).chain(nowhere).chain(of(false)).collect::<Vec<_>>())
    });
    let entries = Signal::derive(move || {
        let picture = editing.stage.picture.read_untracked();
        let families: HashMap<_, _> = picture
            .scene()
            .nodes
            .iter()
            .filter_map(|it| Some((it.id.as_ref()?, it.family)))
            .collect();
        let entry = |target: &Option<Candidate>| match target {
            Some(candidate) => PickerItem {
                family: families.get(&editing.id_of(&candidate.node)).copied(),
                ..of_candidate(candidate)
            },
            None => PickerItem { title: "No host".into(), ..PickerItem::default() },
        };
        Some(targets.read().as_ref()?.iter().map(entry).collect())
    });
    let on_choose = Callback::new(move |index: usize| {
        let chosen = targets.read_untracked().as_ref().and_then(|all| all.get(index).cloned());
        match (chosen, moved_node.get_value()) {
            (Some(Some(candidate)), _) => editing.pick(&candidate, None),
            (Some(None), Some(moved_node)) => editing.move_to(moved_node, None),
            _ => {}
        }
    });
    let placeholder = match untrack(|| editing.shown_workflow()) {
        Some(_) => "Search, or click a step",
        None => "Search, or click a node",
    };
    view! { <Picker label placeholder entries on_choose /> }
}

fn of_candidate(candidate: &Candidate) -> PickerItem {
    let title = candidate.node.clone();
    match &candidate.options {
        Ok(options) => {
            let names = options.iter().map(|option| option.requirement.as_str());
            let more = (options.len() > MOST_NAMED).then_some("…");
            let names: Vec<_> = names.take(MOST_NAMED).chain(more).collect();
            PickerItem { title, aside: names.join(", "), ..PickerItem::default() }
        }
        Err(reason) => {
            PickerItem { title, detail: reason.clone(), is_refused: true, ..PickerItem::default() }
        }
    }
}

/// The requirements by which `target` can be connected.
#[component]
pub fn OptionList(target: String, options: Vec<TargetOption>, at: Option<Point>) -> impl IntoView {
    let editing = Editing::current();
    let entry = |option: &TargetOption| PickerItem {
        title: option.requirement.clone(),
        aside: option.relationship.clone(),
        full_name: option.relationship.clone(),
        detail: option
            .replaces
            .as_ref()
            .map(|old| format!("instead of `{old}`"))
            .unwrap_or_default(),
        ..PickerItem::default()
    };
    let entries = Signal::stored(Some(options.iter().map(entry).collect()));
    let on_choose = Callback::new(move |index: usize| editing.apply_option(options[index].clone()));
    let label = format!("Connect to {target} as");
    view! { <Picker label placeholder="Search by name or type" entries on_choose at /> }
}
